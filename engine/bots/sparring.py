"""Simple opponents to measure the computer players against. No table seats them."""

from collections.abc import Callable

from engine.bots import PLAYERS, Player, equity
from engine.chance import Chance
from engine.rules import CALL, FOLD, Chips, Move
from engine.view import View


def _raise(view: View, amount: float) -> Move:
    """The legal raise nearest to `amount`, or a call where there is none."""
    allowed = view.table.game.hand.legal_moves().raise_range
    return CALL if allowed is None else int(min(max(amount, allowed[0]), allowed[1]))


def _price_and_pot(view: View) -> tuple[Chips, Chips]:
    hand = view.table.game.hand
    price = hand.legal_moves().call
    return price, hand.pot + price


def _equity(view: View, chance: Chance) -> float:
    """Against as many random hands as there are opponents."""
    rivals = len(view.table.game.hand.live) - 1
    return float(equity.curve(view.cards, view.board, 60, chance)(1) ** rivals**0.85)


def plain(view: View, chance: Chance) -> Move:
    """Calls by pot odds, and bets the pot above 62% equity."""
    share, (price, pot) = _equity(view, chance), _price_and_pot(view)
    if share > 0.62:
        return _raise(view, pot)
    return CALL if share * pot >= price else FOLD


def _trick(bluff: Callable[[View], Move]) -> Player:
    """Makes one cheap play every time, but is sensible once it gets dear."""

    def player(view: View, chance: Chance) -> Move:
        hand = view.table.game.hand
        return bluff(view) if hand.highest_bet <= 4 * hand.big_blind else plain(view, chance)

    return player


def _rock(view: View, chance: Chance) -> Move:
    if _equity(view, chance) > (0.8 if view.board else 0.62):
        return _raise(view, 1e9)
    return FOLD if _price_and_pot(view)[0] else CALL


def _trapper(view: View, chance: Chance) -> Move:
    move = plain(view, chance)
    return move if _price_and_pot(view)[0] else CALL


OPPONENTS: dict[str, Player] = {
    **PLAYERS,
    "call": lambda view, _: CALL,
    "all-in": lambda view, _: _raise(view, 1e9),
    "least-raise": lambda view, _: _raise(view, 0),
    "plain": plain,
    "pot-raise": lambda view, _: _raise(view, _price_and_pot(view)[1]),
    "small-bet": _trick(lambda view: CALL if view.table.game.hand.highest_bet else _raise(view, 0)),
    "re-raise": _trick(lambda view: _raise(view, _price_and_pot(view)[1])),
    "rock": _rock,
    "trapper": _trapper,
}
