"""All that a table's code opens."""

from io import BytesIO

import segno

from engine.rules import MOST_SEATS, Seat
from wapoker.errors import BadInput, NotFound, Refusal
from wapoker.language import N_
from wapoker.pages import aside, joining
from wapoker.pages.model import Link, Markup
from wapoker.photos.pictures import wbmp
from wapoker.tables import seating
from wapoker.tables.record import CODE_DIGITS
from wapoker.tables.scene import Scene
from wapoker.web import reply, typed
from wapoker.web.reply import Reply
from wapoker.web.routes.fixed import WBMP
from wapoker.web.site import Site
from wapoker.web.visit import Visit


def _find(site: Site, visit: Visit, code: str) -> int:
    code = typed.digits(code)
    if not (len(code) == CODE_DIGITS and code.isascii() and code.isdigit()):
        raise NotFound(N_("A table's code has 8 digits."))
    visit.back = Link(visit.client.translate("Back"), visit.client.fresh(f"/j/{code}"))
    return seating.find(site.keeper, code, visit.address)


def _watched(site: Site, visit: Visit, code: str) -> Scene:
    return site.keeper.for_id(_find(site, visit, code))


def _seat(text: str, seats: int = MOST_SEATS) -> Seat:
    if not 1 <= (number := typed.number(text) or 0) <= seats:
        raise NotFound(seating.NO_SUCH_SEAT)
    return number - 1


def by_code(site: Site, visit: Visit) -> Reply:
    if "code" not in visit.fields:
        return reply.page(visit, joining.code_page(visit.client, ""))
    return seats(site, visit, visit.fields["code"])


def seats(site: Site, visit: Visit, code: str) -> Reply:
    client = visit.client
    try:
        scene = _watched(site, visit, code)
    except Refusal as error:
        return reply.refusal(visit, error, joining.code_page(client, typed.line(code)[:20]))
    if client.markup is Markup.JSON:
        return site.shower.show(visit, scene)
    if client.markup is Markup.HTML and visit.method == "POST":
        return reply.redirect(client.url(f"/j/{scene.listing.code}"))
    return reply.page(visit, joining.seats_page(client, scene.listing, visit.speaks_wml))


def take(site: Site, visit: Visit, code: str, seat: str) -> Reply:
    if not visit.acts or (visit.method == "GET" and not visit.speaks_wml):
        return seats(site, visit, code)
    table_id = _find(site, visit, code)
    if "pin" in visit.fields:
        return _reenter(site, visit, table_id, seat)
    click = typed.line(visit.query.get("r", ""))[:16]
    return site.shower.after(visit, seating.claim(site.keeper, table_id, _seat(seat), click))


def pin(site: Site, visit: Visit, code: str) -> Reply:
    table_id = _find(site, visit, code)
    if visit.acts and "pin" in visit.fields:
        return _reenter(site, visit, table_id, visit.fields.get("seat", ""))
    return reply.page(
        visit, joining.pin_page(visit.client, site.keeper.for_id(table_id).listing, {})
    )


def _reenter(site: Site, visit: Visit, table_id: int, seat: str) -> Reply:
    chosen = _seat(seat)
    try:
        scene = seating.reenter(site.keeper, table_id, chosen, typed.digits(visit.fields["pin"]))
    except BadInput as error:
        listing = site.keeper.for_id(table_id).listing
        return reply.refusal(
            visit, error, joining.pin_page(visit.client, listing, {"seat": str(chosen + 1)})
        )
    return site.shower.after(visit, scene)


def watch(site: Site, visit: Visit, code: str) -> Reply:
    return site.shower.watch(visit, _find(site, visit, code))


def players(site: Site, visit: Visit, code: str) -> Reply:
    return reply.page(visit, aside.seats(visit.client, _watched(site, visit, code)))


def portrait(site: Site, visit: Visit, code: str, seat: str) -> Reply:
    scene = _watched(site, visit, code)
    return reply.page(
        visit, aside.photo(visit.client, scene, _seat(seat, len(scene.listing.names)))
    )


def photo(site: Site, visit: Visit, code: str, seat: str, kind: str) -> Reply:
    data = site.keeper.store.file(_find(site, visit, code), f"photo{_seat(seat)}")
    if data is None:
        raise NotFound(N_("This player has no photo."))
    content_type, body = (WBMP, wbmp(data)) if kind == "wbmp" else ("image/jpeg", data)
    return reply.file(content_type, body, "private, max-age=86400")


def qr(site: Site, visit: Visit, code: str) -> Reply:
    link = f"{visit.client.origin}/j/{_watched(site, visit, code).listing.code}"
    out = BytesIO()
    segno.make_qr(link).save(out, kind="png", scale=5, border=3)
    return reply.file("image/png", out.getvalue(), "private, max-age=3600")
