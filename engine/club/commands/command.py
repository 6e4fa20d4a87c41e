"""What a club's command holds, and the needs that several of them share."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any

from engine.club.state import Club
from engine.table.commands.command import Act, Command, Need, Sender, of_sender
from engine.table.commands.needs import HOST, NOT_A_STAND_IN
from engine.table.hosting import Rank
from engine.table.log import Outcome
from engine.table.messages import Reason
from engine.table.state import Table

Result = tuple[Club, Table | Outcome]


@dataclass(slots=True)
class ClubSender(Sender):
    club: Club


def club_of(sender: Sender) -> Club:
    assert isinstance(sender, ClubSender)
    return sender.club


@dataclass(frozen=True, eq=False)
class ClubCommand(Command):
    # In place of `effect`, for a command that may change the club.
    club_effect: Callable[[Club, Act], Result] | None = None


def at_a_club(command: Command, **changes: Any) -> ClubCommand:
    """A table's command, with what is different about it at a club."""
    same = {field.name: getattr(command, field.name) for field in fields(command)}
    return ClubCommand(**same | changes)


def of_club(holds: Callable[[Club, Sender], object], otherwise: Reason) -> Need:
    return lambda sender: None if holds(club_of(sender), sender) else otherwise


MEMBER = of_club(lambda club, sender: club.person(sender.person).welcome, Reason.NOT_A_MEMBER)
ORGANISER = HOST, NOT_A_STAND_IN
OWNER = *ORGANISER, of_sender(lambda sender: sender.rank is Rank.OWNER, Reason.NOT_OWNER)
