"""A record's log and past hands: what a change adds to them, and what goes."""

from dataclasses import replace

from engine.club.state import Club
from engine.poker.events import Ended, Shown
from engine.table.log import CardsShown, Outcome
from engine.table.roster import Admission
from wapoker.rows import hand_log
from wapoker.rows.contents import NO_PROGRESS, DeletedHand
from wapoker.rows.record import RESULTS_KEPT, Record

_HANDS_KEPT_A_CLUB_GAME, _GAMES_WITH_HANDS, _DELETED_AT_ONCE = 10_000, 50, 500


def logged(record: Record, outcome: Outcome, club: Club | None, now: int) -> Record:
    table, events = outcome.table, list(record.events)
    results, files = list(record.results), list(record.files)
    for event in outcome.events:
        events.append(event)
        if isinstance(event, Ended):
            results.append(event)
            files += hand_log.as_file(table.game, events, event, now)
            if club and event.number > _HANDS_KEPT_A_CLUB_GAME:
                files.append(DeletedHand(table.game, event.number - _HANDS_KEPT_A_CLUB_GAME))
        elif isinstance(event, CardsShown) and results and results[-1].number == event.number:
            shown = (*results[-1].shown, Shown(event.seat, event.cards))
            results[-1] = results[-1]._replace(shown=shown)
            files += hand_log.as_file(table.game, events, results[-1], now)
    people = map(record.table.person_of, record.table.people)
    played = {record.progress.get(person, NO_PROGRESS).moved_in for person in people}
    older = [ended for ended in results[:-RESULTS_KEPT] if ended.number in played]
    cut = hand_log.start_of_kept(events, len(record.events))
    speaker = table.roster.person
    chat = (one for one in record.chat if speaker(one.person).admission is not Admission.FORGOTTEN)
    return replace(
        record, table=table, club=club, files=tuple(files), events=tuple(events[cut:]),
        dropped=record.dropped + cut, results=(*older, *results[-RESULTS_KEPT:]), chat=tuple(chat),
        memories=record.knowledge.after(outcome.events).memories,
    ).named()  # fmt: skip


def without_old_hands(record: Record, now: int) -> Record:
    """They go a batch at a time, with the changes that come anyway."""
    if not record.kept_hands:
        return record
    oldest, *others = record.kept_hands
    if now < oldest.until and len(others) < _GAMES_WITH_HANDS:
        return record
    left = max(oldest.last - _DELETED_AT_ONCE, 0)
    gone = (DeletedHand(oldest.game, number) for number in range(left + 1, oldest.last + 1))
    kept = (oldest._replace(last=left), *others) if left else tuple(others)
    return replace(record, kept_hands=kept, files=(*record.files, *gone))
