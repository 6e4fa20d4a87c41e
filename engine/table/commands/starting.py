"""Starting a game."""

from engine.table import games
from engine.table.commands.command import Command, of_table
from engine.table.commands.needs import HOST
from engine.table.messages import N_, Reason
from engine.table.state import Status

START = Command(
    "s",
    needs=(
        of_table(lambda table: table.status is not Status.PLAYING, Reason.TOO_LATE),
        HOST,
        of_table(
            lambda table: table.status is Status.OVER or len(table.players) > 1, Reason.TOO_FEW
        ),
    ),
    effect=lambda act: games.start(act.table, act.now),
    stale=lambda then, now, order: then.table.status is not now.table.status,
    label=N_("Start now"),
)
