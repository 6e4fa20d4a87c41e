"""What a person is wanted at a table for. Each new cue is worth one notice."""

from collections.abc import Collection
from enum import Enum
from typing import NamedTuple

from engine.poker.rules import PersonId
from engine.table import hosting
from engine.table.state import Status, Table
from wapoker.common.language import N_


class Occasion(Enum):
    """In order of urgency. Each value is the text of its notice."""

    TURN = N_("Your turn")
    CALLED = N_("A player calls the host")
    KNOCK = N_("Someone asks to join")
    STARTED = N_("The game has started")
    OPENED = N_("The next game is open")


class Cue(NamedTuple):
    person: PersonId
    occasion: Occasion
    instance: object  # tells it from every other of its kind at this table


def cues(table: Table, people: Collection[PersonId]) -> list[Cue]:
    """Those that stand now for these people, the most urgent first."""
    roster, found = table.roster, []
    if table.actor is not None and not table.paused:
        actor = table.dealt_people[table.actor]
        assert actor is not None
        found.append(Cue(actor, Occasion.TURN, table.decision))
    if (roster.call or roster.knocks) and (host := hosting.acting_host(table)) is not None:
        if roster.call:
            found.append(Cue(host, Occasion.CALLED, roster.call))
        found += [Cue(host, Occasion.KNOCK, knock.id) for knock in roster.knocks]
    if table.status is Status.PLAYING and table.number == 1:
        found += [Cue(table.person_of(one), Occasion.STARTED, table.game) for one in table.people]
    if table.status is Status.WAITING and table.game:
        found += [Cue(person, Occasion.OPENED, table.game) for person in people]
    return [cue for cue in found if cue.person in people]


def still_to_tell(
    before: Table,
    caught_up: Table,
    after: Table,
    actor: PersonId | None,
    people: Collection[PersonId],
) -> list[Cue]:
    """One for each person at most. Time led to `caught_up`, and then `actor` to `after`."""
    old, by_time = set(cues(before, people)), set(cues(caught_up, people))
    new = [cue for cue in cues(after, people) if cue not in old]
    unforeseen = [cue for cue in new if cue.person != actor or cue in by_time]
    return list({cue.person: cue for cue in reversed(unforeseen)}.values())
