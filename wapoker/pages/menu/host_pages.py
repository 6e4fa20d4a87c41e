"""The host's tools, and the questions that come before what cannot be undone."""

from collections.abc import Mapping

from engine.table import games
from engine.table.commands import COMMANDS
from engine.table.commands.coming_and_going import DROP, HAND_OVER, QUIT, REMOVE
from engine.table.commands.command import Order
from engine.table.commands.host import ASK, END
from engine.table.commands.needs import HOST
from engine.table.commands.starting import NEW_SEASON, NEXT, SET, may_change
from engine.table.options import OPTIONS
from engine.table.state import Status, Table
from wapoker.common.language import Translator
from wapoker.live.view import TableView
from wapoker.pages.kit import words
from wapoker.pages.kit.blocks import (
    Block,
    Client,
    Field,
    Form,
    Key,
    Link,
    Markup,
    Page,
    Row,
    Text,
)
from wapoker.pages.kit.option_form import option_field, present_value
from wapoker.pages.menu.frame import beside, to_table
from wapoker.pages.table.move_links import knock_rows, offer

ASKED_FIRST = (END, REMOVE, HAND_OVER, QUIT, DROP, NEW_SEASON)
_GIVEN_AT_ONCE = [
    command
    for command in COMMANDS.values()
    if HOST in command.needs and command.label and command not in ASKED_FIRST
]
_FIELDS_A_PHONE_FORM = 3
_MEMBERS_A_PAGE = 50


def manage(client: Client, view: TableView) -> Page:
    _, table = client.translate, view.table

    def asking(label: str, order: Order) -> list[Link]:
        return [Link(label, client.fresh("confirm", do=order.word))] if order in view.can else []

    links = offer(client, view, *_GIVEN_AT_ONCE)
    if view.may(SET):
        links.append(Link(_("Change the options"), client.fresh("options")))
    links += asking(_("End the game"), Order(END)) + asking(_(NEW_SEASON.label), Order(NEW_SEASON))
    blocks: list[Block] = [*knock_rows(client, view)]
    blocks.append(Row(links) if links else Text(_("Only the host can do that.")))
    for one in table.occupants:
        links = asking(_("Free the seat"), Order(REMOVE, one.seat + 1))
        if links := links + asking(_("Make host"), Order(HAND_OVER, one.seat + 1)):
            blocks.append(Row(links, words.nickname(_, table, table.person_of(one))))
    return beside(client, view, Page(_("Host's tools"), blocks, []), "manage")


def options(client: Client, view: TableView, typed: Mapping[str, str]) -> Page:
    """Each label has the present value, which a field that is left blank keeps."""
    _ = client.translate
    table = view.table
    present = games.next_options(view.table)
    in_play = table.status is Status.PLAYING
    fields = [
        option_field(_, option, typed, present_value(_, name, present))
        for name, option in OPTIONS.items()
        if option.label
        and may_change(table, name)
        and (present.cash or name not in ("least", "most") or not in_play)
    ]
    if table.status is Status.WAITING:
        fields.append(Field("computers", _("Computers"), typed.get("computers", ""), digits=True))
    size = len(fields)
    if client.size_limit:
        size = 1
    elif client.markup is Markup.WML:
        size = _FIELDS_A_PHONE_FORM
    action = client.url(view.folder + SET.word)
    when = _("Changes count from the next hand.") if in_play else _("These are for the next game.")
    blocks: list[Block] = [Text(when)]
    blocks += [
        Form(action, _("Change"), fields[at : at + size]) for at in range(0, len(fields), size)
    ]
    if not view.may(SET):
        blocks = [Text(_("Only the host can do that."))]
    return beside(
        client, view, Page(_("Change the options"), blocks, offer(client, view, NEXT)), "options"
    )


def members(client: Client, view: TableView, first: int) -> Page:
    _, table = client.translate, view.table
    people = [(p, one) for p, one in table.roster.people.items() if one.member and not one.computer]
    people.sort(key=lambda pair: pair[1].key)
    blocks: list[Block] = [Text(_.plural("{n} member", "{n} members", len(people)))]
    for person, one in people[first : first + _MEMBERS_A_PAGE]:
        name = words.nickname(_, table, person)
        if view.may(DROP) and person != view.viewer and one.name:
            drop = Link(_("Drop"), client.fresh("confirm", do=DROP.word, name=one.name))
            blocks.append(Row([drop], name))
        else:
            blocks.append(Text(name))
    if (rest := first + _MEMBERS_A_PAGE) < len(people):
        blocks.append(Link(_("Next"), client.fresh("members", first=rest)))
    return beside(client, view, Page(_("Members"), blocks, []), "members", first=first)


def _question(_: Translator, table: Table, order: Order) -> tuple[str, str, str]:
    """A title, the question, and the label of its yes."""
    target = table.seats[order.number - 1] if order.command.target and order.number else None
    name = words.nickname(_, table, table.person_of(target)) if target else order.nickname.text
    if order.command is END:
        if table.options.cash:
            question = _(
                "End the cash game after this hand? Everyone then sees who owes what to whom."
            )
        else:
            question = _("End the game after this hand? The chips then decide the places.")
        return _("End the game"), question, _("Yes, end it")
    if order.command is REMOVE:
        question = _(
            "Free the seat of {name}? A computer finishes their hand, and their chips leave.",
            name=name,
        )
        return _("Free the seat"), question, _("Yes, free it")
    if order.command is HAND_OVER:
        question = _("Make {name} the host? Only they can give you the role back.", name=name)
        return _("Make host"), question, _("Yes, hand over")
    if order.command is DROP:
        return (
            _("Drop"),
            _("Drop {name} from the club? Their results stay.", name=name),
            _("Yes, drop"),
        )
    if order.command is NEW_SEASON:
        question = _("Start a new season? The totals begin again, and this one stays readable.")
        return _(NEW_SEASON.label), question, _("Yes, start it")
    return (
        _("Quit the game"),
        _("Quit the game? You fold, and your chips leave with you."),
        _("Yes, quit"),
    )


def confirm(client: Client, view: TableView, order: Order) -> Page:
    """The way back comes first, so that a second press changes nothing."""
    _ = client.translate
    named = {"name": order.nickname.text} if order.nickname.text else {}
    title, question, yes = _question(_, view.table, order)
    blocks: list[Block] = [
        Text(question),
        Link(_("No, keep playing"), to_table(client, view).href, key=Key.TABLE),
        Link(yes, client.url(view.folder + order.word, **named), "act"),
    ]
    if order.command is REMOVE and view.table.open and view.may(ASK):
        both = _("Yes, and have newcomers wait for my yes")
        blocks.append(Link(both, client.url(view.folder + order.word, ask=1), "act"))
    page = beside(client, view, Page(title, blocks, []), "confirm", do=order.word, **named)
    return page._replace(exits=[])
