"""What the machine allows a viewer, as links."""

from typing import NamedTuple

from engine.poker.rules import Chips
from engine.table.commands.coming_and_going import QUIT
from engine.table.commands.command import Command
from engine.table.commands.host import RESUME
from engine.table.commands.moves import CALL, CHOOSE_AHEAD, FOLD, RAISE, UNDO_AHEAD
from engine.table.commands.own_seat import AGAIN, BACK, REBUY
from engine.table.commands.starting import START
from engine.table.state import Status
from wapoker.pages.kit.blocks import Client, Key, Link, Markup
from wapoker.tables.view import TableView

_AT_TABLE = (RESUME, BACK, REBUY, AGAIN, START, UNDO_AHEAD, CHOOSE_AHEAD)


class Raise(NamedTuple):
    amount: Chips  # on top of the call
    link: Link


class Moves(NamedTuple):
    price: Chips
    fold: Link
    call: Link
    raises: list[Raise]  # the last is all-in
    verb: str  # bet or raise
    typed: str  # where a typed amount goes; empty if there is no choice of amount
    highest_bet: Chips


def offer(client: Client, view: TableView, *commands: Command) -> list[Link]:
    """A link for each of these commands that the viewer may give."""
    return [
        Link(client.translate(command.label), client.url(view.folder + command.word), "act")
        for command in commands
        if view.may(command)
    ]


def turn_moves(client: Client, view: TableView) -> Moves:
    _, hand, base = client.translate, view.table.hand, view.folder
    assert hand
    assert hand.actor is not None
    price, allowed = hand.legal_moves()
    if not price:
        call = _("Check")
    elif price == hand.stacks[hand.actor]:
        call = _("Call {chips}, all-in", chips=price)
    else:
        call = _("Call {chips}", chips=price)
    raises, brief = [], client.markup is Markup.WML
    for amount in _sizes(hand.pot + price, *allowed, brief=brief) if allowed else ():
        total = hand.highest_bet + amount
        if allowed and amount == allowed.most:
            label = _("All-in {total}", total=total)
        elif hand.highest_bet:
            label = _("To {total} (+{amount})", amount=amount, total=total)
        else:
            label = _.number(total)
        raises.append(Raise(amount, Link(label, client.url(f"{base}r{amount}"), "act")))
    return Moves(
        price,
        Link(_("Fold"), client.url(base + FOLD.word), "act", Key.FOLD),
        Link(call, client.url(base + CALL.word), "act", Key.CALL),
        raises,
        _("Raise") if hand.highest_bet else _("Bet"),
        client.url(base + RAISE.word) if len(raises) > 1 else "",
        hand.highest_bet,
    )


def _sizes(pot: Chips, least: Chips, most: Chips, brief: bool) -> list[Chips]:
    """The least, one or two sizes around the pot, and all-in."""
    wanted = (pot, 2 * pot) if brief else (pot // 2, pot, 2 * pot)
    step = 5 if least >= 20 else 1
    sizes = [size // step * step for size in wanted if size >= 1.25 * least][: len(wanted) - 1]
    return sorted({least, most, *(size for size in sizes if size < most)})


def other_moves(client: Client, view: TableView) -> list[Link]:
    """What the table itself offers besides betting. The rest is in its menu."""
    _, table, me = client.translate, view.table, view.me
    commands = [] if view.my_turn else list(_AT_TABLE)
    if commands and view.may(BACK):
        commands.remove(CHOOSE_AHEAD)
    if commands and view.may(AGAIN):
        commands.remove(START)  # a host asks first, like everyone, and can then stop waiting
    links = offer(client, view, *commands)
    if view.may(REBUY) and view.may(QUIT) and table.hand is None:
        links.append(Link(_("Stop here"), client.fresh(view.folder + "quit")))
    if view.closing and me and not me.gone and not view.my_turn:
        links.insert(0, Link(_("Keep the table"), client.url(view.folder + "stay"), "act"))
    if table.status is Status.OVER and view.token and not table.shared and table.number:
        links.append(Link(_("Review my game"), client.fresh(view.folder + "review")))
    if (me is None or me.gone) and (view.listing.has_room or view.listing.claimable):
        links.append(Link(_("Take a seat"), client.fresh(f"/j/{view.listing.code}")))
    return [link._replace(key="" if n else Key.OTHER) for n, link in enumerate(links)]
