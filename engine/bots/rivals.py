"""What the betting, and the memory of each opponent, say of their cards and their next move."""

from collections.abc import Sequence
from itertools import combinations
from math import exp, prod
from typing import NamedTuple

from engine.bots.memory import HUGE, Choice, Habit, Read, Situation, choices, read
from engine.bots.spot import Spot
from engine.bots.styles import Skill
from engine.bots.weights import Weights
from engine.poker.cards import DECK
from engine.poker.events import RAISES, Action
from engine.poker.ranking import KEYS, key, value, value_of_key
from engine.poker.rules import PREFLOP, Chips, Seat

_NARROWEST = 0.025  # nobody can be put on fewer hands than the top four or so
_LIMPS = 0.7  # of all hands, for a player who only calls the blind
_SOUND_FOLDS = 0.4  # to a bet of the pot, the least that a sound player does
_SLIGHT = 0.4  # of a weakness, from none to total
_RAREST_OVERBET = 0.25  # of the hands that raise, those that could raise so much


class Rival(NamedTuple):
    seat: Seat
    read: Read
    moves: list[Choice]  # in this hand
    width: float  # their cards are among this best share of starting hands


class Reading(NamedTuple):
    rivals: list[Rival]  # the last to raise comes first
    raises: int  # in this round
    caution: float  # per chip: how much worse it is to lose one than good to win one


def reading(spot: Spot, skill: Skill, weights: Weights) -> Reading:
    hand = spot.hand
    stacks = [hand.held(seat) for seat in range(len(hand.stacks))]
    history = list(choices(spot.actions, stacks, hand.big_blind))
    rivals = []
    for seat in sorted(hand.live - {spot.seat}):
        known = read(spot.memories.get(seat, ()), skill.attention)
        moves = [choice for choice in history if choice.acted.seat == seat]
        rivals.append(Rival(seat, known, moves, _width(known, moves)))
    raisers = [choice.acted for choice in history if choice.acted.action in RAISES]
    last = raisers[-1].seat if raisers else None
    rivals.sort(key=lambda rival: (rival.seat != last, -hand.paid[rival.seat], rival.width))
    # A table restored from a token has lost its log, but its bets still show a raise.
    raised = hand.highest_bet > (hand.big_blind if hand.street == PREFLOP else 0)
    raises = max(sum(acted.street == hand.street for acted in raisers), raised)
    return Reading(rivals, raises, _caution(spot, rivals, weights) if skill.exploits else 0.0)


def raise_rate(known: Read, choice: Choice) -> float:
    """The share of their hands with which the player makes a raise like this one."""
    rate = known.rate(*choice.situation.attack)
    overbet = choice.size >= HUGE and not choice.short
    return rate * max(known.overbets, _RAREST_OVERBET) if overbet else rate


def stay_rate(known: Read, situation: Situation) -> float:
    """Whoever raises does not fold, and raising is the sooner noticed."""
    return max(1 - known.rate(*situation.retreat), known.rate(*situation.attack))


def _width(known: Read, moves: Sequence[Choice]) -> float:
    width = 1.0
    for choice in moves:
        if choice.situation.street > PREFLOP:
            break
        if choice.acted.action in RAISES:
            width *= raise_rate(known, choice)
        elif choice.situation.raises:
            width *= stay_rate(known, choice.situation) ** 0.7  # the best hands would have raised
        elif choice.acted.action is Action.CALL:
            width *= max(_LIMPS, 1 - known.rate(Habit.YIELDS_EARLY, 1 - _LIMPS))
    return max(width, _NARROWEST)


def facing(spot: Spot, seen: Reading, rival: Rival, amount: Chips) -> Situation:
    """What a rival would face after our raise by `amount`."""
    hand = spot.hand
    level = min(hand.level + amount, hand.paid[rival.seat] + hand.stacks[rival.seat])
    price, pot = level - hand.paid[rival.seat], hand.pot + max(level - hand.paid[spot.seat], 0)
    entered = rival.seat in hand.acted
    behind = 0 if entered and hand.street == PREFLOP else len(seen.rivals) - 1
    depth = min(hand.stacks[rival.seat], hand.held(spot.seat) - hand.paid[rival.seat])
    return Situation(
        hand.street, seen.raises + 1, price, pot, hand.big_blind, spot.dealt, behind, entered, depth
    )


class Answer(NamedTuple):
    """How the rivals, taken together, would meet a raise."""

    fold: float  # the chance that all do
    usual_fold: float  # the same, for sound players
    reraise: float
    usual_reraise: float
    stay: float  # the share of their range that the likeliest caller goes on with


def answer(spot: Spot, seen: Reading, amount: Chips) -> Answer:
    able = [rival for rival in seen.rivals if spot.hand.stacks[rival.seat]]
    faced = [(rival.read, facing(spot, seen, rival, amount)) for rival in able]
    stays = [stay_rate(known, situation) for known, situation in faced]
    all_in = len(able) < len(seen.rivals)  # so the pot cannot be taken at once
    return Answer(
        0.0 if all_in else prod(1 - stay for stay in stays),
        0.0 if all_in else prod(situation.retreat[1] for _, situation in faced),
        max((known.rate(*situation.attack) for known, situation in faced), default=0.0),
        max((situation.attack[1] for _, situation in faced), default=0.0),
        1.0 if all_in else max(stays),
    )


def pays_off(rival: Rival) -> float:
    """From 0 for a sound player, to 1 for one who never folds."""
    folds = min(
        rival.read.rate(Habit.YIELDS_LATE, 0.5), 1 - rival.read.rate(Habit.RAISES_BETS, 0.15)
    )
    return max(0.0, 1 - folds / _SOUND_FOLDS)


def _caution(spot: Spot, rivals: list[Rival], weights: Weights) -> float:
    """In a tournament against a weak player a better spot will come, so avoid coin flips."""
    if not spot.tournament:
        return 0.0

    def softness(rival: Rival) -> float:
        timid = max(0.0, rival.read.rate(Habit.YIELDS_EARLY, 0.5) - 0.5) * 2
        # One who bets big leaves no time to wait: each hand that is given up costs much.
        patient = weights.wild_caution + weights.caller_caution * (1 - rival.read.bets_big)
        return max(_plainly(pays_off(rival)) * patient, _plainly(timid) * weights.timid_caution)

    mine = spot.hand.held(spot.seat)
    chips = mine + min(mine, max(spot.hand.held(rival.seat) for rival in rivals))
    time_left = min(1.0, chips / spot.hand.big_blind / weights.patient_depth)
    return min(map(softness, rivals)) * time_left / chips


def _plainly(weakness: float) -> float:
    """A slight weakness may be the cards, and caution against an equal only loses chips."""
    return max(0.0, (weakness - _SLIGHT) / (1 - _SLIGHT))


def break_even(gain: float, loss: float, caution: float) -> float:
    """How often a gamble must win to be worth taking."""
    if caution * (gain + loss) < 1e-6:
        return loss / (gain + loss)
    return (exp(caution * loss) - 1) / (exp(caution * loss) - exp(-caution * gain))


def risk(spot: Spot, seen: Reading, amount: Chips, reraise: float) -> float:
    """The equity over a half that caution asks of a raise, with the re-raise that may follow."""
    stake = min((spot.hand.legal_moves().call + amount) * (1 + 2 * reraise), spot.depth)
    return break_even(stake, stake, seen.caution) - 0.5


def call_odds(spot: Spot, caution: float) -> float:
    hand, price = spot.hand, spot.hand.legal_moves().call
    reach = hand.paid[spot.seat] + price
    return break_even(sum(min(paid, reach) for paid in hand.paid) + sum(hand.dead), price, caution)


def acts_last(spot: Spot) -> bool:
    hand = spot.hand
    return spot.seat == max(hand.live, key=lambda seat: (seat - hand.button - 1) % len(hand.stacks))


def sized(spot: Spot, amount: float, weights: Weights) -> Chips:
    """In round chips. A raise that leaves little behind commits the rest, so it all goes in."""
    room, unit = spot.depth - spot.hand.legal_moves().call, max(spot.hand.big_blind // 4, 1)
    if amount >= weights.commits * room:
        return spot.raise_near(room)
    return spot.raise_near(round(amount / unit) * unit)


def cannot_lose(spot: Spot) -> bool:
    """On the river, with a hand that no two cards beat."""
    if len(spot.board) < 5:
        return False
    board, mine = key(spot.board), value(spot.cards + spot.board)
    unseen = [KEYS[card] for card in DECK if card not in spot.cards + spot.board]
    return all(value_of_key(board + a + b) <= mine for a, b in combinations(unseen, 2))
