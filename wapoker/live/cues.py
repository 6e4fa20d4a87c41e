"""What a person is wanted at a table for. Each new cue is worth one notice."""

from collections.abc import Collection
from enum import Enum
from typing import NamedTuple

from engine.poker.rules import PersonId
from engine.table import hosting
from engine.table.state import Status
from wapoker.common.language import N_
from wapoker.rows.record import Record


class Occasion(Enum):
    """In order of urgency. Each value is the text of its notice."""

    TURN = N_("Your turn")
    CALLED = N_("A player calls the host")
    KNOCK = N_("Someone asks to join")
    STANDS_IN = N_("You stand in for the host")
    STARTED = N_("The game has started")
    OPENED = N_("The next game is open")


class Cue(NamedTuple):
    person: PersonId
    occasion: Occasion
    instance: object  # tells it from every other of its kind at this table


def cues(record: Record, people: Collection[PersonId]) -> list[Cue]:
    """Those that stand now for these people, the most urgent first."""
    table, found = record.table, []
    call, knocks = table.hosts.call, record.door.knocks
    if table.actor is not None and not table.paused:
        actor = table.dealt_people[table.actor]
        assert actor is not None
        found.append(Cue(actor, Occasion.TURN, table.decision))
    if (call or knocks) and (acting := hosting.acting_host(table)) is not None:
        for host in dict.fromkeys((acting, hosting.owner(table), *table.hosts.organisers)):
            if host is not None and hosting.rank(table, host):
                found += [Cue(host, Occasion.CALLED, call)] if call else []
                found += [Cue(host, Occasion.KNOCK, knock.id) for knock in knocks]
    if table.hosts.stand_in is not None:
        found.append(Cue(table.hosts.stand_in, Occasion.STANDS_IN, table.game))
    if table.status is Status.PLAYING and table.number == 1:
        found += [Cue(table.person_of(one), Occasion.STARTED, table.game) for one in table.people]
    if table.status is Status.WAITING and table.game:
        found += [Cue(person, Occasion.OPENED, table.game) for person in people]
    return [cue for cue in found if cue.person in people]


def still_to_tell(
    before: Record, caught_up: Record, after: Record, actor: PersonId | None
) -> list[Cue]:
    """One for each person at most. Time led to `caught_up`, and then `actor` to `after`."""
    if not (people := after.subscribers):
        return []
    old, by_time = set(cues(before, people)), set(cues(caught_up, people))
    new = [cue for cue in cues(after, people) if cue not in old]
    unforeseen = [cue for cue in new if cue.person != actor or cue in by_time]
    return list({cue.person: cue for cue in reversed(unforeseen)}.values())
