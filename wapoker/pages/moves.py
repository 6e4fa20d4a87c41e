"""What a viewer is offered at the table: only what would be accepted."""

from typing import NamedTuple

from engine.rules import Chips
from engine.table import Options, Status
from wapoker.pages.model import Client, Key, Link, Markup
from wapoker.tables.scene import Scene


class Raise(NamedTuple):
    amount: Chips  # on top of the call
    link: Link


class Moves(NamedTuple):
    price: Chips
    fold: Link
    call: Link
    raises: list[Raise]  # the last is all-in
    verb: str  # bet or raise
    typed: str  # where a typed amount goes; "" if there is no choice of amount
    highest_bet: Chips


def turn_moves(client: Client, scene: Scene) -> Moves:
    _, hand, base = client.translate, scene.view.table.game.hand, scene.folder
    assert hand.actor is not None
    price, allowed = hand.legal_moves()
    if not price:
        call = _("Check")
    elif price == hand.stacks[hand.actor]:
        call = _("Call {chips}, all-in", chips=price)
    else:
        call = _("Call {chips}", chips=price)
    raises = []
    for amount in (
        _menu(hand.pot + price, *allowed, brief=client.markup is Markup.WML) if allowed else ()
    ):
        total = hand.highest_bet + amount
        if allowed and amount == allowed[1]:
            label = _("All-in {total}", total=total)
        else:
            label = (
                _("+{amount} to {total}", amount=amount, total=total)
                if hand.highest_bet
                else str(total)
            )
        raises.append(Raise(amount, Link(label, client.url(f"{base}r{amount}"), "act")))
    return Moves(
        price,
        Link(_("Fold"), client.url(base + "f"), "act", Key.FOLD),
        Link(call, client.url(base + "c"), "act", Key.CALL),
        raises,
        _("Raise") if hand.highest_bet else _("Bet"),
        client.url(base + "r") if len(raises) > 1 else "",
        hand.highest_bet,
    )


def _menu(pot: Chips, least: Chips, most: Chips, brief: bool) -> list[Chips]:
    """The least, one or two sizes around the pot, and all-in."""
    wanted = (pot, 2 * pot) if brief else (pot // 2, pot, 2 * pot)
    sizes = [size // 5 * 5 for size in wanted if size >= 1.25 * least][: len(wanted) - 1]
    return sorted({least, most, *(size for size in sizes if size < most)})


def other_moves(client: Client, scene: Scene) -> list[Link]:
    """What can be done besides betting."""
    _, (table, seat, *_cards) = client.translate, scene.view
    if seat is None:
        return []
    base, hand = scene.folder, table.game.hand
    if table.status is Status.OVER or table.game.places[seat]:
        return [_new_game(client, scene)]
    if table.status is Status.WAITING:
        return [Link(_("Start now"), client.url(base + "s"), "act")] if table.host == seat else []
    if scene.view.my_turn:
        return []
    if table.people[seat].away:
        return [Link(_("I'm back"), client.url(base + "b"), "act")]
    if table.people[seat].ahead:
        return [Link(_("Undo check or fold"), client.url(base + "u"), "act")]
    if seat in hand.live and hand.stacks[seat]:
        return [Link(_("Check or fold"), client.url(base + "k"), "act", Key.AHEAD)]
    return []


def _new_game(client: Client, scene: Scene) -> Link:
    label, table, name = client.translate("New game"), scene.view.table, scene.listing.names[0]
    if table.shared:
        return Link(label, client.fresh("/create"))
    options, usual = table.options, Options()
    same = {
        "p1": name,
        "seats": options.seats != usual.seats and options.seats,
        "rules": options.rules != usual.rules and options.rules.name,
        "level": options.level != usual.level and options.level,
        "stack": options.stack != usual.stack and options.stack,
        "private": int(options.private),
    }
    return Link(label, client.fresh("/new", **{k: v for k, v in same.items() if v}), "act")
