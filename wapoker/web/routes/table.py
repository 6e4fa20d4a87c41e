"""All that a token opens."""

from collections.abc import Callable
from functools import partial

from wapoker.errors import BadInput, Refusal, TooLate
from wapoker.language import N_
from wapoker.pages import aside, words
from wapoker.pages.model import Client, Markup, Page
from wapoker.tables import playing
from wapoker.tables.keeper import Keeper
from wapoker.tables.scene import Scene
from wapoker.tokens import Ticket, unseal
from wapoker.web import reply, typed
from wapoker.web.reply import Reply
from wapoker.web.site import Site
from wapoker.web.visit import Visit

_ACTIONS: dict[str, Callable[[Keeper, Ticket], Scene]] = {
    "f": playing.fold,
    "c": playing.call,
    "s": playing.start,
    "q": playing.leave,
    "k": playing.plan,
    "u": partial(playing.plan, ahead=False),
    "b": playing.come_back,
}
_ASIDES: dict[str, Callable[[Client, Scene], Page]] = {
    "menu": aside.menu,
    "seats": aside.seats,
    "chat": aside.chat,
    "quit": aside.quit_game,
}


def opened(site: Site, visit: Visit, token: str) -> Ticket:
    ticket = unseal(site.keeper.keyring, token)
    visit.back = visit.client.to_table(f"/t/{token}/")
    return ticket


def show(site: Site, visit: Visit, token: str) -> Reply:
    ticket = opened(site, visit, token)
    if "late" in visit.query:
        return _late(site, visit, ticket)
    return site.shower.refresh(visit, ticket)


def _late(site: Site, visit: Visit, ticket: Ticket) -> Reply:
    notice = visit.client.translate(TooLate.MESSAGE)
    return site.shower.show(visit, site.keeper.for_ticket(ticket), notice)


def move(site: Site, visit: Visit, token: str, word: str) -> Reply:
    ticket = opened(site, visit, token)
    if word.startswith("r"):
        amount = word[1:] or visit.fields.get("by", "").strip() or visit.fields.get("pick", "")
        action: Callable[[Keeper, Ticket], Scene]
        action = partial(playing.raise_by, amount=typed.number(amount))
    elif word in _ACTIONS:
        action = _ACTIONS[word]
    else:
        raise BadInput(N_("That is not a move."))
    if not visit.acts:
        return site.shower.refresh(visit, ticket)
    try:
        return site.shower.after(visit, action(site.keeper, ticket))
    except TooLate:
        if visit.client.markup is Markup.JSON:
            raise
        if visit.client.phone:
            return _late(site, visit, ticket)
        newest = site.keeper.for_ticket(ticket)
        return reply.redirect(visit.client.url(newest.path, late=1))


def beside(site: Site, visit: Visit, token: str, name: str) -> Reply:
    scene = site.keeper.for_ticket(opened(site, visit, token))
    if visit.client.markup is Markup.JSON:
        return site.shower.show(visit, scene)
    return reply.page(visit, _ASIDES[name](visit.client, scene))


def say(site: Site, visit: Visit, token: str) -> Reply:
    if not visit.acts:
        return beside(site, visit, token, "chat")
    ticket = opened(site, visit, token)
    text = typed.line(visit.fields.get("text", ""))
    phrase = typed.number(visit.fields.get("phrase", ""))
    try:
        if phrase is not None and phrase < len(words.PHRASES):
            return site.shower.after(visit, playing.say(site.keeper, ticket, phrase))
        if not 1 <= len(text) <= aside.LONGEST_MESSAGE:
            raise BadInput(
                N_("Type a message of 1 to {most} characters."), most=aside.LONGEST_MESSAGE
            )
        return site.shower.after(visit, playing.say(site.keeper, ticket, text))
    except Refusal as error:
        form = aside.chat(visit.client, site.keeper.for_ticket(ticket), text)
        return reply.refusal(visit, error, form)
