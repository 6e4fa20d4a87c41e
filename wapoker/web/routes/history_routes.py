"""Past hands: to read, to download, and to learn from."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.bots import review
from engine.poker.cards import names
from wapoker.common.errors import Busy, Conflict, NotFound
from wapoker.common.language import N_
from wapoker.pages.kit.blocks import Markup
from wapoker.pages.kit.words import Narrator
from wapoker.pages.menu import past_hands as pages
from wapoker.phh.writer import write_hand
from wapoker.tables import archive
from wapoker.tables.archive import PastHand, reveals_computers
from wapoker.tables.parts import FinishedGame
from wapoker.tables.tokens import Ticket
from wapoker.tables.view import TableView
from wapoker.web import as_json, reply
from wapoker.web.reply import Reply
from wapoker.web.request import Request
from wapoker.web.routes.table_routes import opened
from wapoker.web.site import Site

_NO_SUCH_HAND = N_("There is no log of that hand.")
_MOST_DOWNLOADED, _MOST_REVIEWED, _LESSONS = 2000, 500, 3


class _Archive(NamedTuple):
    site: Site
    ticket: Ticket
    view: TableView
    game: FinishedGame

    def hands(self, numbers: Iterable[int]) -> Iterator[PastHand]:
        for number in numbers:
            if past := archive.past_hand(
                self.site.tables, self.ticket, self.view, self.game, number
            ):
                yield past

    def last(self, count: int) -> range:
        return range(1, self.game.hands + 1)[-count:]

    def chosen(self, request: Request) -> int:
        return min(max(request.whole_number("hand", self.game.hands), 1), self.game.hands)


def _archive(site: Site, request: Request, token: str) -> _Archive:
    ticket = opened(site, request, token)
    view = site.tables.for_ticket(ticket, expired_too=True)
    game = request.whole_number("game", view.table.game + 1) - 1
    return _Archive(site, ticket, view, archive.past_game(site.tables, view, game))


def page(site: Site, request: Request, token: str) -> Reply:
    archive = _archive(site, request, token)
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
        "phh": _phh(request, archive.view, past),
        "actions": as_json.actions(past.events),
        "computers": [{"seat": seat + 1, "cards": names(cards)} for seat, cards in past.revealed],
    }
    return reply.data(request, as_json.result(past.ended) | found)


def listing(site: Site, request: Request, token: str) -> Reply:
    archive, client = _archive(site, request, token), request.client
    top = archive.chosen(request)
    hands = list(archive.hands(range(top, 0, -1)[: pages.list_size(client)]))
    if client.markup is Markup.JSON:
        return reply.data(request, {"results": [as_json.result(past.ended) for past in hands]})
    return reply.page(request, pages.list_page(client, archive.view, archive.game, top, hands))


def download(site: Site, request: Request, token: str, number: str = "") -> Reply:
    """One hand as PHH, or all as PHHS, which has a numbered section for each."""
    archive = _archive(site, request, token)
    if number:
        parts = [_phh(request, archive.view, past) for past in archive.hands([int(number)])]
    elif not request.may_download:
        raise Busy
    else:
        hands = archive.hands(archive.last(_MOST_DOWNLOADED))
        with site.long_work.job() as in_turns:
            sections = (f"[{h.began.number}]\n{_phh(request, archive.view, h)}" for h in hands)
            parts = list(in_turns(sections))
    if not parts:
        raise NotFound(_NO_SUCH_HAND)
    return reply.download(request, "text/plain", "\n".join(parts).encode())


def solo_review(site: Site, request: Request, token: str) -> Reply:
    archive, client = _archive(site, request, token), request.client
    view, rules = archive.view, archive.view.table.options.rules
    if not reveals_computers(view, archive.game):
        raise Conflict(N_("A review comes when a game that you played alone is over."))
    hands = [past for past in archive.hands(archive.last(_MOST_REVIEWED)) if past.cards]
    decisions = [
        decision
        for began, events, ended, cards, _revealed in hands
        for decision in review.decisions(
            rules,
            began,
            events,
            began.lineup.index(view.viewer),
            cards,
            ended.board,
            not view.table.options.cash,
        )
    ]
    shown = pages.review_page(client, view, hands, review.lessons(decisions, _LESSONS))
    return reply.page(request, shown)


def _phh(request: Request, view: TableView, past: PastHand) -> str:
    narrator, lineup = (
        Narrator(request.client.translate, view.table, view.viewer),
        past.began.lineup,
    )
    known = dict(past.revealed) | ({lineup.index(view.viewer): past.cards} if past.cards else {})
    return write_hand(past.began, past.events, past.ended, list(map(narrator.name, lineup)), known)
