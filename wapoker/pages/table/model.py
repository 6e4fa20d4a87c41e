"""What the table says to one viewer. WML, XHTML-MP and HTML each only lay this out.

A part is worked out when a layout first asks for it, since small screens show few of them.
"""

from functools import cached_property
from typing import NamedTuple

from engine.poker import ranking
from engine.poker.cards import Cards
from engine.poker.events import POSTS, Acted, Action, Began, Ended, Lineup
from engine.poker.pots import open_pots
from engine.poker.rules import Chips, PersonId
from engine.table.commands.own_seat import SHOW
from engine.table.log import CardsShown, Noted
from engine.table.messages import News
from engine.table.state import Status
from wapoker.common.text import to_json
from wapoker.pages.kit import about, words
from wapoker.pages.kit.blocks import (
    SECONDS_LEFT,
    TIME_LEFT,
    Client,
    Grid,
    Key,
    Link,
    Markup,
    Refresh,
    Row,
    Text,
)
from wapoker.pages.kit.words import Narrator
from wapoker.pages.table import scoreboard, season_views, speech, status
from wapoker.pages.table.moves import Moves, extra_links, knock_rows, offer, other_moves, turn_moves
from wapoker.pages.table.play_out import steps
from wapoker.pages.table.results import PastResult, past_results
from wapoker.pages.table.seats import Mark, SeatRow, marks, picture, seat_rows
from wapoker.tables.archive import is_solo
from wapoker.tables.playing import may_speak
from wapoker.tables.seasons import Season
from wapoker.tables.view import TableView

_STANDINGS_SHOWN = 12
_TOLD_OF_ONESELF = (
    News.TIMED_OUT,
    News.TOPPED_UP,
    News.BLINDS_SET,
    News.CLOCK_SET,
    News.BUY_IN_SET,
)
_FEED_LINES, _PHONE_FEED_LINES = 30, 12


class Asked(NamedTuple):
    """What the request adds to the view."""

    notice: str = ""
    tag: str = ""  # this page's ETag
    seen: int = 0  # the last hand whose showdown a WML phone has had
    since: int | None = None  # the place in the log that a page with script has played out to
    bookmarkable: bool = True  # its address gives no command
    season: Season | None = None  # between a club's games
    in_folder: bool = False  # its address is under a token, so a link can be a bare word


class Faced(NamedTuple):
    """The move that the viewer must answer."""

    name: str
    acted: Acted


class Live(NamedTuple):
    """What the script needs."""

    shared: bool  # others can change the table
    decision: str
    position: int  # in the log
    steps: str  # JSON: what to play out on the way to this page
    spoken: str  # JSON: the same, as sentences for a screen reader
    price: str  # in words, at the viewer's turn
    say: str
    upload: str
    code: str
    people: str
    about: str  # what tells this table from others in "Your tables"
    drop_in: bool


class TableModel:
    def __init__(self, client: Client, view: TableView, asked: Asked) -> None:
        self._client, self._view, self._table = client, view, view.table
        self._ = _ = client.translate
        self._narrator = Narrator(_, view.table, view.viewer)
        table, me = view.table, view.me
        self.asked, self.cards, self.board = asked, view.cards, view.board
        self.in_hand, self.over = table.hand is not None, table.status is Status.OVER
        self.folded = not (me and table.is_live(me))
        self.away = bool(me and me.away)
        self.pot = table.hand.pot if table.hand else 0
        self.stack = table.stack(me) if me and me.in_game else None
        self.own_seat = me.seat if me else 0
        self.stakes, self.clock = table.stakes, table.options.clock
        self.status = status.headline(client, view, self._narrator)
        self.alerts = status.alerts(client, view, self._narrator)
        self.moves: Moves | None = turn_moves(client, view) if view.my_turn else None
        self.results: list[PastResult] = past_results(_, view, self._narrator)
        timed = table.deadline and table.status is Status.PLAYING
        # Between hands a clock is for a last rebuy, and a player with no chips waits for none.
        if table.hand and not view.my_turn and me and not (me.in_game and me.stack):
            timed = False
        self.seconds_left, self.time_left = (SECONDS_LEFT, TIME_LEFT) if timed else ("", "")
        self.club, self.long_over = table.roster.club, self.over and view.at_rest

    @property
    def title(self) -> str:
        if not self.in_hand:
            return self.club or self._("Table {code}", code=words.spaced(self._view.listing.code))
        blinds = words.blinds(self._, self.stakes)
        return self._("Hand {n}, blinds {blinds}", n=self._table.number, blinds=blinds)

    # The decision

    @property
    def combination(self) -> str:
        if self.folded:
            return self._("folded")
        return self._(words.KINDS[ranking.kind_made(self.cards + self.board)])

    @property
    def money(self) -> str:
        if self.stack is None:
            return self._("Pot {chips}", chips=self.pot)
        return self._("Pot {pot} You {stack}", pot=self.pot, stack=self.stack)

    @property
    def own_marks(self) -> tuple[Mark, ...]:
        return marks(self._, self._table, self.own_seat)

    @cached_property
    def pots(self) -> list[Chips]:
        """The main pot and the side pots, when there are several."""
        pots = open_pots(self._table.hand) if self._table.hand else []
        return pots if len(pots) > 1 else []

    @property
    def uncalled(self) -> Chips:
        """The part of the pot that is in none of `pots`, since nobody has matched it yet."""
        return self.pot - sum(self.pots) if self.pots else 0

    @cached_property
    def _round(self) -> list[Acted]:
        return [acted for acted in status.this_round(self._view) if acted.action not in POSTS]

    @cached_property
    def last_raise(self) -> Faced | None:
        raised = status.last_raise(self._view)
        return raised and Faced(self._narrator.name(self._table.dealt_people[raised.seat]), raised)

    @property
    def last_check(self) -> Faced | None:
        """Only if it is the last move so far."""
        if not self._round or (last := self._round[-1]).action is not Action.CHECK:
            return None
        return Faced(self._narrator.name(self._table.dealt_people[last.seat]), last)

    @property
    def faced(self) -> str:
        if self.last_raise is None:
            return ""
        acted = self.last_raise.acted
        return self._narrator.action(acted, self._table.dealt_people[acted.seat])

    @cached_property
    def others(self) -> list[Link]:
        return other_moves(self._client, self._view)

    @cached_property
    def extras(self) -> list[Link]:
        return extra_links(self._client, self._view)

    @property
    def show_link(self) -> Link | None:
        links = [] if self._table.alone else offer(self._client, self._view, SHOW)
        return links[0] if links else None

    @cached_property
    def knocks(self) -> list[Row]:
        """The first two. The host's tools have them all."""
        return knock_rows(self._client, self._view)[:2]

    # The players

    @cached_property
    def seats(self) -> list[SeatRow]:
        return seat_rows(self._, self._view)

    @cached_property
    def shown_cards(self) -> dict[PersonId, Cards]:
        """Those that players have chosen to show from the last hand."""
        ended = self._table.hands_ended
        return {
            e.person: e.cards
            for e in self._view.events
            if isinstance(e, CardsShown) and e.number == ended
        }

    @property
    def pictures(self) -> list[str]:
        client, view = self._client, self._view
        return [
            "" if r.person is None else picture(client, view, r.person, r.seat) for r in self.seats
        ]

    @cached_property
    def invitation(self) -> status.Invitation | None:
        view = self._view
        waiting = self._table.status is Status.WAITING and not view.knocking
        if self.club and view.token and not (view.hosts or view.me):
            return None
        return status.invitation(self._client, self._view) if waiting else None

    @cached_property
    def standings(self) -> Grid | list[Text] | None:
        if not (self.over and self._table.number):
            return None
        draw = scoreboard.as_lines if self._client.phone else scoreboard.as_grid
        best = self._view.listing.standings[:_STANDINGS_SHOWN]
        return draw(self._, self._narrator, best, self._table.options.cash)

    @cached_property
    def ending_notes(self) -> list[Text]:
        """What goes with the standings: the debts of a cash game, and any loss of rows."""
        table, rows = self._table, self._view.listing.standings
        if not self.over:
            return []
        owed = (
            scoreboard.debts(self._, self._narrator, rows)
            if table.options.cash and table.shared
            else []
        )
        return scoreboard.loss_notes(self._, table.roster.incomplete) + owed[:_STANDINGS_SHOWN]

    @cached_property
    def season(self) -> list[Text]:
        """Its leaders, and the viewer's own place in it."""
        season = self.asked.season
        return season_views.summary(self._, self._view, season) if season else []

    @property
    def next_blinds(self) -> str:
        return about.next_blinds(self._, self._table)

    # What has happened

    @property
    def last_moves(self) -> list[Text]:
        return self._narrator.events(self._round[-2:], self._table.dealt_people)

    @property
    def feed_title(self) -> str:
        has_moved = self.stack is not None and self._view.progress.moved_at
        return self._("Since your last move") if has_moved else self._("Latest moves")

    @cached_property
    def feed(self) -> list[Text]:
        """Phones skip the bets of hands that are over."""
        events, phone = status.since_move(self._view), self._client.phone
        lineup: Lineup = next(
            (e.lineup for e in events if isinstance(e, Ended)), self._table.dealt_people
        )
        if phone:
            start = max(
                (i for i, e in enumerate(events) if isinstance(e, Began | Ended)), default=-1
            )
            events = tuple(
                e for i, e in enumerate(events) if i > start or isinstance(e, Noted | CardsShown)
            )
            lineup = self._table.dealt_people
        told = [e for e in events if not (isinstance(e, Acted) and e.action in POSTS)]
        return self._narrator.events(told, lineup)[-(_PHONE_FEED_LINES if phone else _FEED_LINES) :]

    @property
    def notes(self) -> list[Text]:
        """The last three items of news since the viewer moved, unless the game is over."""
        if self.over:
            return [self._narrator.note(e) for e in self._news if isinstance(e, CardsShown)][-2:]
        quiet = (News.AGAIN,) if self._table.number else (News.AGAIN, News.JOINED)
        told = [e for e in self._news if isinstance(e, CardsShown) or e.news not in quiet]
        own_arrival = Noted(self._view.viewer or 0, News.JOINED)
        return [self._narrator.note(one) for one in told if one != own_arrival][-3:]

    @cached_property
    def _news(self) -> list[Noted | CardsShown]:
        return [e for e in status.since_move(self._view)[-30:] if isinstance(e, Noted | CardsShown)]

    @property
    def flash(self) -> list[Text]:
        """The newest note and line of chat. A note lasts until the next hand has ended."""
        ends = 0
        for event in reversed(status.since_move(self._view)):
            if (ends := ends + isinstance(event, Ended)) > 1:
                break
            if isinstance(event, Noted | CardsShown) and (
                event.person != self._view.viewer
                or getattr(event, "news", None) in _TOLD_OF_ONESELF
            ):
                return [self._narrator.note(event), *self.recent_chat[-1:]]
        return self.recent_chat[-1:]

    @cached_property
    def recent_chat(self) -> list[Text]:
        """What was said in this hand and the last, three lines at most."""
        recent = [said for said in self._view.chat if said.hand >= self._table.number - 1]
        return [self._narrator.chat(said) for said in recent[-3:]]

    @cached_property
    def chat(self) -> list[Text]:
        return [self._narrator.chat(said) for said in self._view.chat]

    @property
    def photo_news(self) -> list[Text]:
        return status.photo_news(self._client, self._view)

    @property
    def tips(self) -> list[Text]:
        view = self._view
        if self.club and view.welcome and self.asked.bookmarkable and not self.in_hand:
            return [Text(self._("Bookmark this page: it always leads you back to the club."))]
        if view.pin and not (view.progress.moved_at or self.over or self._table.game):
            return [Text(self._("Your secret PIN is in the menu."))]
        return []

    # Where it leads

    @cached_property
    def here(self) -> str:
        """A deck's own address says which showdown it has shown, so that none is shown twice."""
        shown = [one.number for one in self.results if one.viewer_showed_down]
        seen = {"s": shown[-1]} if shown and self._client.markup is Markup.WML else {}
        return self._client.fresh(self._view.path, **seen)

    @cached_property
    def refresh(self) -> Refresh | None:
        return status.refresh(self._client, self._view, self.here)

    @property
    def reading_seconds(self) -> int:
        """How long a showdown is left on a screen that would otherwise refresh."""
        return 4 * self._client.refresh

    @property
    def refresh_link(self) -> Link:
        return Link(self._("Refresh"), self.here, key=Key.TABLE)

    @cached_property
    def is_live(self) -> bool:
        return status.is_live(self._view)

    def _beside(self, label: str, name: str, key: str = "") -> Link:
        return Link(label, self._client.fresh(self._view.folder + name), key=key)

    def _seldom_used(self, label: str, name: str) -> Link:
        """XHTML-MP is not compressed, so each copy of the token costs its whole length."""
        if self.asked.in_folder and self._client.markup is Markup.XHTML_MP:
            return Link(label, self._client.url(name))
        return self._beside(label, name)

    @property
    def chat_link(self) -> Link | None:
        table = self._table
        has_company = not table.alone or (table.open and self._client.markup is not Markup.WML)
        return (
            self._beside(self._("Chat"), "chat", Key.CHAT)
            if has_company and may_speak(table, self._view.viewer)
            else None
        )

    @property
    def standings_link(self) -> Link | None:
        return self._beside(self._("Standings"), "standings") if self.standings else None

    @property
    def season_link(self) -> Link | None:
        has_one = self.club or self._table.game
        return self._beside(self._("Season"), "season") if has_one and not self.in_hand else None

    @cached_property
    def wait_link(self) -> Link | None:
        """To a page that stays still, and costs little, until the viewer's turn."""
        if not self.is_live or status.needs_the_table(self._view):
            return None
        return self._beside(self._("Wait for my turn"), "turn", Key.WAIT)

    @property
    def hint_link(self) -> Link | None:
        return (
            self._seldom_used(self._("Hint"), "hint")
            if self.moves and is_solo(self._view)
            else None
        )

    @property
    def rankings_link(self) -> Link:
        return self._seldom_used(self._("Rankings"), "rankings")

    @property
    def exits(self) -> list[Link]:
        exits = [self._beside(self._("Menu"), "menu", Key.MENU)]
        if self.over or not (self._view.token or self._client.markup is Markup.WML):
            exits.append(self._client.to_lobby())
        return exits

    @property
    def links(self) -> list[Link]:
        rankings = self.rankings_link if self.in_hand else None
        return [
            *filter(
                None,
                (self.hint_link, rankings, self.chat_link, self.standings_link, self.season_link),
            ),
            *self.exits,
        ]

    @property
    def _people(self) -> str:
        if self._table.alone and not self._table.open:
            return self._("Against the computers")
        rows = [row for row in self.seats if row.person is not None and not row.computer]
        return ", ".join(row.name for row in rows)

    @property
    def live(self) -> Live:
        view, client, since = self._view, self._client, self.asked.since
        played_out = (
            "" if since is None else to_json(steps(self._, view, self._narrator, since)).decode()
        )
        return Live(
            shared=self.is_live,
            decision="-".join(map(str, self._table.decision or ())),
            position=view.record.dropped + len(view.events),
            steps=played_out,
            spoken=""
            if since is None
            else to_json(speech.since(self._, view, self._narrator, since)).decode(),
            price=speech.price(self._, view),
            about=about.game(self._, self._table),
            drop_in=self._table.options.drop_in,
            say=client.url(view.folder + "say") if self.chat_link else "",
            upload=client.url(view.folder + "photo") if view.me and not view.me.gone else "",
            code=view.listing.code if view.token else "",
            people=self.club or self._people,
        )
