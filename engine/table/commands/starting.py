"""Starting a game, opening the next, and the options that it is played with."""

from engine.table import games, levels
from engine.table.commands.command import Act, Command, Order, Sender, never, of_table
from engine.table.commands.needs import HOST, OVER
from engine.table.log import Event, Noted, Outcome
from engine.table.messages import N_, News, Reason, Refused
from engine.table.option_kinds import Changes
from engine.table.options import OPTIONS, Options
from engine.table.state import Role, Status, Table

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


def may_change(table: Table, name: str) -> bool:
    changes = OPTIONS[name].changes
    if name in table.kind.fixed_options:
        return False
    if table.status is not Status.PLAYING:
        return changes is not Changes.NEVER
    return changes is Changes.ALWAYS or (changes is Changes.IN_CASH_TOO and table.options.cash)


def _with_options(table: Table, order: Order) -> Table:
    if order.club_fields and not table.options.club:
        raise Refused(Reason.CLUB_ONLY)
    before = table.next_options
    options = order.options or before
    for name, option in OPTIONS.items():
        fields = (name, *option.also_sets)
        differs = any(getattr(options, field) != getattr(before, field) for field in fields)
        if differs and not may_change(table, name):
            raise Refused(Reason.FIXED_OPTION, field=option.field)
    if order.computers is not None and table.status is not Status.WAITING:
        raise Refused(Reason.FIXED_OPTION, field="computers")
    if table.status is Status.PLAYING:
        options = levels.with_level_kept(table, options)
    table = table.with_door(table.open, options.host_admits).with_pending(options=options)
    if table.status is Status.WAITING:
        table = games.with_next_options(table)
    return table if order.computers is None else games.with_computers(table, order.computers)


def _news_of(act: Act, before: Options, after: Options) -> list[Event]:
    if act.table.status is not Status.PLAYING:
        return [Noted(act.person, News.OPTIONS_SET)]
    news: list[Event] = []
    if (stakes := after.stakes(act.table.level)) != before.stakes(act.table.level):
        news.append(Noted(act.person, News.BLINDS_SET, stakes._asdict()))
    if (after.every, after.by_minutes) != (before.every, before.by_minutes):
        told = News.LEVEL_IN_MINUTES if after.by_minutes else News.LEVEL_IN_HANDS
        news.append(Noted(act.person, told, {"n": after.every}))
    if after.clock != before.clock:
        news.append(Noted(act.person, News.CLOCK_SET, {"clock": after.clock}))
    if after.buy_in_range != before.buy_in_range:
        least, most = after.buy_in_range
        news.append(Noted(act.person, News.BUY_IN_SET, {"least": least, "most": most}))
    return news


def _set(act: Act) -> Outcome:
    table = _with_options(act.table, act.order)
    return Outcome(table, _news_of(act, act.table.next_options, table.next_options))


def is_set_already(sender: Sender, order: Order) -> bool:
    computers = sum(one.role is Role.COMPUTER for one in sender.table.occupants)
    is_same = order.options == sender.table.next_options and order.computers in (None, computers)
    return is_same and not order.club_fields


SET = Command(
    "set",
    needs=(HOST,),
    effect=_set,
    stale=never,
    takes_options=True,
    is_so=is_set_already,
    quiet=True,
)


def _open_next(act: Act) -> Table:
    table = _with_options(act.table, act.order._replace(computers=None))
    table = games.open_next(table, [act.person], act.now)
    return (
        table if act.order.computers is None else games.with_computers(table, act.order.computers)
    )


NEXT = Command(
    "next",
    needs=(HOST, OVER),
    effect=_open_next,
    news=News.NEXT_GAME,
    label=N_("Open the next game"),
    takes_options=True,
)
