"""Past hands, to read and to download."""

from engine.cards import names
from engine.events import Ended
from engine.table import Status
from wapoker.errors import NotFound
from wapoker.language import N_
from wapoker.pages import aside, words
from wapoker.pages.model import Markup
from wapoker.phh.writer import write_hand
from wapoker.tables.log import to_json
from wapoker.tables.playing import PastHand, past_hand
from wapoker.tables.scene import Scene
from wapoker.web import as_json, reply
from wapoker.web.reply import Reply
from wapoker.web.routes.table import opened
from wapoker.web.site import Site
from wapoker.web.visit import Visit

_NO_SUCH_HAND = N_("There is no log of that hand.")


def _newest(scene: Scene) -> int:
    table = scene.view.table
    return table.game.number - (table.status is Status.PLAYING)


def page(site: Site, visit: Visit, token: str) -> Reply:
    ticket = opened(site, visit, token)
    scene = site.keeper.for_ticket(ticket)
    newest = _newest(scene)
    number = min(max(visit.whole_number("hand", newest), 1), newest)
    past = past_hand(site.keeper, ticket, number)
    if visit.client.markup is not Markup.JSON:
        return reply.page(visit, aside.history(visit.client, scene, number, newest, past))
    if past is None:
        raise NotFound(_NO_SUCH_HAND)
    ended = past.events[-1]
    assert isinstance(ended, Ended)
    found = {"cards": names(past.cards), "newest": newest, "phh": _phh(visit, scene, past)}
    return reply.send(visit, to_json(as_json.result(ended) | found))


def download(site: Site, visit: Visit, token: str, number: str = "") -> Reply:
    """One hand as PHH, or all as PHHS, which has a numbered section for each."""
    ticket = opened(site, visit, token)
    scene = site.keeper.for_ticket(ticket)
    parts = []
    for n in [int(number)] if number else range(1, _newest(scene) + 1):
        if past := past_hand(site.keeper, ticket, n):
            parts.append(("" if number else f"[{n}]\n") + _phh(visit, scene, past))
    if not parts:
        raise NotFound(_NO_SUCH_HAND)
    sent = reply.file("text/plain; charset=utf-8", "\n".join(parts).encode())
    sent.headers.append(("Content-Disposition", "attachment"))
    return sent if visit.client.phone else reply.squeezed(visit, sent)


def _phh(visit: Visit, scene: Scene, past: PastHand) -> str:
    players = words.nicknames(visit.client.translate, scene.listing)
    return write_hand(past.events, players, scene.view.seat, past.cards)
