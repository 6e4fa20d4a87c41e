"""What players do with their own seat: breaks, chips and another game."""

from engine.table import dealing
from engine.table.commands.command import (
    Act,
    Asker,
    Command,
    Order,
    never,
    not_offered,
    of_occupant,
)
from engine.table.commands.needs import OVER, PLAYING, SEATED
from engine.table.messages import N_, News, Reason
from engine.table.state import Role, Status, Table

BACK = Command(
    "b",
    needs=(
        of_occupant(
            lambda table, me: me.away and table.status is Status.PLAYING, Reason.ALREADY_SO
        ),
    ),
    effect=lambda act: act.table.with_present(act.me, act.now),
    stale=never,
    news=News.BACK,
    label=N_("I'm back"),
    quiet=True,
)
SIT_OUT = Command(
    "out",
    needs=(
        SEATED,
        PLAYING,
        of_occupant(lambda table, me: me.stack and not (me.exit or me.sits_out), Reason.ALREADY_SO),
    ),
    effect=lambda act: act.table.with_occupant(act.me._replace(sits_out=True, ahead=False)),
    news=News.SAT_OUT,
    label=N_("Sit out"),
)


def _rebuy(act: Act) -> Table:
    return act.table.with_present(dealing.bought_again(act.table, act.me), act.now)


def _has_bought_since(then: Asker, now: Asker, order: Order) -> bool:
    if not (then.occupant and now.occupant) or not_offered(then, now, order):
        return True
    return then.occupant.buy_ins != now.occupant.buy_ins


REBUY = Command(
    "rebuy",
    needs=(
        SEATED,
        PLAYING,
        of_occupant(lambda table, me: not me.stack, Reason.HAS_CHIPS),
        of_occupant(Table.may_rebuy, Reason.NO_REBUYS),
    ),
    effect=_rebuy,
    stale=_has_bought_since,
    news=News.REBOUGHT,
    label=N_("Buy again"),
)
AGAIN = Command(
    "again",
    needs=(
        OVER,
        of_occupant(lambda table, me: me.role is not Role.REMOVED, Reason.NO_SEAT),
        of_occupant(lambda table, me: not me.again, Reason.ALREADY_SO),
    ),
    effect=lambda act: act.table.with_occupant(act.me._replace(again=True)),
    news=News.AGAIN,
    label=N_("Play again"),
)
