"""The needs that several commands share."""

from engine.table.commands.command import of_occupant, of_sender, of_table
from engine.table.hosting import Rank
from engine.table.messages import Reason
from engine.table.state import Status

SEATED = of_occupant(lambda table, me: not me.gone, Reason.NO_SEAT)
WELCOME = of_sender(
    lambda sender: sender.table.roster.person(sender.person).welcome, Reason.NO_SEAT
)
HOST = of_sender(lambda sender: sender.rank >= Rank.STAND_IN, Reason.NOT_HOST)
NOT_A_STAND_IN = of_sender(lambda sender: sender.rank > Rank.STAND_IN, Reason.STAND_IN)
PLAYING = of_table(lambda table: table.status is Status.PLAYING, Reason.NOT_PLAYING)
OVER = of_table(lambda table: table.status is Status.OVER, Reason.NOT_OVER)
NOT_OVER = of_table(lambda table: table.status is not Status.OVER, Reason.OVER)
RUNNING = of_table(lambda table: not table.paused, Reason.PAUSED)
