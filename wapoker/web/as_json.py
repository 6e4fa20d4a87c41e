"""Tables for scripts and outside bots. These shapes are public: see docs/routes.md."""

from engine.cards import names
from engine.events import Ended
from engine.rules import Seat, blinds
from engine.table import Status
from wapoker.language import Translate
from wapoker.pages import words
from wapoker.pages.seats import is_computer, stack_of, state_of
from wapoker.tables.scene import Listing, Scene

Json = dict[str, object]


def _number(seat: Seat | None) -> int | None:
    return None if seat is None else seat + 1


def entry(_: Translate, listing: Listing) -> Json:
    table, game = listing.table, listing.table.game
    seats = [
        {
            "seat": seat + 1,
            "name": name,
            "bot": is_computer(table, seat),
            "state": state_of(table, seat),
            "stack": stack_of(table, seat),
            "bet": game.hand.bet(seat),
            "free": seat in listing.free,
            "away": seat < len(table.people) and table.people[seat].away,
            "place": 1 if game.playing == [seat] else game.places[seat] or None,
        }
        for seat, name in enumerate(words.nicknames(_, listing))
    ]
    status = Status.OVER if listing.expired else table.status
    return {"code": listing.code, "status": status, "seats": seats}


def result(ended: Ended) -> Json:
    winners = [
        {
            "seat": seat + 1,
            "won": won,
            "combination": None if kind is None else words.KINDS[kind].lower(),
            "cards": names(cards),
        }
        for seat, won, kind, cards in ended.wins
    ]
    shown = [{"seat": seat + 1, "cards": names(cards)} for seat, cards in ended.shown]
    return {"hand": ended.number, "winners": winners, "board": names(ended.board), "shown": shown}


def table(_: Translate, scene: Scene) -> Json:
    view, listing = scene.view, scene.listing
    game = view.table.game
    legal = game.hand.legal_moves() if view.my_turn else None
    return {
        "url": scene.path,
        **entry(_, listing),
        "rules": game.hand.rules.name,
        "hand": game.number,
        "blinds": blinds(game.number),
        "button": game.hand.button + 1 if game.number else None,
        "turn": _number(game.hand.actor),
        "deadline": view.table.deadline,
        "seat": _number(view.seat),
        "pin": scene.pin or None,
        "cards": names(view.cards),
        "board": names(view.board),
        "pot": game.hand.pot,
        "moves": legal and {"call": legal.call, "raise": legal.raise_range},
        "results": [result(ended) for ended in scene.results],
        "chat": [{"seat": said.seat + 1, "text": words.said(_, said)} for said in scene.chat],
    }
