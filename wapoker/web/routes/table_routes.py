"""The table that a token opens, and what is sent to it."""

from wapoker.common.errors import BadInput, Conflict, Refusal, TooLate
from wapoker.common.language import N_
from wapoker.pages.kit import words
from wapoker.pages.kit.blocks import Markup
from wapoker.pages.menu import menu_pages
from wapoker.tables import playing
from wapoker.tables.tokens import Ticket, unseal
from wapoker.web import reply, typed_input
from wapoker.web.reply import Reply
from wapoker.web.request import Request
from wapoker.web.site import Site


def opened(site: Site, request: Request, token: str) -> Ticket:
    ticket = unseal(site.tables.keyring, token)
    request.folder = f"/t/{token}/"
    request.back = request.client.to_table(request.folder)
    return ticket


def show(site: Site, request: Request, token: str) -> Reply:
    ticket = opened(site, request, token)
    if "late" in request.query:
        return _with_notice(site, request, ticket, TooLate())
    return site.replies.refresh(request, ticket)


def _with_notice(site: Site, request: Request, ticket: Ticket, error: Refusal) -> Reply:
    notice = request.client.translate(error.message, **error.values)
    return site.replies.show(request, site.tables.for_ticket(ticket), notice)


def move(site: Site, request: Request, token: str, word: str) -> Reply:
    ticket, client = opened(site, request, token), request.client
    command, scripted = typed_input.command(word, request.fields), "e" in request.query
    if not request.acts:
        return site.replies.refresh(request, ticket)
    try:
        return site.replies.after(request, playing.command(site.tables, ticket, command, scripted))
    except Conflict as error:
        if client.markup is Markup.JSON:
            raise
        if client.phone or scripted:
            return _with_notice(site, request, ticket, error)
        if not isinstance(error, TooLate):
            raise
        return reply.redirect(request, client.url(site.tables.for_ticket(ticket).path, late=1))


def stay(site: Site, request: Request, token: str) -> Reply:
    ticket = opened(site, request, token)
    if not request.acts:
        return site.replies.refresh(request, ticket)
    return site.replies.after(request, playing.stay(site.tables, ticket))


def say(site: Site, request: Request, token: str) -> Reply:
    ticket, most = opened(site, request, token), menu_pages.LONGEST_MESSAGE
    if not request.acts:
        view = site.tables.for_ticket(ticket)
        if request.client.markup is Markup.JSON:
            return site.replies.show(request, view)
        return reply.page(request, menu_pages.chat(request.client, view))
    text = typed_input.line(request.fields.get("text", ""))
    phrase = typed_input.number(request.fields.get("phrase", ""))
    try:
        if phrase is not None and phrase < len(words.PHRASES):
            text = ""
        elif not (text and typed_input.fits(text, most)):
            raise BadInput(N_("Type a message of 1 to {most} characters."), most=most)
        said = playing.say(
            site.tables, ticket, text, None if text else phrase, request.caller.request_key
        )
    except Refusal as error:
        form = menu_pages.chat(request.client, site.tables.for_ticket(ticket), text)
        return reply.refusal(request, error, form)
    return site.replies.after(request, said)


def photo(site: Site, request: Request, token: str) -> Reply:
    """The picture itself, from the script, or its address, from the form."""
    ticket = opened(site, request, token)
    view = site.tables.for_ticket(ticket)
    if request.method != "POST":
        return reply.page(request, menu_pages.own_photo(request.client, view))
    if view.me is None or view.me.gone:
        raise Conflict(N_("You no longer have a seat at this table."))
    source: str | bytes = request.body
    if not request.content_type.lower().startswith("image/"):
        typed = request.fields.get("url", "")
        try:
            if not (source := typed_input.photo_url(typed, view.profile.name)):
                raise BadInput(N_("Type the address of a picture."))
        except BadInput as error:
            return reply.refusal(
                request, error, menu_pages.own_photo(request.client, view, typed_input.line(typed))
            )
    site.photos.change(ticket.table_id, ticket.serial, source, request.address)
    return site.replies.after(request, site.tables.for_ticket(ticket))
