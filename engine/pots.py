"""Side pots, splits and uncalled bets."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from engine.hand import Hand, clockwise
from engine.rules import Chips, Seat


class Pot(NamedTuple):
    chips: Chips
    claimants: frozenset[Seat]


class Payout(NamedTuple):
    stacks: tuple[Chips, ...]
    won: dict[Seat, Chips]  # uncalled bets aside


def side_pots(paid: Sequence[Chips], live: Collection[Seat], caps: Collection[Chips]) -> list[Pot]:
    """Cut the chips at each cap, main pot first. What lies above the last cap joins its pot."""
    pots, taken = [], 0
    ordered = sorted(set(caps))
    for cap in ordered:
        upto = sum(paid) if cap == ordered[-1] else sum(min(chips, cap) for chips in paid)
        pots.append(Pot(upto - taken, frozenset(seat for seat in live if paid[seat] >= cap)))
        taken = upto
    return pots


def open_pots(hand: Hand) -> list[Chips]:
    """The pots while betting goes on: only an all-in opens a side pot."""
    caps = [hand.paid[seat] for seat in hand.live if not hand.stacks[seat]]
    return [pot.chips for pot in side_pots(hand.paid, hand.live, [*caps, max(hand.paid)])]


def split(pots: Sequence[Pot], values: Mapping[Seat, int], order: Sequence[Seat]) -> dict[int, int]:
    """Share each pot among its best hands. Odd chips go one each, in the order given."""
    won: dict[Seat, Chips] = {}
    for chips, claimants in pots:
        top = max(values[seat] for seat in claimants)
        winners = [seat for seat in order if seat in claimants and values[seat] == top]
        share, odd = divmod(chips, len(winners))
        for place, seat in enumerate(winners):
            won[seat] = won.get(seat, 0) + share + (place < odd)
    return won


def pay_out(hand: Hand, values: Mapping[Seat, int], dead: Chips = 0) -> Payout:
    """End a hand, given the value of each live seat's cards. Dead chips join the main pot."""
    matched = sorted(hand.paid)[-2]
    paid = [min(chips, matched) for chips in hand.paid]
    pots = side_pots(paid, hand.live, [paid[seat] for seat in hand.live])
    pots[0] = Pot(pots[0].chips + dead, pots[0].claimants)
    won = split(pots, values, clockwise(hand.button, len(paid)))
    stacks = tuple(
        stack + hand.paid[seat] - paid[seat] + won.get(seat, 0)
        for seat, stack in enumerate(hand.stacks)
    )
    return Payout(stacks, won)
