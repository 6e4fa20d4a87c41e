"""The page that turns notices on and off."""

from collections.abc import Sequence
from typing import NamedTuple

from wapoker.common.language import N_
from wapoker.live.view import TableView
from wapoker.pages.kit import assets
from wapoker.pages.kit.blocks import (
    Block,
    Choice,
    Client,
    Field,
    Form,
    Link,
    Markup,
    Page,
    Picture,
    Text,
)
from wapoker.pages.menu.frame import beside
from wapoker.rows.contents import Via

_WAYS = {
    Via.PUSH: N_("This browser"),
    Via.NTFY: N_("The ntfy app"),
    Via.SMS: N_("SMS"),
    Via.WAP: N_("WAP Push"),
}


class Offer(NamedTuple):
    ways: Sequence[Via]
    prefixes: Sequence[str]
    push_key: str
    topic_page: str  # the viewer's own, if they have one


def usable(client: Client, ways: Sequence[Via]) -> list[Via]:
    return [via for via in ways if via is not Via.PUSH or client.markup is Markup.HTML]


def page(client: Client, view: TableView, offer: Offer, typed: str = "") -> Page:
    _ = client.translate
    chosen = view.profile.subscription
    ways = usable(client, offer.ways)
    action, for_script = view.folder + "notify", {}
    off = Link(_("Turn notices off"), client.url(action, via="off"), "act")
    blocks: list[Block]
    if chosen and not chosen.confirmed:
        field = Field("code", _("The code that you get by SMS"), digits=True)
        blocks = [Form(client.url(action), _("Go!"), [field]), off._replace(label=_("Start again"))]
    elif chosen:
        blocks = [Text(_("Notices are on: {way}.", way=_(_WAYS[chosen.via])), strong=True)]
        blocks += *_topic(client, view, offer.topic_page), off
    elif not ways:
        blocks = [Text(_("This server sends no notices to this kind of device."))]
    else:
        blocks = [Text(_("Be told of your turn, or of a new game, with no page open."))]
        if Via.NTFY in ways:
            blocks.append(Link(_(_WAYS[Via.NTFY]), client.url(action, via=Via.NTFY), "act"))
        if Via.SMS in ways:
            blocks.append(_number_form(client, action, offer.prefixes, typed))
        if Via.PUSH in ways:
            for_script = {
                "push": offer.push_key,
                "worker": client.root + assets.path("worker.js"),
                "action": client.url(action, via=Via.PUSH),
                "label": _(_WAYS[Via.PUSH]),
                "failed": _("This browser did not allow notices."),
            }
    return beside(client, view, Page(_("Notices"), blocks, [], script_data=for_script), "notify")


def _topic(client: Client, view: TableView, url: str) -> list[Block]:
    """On a phone it is no link, since the phone would send ntfy this page's token."""
    if not url:
        return []
    _ = client.translate
    blocks: list[Block] = [Text(_("Subscribe to this topic in ntfy, and show it to nobody:"))]
    if client.phone:
        return [*blocks, Text(url)]
    return [
        *blocks,
        Link(url, url),
        Picture(client.url(view.folder + "notify.png"), _("QR code of the topic")),
    ]


def _number_form(client: Client, action: str, prefixes: Sequence[str], typed: str) -> Form:
    _ = client.translate
    number = Field(
        "number", _("Phone number"), typed or (prefixes[0] if len(prefixes) == 1 else "+")
    )
    kinds = tuple(Choice(via, _(_WAYS[via])) for via in (Via.SMS, Via.WAP))
    usual = Via.WAP if client.markup is Markup.WML else Via.SMS
    return Form(
        client.url(action),
        _("Send me a code"),
        [number, Field("via", _("By"), usual, choices=kinds)],
    )
