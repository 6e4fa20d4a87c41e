"""Totals over a table's games. A season is only a range of them, so it has no file of its own."""

import time
from collections.abc import Mapping
from typing import NamedTuple

from engine.poker.rules import Chips, PersonId
from engine.table.roster import STRANGER, row_of
from engine.table.state import Status
from wapoker.common.caches import Cache
from wapoker.history import archive
from wapoker.live.tables import Tables
from wapoker.live.view import TableView
from wapoker.rows.contents import FinishedGame

RECENT_GAMES = 12
_ADDED_AT_ONCE = 5


class WouldTakeLong(Exception):
    """The sum was asked for at once, and has many games still to read."""


class Total(NamedTuple):
    person: PersonId
    name: str  # as it was then, for someone whom the table has forgotten since
    games: int = 0
    wins: int = 0
    points: int = 0
    gain: Chips = 0

    def plus(self, other: "Total") -> "Total":
        """It goes under the name of `other`."""
        return Total(
            other.person, other.name, self.games + other.games, self.wins + other.wins,
            self.points + other.points, self.gain + other.gain,
        )  # fmt: skip


class _Sums(NamedTuple):
    next_game: int  # those before it have been added
    totals: Mapping[PersonId, Total]
    recent: tuple[FinishedGame, ...]


class Season(NamedTuple):
    number: int  # from 1
    newest: int  # the number of the present season
    games: range
    rows: list[Total]  # one for each row of results, best first
    recent: tuple[FinishedGame, ...]  # the last games in which a hand was played, oldest first
    row_of: Mapping[PersonId, int]


def scores(game: FinishedGame) -> list[Total]:
    """A tournament gives a point for playing, and one for each person who placed lower."""
    places = {
        row.person: (row.place or 0, row.gain)
        for row in game.standings
        if row.person is not None and row.person not in game.computers
    }
    found = []
    for person, (place, gain) in places.items():
        points = 0 if game.cash else 1 + sum(other > place for other, _ in places.values())
        name = game.names.get(person, "")
        found.append(Total(person, name, 1, int(place == 1), points, gain if game.cash else 0))
    return found


class Seasons:
    """A finished game never changes, so its share is added once, and the sums are kept."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._sums: Cache[tuple[int, int, int], _Sums] = Cache(1_500_000)
        self._seasons: Cache[tuple[object, ...], Season] = Cache(1_500_000)

    def of(self, view: TableView, number: int, at_once: bool = False) -> Season:
        """That season, or the present one if there is no such."""
        table, record = view.table, view.record
        starts, over = (0, *(view.club.seasons if view.club else ())), table.status is Status.OVER
        number = number if 1 <= number <= len(starts) else len(starts)
        games = range(starts[number - 1], (*starts, table.game + over)[number])
        people = record.club_row.stamp if record.club_row else record.people_text[2]
        key = view.home, record.created_at, games, len(starts), people
        if (season := self._seasons.get(key)) is None:
            sums = self._earlier_games(view, games, at_once)
            if over and table.game in games:
                sums = _with_game(sums, record.game_so_far)
            rows, places = _by_row(view, sums.totals)
            season = Season(number, len(starts), games, rows, sums.recent, places)
            self._seasons.put(key, season, _size(sums) + len(record.people_text[2]))
        return season

    def _earlier_games(self, view: TableView, games: range, at_once: bool) -> _Sums:
        key = (view.home, view.record.created_at, games.start)
        end = min(games.stop, view.table.game)
        sums = self._sums.get(key)
        if sums is None or sums.next_game > end:
            sums = _Sums(games.start, {}, ())
        if at_once and end - sums.next_game > _ADDED_AT_ONCE:
            raise WouldTakeLong
        for number in range(sums.next_game, end):
            time.sleep(0)  # lets go of the interpreter
            if game := archive.earlier_game(self._tables, view, number):
                sums = _with_game(sums, game)
        self._sums.put(key, sums := sums._replace(next_game=max(end, games.start)), _size(sums))
        return sums


def _size(sums: _Sums) -> int:
    return 300 * (len(sums.totals) + sum(len(game.standings) for game in sums.recent))


def _with_game(sums: _Sums, game: FinishedGame) -> _Sums:
    if not game.hands:
        return sums
    totals = dict(sums.totals)
    for score in scores(game):
        totals[score.person] = totals.pop(score.person, Total(0, "")).plus(score)
    return _Sums(game.game + 1, totals, (*sums.recent, game)[-RECENT_GAMES:])


def _by_row(
    view: TableView, totals: Mapping[PersonId, Total]
) -> tuple[list[Total], dict[PersonId, int]]:
    """Those who have held one row are added up, under its present holder."""
    people = view.table.roster.people
    holders = {row_of(people, who): who for who, one in people.items() if one.holds_nickname}
    merged: dict[PersonId, Total] = {}
    for person, total in totals.items():
        # A backup may lack a member who played. Older formats counted a friend who never came.
        if (view.club and person not in view.club.people) or people.get(person, STRANGER).awaited:
            continue
        row = row_of(people, person)
        total = total._replace(person=holders.get(row, person))
        merged[row] = merged[row].plus(total) if row in merged else total
    order = sorted(
        merged, key=lambda row: (-merged[row].points, -merged[row].wins, -merged[row].gain)
    )
    places = {row: place for place, row in enumerate(order)}
    rows = {person: row_of(people, person) for person in (*people, *totals)}
    return [merged[row] for row in order], {p: places[r] for p, r in rows.items() if r in places}
