"""The start and the end of a game at a table."""

from engine.table import seating
from engine.table.state import Occupant, Role, Status, Table


def finish(table: Table) -> Table:
    return table._replace(status=Status.OVER, paused_after=None)


def all_want_another(table: Table) -> bool:
    asked = any(one.again for one in table.occupants)
    return asked and all(one.again for one in table.people) and len(_stayers(table)) > 1


def _stayers(table: Table) -> list[Occupant]:
    return [one for one in table.occupants if one.again or not one.gone]


def start(table: Table, now: int) -> Table:
    """The first game, or another with the same people and options."""
    if table.status is Status.WAITING:
        return table._replace(status=Status.PLAYING, turn_at=now)
    stayers, stack = _stayers(table), table.options.stack

    def for_next_game(one: Occupant) -> Occupant:
        if one not in stayers:
            return Occupant(one.serial, one.role, 0, buy_ins=0)
        role = Role.SEATED if one.gone else one.role
        return Occupant(one.serial, role, stack)

    new = Table(
        table.id, table.options, tuple(one and for_next_game(one) for one in table.seats), now, now,
        Status.PLAYING, table.game + 1,
        host_seat=table.host_seat, open=table.open, shared=table.shared,
    )  # fmt: skip
    if len(stayers) < 2:  # the host will not wait, and nobody plays alone
        empty = next(seat for seat in range(len(new.seats)) if seat != stayers[0].seat)
        new = seating.replace(new, empty, Role.COMPUTER).table
    return new
