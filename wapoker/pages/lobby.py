"""The front page, and the form that makes a table."""

from collections.abc import Mapping

from engine.rules import FEWEST_SEATS, MOST_SEATS
from engine.table import DEFAULT_STACK, Options
from wapoker.language import LANGUAGES
from wapoker.pages import words
from wapoker.pages.joining import claim_link, code_form
from wapoker.pages.model import Block, Client, Field, Form, Heading, Link, Markup, Page, Row, Text
from wapoker.settings import Settings
from wapoker.tables.scene import Listing

_MARKUPS = {Markup.WML: "WML", Markup.XHTML_MP: "XHTML-MP", Markup.HTML: "HTML"}
_FEW_NAMES = 3


def page_size(client: Client) -> int:
    return 4 if client.phone else 20


def lobby(
    client: Client, settings: Settings, visitor: int, listings: list[Listing], number: int
) -> Page:
    """`listings` holds one more than a page when another page follows."""
    _, size = client.translate, page_size(client)
    blocks: list[Block] = _welcome(client, visitor) if number == 1 else []
    blocks.append(Heading(_("Tables")))
    blocks += [_entry(client, listing) for listing in listings[:size]]
    free = min(size - len(listings), 1 if client.phone else max(1, 5 - len(listings)))
    blocks += [Row([Link(_("Free"), client.fresh("/create"))])] * free
    turns = [Link(_("Refresh"), client.fresh("/", n=visitor, page=number))]
    if number > 1:
        turns.append(Link(_("Previous"), client.fresh("/", n=visitor, page=number - 1)))
    if len(listings) > size:
        turns.append(Link(_("Next"), client.fresh("/", n=visitor, page=number + 1)))
    blocks.append(
        Row([*turns, Link(_("Clean the list"), client.fresh("/clean", n=visitor), "act")])
    )
    if number == 1:
        blocks += _about(client, settings, visitor)
    exits = [client.to_lobby()] if number > 1 or client.markup is Markup.WML else []
    return Page("wapoker", blocks, exits, client.fresh("/", n=visitor, page=number), name="lobby")


def _welcome(client: Client, visitor: int) -> list[Block]:
    _ = client.translate
    play = Link(_("Play now"), client.fresh("/new"), "act")
    greeting = Text(_("You are player number {n}", n=visitor))
    if client.phone:
        create = Link(_("New table"), client.fresh("/create"))
        return [greeting, play, create, Link(_("Enter a code"), client.url("/j"))]
    return [
        Text(_("Texas Hold'em for up to ten. No sign-up, no download, on any browser.")),
        play,
        greeting,
        Heading(_("New table")),
        *_form(client, {}, MOST_SEATS),
        Heading(_("Join friends")),
        code_form(client, ""),
    ]


def _entry(client: Client, listing: Listing) -> Row:
    _, table = client.translate, listing.table
    names = words.nicknames(_, listing)[: len(table.people)]
    if client.phone and len(names) > _FEW_NAMES:
        names = [*names[:_FEW_NAMES], f"+{len(names) - _FEW_NAMES}"]
    link = Link(", ".join(names), client.fresh(f"/j/{listing.code}"), note=words.state(_, listing))
    claims = [] if client.phone else [claim_link(client, listing, seat) for seat in listing.free]
    return Row([link, *claims])


def _about(client: Client, settings: Settings, visitor: int) -> list[Block]:
    _ = client.translate
    pages = [(_("Help"), "/help"), (_("Rules"), "/rules"), (_("On a phone"), "/wap")]
    markups = [
        Link(name, client.fresh("/", n=visitor, f=m))
        for m, name in _MARKUPS.items()
        if m != client.markup
    ]
    tongues = [
        Link(name, client.fresh("/", n=visitor, l=c))
        for c, name in LANGUAGES.items()
        if c != client.language
    ]
    blocks: list[Block] = [
        Heading(_("About")),
        Row([Link(label, client.url(path)) for label, path in pages]),
        Row(markups + tongues if client.phone else markups),
    ]
    if settings.home:
        blocks.append(Row([Link(_("Home page"), settings.home)]))
    if settings.contact:
        blocks.append(Text(_("Remarks: {address}", address=settings.contact)))
    return blocks


def create(client: Client, typed: Mapping[str, str], everyone: bool) -> Page:
    """A phone starts with a few fields, and one link brings all ten."""
    _ = client.translate
    used = any(typed.get(f"p{n}") for n in range(_FEW_NAMES + 1, MOST_SEATS + 1))
    count = MOST_SEATS if everyone or used or not client.phone else _FEW_NAMES
    blocks = _form(client, typed, count)
    if count < MOST_SEATS:
        blocks.append(Link(_("More friends"), client.fresh("/create", all=1)))
    if client.markup is Markup.WML:  # for browsers with no forms
        sizes = [Link(str(n), client.fresh("/new", seats=n + 1), "act") for n in (1, 2, 3, 5, 9)]
        blocks.append(Row(sizes, _("Alone against:")))
    here = client.fresh("/create", **({"all": 1} if count == MOST_SEATS else {}))
    return Page(_("New table"), blocks, [client.to_lobby()], here)


def _form(client: Client, typed: Mapping[str, str], count: int) -> list[Block]:
    _, usual = client.translate, Options()

    def field(name: str, label: str, default: object = "", *choices: tuple[str, str]) -> Field:
        return Field(name, label, typed.get(name, str(default)), isinstance(default, int), choices)

    names = [field("p1", _("Your nickname"))]
    names += [field(f"p{n + 1}", _("Friend {n}", n=n)) for n in range(1, count)]
    counts = [(str(n), str(n)) for n in range(FEWEST_SEATS, MOST_SEATS + 1)]
    levels = ("easy", _("Easy")), ("normal", _("Normal")), ("hard", _("Hard"))
    rule_sets = ("classic", _("Classic")), ("standard", _("Standard"))
    options = (
        field("seats", _("Seats"), "auto", ("auto", _("Auto")), *counts),
        field("level", _("Computers"), usual.level, *levels),
        field("rules", _("Rules"), usual.rules.name, *rule_sets),
        field("stack", _("Chips"), DEFAULT_STACK),
        field("clock", _("Seconds a turn"), usual.clock),
        field("private", _("Private"), "0", ("0", _("No")), ("1", _("Yes"))),
    )
    form = Form(client.url("/new"), _("Go!"), names, options)
    if client.phone:
        return [form]
    hint = _(
        "Name friends to invite them, or nobody to play the computer. For a photo: nickname|URL"
    )
    return [Text(hint), form]
