"""What the table says to one viewer. WML, XHTML-MP and HTML each only lay this out.

A part is worked out when a layout first asks for it, since small screens show few of them.
"""

from functools import cached_property
from typing import NamedTuple

from engine.club.commands.door import CANNOT_COME
from engine.poker import ranking
from engine.poker.cards import Cards
from engine.poker.events import Acted, Action
from engine.poker.pots import open_pots
from engine.poker.rules import Chips, PersonId
from engine.table.bookkeeping import Deed
from engine.table.commands.coming_and_going import SIT
from engine.table.commands.own_seat import SHOW
from engine.table.log import CardsShown
from engine.table.state import Status
from wapoker.live.view import TableView
from wapoker.pages.kit import about, words
from wapoker.pages.kit.blocks import SECONDS_LEFT, TIME_LEFT, Client, Grid, Link, Refresh, Row, Text
from wapoker.pages.kit.words import Narrator
from wapoker.pages.table import field_views, scoreboard, season_views, status
from wapoker.pages.table.club_page import ClubPage, club_page, note
from wapoker.pages.table.live import Live, live
from wapoker.pages.table.move_links import (
    Moves,
    extra_links,
    knock_rows,
    offer,
    other_moves,
    turn_moves,
)
from wapoker.pages.table.navigation import Navigation
from wapoker.pages.table.page_request import PageRequest
from wapoker.pages.table.results import past_results
from wapoker.pages.table.seats import Mark, SeatRow, marks, picture, seat_rows
from wapoker.pages.table.story import Story

_STANDINGS_SHOWN, _NOTES_SHOWN = 12, 3


class Faced(NamedTuple):
    """The move that the viewer must answer."""

    name: str
    acted: Acted


class TableModel:
    def __init__(self, client: Client, view: TableView, request: PageRequest) -> None:
        self._client, self._view, self._table = client, view, view.table
        self._ = _ = client.translate
        self._narrator = Narrator(_, view.table, view.viewer)
        table, me = view.table, view.me
        self.request, self.cards, self.board = request, view.cards, view.board
        self.in_hand, self.over = table.hand is not None, table.status is Status.OVER
        self.folded = not (me and table.is_live(me))
        self.away = bool(me and me.away)
        self.pot = table.hand.pot if table.hand else 0
        self.stack = table.stack(me) if me and me.in_game else None
        self.own_seat = me.seat if me else 0
        self.stakes, self.clock = table.stakes, table.clock
        self.on_a_break = table.on_a_break
        self.status = status.headline(client, view, self._narrator)
        self.alerts = status.alerts(client, view, self._narrator)
        self.moves: Moves | None = turn_moves(client, view) if view.my_turn else None
        self.results = [] if view.shows_the_club else past_results(_, view, self._narrator)
        timed = table.deadline and table.status is Status.PLAYING
        # The clock stands beside the status, so another player's is shown only if that names them.
        if table.hand and not view.my_turn:
            timed = timed and self.status == status.who_is_to_play(client, view, self._narrator)
        timed = timed or table.on_a_break
        self.seconds_left, self.time_left = (SECONDS_LEFT, TIME_LEFT) if timed else ("", "")
        self.club, self.long_over = (
            view.club.name if view.club else "",
            self.over and (view.at_rest or not view.welcome),
        )
        # It is told until the next has a board, or until a player who has changed tables moves.
        self.tells_of_last_hand = not view.board or bool(view.parting)
        self.watched = table.options.pace.watched
        self.story = Story(client, view, request, self._narrator)
        self.nav = Navigation(client, view, request, self.results)

    @property
    def title(self) -> str:
        if not self.in_hand:
            return self.club or self._("Table {code}", code=words.spaced(self._view.listing.code))
        blinds = words.blinds(self._, self.stakes)
        return self._("Hand {n}, blinds {blinds}", n=self._table.number, blinds=blinds)

    # Every page has these two, for the parts that the templates share.

    @property
    def here(self) -> str:
        return self.nav.here

    @property
    def refresh(self) -> Refresh | None:
        return self.nav.refresh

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
    def last_raise(self) -> Faced | None:
        raised = status.last_raise(self._view)
        return raised and Faced(self._narrator.name(self._table.dealt_people[raised.seat]), raised)

    @property
    def last_check(self) -> Faced | None:
        """Only if it is the last move so far."""
        if not self.story.round or (last := self.story.round[-1]).action is not Action.CHECK:
            return None
        return Faced(self._narrator.name(self._table.dealt_people[last.seat]), last)

    @property
    def faced(self) -> str:
        if self.last_raise is None:
            return ""
        acted = self.last_raise.acted
        return self._narrator.action(acted, self._table.dealt_people[acted.seat])

    @property
    def last_winner(self) -> str:
        """It names its hand if others have ended since."""
        if not (self.results and self.in_hand and self.tells_of_last_hand):
            return ""
        first, *since = self.results
        named = self._("{hand}: {result}", hand=first.title, result=first.brief)
        return named if since else first.brief

    @property
    def messages(self) -> list[Text]:
        """What the server and the other players have to say, the most pressing first."""
        notice = [Text(self.request.notice)] if self.request.notice else []
        return notice + self.alerts + self.story.recent_chat[-1:]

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
        rows, view = knock_rows(self._client, self._view), self._view
        every = Link(
            self._("All who wait ({n})", n=len(rows)), self._client.fresh(view.folder + "manage")
        )
        return [*rows[:2], Row([every])] if len(rows) > 2 else rows

    # The players

    @cached_property
    def seats(self) -> list[SeatRow]:
        return seat_rows(self._, self._view)

    @cached_property
    def shown_cards(self) -> dict[PersonId, Cards]:
        """Those that players have chosen to show from the last hand."""
        shown = (event for event in self._view.events if isinstance(event, CardsShown))
        return {one.person: one.cards for one in shown if one.number == self._table.hands_ended}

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
        if self.club and (self._table.game or not (view.hosts or view.me)):
            return None
        return status.invitation(self._client, self._view) if waiting else None

    @cached_property
    def standings(self) -> Grid | list[Text] | None:
        if not (self.over and self._table.number) or self.club_page:
            return None
        draw = scoreboard.as_lines if self._client.phone else scoreboard.as_grid
        return draw(
            self._,
            self._narrator,
            self._view.record.game_so_far,
            self._view.record.game_so_far.standings[:_STANDINGS_SHOWN],
        )

    @cached_property
    def club_page(self) -> ClubPage | None:
        view = self._view
        return club_page(self._client, view, self.request.season) if view.shows_the_club else None

    @cached_property
    def ending_notes(self) -> list[Text]:
        """What goes with the standings: any loss of rows, what a host did, and the debts."""
        if not self.over or self.club_page:
            return []
        game = self._view.record.game_so_far
        deeds = sorted(game.interventions, key=lambda one: one.deed is Deed.REMOVED)  # those last
        notes = scoreboard.notes(self._, self._narrator, game._replace(interventions=tuple(deeds)))
        owed = scoreboard.debts(self._, self._narrator, game) if self._table.shared else []
        return notes[:_NOTES_SHOWN] + owed[:_STANDINGS_SHOWN]

    @cached_property
    def season(self) -> list[Text]:
        """Its leaders, and the viewer's own place in it."""
        season = self.request.season
        return season_views.summary(self._, self._view, season) if season else []

    @property
    def next_blinds(self) -> str:
        return about.next_blinds(self._, self._view.clocked)

    @cached_property
    def field_line(self) -> list[Text]:
        return field_views.line(self._, self._view)

    @property
    def has_answered(self) -> bool:
        return not (self._view.may(SIT) and self._view.may(CANNOT_COME))

    @property
    def announced(self) -> list[Text]:
        """What goes with a game in play, where there is room."""
        if self._table.status is not Status.PLAYING:
            return []
        return note(self._view) + about.prizes(self._, self._view)

    @cached_property
    def live(self) -> Live:
        return live(self._client, self._view, self.request, self.seats, bool(self.nav.chat_link))
