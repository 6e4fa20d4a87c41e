"""The review, the hint and "Is it fair?". All three are long work."""

from collections.abc import Iterator
from itertools import chain, islice

from engine import dealer
from engine.coach import mistakes
from engine.coach.luck import Tally
from engine.coach.mistakes import Mistake
from engine.poker.rules import CALL, FOLD, STREETS, Move
from wapoker.common.errors import Conflict
from wapoker.common.language import N_
from wapoker.history import archive, coaching
from wapoker.history.archive import PastHand
from wapoker.pages.kit.blocks import Markup
from wapoker.pages.menu import coach_pages
from wapoker.rows.contents import FinishedGame
from wapoker.web import reply
from wapoker.web.reply import Reply
from wapoker.web.request import Request
from wapoker.web.routes.history_routes import Archive, archive_of
from wapoker.web.routes.table_routes import opened
from wapoker.web.site import Site

_MOST_IN_JSON, _MOST_GAMES = 20, 50


def _word(move: Move) -> str:
    return "f" if move == FOLD else "c" if move == CALL else f"r{move}"


def review(site: Site, request: Request, token: str) -> Reply:
    """Of the game that is asked for, or else of the last that has ended."""
    past = archive_of(site, request, token)
    view, person = past.view, past.ticket.person
    if not archive.has_ended(view, past.game) and "game" not in request.query:
        past = past._replace(game=archive.past_game(site.tables, view, view.table.game - 1))
    if not archive.has_ended(view, past.game):
        raise Conflict(N_("A review comes when the game is over."))
    with site.long_work.job(request.address) as in_turns:
        found = list(filter(None, in_turns(coaching.judged(_own_hands(past), past.game, person))))
        if request.client.markup is Markup.JSON:
            return reply.data(request, _review_as_json(found))
        figures = coaching.figures(in_turns(_own_hands(past)), person)
    return reply.page(
        request, coach_pages.review_page(request.client, view, past.game, figures, found)
    )


def _own_hands(past: Archive) -> Iterator[PastHand]:
    """They are read again for each use, since all of them at once would take megabytes."""
    return (hand for hand in past.hands(past.last(coaching.MOST_HANDS)) if hand.cards)


def _review_as_json(found: list[Mistake]) -> dict[str, object]:
    dearest, habit = mistakes.dearest_first(found), mistakes.dearest_habit(found)
    return {
        "mistakes": list(map(_mistake_as_json, dearest[:_MOST_IN_JSON])),
        "habit": habit and {"name": habit[0].name.lower().replace("_", " "), "cost": habit[1]},
    }


def _mistake_as_json(mistake: Mistake) -> dict[str, object]:
    number, spot, played = mistake.decision
    return {
        "hand": number, "street": STREETS[spot.hand.street], "played": _word(played),
        "better": _word(mistake.better), "cost": mistake.cost,
    }  # fmt: skip


def hint(site: Site, request: Request, token: str) -> Reply:
    view = site.tables.for_ticket(opened(site, request, token))
    if not archive.is_solo(view):
        raise Conflict(N_("Hints are only for a game alone against the computers."))
    if not view.my_turn:
        raise Conflict(N_("A hint comes at your turn."))
    spot = dealer.actors_spot(view.table, view.cards, view.board, view.record.knowledge)
    with site.long_work.job(request.address) as in_turns:
        (found,) = in_turns(map(mistakes.hint, [spot]))
    if request.client.markup is Markup.JSON:
        return reply.data(request, {"move": _word(found.move), "equity": round(found.wins, 2)})
    return reply.page(
        request, coach_pages.hint_page(request.client, view, spot, found, _word(found.move))
    )


def luck(site: Site, request: Request, token: str) -> Reply:
    past = archive_of(site, request, token)
    with site.long_work.job(request.address) as in_turns:
        read = list(in_turns(islice(_newest_hands(past), coaching.MOST_HANDS)))
        own = [(hand, game) for hand, game in read if hand and hand.cards]
        all_ins = (coaching.all_in(hand, game, past.ticket.person) for hand, game in own)
        found = coaching.luck_of([hand for hand, _game in own], in_turns(all_ins))
    if request.client.markup is not Markup.JSON:
        return reply.page(request, coach_pages.luck_page(request.client, past.view, found))
    return reply.data(request, {
        "hands": found.hands,
        **{kind: _tally_as_json(tally) for kind, tally in found.cards.items()},
        "all_ins": _tally_as_json(found.winnings)
        | {"count": found.all_ins, "hidden": found.hidden},
    })  # fmt: skip


def _tally_as_json(tally: Tally) -> dict[str, object]:
    return {"seen": tally.seen, "expected": round(tally.expected, 1), "normal": tally.normal}


def _newest_hands(past: Archive) -> Iterator[tuple[PastHand | None, FinishedGame]]:
    """Back through the table's games. A hand that is no longer kept is None."""
    tables, view = past.site.tables, past.view
    earlier = range(view.table.game - 1, -1, -1)[:_MOST_GAMES]
    games = filter(None, (archive.earlier_game(tables, view, number) for number in earlier))
    for game in chain([view.record.game_so_far], games):
        for number in range(game.hands, 0, -1):
            yield archive.past_hand(tables, past.ticket, view, game, number), game
