"""Simple opponents, each with one idea."""

from collections.abc import Callable

from engine.bots import equity
from engine.bots.spot import Player, Spot
from engine.poker.chance import Chance
from engine.poker.rules import CALL, FOLD, Chips, Move

_ALL = 1e12


def _price(spot: Spot) -> Chips:
    return spot.hand.legal_moves().call


def _pot(spot: Spot) -> Chips:
    return spot.hand.pot + _price(spot)


def _equity(spot: Spot, chance: Chance) -> float:
    """Against as many random hands as there are opponents."""
    rivals = len(spot.hand.live) - 1
    return float(equity.against_anything(spot.cards, spot.board, 80, chance) ** rivals**0.85)


def plain(spot: Spot, chance: Chance) -> Move:
    """Calls by pot odds, and bets the pot above 62% equity."""
    if (share := _equity(spot, chance)) > 0.62:
        return spot.raise_near(_pot(spot))
    return CALL if share * _pot(spot) >= _price(spot) else FOLD


def _trick(bluff: Callable[[Spot], Move]) -> Player:
    """Makes one cheap play every time, but is sensible once it gets dear."""

    def player(spot: Spot, chance: Chance) -> Move:
        cheap = spot.hand.highest_bet <= 4 * spot.hand.big_blind
        return bluff(spot) if cheap else plain(spot, chance)

    return player


def _rock(spot: Spot, chance: Chance) -> Move:
    if _equity(spot, chance) > (0.8 if spot.board else 0.62):
        return spot.raise_near(_ALL)
    return FOLD if _price(spot) else CALL


def _trapper(spot: Spot, chance: Chance) -> Move:
    return plain(spot, chance) if _price(spot) else CALL


def _blind(opens: float, bets: float, answer: Callable[[Spot], Move]) -> Player:
    """Never looks at its cards: raises every unraised pot, and bets whenever it is checked to."""

    def player(spot: Spot, chance: Chance) -> Move:
        hand = spot.hand
        if hand.highest_bet > (0 if spot.board else hand.big_blind):
            return answer(spot)
        return spot.raise_near(bets * hand.pot if spot.board else opens * hand.big_blind)

    return player


SPARRING: dict[str, Player] = {
    "call": lambda spot, _: CALL,
    "all-in": lambda spot, _: spot.raise_near(_ALL),
    "least-raise": lambda spot, _: spot.raise_near(0),
    "plain": plain,
    "pot-raise": lambda spot, _: spot.raise_near(_pot(spot)),
    "small-bet": _trick(lambda spot: CALL if spot.hand.highest_bet else spot.raise_near(0)),
    "re-raise": _trick(lambda spot: spot.raise_near(_pot(spot))),
    "rock": _rock,
    "trapper": _trapper,
    "blind": _blind(2, 0.66, lambda spot: FOLD),
    "blind-small": _blind(1, 0.33, lambda spot: FOLD),
    "blind-large": _blind(4, 1.5, lambda spot: FOLD),
    "blind-caller": _blind(2, 0.66, lambda spot: CALL),
}
