"""A player's past hands, put to the coach. Each function gives its work a small step at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from engine.coach import luck, mistakes
from engine.coach.mistakes import Decision, Mistake
from engine.dealer import Knowledge
from engine.poker import rebuild
from engine.poker.events import RAISES, Acted, Action
from engine.poker.rules import BOARD_SIZES, RIVER, RULE_SETS, Chips, PersonId
from engine.table.log import Noted
from engine.table.messages import News
from wapoker.history.archive import PastHand
from wapoker.rows.contents import FinishedGame

MOST_HANDS, MOST_DECISIONS, MOST_ALL_INS = 500, 1000, 100
_PLAYED_FOR_THEM = (News.TIMED_OUT, News.AWAY, News.REMOVED)


class Figures(NamedTuple):
    dealt: int
    played: int  # put in more than a blind
    raised: int
    gains: list[tuple[Chips, int]]  # of each hand that ended with more chips, with its number


def figures(hands: Iterable[PastHand], person: PersonId) -> Figures:
    dealt = played = raised = 0
    gains = []
    for past in hands:
        dealt += 1
        seat = past.began.lineup.index(person)
        own = {one.action for one in past.events if isinstance(one, Acted) and one.seat == seat}
        played += not own.isdisjoint((Action.CALL, *RAISES))
        raised += not own.isdisjoint(RAISES)
        if (gain := past.ended.stacks[seat] - past.began.stacks[seat]) > 0:
            gains.append((gain, past.began.number))
    return Figures(dealt, played, raised, sorted(gains, reverse=True))


def judged(
    hands: Iterable[PastHand], game: FinishedGame, person: PersonId
) -> Iterator[Mistake | None]:
    return map(mistakes.judge, islice(_decisions(hands, game, person), MOST_DECISIONS))


def _decisions(
    hands: Iterable[PastHand], game: FinishedGame, person: PersonId
) -> Iterator[Decision]:
    """The coach remembers the opponents' earlier hands, as the player could."""
    known, rules = Knowledge(), RULE_SETS[game.rules]
    for past in hands:
        began = past.began
        board = past.ended.board
        unchosen = _not_chosen(past, person)
        seat = began.lineup.index(person)
        memories = known.memories_by_seat(began.lineup)
        for decision, acted in mistakes.decisions(
            rules, began, past.events, seat, past.cards, board, memories, not game.cash
        ):
            if not any(acted is one for one in unchosen):
                yield decision
        known = known.after((began, *past.events, past.ended))


def _not_chosen(past: PastHand, person: PersonId) -> Sequence[object]:
    """The events from when the clock or a computer took over."""
    for at, event in enumerate(past.events):
        if isinstance(event, Noted) and event.person == person and event.news in _PLAYED_FOR_THEM:
            return past.events[at:]
    return ()


class Luck(NamedTuple):
    hands: int
    cards: dict[str, luck.Tally]
    all_ins: int
    hidden: int  # all-ins that are left out
    winnings: luck.Tally


def all_in(past: PastHand, game: FinishedGame, person: PersonId) -> luck.AllIn | bool:
    """False if there was none. True if there was, but not every hand was bound to be shown.

    Hands that are shown by choice, or only when they win, would slant the figures.
    """
    seat, rules = past.began.lineup.index(person), RULE_SETS[game.rules]
    moves = [one for one in past.events if isinstance(one, Acted)]
    street = max(one.street for one in moves)
    if not (past.ended.showdown and seat in past.ended.live and street < RIVER):
        return False
    holes = {**dict(past.revealed), **dict(past.ended.shown), seat: past.cards}
    if not (rules.shows_all or past.revealed):
        return True
    hand = rebuild.closing(rules, past.began, past.events)
    return luck.all_in(hand, seat, holes, past.ended.board, BOARD_SIZES[street])


def luck_of(hands: Sequence[PastHand], all_ins: Iterable[luck.AllIn | bool]) -> Luck:
    found = list(islice(filter(None, all_ins), MOST_ALL_INS))
    known = [one for one in found if isinstance(one, luck.AllIn)]
    cards = luck.starting_hands([past.cards for past in hands])
    return Luck(len(hands), cards, len(known), len(found) - len(known), luck.all_ins(known))
