"""The host's commands."""

from engine.table.commands.command import Act, Command, of_table
from engine.table.commands.needs import HOST, NOT_OVER, PLAYING
from engine.table.messages import N_, News, Reason
from engine.table.options import LONGEST_CLOCK
from engine.table.state import Status, Table


def _pause(act: Act) -> Table:
    table = act.table
    turn_has_run = 0 if table.deserted else min(max(act.now - table.turn_at, 0), LONGEST_CLOCK)
    return table._replace(paused_after=turn_has_run)


def _resume(act: Act) -> Table:
    return act.table._replace(paused_after=None, turn_at=act.now - (act.table.paused_after or 0))


PAUSE = Command(
    "pause",
    needs=(HOST, PLAYING, of_table(lambda table: not table.paused, Reason.ALREADY_SO)),
    effect=_pause,
    news=News.PAUSED,
    label=N_("Pause"),
)
RESUME = Command(
    "resume",
    needs=(HOST, of_table(lambda table: table.paused, Reason.ALREADY_SO)),
    effect=_resume,
    news=News.RESUMED,
    label=N_("Resume"),
)


def _close(act: Act) -> Table:
    """At a named table that waits, the ten minutes until it starts begin again."""
    table = act.table
    turn_at = act.now if table.status is Status.WAITING else table.turn_at
    return table._replace(open=False, turn_at=turn_at)


OPEN = Command(
    "open",
    needs=(HOST, of_table(lambda table: not table.open, Reason.ALREADY_SO)),
    effect=lambda act: act.table._replace(open=True),
    news=News.OPENED,
    label=N_("Let newcomers in"),
)
CLOSE = Command(
    "close",
    needs=(HOST, of_table(lambda table: table.open, Reason.ALREADY_SO)),
    effect=_close,
    news=News.CLOSED,
    label=N_("Keep newcomers out"),
)
END = Command(
    "end",
    needs=(HOST, NOT_OVER, of_table(lambda table: not table.ending, Reason.ALREADY_SO)),
    effect=lambda act: act.table._replace(ending=True),
    news=News.ENDING,
)
