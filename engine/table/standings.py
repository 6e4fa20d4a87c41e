"""Who bought what, who holds what, and the places."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.poker.rules import Chips, Serial
from engine.table.log import Departed
from engine.table.state import Status, Table


class Standing(NamedTuple):
    serial: Serial
    place: int | None  # None until it is known
    bought: Chips
    stack: Chips  # what they hold, or left with


def standings(table: Table, departed: Iterable[Departed]) -> list[Standing]:
    """Everyone who has played, best first."""
    options = table.options
    seated = [Departed(o.serial, table.stack(o), o.buy_ins, o.exit) for o in table.occupants]
    accounts = [account for account in (*seated, *departed) if account.buy_ins]

    def merit(account: Departed) -> tuple[bool, int]:
        if options.cash:  # a stack counts for what it holds above its price
            return True, account.stack - account.buy_ins * options.stack
        return not account.exit, account.exit or account.stack

    over = table.status is Status.OVER
    # A newcomer or a rebuy would change the places of those who are out.
    exits_stand = not (table.takes_entries and (table.open or options.rebuys))
    stacks_stand = over and (options.cash or table.ending or len(table.players) < 2)
    found, merits = [], sorted(map(merit, accounts), reverse=True)
    for account in sorted(accounts, key=merit, reverse=True):
        known = exits_stand if account.exit else stacks_stand
        place = merits.index(merit(account)) + 1 if known else None
        bought = account.buy_ins * options.stack
        found.append(Standing(account.serial, place, bought, account.stack))
    return found
