"""The needs that several commands share."""

from engine.table.commands.command import Need, of_occupant, of_table
from engine.table.messages import Reason
from engine.table.state import Status

SEATED = of_occupant(lambda table, me: not me.gone, Reason.NO_SEAT)
HOST = Need(lambda asker: asker.hosts, Reason.NOT_HOST)
PLAYING = of_table(lambda table: table.status is Status.PLAYING, Reason.NOT_PLAYING)
OVER = of_table(lambda table: table.status is Status.OVER, Reason.NOT_OVER)
NOT_OVER = of_table(lambda table: table.status is not Status.OVER, Reason.OVER)
RUNNING = of_table(lambda table: not table.paused, Reason.PAUSED)
