"""Past hands: to read and to download."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from engine.poker.cards import Cards, names
from engine.poker.rules import PersonId, Seat
from engine.poker.stakes import TOP_LEVEL
from wapoker.common.errors import Busy, NotFound
from wapoker.common.language import N_
from wapoker.history import archive
from wapoker.history.archive import PastHand
from wapoker.live.view import TableView
from wapoker.pages.kit.blocks import Markup
from wapoker.pages.kit.words import Narrator
from wapoker.pages.menu import past_hands as pages
from wapoker.phh import pokerstars
from wapoker.phh.writer import write_hand
from wapoker.rows.contents import FinishedGame
from wapoker.sealing.tokens import Ticket
from wapoker.web import as_json, reply
from wapoker.web.reply import Reply
from wapoker.web.request import Request
from wapoker.web.routes.table_routes import opened
from wapoker.web.site import Site

_NO_SUCH_HAND = N_("There is no log of that hand.")
_MOST_DOWNLOADED = 2000


class Archive(NamedTuple):
    site: Site
    ticket: Ticket
    view: TableView
    game: FinishedGame

    def hands(self, numbers: Iterable[int]) -> Iterator[PastHand]:
        for number in numbers:
            past = archive.past_hand(self.site.tables, self.ticket, self.view, self.game, number)
            if past:
                yield past

    def last(self, count: int) -> range:
        return range(1, self.game.hands + 1)[-count:]

    def chosen(self, request: Request) -> int:
        return min(max(request.whole_number("hand", self.game.hands), 1), self.game.hands)


def archive_of(site: Site, request: Request, token: str) -> Archive:
    ticket = opened(site, request, token)
    view = site.tables.for_ticket(ticket, expired_too=True)
    game = request.whole_number("game", view.table.game + 1) - 1
    return Archive(site, ticket, view, archive.past_game(site.tables, view, game))


def page(site: Site, request: Request, token: str) -> Reply:
    archive = archive_of(site, request, token)
    past = next(archive.hands([number := archive.chosen(request)]), None)
    if request.client.markup is not Markup.JSON:
        return reply.page(
            request, pages.hand_page(request.client, archive.view, archive.game, number, past)
        )
    if past is None:
        raise NotFound(_NO_SUCH_HAND)
    found = {
        "cards": names(past.cards),
        "newest": archive.game.hands,
        "phh": _phh(request, archive, past),
        "actions": as_json.actions(past.events),
        "computers": [{"seat": seat + 1, "cards": names(cards)} for seat, cards in past.revealed],
    }
    return reply.data(request, as_json.result(past.ended) | found)


def listing(site: Site, request: Request, token: str) -> Reply:
    archive, client = archive_of(site, request, token), request.client
    top = archive.chosen(request)
    hands = list(archive.hands(range(top, 0, -1)[: pages.list_size(client)]))
    if client.markup is Markup.JSON:
        return reply.data(request, {"results": [as_json.result(past.ended) for past in hands]})
    return reply.page(request, pages.list_page(client, archive.view, archive.game, top, hands))


def download(site: Site, request: Request, token: str, number: str) -> Reply:
    archive = archive_of(site, request, token)
    return _as_file(
        request, (_phh(request, archive, past) for past in archive.hands([int(number)]))
    )


def download_all(site: Site, request: Request, token: str, kind: str) -> Reply:
    """As PHHS, which has a numbered section for each hand, or as PokerStars' text."""
    archive = archive_of(site, request, token)
    if not request.may_download:
        raise Busy
    hands = archive.hands(archive.last(_MOST_DOWNLOADED))
    if kind == "txt":
        parts = (f"{_pokerstars(request, archive, past)}\n\n" for past in hands)
    else:
        parts = (f"[{past.began.number}]\n{_phh(request, archive, past)}" for past in hands)
    with site.long_work.job(request.address) as in_turns:
        return _as_file(request, in_turns(parts))


def _as_file(request: Request, parts: Iterator[str]) -> Reply:
    if (first := next(parts, None)) is None:
        raise NotFound(_NO_SUCH_HAND)
    texts = chain([first], (f"\n{part}" for part in parts))
    return reply.download(request, "text/plain", map(str.encode, texts))


def _players(request: Request, archive: Archive, past: PastHand) -> list[str]:
    view = archive.view
    narrator = Narrator(request.client.translate, view.table, view.viewer, archive.game.names)
    return list(map(narrator.name, past.began.lineup))


def _known_cards(past: PastHand, viewer: PersonId) -> dict[Seat, Cards]:
    own = {past.began.lineup.index(viewer): past.cards} if past.cards else {}
    return dict(past.revealed) | own


def _phh(request: Request, archive: Archive, past: PastHand) -> str:
    players = _players(request, archive, past)
    known = _known_cards(past, archive.ticket.person)
    return write_hand(past.began, past.events, past.ended, players, known)


def _pokerstars(request: Request, archive: Archive, past: PastHand) -> str:
    """Its game's number does not give away the table's code."""
    ticket, game, began = archive.ticket, archive.game, past.began
    game_id = 10**11 + int.from_bytes(ticket.key.derive(f"game {ticket.table_id} {game.game}")[:4])
    options = archive.view.table.options
    level = next((n for n in range(TOP_LEVEL) if options.stakes(n).big >= began.stakes.big), 0)
    own_seat = began.lineup.index(ticket.person) if past.cards else None
    return pokerstars.write_hand(
        pokerstars.Heading(game_id, bool(game.cash), level + 1, past.ended_at),
        began, past.events, past.ended, _players(request, archive, past),
        _known_cards(past, ticket.person), own_seat,
    )  # fmt: skip
