"""The pages beside the table, for a player with a token and for an onlooker with the code."""

from collections.abc import Callable

from engine.table.commands.coming_and_going import QUIT, REMOVE
from engine.table.commands.host import END
from wapoker.common.errors import NotFound
from wapoker.pages.kit.blocks import Client, Markup, Page
from wapoker.pages.kit.words import Narrator
from wapoker.pages.lobby.guides import GUIDES
from wapoker.pages.menu import menu_pages
from wapoker.pages.table import scoreboard
from wapoker.tables import archive
from wapoker.tables.entering import NO_SUCH_SEAT
from wapoker.tables.view import TableView
from wapoker.web import as_json, reply, typed_input
from wapoker.web.reply import Reply
from wapoker.web.request import Request
from wapoker.web.routes.joining_routes import found, seat_number
from wapoker.web.routes.table_routes import opened
from wapoker.web.site import Site

_PAGES: dict[str, Callable[[Client, TableView], Page]] = {
    "menu": menu_pages.menu,
    "seats": menu_pages.seats,
    "invite": menu_pages.invite,
    "chat": menu_pages.chat,
    "manage": menu_pages.manage,
}


def _view(
    site: Site, request: Request, token: str, code: str, expired_too: bool = False
) -> TableView:
    if token:
        return site.tables.for_ticket(opened(site, request, token), expired_too=expired_too)
    return site.tables.for_id(found(site, request, code), expired_too=expired_too)


def page(site: Site, request: Request, name: str, token: str = "", code: str = "") -> Reply:
    view = _view(site, request, token, code)
    if request.client.markup is Markup.JSON:
        return site.replies.show(request, view)
    return reply.page(request, _PAGES[name](request.client, view))


def guide(site: Site, request: Request, name: str, token: str = "", code: str = "") -> Reply:
    view, shown = _view(site, request, token, code), GUIDES[name](request.client, site.settings)
    return reply.page(request, menu_pages.beside(request.client, view, shown, name))


def confirm(site: Site, request: Request, token: str) -> Reply:
    view, order = (
        _view(site, request, token, ""),
        typed_input.command(request.query.get("do", "q"), {}),
    )
    asks = order.command in (END, REMOVE, QUIT) and order in view.can
    if not asks or request.client.markup is Markup.JSON:
        return site.replies.show(request, view)
    return reply.page(request, menu_pages.confirm(request.client, view, order))


def portrait(site: Site, request: Request, token: str = "", code: str = "") -> Reply:
    view = _view(site, request, token, code)
    seat = seat_number(request.query.get("seat", ""), len(view.table.seats))
    if (occupant := view.table.seats[seat]) is None:
        raise NotFound(NO_SUCH_SEAT)
    return reply.page(request, menu_pages.portrait(request.client, view, occupant.serial, seat))


def scores(site: Site, request: Request, name: str, token: str = "", code: str = "") -> Reply:
    view, client = _view(site, request, token, code, expired_too=True), request.client
    game = archive.past_game(
        site.tables, view, request.whole_number("game", view.table.game + 1) - 1
    )
    if name.endswith(".csv"):
        narrator = Narrator(client.translate, view.listing, view.viewer)
        return reply.download(request, "text/csv", scoreboard.as_csv(narrator, game.standings))
    if client.markup is Markup.JSON:
        return reply.data(
            request,
            {"standings": as_json.standings(client.translate, view.listing, game.standings)},
        )
    return reply.page(request, menu_pages.standings_page(client, view, game))
