"""The Bottle app: the routes, and what wraps each of them."""

import time
import traceback
from collections.abc import Callable
from typing import Any

import bottle

from wapoker import journal
from wapoker.errors import NotFound, Refusal, StoreDown, TooLarge, Unreadable
from wapoker.language import N_
from wapoker.tables.keeper import Keeper
from wapoker.text import decode
from wapoker.web import reply
from wapoker.web.reply import Reply
from wapoker.web.routes import fixed, history, joining, lobby, table
from wapoker.web.site import Site
from wapoker.web.visit import Visit

REFUSED = "wapoker.refused"  # set by the server to a status, on a request that it cannot take
Handler = Callable[..., Reply]


class _Fault(Refusal):
    status = 500


def _nowhere(site: Site, visit: Visit) -> Reply:
    raise NotFound(N_("There is no such page."))


_ROUTES: dict[str, Handler] = {
    "/t/<token>/": table.show,
    "/t/<token>": table.show,
    "/t/<token>/<name:re:menu|seats|chat|quit>": table.beside,
    "/t/<token>/say": table.say,
    "/t/<token>/history": history.page,
    "/t/<token>/hands.phhs": history.download,
    "/t/<token>/hand<number:re:[0-9]{1,6}>.phh": history.download,
    "/t/<token>/<word>": table.move,
    "/": lobby.front,
    "/new": lobby.new,
    "/create": lobby.create,
    "/clean": lobby.clean,
    "/j": joining.by_code,
    "/j/<code>": joining.seats,
    "/j/<code>/": joining.seats,
    "/j/<code>/watch": joining.watch,
    "/j/<code>/seats": joining.players,
    "/j/<code>/pin": joining.pin,
    "/j/<code>/qr.png": joining.qr,
    "/j/<code>/<seat>.<kind:re:jpg|wbmp>": joining.photo,
    "/j/<code>/<seat>/photo": joining.portrait,
    "/j/<code>/<seat>": joining.take,
    "/<name:re:help|rules|wap>": fixed.guide,
    r"/s/<name:re:style\.css|live\.js>": fixed.asset,
    "/s/<who:re:face|robot><number:re:[0-9]>.<kind:re:png|wbmp>": fixed.picture,
    "/favicon.ico": fixed.icon,
    "/robots.txt": fixed.robots,
    "/healthz": fixed.health,
}


def create_app(keeper: Keeper) -> Any:
    site, app = Site(keeper), bottle.Bottle()
    app.uninstall(True)  # no route returns a dict or names a template
    app.config["catchall"] = False
    for rule, handler in _ROUTES.items():
        app.route(rule, ["GET", "HEAD", "POST"], _wrap(site, handler))
    app.default_error_handler = lambda error: _wrap(site, _nowhere)()

    def wsgi(environ: dict[str, Any], start_response: Any) -> Any:
        # Bottle drops bytes that are not UTF-8, which would let a changed token through.
        if not environ["PATH_INFO"].isascii():
            path = decode(environ["PATH_INFO"].encode("latin-1"))
            environ["PATH_INFO"] = path.encode().decode("latin-1")
        return app(environ, start_response)

    return wsgi


def _wrap(site: Site, handler: Handler) -> Callable[..., bytes]:
    # The log names the handler and never the URL, which holds a token, a code or a PIN.
    name = f"{handler.__module__.rpartition('.')[2]}.{handler.__name__.lstrip('_')}"

    def route(**arguments: str) -> bytes:
        started, environ = time.perf_counter(), bottle.request.environ
        visit, cause = Visit(environ, site.settings), ""
        try:
            if status := environ.get(REFUSED):
                raise TooLarge if status == 413 else Unreadable
            visit.check_size()
            answer = handler(site, visit, **arguments)
            status = answer.status
        except Refusal as error:
            answer, status = reply.refusal(visit, error), error.status
            cause = f" {error.cause!r}" if isinstance(error, StoreDown) else ""
        except Exception as error:
            fault = _Fault(N_("Something went wrong on the server. Your table is safe."))
            answer, status = reply.refusal(visit, fault), fault.status
            # An exception's text may quote a token or cards, so only its type and place are kept.
            frames = traceback.extract_tb(error.__traceback__)[1:]
            cause = f" {type(error).__name__} at " + " > ".join(
                f"{f.name}:{f.lineno}" for f in frames
            )
        response = bottle.response
        response.status = answer.status
        for header, value in answer.headers:
            response.set_header(header, value)
        method = visit.method if visit.method in ("GET", "HEAD", "POST") else "OTHER"
        size = f"{visit.client.markup} {len(answer.body)}B"
        elapsed = (time.perf_counter() - started) * 1000
        journal.note(f"{method} {name} {status} {size} {elapsed:.1f}ms{cause}")
        return answer.body

    return route
