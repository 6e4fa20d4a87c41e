"""The standings of one game, and the season."""

from collections.abc import Sequence

from wapoker.history.archive import has_ended
from wapoker.history.seasons import Season
from wapoker.live.view import TableView
from wapoker.pages.kit import words
from wapoker.pages.kit.blocks import (
    Block,
    Client,
    Heading,
    Link,
    Page,
    Row,
    Text,
)
from wapoker.pages.kit.words import Narrator
from wapoker.pages.menu.frame import beside
from wapoker.pages.table import scoreboard, season_views
from wapoker.rows.contents import FinishedGame


def standings_page(client: Client, view: TableView, game: FinishedGame) -> Page:
    _, table = client.translate, view.table
    narrator, cash = Narrator(_, table, view.viewer, game.names), bool(game.cash)
    blocks: list[Block] = [*scoreboard.notes(_, narrator, game)]
    if game.ended_at and table.game:
        blocks.append(Text(_("Game {n}, {date}", n=game.game + 1, date=words.date(game.ended_at))))
    if client.phone:
        blocks += scoreboard.as_lines(_, narrator, game.standings, cash)
    else:
        blocks.append(scoreboard.as_grid(_, narrator, game.standings, cash))
    blocks.append(
        Text(_("Chips bought in all: {chips}", chips=sum(row.bought for row in game.standings)))
    )
    if table.hand and game.game == table.game:
        blocks.append(Text(_("These are as of the last hand that ended.")))
    ended = has_ended(view, game) or view.listing.expired
    if cash and ended and table.shared and (owed := scoreboard.debts(_, narrator, game.standings)):
        blocks += Heading(_("Who owes what")), *owed
    which = {"game": game.game + 1}
    links = [
        Link(_("Download as CSV"), client.url("standings.csv", **which, sheet=client.language))
    ]
    if view.token:
        links.append(Link(_("Past hands"), client.fresh("hands", **which)))
    if (
        has_ended(view, game)
        and view.token
        and any(row.person == view.viewer for row in game.standings)
    ):
        links.append(Link(_("Review my game"), client.fresh("review", **which)))
    if game.game:
        links.append(Link(_("Game before"), client.fresh("standings", game=game.game)))
    return beside(
        client, view, Page(_("Standings"), [*blocks, Row(links)], []), "standings", **which
    )


def season_page(client: Client, view: TableView, season: Season, first: int) -> Page:
    """`first` is the first row to show."""
    _, which = client.translate, {"season": season.number}
    rows = range(len(season.rows))[first:][: 6 if client.phone else 12]
    blocks: list[Block] = []
    if not rows:
        blocks.append(Text(_("No game of this season has ended yet.")))
    elif client.phone:
        blocks += [season_views.as_line(_, view, season, row) for row in rows]
    else:
        blocks.append(season_views.as_grid(_, view, season, rows))
    if rows and rows.stop < len(season.rows):
        blocks.append(Link(_("Next places"), client.fresh("season", **which, first=rows.stop)))
    if not client.phone and (chart := season_views.race(_, view, season)):
        blocks.append(chart)
    blocks += _game_links(client, view, season.recent[-3:])
    links = [Link(_("All games"), client.fresh("games", **which))] if len(season.games) > 3 else []
    links.append(
        Link(_("Download as CSV"), client.url("season.csv", **which, sheet=client.language))
    )
    for number in (season.number - 1, season.number + 1):
        if 1 <= number <= season.newest:
            links.append(Link(_("Season {n}", n=number), client.fresh("season", season=number)))
    title = _("Season {n}", n=season.number)
    if view.club:
        title = _("{hand}: {result}", hand=view.club.name, result=title)
    return beside(
        client, view, Page(title, [*blocks, Row(links)], []), "season", **which, first=first
    )


def games_page(
    client: Client, view: TableView, season: Season, shown: list[FinishedGame], numbers: range
) -> Page:
    _ = client.translate
    which = {"season": season.number}
    blocks = _game_links(client, view, shown)
    if numbers.start > season.games.start:
        blocks.append(Link(_("Older"), client.fresh("games", **which, before=numbers.start)))
    back = Link(_("Season"), client.fresh("season", **which))
    return beside(
        client, view, Page(_("All games"), blocks, [back]), "games", **which, before=numbers.stop
    )


def _game_links(client: Client, view: TableView, shown: Sequence[FinishedGame]) -> list[Block]:
    """Newest first, each with its date and who came first."""
    _, links = client.translate, list[Block]()
    for game in reversed(shown):
        narrator = Narrator(_, view.table, view.viewer, game.names)
        first = ", ".join(narrator.name(row.person) for row in game.standings[:2] if row.place == 1)
        label = words.date(game.ended_at) if game.ended_at else _("Game {n}", n=game.game + 1)
        kind = _("Cash") if game.cash else _("Tournament")
        links.append(
            Link(
                label,
                client.fresh("standings", game=game.game + 1),
                note=f"{kind}, {first}" if first else kind,
            )
        )
    return links
