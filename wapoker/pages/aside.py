"""The pages beside the table: its menu, seats, photos, chat, past hands and the way out."""

from engine.events import Ended
from engine.table import Status
from wapoker.pages import words
from wapoker.pages.model import (
    Block,
    Client,
    Field,
    Form,
    Heading,
    Key,
    Link,
    Markup,
    Page,
    Picture,
    Row,
    Text,
)
from wapoker.pages.seats import picture, seat_rows
from wapoker.pages.table import invitation, tips
from wapoker.tables.playing import PastHand
from wapoker.tables.scene import Scene

LONGEST_MESSAGE = 80


def _page(
    client: Client, scene: Scene, path: str, title: str, blocks: list[Block], **query: object
) -> Page:
    here = client.fresh(scene.folder + path, **query)
    return Page(title, blocks, [client.to_table(scene.path)], here)


def menu(client: Client, scene: Scene) -> Page:
    """Its links are relative: they stay beside this page, and need not repeat the token."""
    _, (table, seat, *_cards) = client.translate, scene.view
    blocks: list[Block] = [Link(_("Past hands"), client.fresh("history"))]
    if client.phone:
        blocks.append(Link(_("Players"), client.fresh("seats")))
    blocks += Link(_("Help"), client.url("/help")), Link(_("Rules"), client.url("/rules"))
    if seat is not None and table.status is not Status.OVER and not table.game.places[seat]:
        blocks.append(Link(_("Quit the game"), client.fresh("quit")))
    invited = invitation(client, scene)
    blocks += *tips(client, scene), Text(_("To join or watch: {link}", link=invited.link))
    if not client.phone:
        blocks.append(Picture(invited.qr, _("QR code of the invitation")))
    page = _page(client, scene, "menu", _("Menu"), blocks)
    return page._replace(exits=[*page.exits, client.to_lobby()])


def seats(client: Client, scene: Scene) -> Page:
    """Every stack and bet, for a deck that had no room for them."""
    _, code = client.translate, scene.listing.code
    teller = words.Teller(_, scene.listing, scene.view.seat)
    blocks: list[Block] = []
    for seat, row in enumerate(seat_rows(_, scene, teller)):
        photo = client.fresh(f"/j/{code}/{seat + 1}/photo")
        blocks.append(Link(row.name, photo, note=row.summary))
    page = _page(client, scene, "seats", _("Players"), blocks)
    if not scene.token:
        return page
    return page._replace(exits=[*page.exits, Link(_("Menu"), client.fresh("menu"), key=Key.MENU)])


def photo(client: Client, scene: Scene, seat: int) -> Page:
    name = words.nicknames(client.translate, scene.listing)[seat]
    source = picture(scene.listing, seat, wbmp=client.markup is Markup.WML)
    return Page(name, [Picture(source, name)], [client.to_lobby()])


def chat(client: Client, scene: Scene, typed: str = "") -> Page:
    _ = client.translate
    teller = words.Teller(_, scene.listing, scene.view.seat)
    phrases = [
        Link(_(phrase), client.fresh("say", phrase=index), "act")
        for index, phrase in enumerate(words.PHRASES)
    ]
    field = Field("text", _("Message"), typed, longest=LONGEST_MESSAGE)
    blocks: list[Block] = [Form(client.url("say"), _("Send"), [field]), Row(phrases)]
    blocks += map(teller.chat, reversed(scene.chat))
    return _page(client, scene, "chat", _("Chat"), blocks)._replace(forget=not typed)


def quit_game(client: Client, scene: Scene) -> Page:
    _ = client.translate
    blocks: list[Block] = [
        Text(_("Quit the game? Your chips leave with you, and you cannot come back.")),
        Link(_("No, keep playing"), client.fresh(scene.path), key=Key.TABLE),
        Link(_("Yes, quit"), client.url(scene.folder + "q"), "act"),
    ]
    return _page(client, scene, "quit", _("Quit the game"), blocks)._replace(exits=[])


def history(client: Client, scene: Scene, number: int, newest: int, past: PastHand | None) -> Page:
    _ = client.translate
    teller = words.Teller(_, scene.listing, scene.view.seat)
    blocks: list[Block] = []
    if past is None:
        blocks.append(
            Text(_("This hand's log was lost.") if newest else _("No hand has ended yet."))
        )
    else:
        blocks.append(Heading(_("Hand {n}", n=number)))
        if past.cards:
            blocks.append(Text(_("Your cards"), past.cards))
        for event in past.events[1:]:
            if isinstance(event, Ended):
                blocks += teller.showdown(event, ())
            blocks += teller.event(event)
    turns = [(_("Older"), number - 1), (_("Newer"), number + 1)]
    links = [Link(label, client.fresh("history", hand=n)) for label, n in turns if 1 <= n <= newest]
    if past:
        blocks.append(Heading(_("Download as PHH")))
        this = Link(_("This hand"), client.url(f"hand{number}.phh"))
        blocks.append(Row([this, Link(_("All hands"), client.url("hands.phhs"))]))
    page = _page(client, scene, "history", _("Past hands"), blocks, hand=number)
    return page._replace(exits=[*links, *page.exits])
