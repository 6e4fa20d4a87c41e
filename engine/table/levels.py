"""A tournament's levels: when the next one is due, its breaks, and a change of their length."""

from engine.table.options import IN_STORE, Level, Options
from engine.table.state import Table

LONGEST_COUNTED_TURN = 600  # with no clock, no more of one turn than this counts as play


def of_next_hand(table: Table) -> int:
    return max(table.level, table.options.level(table.number + 1, table.played))


def with_time_played(table: Table, now: int) -> Table:
    """Levels by minutes count the time since `turn_at`."""
    if not (table.options.by_minutes and table.options.game.has_levels):
        return table
    seconds = min(max(now - table.turn_at, 0), max(table.options.clock, LONGEST_COUNTED_TURN))
    return table._replace(played=table.played + seconds)


def break_minutes(table: Table) -> int:
    """Of the break that comes before the next hand. One long hand can pass several."""
    passed = table.options.own_levels[table.level : of_next_hand(table)]
    return max((level.break_minutes for level in passed), default=0)


def start_break(table: Table, now: int) -> Table:
    """The level rises with it, so that the break is taken once."""
    until = now + 60 * break_minutes(table)
    return table._replace(level=of_next_hand(table)).with_pending(break_until=until)


def end_break(table: Table, now: int) -> Table:
    """Idle time counts from here."""
    table = table._replace(turn_at=now, acted_at=max(now, table.acted_at))
    return table.with_pending(break_until=0)


def with_level_kept(table: Table, options: Options) -> Options:
    """New options for a game in play. The present level goes on, to its new length."""
    before, level, moment = table.next_options, table.level, (table.number + 1, table.played)
    if (options.every, options.by_minutes) == (before.every, before.by_minutes):
        return options
    spent = before.progress(*moment) - level * before.every
    spent = min(spent, options.every) if options.by_minutes == before.by_minutes else 0
    head_start = level * options.every + spent - options._replace(head_start=0).progress(*moment)
    # Only a table that has levels of its own writes its level in its tokens.
    return options._replace(head_start=head_start, levels=options.levels or (Level(options.blind),))


def for_a_new_game(options: Options) -> Options:
    says_nothing = options.levels == (Level(options.blind),)
    return options._replace(head_start=0, levels=() if says_nothing else options.levels)


def with_options_of_store(table: Table, stored: Options) -> Table:
    """A table from a token, with the options that no token holds."""
    options = table.options._replace(**{name: getattr(stored, name) for name in IN_STORE})
    if options.own_levels:
        options = options._replace(blind=options.levels[0].big)
    return table._replace(options=options)
