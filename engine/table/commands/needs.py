"""The needs that several commands share."""

from engine.table import hosting
from engine.table.commands.command import of_occupant, of_sender, of_table
from engine.table.messages import Reason
from engine.table.state import Status

SEATED = of_occupant(lambda table, me: not me.gone, Reason.NO_SEAT)
HOST = of_sender(lambda sender: sender.hosts, Reason.NOT_HOST)
PLAYING = of_table(lambda table: table.status is Status.PLAYING, Reason.NOT_PLAYING)
OVER = of_table(lambda table: table.status is Status.OVER, Reason.NOT_OVER)
NOT_OVER = of_table(lambda table: table.status is not Status.OVER, Reason.OVER)
RUNNING = of_table(lambda table: not table.paused, Reason.PAUSED)
CASH = of_table(lambda table: table.options.cash, Reason.CASH_ONLY)
CLUB = of_table(lambda table: table.options.club, Reason.CLUB_ONLY)
BETWEEN_GAMES = of_table(lambda table: table.status is not Status.PLAYING, Reason.GAME_IS_ON)
NOT_A_STAND_IN = of_sender(
    lambda sender: not hosting.stands_in(sender.table, sender.person), Reason.STAND_IN
)
MEMBER = of_sender(lambda sender: sender.table.roster.person(sender.person).welcome, Reason.NO_SEAT)
