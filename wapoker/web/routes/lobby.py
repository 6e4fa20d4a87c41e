"""The front page, and new tables."""

from wapoker.errors import BadInput, Refusal
from wapoker.language import N_
from wapoker.pages import lobby as pages
from wapoker.pages.model import Markup
from wapoker.tables import seating
from wapoker.tables.log import to_json
from wapoker.web import as_json, reply, typed
from wapoker.web.reply import Reply
from wapoker.web.site import Site
from wapoker.web.visit import Visit

USE_POST = N_("Send this as a POST request.")
_LAST_PAGE = 1000
_JSON_PAGE = 50


def front(site: Site, visit: Visit) -> Reply:
    keeper, client = site.keeper, visit.client
    number = min(max(visit.whole_number("page", 1), 1), _LAST_PAGE)
    # The lobby's own links carry the visitor's number, so that paging counts nobody twice.
    visitor = visit.whole_number("n", 0) or keeper.store.count(
        "visitors", int(visit.method == "GET"), int(keeper.clock()), 0
    )
    size = _JSON_PAGE if client.markup is Markup.JSON else pages.page_size(client)
    listings = seating.lobby(keeper, (number - 1) * size, size + 1)
    if client.markup is not Markup.JSON:
        return reply.page(visit, pages.lobby(client, site.settings, visitor, listings, number))
    tables = [as_json.entry(client.translate, listing) for listing in listings[:size]]
    more = f"/?page={number + 1}&n={visitor}" if len(listings) > size else None
    return reply.send(visit, to_json({"player_number": visitor, "tables": tables, "next": more}))


def clean(site: Site, visit: Visit) -> Reply:
    if visit.acts:
        site.keeper.store.clean(int(site.keeper.clock()))
    if visit.client.markup is Markup.HTML:
        return reply.redirect(visit.client.url("/", n=visit.whole_number("n", 0)))
    return front(site, visit)


def create(site: Site, visit: Visit) -> Reply:
    return reply.page(visit, pages.create(visit.client, _kept(visit), "all" in visit.query))


def new(site: Site, visit: Visit) -> Reply:
    if not visit.acts:
        if visit.client.markup is Markup.JSON:
            raise BadInput(USE_POST)
        return create(site, visit)
    fields = visit.fields
    # A phone stays at this URL, so a reload or a Back must not make a second table.
    click = visit.query.get("r", "") if visit.method == "GET" else ""
    try:
        guests = typed.guests(fields)
        options = typed.options(fields, len(guests))
        scene = seating.create(site.keeper, guests, options, visit.address, typed.line(click))
    except Refusal as error:
        return reply.refusal(visit, error, pages.create(visit.client, _kept(visit), False))
    for seat, guest in enumerate(guests):
        if guest.photo and scene.listing.photos[seat] == seating.PHOTO_PENDING:
            site.photos.ask(scene.view.table.id, seat, guest.photo, visit.address)
    return site.shower.after(visit, scene)


def _kept(visit: Visit) -> dict[str, str]:
    return {name: typed.line(value) for name, value in visit.fields.items()}
