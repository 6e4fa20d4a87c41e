"""Answering with the table. Most requests are refreshes of one that has not changed."""

import threading
from collections import OrderedDict
from math import ceil
from typing import NamedTuple

from wapoker.pages.fit import first_that_fits
from wapoker.pages.model import SECONDS_LEFT, Client, Key, Link, Markup
from wapoker.pages.table import smaller, table_page
from wapoker.tables.keeper import Keeper
from wapoker.tables.log import to_json
from wapoker.tables.scene import Scene
from wapoker.tokens import Ticket
from wapoker.web import as_json, reply
from wapoker.web.reply import Reply
from wapoker.web.visit import Visit

_KEPT_BYTES = 6_000_000
_ENTRY_BYTES = 700  # besides its page
_SECONDS_LEFT = SECONDS_LEFT.encode()
_Key = tuple[int, int | None, Client, str]


class _Drawn(NamedTuple):
    body: bytes
    stamp: int | None
    age: tuple[int, int]
    holds_until: float
    deadline: int | None
    clock: int


class Shower:
    """Keeps recent pages. One is sent again only if the store says that its row is unchanged."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._kept: OrderedDict[_Key, _Drawn] = OrderedDict()
        self._bytes = 0
        self._lock = threading.Lock()

    def refresh(self, visit: Visit, ticket: Ticket) -> Reply:
        drawn = self._still_true(visit, ticket.table_id, ticket.seat)
        if drawn and ticket.age <= drawn.age:
            return self._send(visit, drawn)
        return self.show(visit, self._keeper.for_ticket(ticket))

    def watch(self, visit: Visit, table_id: int) -> Reply:
        drawn = self._still_true(visit, table_id, None)
        return (
            self._send(visit, drawn) if drawn else self.show(visit, self._keeper.for_id(table_id))
        )

    def show(self, visit: Visit, scene: Scene, notice: str = "") -> Reply:
        table, seat = scene.view.table, scene.view.seat
        body = _draw(visit, scene, notice)
        drawn = _Drawn(
            body, scene.stamp, table.age, scene.holds_until, table.deadline, table.options.clock
        )
        if not notice:
            self._keep((table.id, seat, visit.client, visit.media_type), drawn)
        return self._send(visit, drawn)

    def after(self, visit: Visit, scene: Scene) -> Reply:
        """The answer to an action. A browser is redirected, so its address holds the new token."""
        if visit.client.markup is Markup.HTML:
            return reply.redirect(visit.client.url(scene.path))
        return self.show(visit, scene)

    def _still_true(self, visit: Visit, table_id: int, seat: int | None) -> _Drawn | None:
        drawn = self._kept.get((table_id, seat, visit.client, visit.media_type))
        if drawn is None or self._keeper.clock() >= drawn.holds_until:
            return None
        return drawn if self._keeper.store.stamp(table_id) == drawn.stamp else None

    def _keep(self, key: _Key, drawn: _Drawn) -> None:
        with self._lock:
            if old := self._kept.pop(key, None):
                self._bytes -= len(old.body) + _ENTRY_BYTES
            self._kept[key] = drawn
            self._bytes += len(drawn.body) + _ENTRY_BYTES
            while self._bytes > _KEPT_BYTES:
                self._bytes -= len(self._kept.popitem(last=False)[1].body) + _ENTRY_BYTES

    def _send(self, visit: Visit, drawn: _Drawn) -> Reply:
        tag = (
            [] if visit.client.phone else [("ETag", f'W/"{drawn.stamp:x}{visit.client.language}"')]
        )
        if tag and visit.method != "POST" and visit.header("IF_NONE_MATCH") == tag[0][1]:
            return Reply(304, tag)
        body = drawn.body
        if drawn.deadline:
            left = min(ceil(drawn.deadline - self._keeper.clock()), drawn.clock)
            body = body.replace(_SECONDS_LEFT, b"%d" % max(left, 0))
        sent = reply.send(visit, body)
        sent.headers.extend(tag)
        return sent


def _draw(visit: Visit, scene: Scene, notice: str) -> bytes:
    client = visit.client
    if client.markup is Markup.JSON:
        return to_json(as_json.table(client.translate, scene))
    seats = Link(
        client.translate("Players, menu"), client.fresh(f"{scene.folder}seats"), key=Key.MENU
    )
    pages = smaller(table_page(client, scene, notice), seats)
    return reply.compiled(visit, first_that_fits(client, pages))
