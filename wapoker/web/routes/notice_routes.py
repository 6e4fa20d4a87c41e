"""Choosing notices, and following one."""

from wapoker.common.errors import BadInput, Conflict, NotFound, TooOften
from wapoker.common.language import N_
from wapoker.live.view import TableView
from wapoker.notices import links, push, sms, subscribing
from wapoker.notices.notifier import BY_SMS
from wapoker.pages.kit.blocks import Markup, Page
from wapoker.pages.menu import notice_page
from wapoker.rows.contents import Via
from wapoker.sealing.tokens import Ticket
from wapoker.web import reply, typed_input
from wapoker.web.reply import Reply
from wapoker.web.request import Request
from wapoker.web.routes.table_routes import opened
from wapoker.web.site import Site


def notify(site: Site, request: Request, token: str) -> Reply:
    ticket, client = opened(site, request, token), request.client
    asks = request.method == "POST" or (request.acts and request.query.keys() & {"via", "code"})
    try:
        view = _changed(site, request, ticket) if asks else site.tables.for_ticket(ticket)
    except (BadInput, Conflict, TooOften) as error:
        typed = typed_input.line(request.fields.get("number", "")[:40])
        form = _page(site, request, ticket, site.tables.for_ticket(ticket), typed)
        return reply.refusal(request, error, form)
    if client.markup is Markup.JSON:
        return site.replies.show(request, view)
    if asks and client.markup is Markup.HTML:
        return reply.redirect(request, client.url(view.folder + "notify"))
    return reply.page(request, _page(site, request, ticket, view))


def _changed(site: Site, request: Request, ticket: Ticket) -> TableView:
    tables, fields, language = site.tables, request.fields, request.client.language
    word = typed_input.line(fields.get("via", "")[:20]).lower()
    if word == "off":
        return subscribing.turn_off(tables, ticket)
    if "code" in fields:
        return subscribing.confirm(tables, ticket, typed_input.digits(fields["code"]))
    if word not in site.notifier.ways:
        choices = ", ".join([*site.notifier.ways, "off"])
        raise BadInput(N_('"{field}" must be one of: {choices}.'), field="via", choices=choices)
    if (via := Via(word)) in BY_SMS:
        number = fields.get("number", "")
        return subscribing.by_sms(tables, site.notifier, ticket, via, number, request.caller)
    if via is Via.NTFY:
        return subscribing.by_ntfy(tables, ticket, language)
    endpoint, p256dh, auth = (fields.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    address = push.checked_address(endpoint, p256dh, auth, site.settings)
    address = address._replace(client=sms.digest(tables.keyring.newest, request.address))
    return subscribing.turn_on(tables, ticket, via, address, language)


def _page(site: Site, request: Request, ticket: Ticket, view: TableView, typed: str = "") -> Page:
    ways = site.notifier.ways
    offer = notice_page.Offer(
        ways,
        site.settings.sms_prefixes,
        push.public_key(ticket.key) if Via.PUSH in ways else "",
        subscribing.topic_page(site.tables, view),
    )
    return notice_page.page(request.client, view, offer, typed)


def topic_qr(site: Site, request: Request, token: str) -> Reply:
    view = site.tables.for_ticket(opened(site, request, token))
    if not (url := subscribing.topic_page(site.tables, view)):
        raise NotFound(N_("There is no such page."))
    return reply.qr_code(url, "no-store")


def follow(site: Site, request: Request, link: str) -> Reply:
    view = links.follow(site.tables, link, request.address)
    if chosen := view.profile.subscription:
        request.suggest_language(chosen.language)
    return site.replies.after(request, view)
