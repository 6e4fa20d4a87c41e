"""The three difficulties."""

from functools import partial

from engine.bots import equity, fitted, postflop, preflop, rivals
from engine.bots.spot import Player, Spot
from engine.bots.styles import HARD, MANNERS, NORMAL, Character, Manner, Skill
from engine.bots.weights import Weights
from engine.poker.chance import Chance
from engine.poker.rules import CALL, FOLD, Move

WEIGHTS = Weights(**fitted.PREFLOP)
_BEGINNER_PLAYS = 0.55  # of starting hands
_BEGINNER_BETS = 0.72  # equity against any two cards
_BEGINNER_BLUFFS = 0.04
_BEGINNER_HOPE = 0.04  # how much they overrate a call
_BEGINNER_FRIGHT = 0.3  # the extra equity that they want to call for all their chips
_BEGINNER_HOLDINGS = 30


def skilled(skill: Skill, manner: Manner, weights: Weights, spot: Spot, chance: Chance) -> Move:
    seen = rivals.reading(spot, skill, weights)
    if spot.board:
        return postflop.decide(spot, seen, skill, manner, weights, chance)
    weights = weights if skill.light_reraises else weights._replace(reraise_bluffs=0)
    return preflop.decide(spot, seen, manner, weights, chance)


def beginner(manner: Manner, spot: Spot, chance: Chance) -> Move:
    """Looks only at its own cards: calls a lot, bets small when strong, and remembers nothing."""
    hand, price, roll = spot.hand, spot.hand.legal_moves().call, chance.fraction()
    share = equity.against_anything(spot.cards, spot.board, _BEGINNER_HOLDINGS, chance)
    strong = share > (_BEGINNER_BETS if spot.board else _BEGINNER_BETS - 0.08)
    bluffing = not price and roll < _BEGINNER_BLUFFS * manner.bluffs
    if bluffing or (strong and price <= hand.pot / 3 and roll > WEIGHTS.slow_play * manner.traps):
        return spot.raise_near(hand.pot // 15 * 5)
    if not price:
        return CALL
    if not spot.board and price <= hand.big_blind:
        return CALL if equity.percentile(spot.cards) < _BEGINNER_PLAYS * manner.hands else FOLD
    needed = rivals.call_odds(spot, 0) + _BEGINNER_FRIGHT * min(price / spot.depth, 0.5)
    return CALL if share + _BEGINNER_HOPE >= needed or rivals.cannot_lose(spot) else FOLD


def player(difficulty: str, character: Character = Character.STEADY) -> Player:
    if difficulty == "easy":
        return partial(beginner, MANNERS[character])
    return partial(skilled, HARD if difficulty == "hard" else NORMAL, MANNERS[character], WEIGHTS)
