"""The one move that the coach advises at a spot, and the reason for it.

The advice is checked against two figures that the player is shown: how often the hand wins, and how
often a call must win. It may go against them only for a `Reason` that holds at that spot.
"""

from enum import Enum, auto
from typing import NamedTuple

from engine.bots import equity, players, rivals
from engine.bots.spot import Spot
from engine.bots.styles import Manner
from engine.coach.worth import Valuer, has_a_draw, is_a_limp, pot_to_win
from engine.poker.cards import rank, suit
from engine.poker.chance import Chance
from engine.poker.rules import CALL, FLOP, FOLD, RIVER, TURN, Move

_SIZES = {FLOP: 0.55, TURN: 0.7, RIVER: 0.75}  # in pots
_VALUE_BET = 0.55  # a hand that wins this often when it is called is never checked
_IMPLIED = 0.05  # a call may win this much less often, if its hand wins a large pot when it hits
_DEEP = 3  # calls, left behind, which make that pot possible
_LARGEST_EDGE = 0.15  # no reason outweighs a hand that wins this much more often than it must
_LITTLE_LEFT = 0.25  # pots: with less behind, later bets change nothing
# The chart ranks hands by how they play, and undervalues those that win by their high cards.
_HIGH_CARDS, _WIDER = 0.62, 1.5
# `normal` halves its opening range once short stacks may re-raise, and so folds A-J under the gun.
_BOOK = players.WEIGHTS._replace(steal=0)


class Reason(Enum):
    ODDS = auto()  # the two figures say it all
    VALUE = auto()
    OTHERS_FOLD = auto()
    DRAW_OR_FOLD = auto()
    BETTER_HANDS_CALL = auto()
    DRAW = auto()
    WINS_MORE_LATER = auto()
    PLAYERS_BEHIND = auto()
    OUT_OF_POSITION = auto()
    BETS_TO_COME = auto()


class Advice(NamedTuple):
    move: Move
    reason: Reason
    wins: float  # after a check or a call
    wins_if_called: float = 0.0  # after the bet that is advised, or advised against


class _NoDice(Chance):
    """Where a computer player mixes its moves, this gives the middle of the mix."""

    def __init__(self) -> None:
        super().__init__(b"advice", "")

    def fraction(self) -> float:
        return 0.5


def advise(valuer: Valuer, may_bluff: bool = True) -> Advice:
    """It starts from a computer player's wish: that of `normal`, and from the flop on of `hard`."""
    spot = valuer.spot
    price, wins = spot.hand.legal_moves().call, valuer.worth(CALL).wins
    wish = players.player("hard")(spot, _NoDice()) if spot.board else _before_the_flop(spot)
    reason = _reason_to_raise(valuer, wish) if wish > CALL else None
    if reason and (may_bluff or reason is Reason.VALUE):
        return Advice(wish, reason, wins, valuer.worth(wish).wins)
    if price:
        return _call_or_fold(spot, wish, wins)
    if (bet := usual_raise(spot)) == CALL:
        return Advice(CALL, Reason.ODDS, wins)
    if (called := valuer.worth(bet).wins) >= _VALUE_BET:
        return Advice(bet, Reason.VALUE, wins, called)
    return Advice(CALL, Reason.BETTER_HANDS_CALL if wins > 0.5 else Reason.ODDS, wins, called)


def usual_raise(spot: Spot) -> Move:
    """Its size goes by the spot alone, so it says nothing of the cards."""
    pot = pot_to_win(spot) + spot.hand.legal_moves().call
    return rivals.sized(spot, _SIZES.get(spot.hand.street, 1.0) * pot, players.WEIGHTS)


def bets_can_follow(spot: Spot) -> bool:
    """After a call, on a later street."""
    price = spot.hand.legal_moves().call
    left = spot.depth - price
    return spot.hand.street < RIVER and left > _LITTLE_LEFT * (pot_to_win(spot) + price)


def implied_odds(spot: Spot) -> float:
    """How much less often than its price asks a call may win, for what it wins when it hits."""
    return _IMPLIED if _reason_to_pay_more(spot) else 0.0


def players_behind(spot: Spot) -> int:
    """Those who would still have to act after a call."""
    hand = spot.hand
    able = (seat for seat in hand.live - {spot.seat} if hand.stacks[seat])
    return sum(seat not in hand.acted or hand.paid[seat] < hand.full_price for seat in able)


def _before_the_flop(spot: Spot) -> Move:
    """The book of `normal` is fitted to Pluribus, and seldom limps."""
    high = not spot.raises and equity.before_flop(spot.cards, 1) >= _HIGH_CARDS
    manner = Manner(hands=_WIDER if high else 1.0)
    return players.by_the_book(_BOOK, manner, spot, _NoDice())


def _reason_to_raise(valuer: Valuer, amount: Move) -> Reason | None:
    spot = valuer.spot
    if valuer.worth(amount).wins >= 0.5:
        return Reason.VALUE
    if not all(spot.hand.stacks[seat] for seat in spot.hand.live):
        return None  # whoever is all-in cannot fold
    return Reason.DRAW_OR_FOLD if has_a_draw(spot) else Reason.OTHERS_FOLD


def _call_or_fold(spot: Spot, wish: Move, wins: float) -> Advice:
    edge = wins - spot.odds
    if bets_can_follow(spot):
        if wish == FOLD and edge >= 0 and (edge < _LARGEST_EDGE or is_a_limp(spot)):
            return Advice(FOLD, _reason_to_fold(spot), wins)
        if wish == CALL and -_IMPLIED <= edge < 0 and (reason := _reason_to_pay_more(spot)):
            return Advice(CALL, reason, wins)
    return Advice(CALL if edge >= 0 else FOLD, Reason.ODDS, wins)


def _reason_to_fold(spot: Spot) -> Reason:
    if players_behind(spot):
        return Reason.PLAYERS_BEHIND
    return Reason.BETS_TO_COME if rivals.acts_last(spot) else Reason.OUT_OF_POSITION


def _reason_to_pay_more(spot: Spot) -> Reason | None:
    price, (first, second) = spot.hand.legal_moves().call, spot.cards
    if spot.depth - price < _DEEP * price:
        return None
    if spot.board:
        return Reason.DRAW if has_a_draw(spot) else None
    hits_hard = rank(first) == rank(second) or suit(first) == suit(second)
    return Reason.WINS_MORE_LATER if hits_hard else None
