"""The table in XHTML-MP and HTML."""

from typing import NamedTuple

from engine.poker import ranking
from engine.poker.cards import Cards
from engine.poker.events import POSTS, Acted, Began, Ended, Lineup
from engine.poker.pots import open_pots
from engine.poker.rules import Chips
from engine.table.events import News, Noted
from engine.table.permissions import decision
from engine.table.state import Status
from wapoker.pages import about, standings, status, words
from wapoker.pages.model import SECONDS_LEFT, Client, Grid, Key, Link, Refresh, Text
from wapoker.pages.moves import Moves, other_moves, turn_moves
from wapoker.pages.play_out import steps
from wapoker.pages.seats import SeatRow, picture, seat_rows
from wapoker.pages.status import Invitation
from wapoker.pages.words import Narrator
from wapoker.tables.view import TableView
from wapoker.text import to_json

_STANDINGS_SHOWN = 12
_FEED_LINES, _PHONE_FEED_LINES = 30, 12


class PastResult(NamedTuple):
    title: str
    pots: list[Text]
    details: list[Text]  # what went back, and the showdown


class Live(NamedTuple):
    """What the script needs."""

    shared: bool  # others can change the table
    tag: str  # this page's ETag
    decision: str
    position: int  # in the log
    steps: str  # JSON: what to play out on the way to this page
    say: str
    upload: str
    code: str
    people: str


class TablePage(NamedTuple):
    title: str  # the hand and its blinds
    notice: str
    alerts: list[Text]
    status: str  # whose turn it is, or how the game ended
    faced: str  # the last bet of this round
    cards: Cards
    folded: bool
    board: Cards
    combination: str
    pot: Chips
    pots: list[Chips]  # main and side pots, when there are several
    stack: Chips | None
    seats: list[SeatRow]
    pictures: list[str]
    own_seat: int
    moves: Moves | None
    others: list[Link]
    refresh_link: Link | None
    links: list[Link]
    results: list[PastResult]  # the hand that the viewer played comes first
    feed_title: str
    feed: list[Text]
    chat: list[Text]
    flash: list[Text]  # the newest of the chat and the notes, kept in view
    tips: list[Text]
    next_blinds: str
    invitation: Invitation | None
    standings: Grid | list[Text] | None
    seconds_left: str
    clock: int
    here: str
    refresh: Refresh | None
    live: Live


def table_page(
    client: Client, view: TableView, notice: str, tag: str, since: int | None
) -> TablePage:
    """`since` is the place in the log that a page with script has played out so far."""
    _, table, me, hand = client.translate, view.table, view.me, view.table.hand
    narrator, here = Narrator(_, view.listing, view.viewer), client.url(view.path)
    rows, live = seat_rows(_, view), me is not None and table.is_live(me)
    pots, raised = open_pots(hand) if hand else [], status.last_raise(view)
    tips = status.photo_news(client, view)
    if (
        view.pin
        and not view.profile.moved_at
        and table.status is not Status.OVER
        and not table.game
    ):
        tips.append(Text(_("Your secret PIN is in the menu.")))
    speaks = me is not None and (table.open or not table.alone)
    return TablePage(
        title=_("Hand {n}, blinds {blinds}", n=table.number, blinds=words.blinds(_, table.stakes))
        if hand
        else _("Table {code}", code=words.spaced(view.listing.code)),
        notice=notice,
        alerts=status.alerts(client, view, narrator),
        status=status.headline(client, view, narrator),
        faced=narrator.action(raised, table.lineup[raised.seat]) if raised else "",
        cards=view.cards,
        folded=not live,
        board=view.board,
        combination=_(words.KINDS[ranking.kind_made(view.cards + view.board)])
        if live
        else _("folded"),
        pot=hand.pot if hand else 0,
        pots=pots if len(pots) > 1 else [],
        stack=table.stack(me) if me and me.in_game else None,
        seats=rows,
        pictures=[
            "" if client.phone or row.serial is None else picture(client, view.listing, row.serial)
            for row in rows
        ],
        own_seat=me.seat if me else 0,
        moves=turn_moves(client, view) if view.my_turn else None,
        others=other_moves(client, view),
        refresh_link=Link(_("Refresh"), here, key=Key.TABLE) if status.is_live(view) else None,
        links=_links(client, view, speaks),
        results=[
            PastResult(
                _("Hand {n}", n=ended.number),
                narrator.pots(ended),
                narrator.returned(ended) + narrator.showdown(ended, cards),
            )
            for ended, cards in status.results(view)
        ],
        feed_title=_("Since your last move")
        if me and me.in_game and view.profile.moved_at
        else _("Latest moves"),
        feed=_feed(client, view, narrator),
        chat=status.newest_chat(view, narrator, 3)
        if client.phone
        else [*map(narrator.chat, view.chat)],
        flash=_flash(view, narrator),
        tips=tips,
        next_blinds=about.next_blinds(_, table),
        invitation=status.invitation(client, view) if table.status is Status.WAITING else None,
        standings=_standings(client, view, narrator),
        seconds_left=SECONDS_LEFT if table.deadline and table.status is Status.PLAYING else "",
        clock=table.options.clock,
        here=here,
        refresh=status.refresh(client, view, here),
        live=Live(
            shared=status.is_live(view),
            tag=tag,
            decision="-".join(map(str, decision(table) or ())),
            position=view.dropped + len(view.events),
            steps="" if since is None else to_json(steps(_, view, narrator, since)).decode(),
            say=client.url(view.folder + "say") if speaks else "",
            upload=client.url(view.folder + "photo") if me and not me.gone else "",
            code=view.listing.code if view.token else "",
            people=", ".join(
                row.name for row in rows if row.serial is not None and not row.computer
            ),
        ),
    )


def _links(client: Client, view: TableView, speaks: bool) -> list[Link]:
    _, over = client.translate, view.table.status is Status.OVER
    links = [Link(_("Chat"), client.url(view.folder + "chat"), key=Key.CHAT)] * speaks
    links += [Link(_("Standings"), client.url(view.folder + "standings"))] * over
    links.append(Link(_("Menu"), client.url(view.folder + "menu"), key=Key.MENU))
    return links + [client.to_lobby()] * (over or not view.token)


def _standings(client: Client, view: TableView, narrator: Narrator) -> Grid | list[Text] | None:
    if view.table.status is not Status.OVER:
        return None
    draw = standings.as_lines if client.phone else standings.as_grid
    best = view.listing.standings[:_STANDINGS_SHOWN]
    return draw(client.translate, narrator, best, view.table.options.cash)


def _flash(view: TableView, narrator: Narrator) -> list[Text]:
    """Notes last until the viewer moves, or the next hand ends."""
    notes, ends = [], 0
    for event in reversed(status.since_move(view)):
        if (ends := ends + isinstance(event, Ended)) > 1:
            break
        if isinstance(event, Noted) and (
            event.serial != view.viewer or event.news is News.TIMED_OUT
        ):
            notes.append(narrator.note(event))
    return notes[:1] + status.newest_chat(view, narrator, 1)


def _feed(client: Client, view: TableView, narrator: Narrator) -> list[Text]:
    """Phones skip the bets of hands that are over."""
    events = status.since_move(view)
    lineup: Lineup = next((e.lineup for e in events if isinstance(e, Ended)), view.table.lineup)
    if client.phone:
        start = max((i for i, e in enumerate(events) if isinstance(e, Began | Ended)), default=-1)
        events = tuple(e for i, e in enumerate(events) if i > start or isinstance(e, Noted))
        lineup = view.table.lineup
    told = [e for e in events if not (isinstance(e, Acted) and e.action in POSTS)]
    return narrator.events(told, lineup)[-(_PHONE_FEED_LINES if client.phone else _FEED_LINES) :]
