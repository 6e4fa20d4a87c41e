"""The host's commands over the game and its door, and calling a host who is silent."""

from engine.table import hosting
from engine.table.commands.command import Act, Command, Sender, never, of_sender, of_table
from engine.table.commands.needs import HOST, MEMBER, NOT_OVER, PLAYING
from engine.table.messages import N_, News, Reason
from engine.table.roster import HostCall
from engine.table.state import Status, Table


def _pause(act: Act) -> Table:
    table = act.table
    turn_has_run = 0 if table.deserted else min(max(act.now - table.turn_at, 0), table.longest_turn)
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


def _with_door(act: Act, is_open: bool, ask: bool) -> Table:
    table = act.table
    if not is_open and table.status is Status.WAITING:
        table = table._replace(turn_at=act.now)  # a named table's ten minutes begin again
    return table._replace(open=is_open, options=table.options._replace(ask=ask))


OPEN = Command(
    "open",
    needs=(HOST, of_table(lambda table: not table.open or table.options.ask, Reason.ALREADY_SO)),
    effect=lambda act: _with_door(act, is_open=True, ask=False),
    news=News.OPENED,
    label=N_("Let newcomers in"),
)
ASK = Command(
    "ask",
    needs=(HOST, of_table(lambda table: not (table.open and table.options.ask), Reason.ALREADY_SO)),
    effect=lambda act: _with_door(act, is_open=True, ask=True),
    news=News.ASKS,
    label=N_("Newcomers wait for my yes"),
)
CLOSE = Command(
    "close",
    needs=(HOST, of_table(lambda table: table.open, Reason.ALREADY_SO)),
    effect=lambda act: _with_door(act, is_open=False, ask=False),
    news=News.CLOSED,
    label=N_("Keep newcomers out"),
)
END = Command(
    "end",
    needs=(HOST, NOT_OVER, of_table(lambda table: not table.ending, Reason.ALREADY_SO)),
    effect=lambda act: act.table._replace(ending=True),
    news=News.ENDING,
)


def _waits_for_host(sender: Sender) -> bool:
    """With no clock, that includes a turn that the host has left unplayed."""
    table = sender.table
    if table.options.drop_in:
        return False
    at_rest = table.deadline is None and sender.now >= table.acted_at + hosting.QUIET_SECONDS
    return table.status is not Status.PLAYING or table.paused or at_rest


NUDGE = Command(
    "nudge",
    needs=(
        MEMBER,
        of_sender(lambda sender: not sender.hosts, Reason.IS_HOST),
        of_sender(_waits_for_host, Reason.NO_HOST_TO_CALL),
        of_table(lambda table: not table.roster.call, Reason.CALLED_ALREADY),
    ),
    effect=lambda act: act.table.with_roster(
        call=HostCall(act.person, act.now + hosting.SECONDS_TO_ANSWER)
    ),
    stale=never,
    news=News.NUDGED,
    label=N_("Call the host"),
    any_game=True,
)
