"""From a page to the bytes and headers of a response."""

import zlib
from typing import NamedTuple

from wapoker.errors import Expired, Refusal, StoreDown
from wapoker.pages.fit import paged
from wapoker.pages.model import NONCE, Heading, Markup, Page, Text, nonce
from wapoker.tables.log import to_json
from wapoker.web import negotiate
from wapoker.web.visit import Visit
from wapoker.wml.compiler import compile_deck

Headers = list[tuple[str, str]]
_NO_STORE = ("Cache-Control", "no-store")
# A gateway sends every header over the air, so phones get none of these. Their token pages
# link to no other site.
_BROWSER = [
    ("Referrer-Policy", "no-referrer"),
    ("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'"),
    ("X-Content-Type-Options", "nosniff"),
]
_NONCE = NONCE.encode()


class Reply(NamedTuple):
    status: int
    headers: Headers
    body: bytes = b""


def compiled(visit: Visit, body: bytes) -> bytes:
    return compile_deck(body) if visit.media_type == negotiate.WMLC else body


def send(visit: Visit, body: bytes, status: int = 200) -> Reply:
    """A page that is rendered and, if the client takes WMLC, compiled."""
    kind, client = visit.media_type, visit.client
    textual = kind not in (negotiate.WMLC, negotiate.JSON)
    headers = [("Content-Type", f"{kind}; charset=utf-8" if textual else kind), _NO_STORE]
    if _NONCE in body:
        body = body.replace(_NONCE, nonce().encode())
    if client.markup is Markup.WML:
        status = 200  # WML browsers hide the body of an error
    if client.phone:
        return Reply(status, headers, body)
    return squeezed(visit, Reply(status, headers + _BROWSER * textual, body))


def squeezed(visit: Visit, reply: Reply) -> Reply:
    if len(reply.body) < 500 or not negotiate.takes_gzip(visit.header("ACCEPT_ENCODING")):
        return reply
    # Pages are small: a small window is as good, and much quicker to set up.
    packer = zlib.compressobj(6, zlib.DEFLATED, 16 + 13, 6)
    body = packer.compress(reply.body) + packer.flush()
    return Reply(reply.status, [*reply.headers, ("Content-Encoding", "gzip")], body)


def page(visit: Visit, shown: Page, status: int = 200) -> Reply:
    if visit.client.markup is Markup.JSON:
        lines = [block.text for block in shown.blocks if isinstance(block, Text | Heading)]
        return send(visit, to_json({"title": shown.title, "text": lines}), status)
    start = visit.whole_number("from", 0)
    return send(visit, compiled(visit, paged(visit.client, shown, start)), status)


def redirect(url: str) -> Reply:
    return Reply(303, [("Location", url), _NO_STORE, _BROWSER[0]])


def file(content_type: str, body: bytes, caching: str = "no-store") -> Reply:
    return Reply(200, [("Content-Type", content_type), ("Cache-Control", caching)], body)


def refusal(visit: Visit, error: Refusal, form: Page | None = None) -> Reply:
    """What is wrong, and a way on: the form with what was typed in it, or a link."""
    client = visit.client
    _ = client.translate
    message = _(error.message, **error.values)
    if client.markup is Markup.JSON:
        return send(visit, to_json({"error": message}), error.status)
    if form is None:
        form = Page(_("Sorry"), [], [client.to_lobby()])
        if isinstance(error, StoreDown):
            again = (visit.back or client.to_lobby())._replace(label=_("Try again"))
            form = form._replace(exits=[again], refresh=again.href)
        elif visit.back and not isinstance(error, Expired):
            form = form._replace(exits=[visit.back, *form.exits])
    return page(visit, form._replace(notice=message), error.status)
