"""A hand of ours as PHH, with only the cards that one seat was shown."""

import json
from collections.abc import Iterator, Sequence

from engine import hand as betting
from engine.cards import Cards, names
from engine.events import Acted, Action, Began, Ended, Event, News, Noted, Turned
from engine.hand import clockwise
from engine.rules import CALL, FOLD, STANDARD, Seat, blinds


def write_hand(events: Sequence[Event], players: list[str], me: Seat | None, own: Cards) -> str:
    began, ended = events[0], events[-1]
    assert isinstance(began, Began)
    assert isinstance(ended, Ended)
    order = [seat for seat in clockwise(began.button, len(players)) if began.stacks[seat]]
    label = {seat: f"p{n}" for n, seat in enumerate(order, 1)}
    # A winner's five cards give away those of their own that play.
    shown = {win.seat: tuple(c for c in win.cards if c not in ended.board) for win in ended.wins}
    shown |= dict(ended.shown)
    small, big = blinds(began.number)
    actions = [f"d dh {label[s]} {_hole(own if s == me else shown.get(s, ()))}" for s in order]
    actions += _actions(events, label, shown | ({me: own} if me in shown else {}))
    fields: dict[str, object] = {
        "variant": "NT",
        "antes": [0] * len(order),
        "blinds_or_straddles": [small, big, *[0] * (len(order) - 2)],
        "min_bet": big,
        "starting_stacks": [began.stacks[seat] for seat in order],
        "actions": actions,
        "hand": began.number,
        "seats": [seat + 1 for seat in order],
        "players": [players[seat] for seat in order],
    }
    if not any(isinstance(event, Noted) and event.news is News.QUIT for event in events):
        fields["finishing_stacks"] = [ended.stacks[seat] for seat in order]
    # For these values, JSON is also TOML.
    return "".join(f"{name} = {json.dumps(v, ensure_ascii=False)}\n" for name, v in fields.items())


def _hole(cards: Cards) -> str:
    return "".join(names(cards)).ljust(4, "?")


def _actions(
    events: Sequence[Event], label: dict[Seat, str], shown: dict[Seat, Cards]
) -> Iterator[str]:
    """PHH has no fold out of turn, so a player who quit folds when their turn would have come."""
    began = events[0]
    assert isinstance(began, Began)
    rest = betting.at_rest(STANDARD, blinds(began.number)[1], began.button, began.stacks)
    hand = betting.post_blinds(rest, label)
    gone: set[Seat] = set()
    board = 0
    for event in events[1:]:
        while hand.actor is not None and hand.actor in gone and board == hand.street:
            yield f"{label[hand.actor]} f"
            hand = betting.act(hand, FOLD)
        if isinstance(event, Noted) and event.news is News.QUIT:
            gone.add(event.seat)
        elif isinstance(event, Acted):
            if hand.actor != event.seat:
                return  # the quit changed the play, and PHH cannot tell the rest
            move = (
                FOLD if event.action is Action.FOLD else max(event.total - hand.highest_bet, CALL)
            )
            verb = "f" if move == FOLD else "cc" if move == CALL else f"cbr {event.total}"
            yield f"{label[event.seat]} {verb}"
            hand = betting.act(hand, move)
        elif isinstance(event, Turned):
            if (board := board + 1) > hand.street:
                return
            yield f"d db {''.join(names(event.cards))}"
    if hand.actor is None and len(hand.live) > 1:
        for seat in sorted(label.keys() & hand.live, key=lambda seat: seat not in shown):
            yield f"{label[seat]} sm {_hole(shown[seat])}" if seat in shown else f"{label[seat]} sm"
