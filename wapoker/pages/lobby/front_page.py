"""The front page."""

from engine.table.state import Role
from wapoker.common.language import languages, translator
from wapoker.common.settings import Settings
from wapoker.pages.kit import about, words
from wapoker.pages.kit.blocks import Block, Client, Heading, Link, Markup, Page, Row, Text
from wapoker.pages.lobby import new_table
from wapoker.pages.lobby.joining import claim_link, code_form
from wapoker.tables.view import Listing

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
    shown = sorted(listings[:size], key=lambda one: not (one.has_room or one.claimable))
    blocks += [_entry(client, listing) for listing in shown]
    if len(listings) < size:
        blocks.append(
            Row([Link(_("Free"), client.fresh("/create"), note=_("make your own table here"))])
        )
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
    play = Link(_("Play now"), client.once("/new"), "act")
    people = Link(_("Play with people"), client.once("/play"), "act")
    greeting = Text(_("You are player number {n}", n=visitor))
    if client.phone:
        host = Link(_("Host a game"), client.fresh("/create", open=1))
        create = Link(_("New table"), client.fresh("/create"))
        return [greeting, play, people, host, create, Link(_("Enter a code"), client.url("/j"))]
    return [
        Text(_("Texas Hold'em for up to ten. No sign-up, no download, on any browser.")),
        Row([play, people]),
        greeting,
        Heading(_("Host a game")),
        *new_table.open_form(client, {}),
        Heading(_("New table")),
        *new_table.named_form(client, {}, everyone=True),
        Heading(_("Join friends")),
        code_form(client, ""),
    ]


def _entry(client: Client, listing: Listing) -> Row:
    _, people = client.translate, listing.table.occupants
    names = [
        words.nickname(_, listing, one.serial)
        for one in people
        if one.role is not Role.COMPUTER and not (one.gone and listing.table.people)
    ]
    if client.phone and len(names) > _FEW_NAMES:
        names = [*names[:_FEW_NAMES], f"+{len(names) - _FEW_NAMES}"]
    note = about.summary(_, listing)
    if listing.has_room or listing.claimable:
        note = _("Seat free. {summary}", summary=note)
    link = Link(
        ", ".join(names) or words.spaced(listing.code),
        client.fresh(f"/j/{listing.code}"),
        note=note,
    )
    claims = (
        [] if client.phone else [claim_link(client, listing, seat) for seat in listing.claimable]
    )
    return Row([link, *claims])


def _about(client: Client, settings: Settings, visitor: int) -> list[Block]:
    _ = client.translate
    pages = [(_("Help"), "/help"), (_("Rules"), "/rules"), (_("On a phone"), "/wap")]
    # A desktop cannot show a deck, but it can show a phone that does.
    markups = [
        Link(
            name,
            client.url("/phone")
            if markup is Markup.WML and not client.phone
            else client.fresh("/", n=visitor, f=markup),
        )
        for markup, name in _MARKUPS.items()
        if markup != client.markup
    ]
    tongues = [
        Link(translator(tag).name, client.fresh("/", n=visitor, l=tag))
        for tag in languages()
        if tag != client.language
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
