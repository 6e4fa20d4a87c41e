"""The pages beside the table: its menu, players, standings, chat, and the host's tools."""

from engine.bots.styles import CAST, Character
from engine.table.commands.coming_and_going import HAND_OVER, QUIT, REMOVE
from engine.table.commands.command import Order
from engine.table.commands.host import CLOSE, END, OPEN, PAUSE, RESUME
from engine.table.commands.own_seat import BACK, SIT_OUT
from engine.table.commands.starting import START
from engine.table.state import Status
from wapoker.common.language import N_
from wapoker.pages.kit import about, words
from wapoker.pages.kit.blocks import (
    NONCE,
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
    Refresh,
    Row,
    Text,
)
from wapoker.pages.kit.words import Narrator
from wapoker.pages.table import scoreboard, status
from wapoker.pages.table.moves import offer
from wapoker.pages.table.seats import picture, seat_rows
from wapoker.tables.record import FinishedGame
from wapoker.tables.view import TableView

LONGEST_MESSAGE = 80
_READING_WAITS = 4  # refresh intervals: a refresh takes a phone back to the top of its card
_CHARACTERS = {
    Character.STEADY: N_("Steady: plays by the book."),
    Character.TIGHT: N_("Tight: plays few hands, and seldom bluffs."),
    Character.LOOSE: N_("Loose: plays many hands."),
    Character.PUSHY: N_("Pushy: bluffs often."),
    Character.TRAPPY: N_("Trappy: often checks a strong hand."),
}


def to_table(client: Client, view: TableView) -> Link:
    """It says which results the viewer has had, so that a phone does not show one again."""
    seen = view.results_since_move[-1:] if client.markup is Markup.WML else []
    return client.to_table(view.path, **({"s": seen[-1].ended.number} if seen else {}))


def beside(client: Client, view: TableView, page: Page, path: str, **query: object) -> Page:
    """A page that leads back to the table, and on a phone says when the viewer's turn has come."""
    back, table = to_table(client, view), view.table
    page = page._replace(here=client.fresh(view.folder + path, **query), exits=[*page.exits, back])
    if table.alone or view.me is None or not view.me.in_game or table.status is Status.OVER:
        return page
    if view.my_turn:
        call = client.to_table(view.path)._replace(label=client.translate("Your turn!"), key="")
        return page._replace(urgent=call)
    if client.markup is not Markup.WML or page.notice or not status.refresh(client, view, ""):
        return page
    seconds = min(_READING_WAITS * client.refresh, table.options.clock // 3 or 600)
    return page._replace(refresh=Refresh(page.here, max(seconds, client.refresh)))


def menu(client: Client, view: TableView) -> Page:
    """Its links are relative: they stay beside this page, and need not repeat the token."""
    _, table, me = client.translate, view.table, view.me

    def link(label: str, name: str) -> Link:
        return Link(label, client.fresh(name))

    links = [link(_("Players"), "seats"), link(_("Standings"), "standings")]
    links += [link(_("Past hands"), "history")] * bool(view.token)
    links.append(link(_("Invite a friend"), "invite"))
    links += [link(_("Host's tools"), "manage")] * (me is not None and table.host == me)
    own = offer(client, view, BACK if view.may(BACK) else SIT_OUT)
    own += [link(_("My photo"), "photo")] * (me is not None and not me.gone)
    own += [link(_("Quit the game"), "quit")] * view.may(QUIT)
    guides = [link(_("Help"), "help"), link(_("Rules"), "rules")]
    if client.markup is Markup.HTML:
        guides.append(Link(_("Open in a WAP phone"), f"{client.url('/phone')}#{view.path[1:]}"))
    blocks: list[Block] = [Row(group) for group in (links, own, guides) if group]
    if view.pin:
        code, pin = words.spaced(view.listing.code), words.spaced(view.pin)
        blocks += (
            Heading(_("To get back in")),
            Text(_("Table code {code}, PIN {pin}", code=code, pin=pin)),
        )
        blocks.append(Text(_("Your PIN is secret: whoever has it can take your seat.")))
    blocks += (
        *status.photo_news(client, view, always=True),
        Heading(_("This game")),
        *about.lines(_, table),
    )
    page = beside(client, view, Page(_("Menu"), blocks, []), "menu")
    return page._replace(exits=[*page.exits, client.to_lobby()])


def invite(client: Client, view: TableView) -> Page:
    _, invited, listing = client.translate, status.invitation(client, view), view.listing
    blocks: list[Block] = []
    if not (listing.has_room or listing.claimable):
        blocks.append(Text(_("Nobody can sit here just now, but anyone with this link can watch.")))
        blocks += offer(client, view, OPEN)
    blocks += (
        Text(invited.link, strong=True),
        *invited.warnings,
        Text(_("Code {code}", code=invited.code)),
    )
    if not client.phone:
        blocks.append(Picture(invited.qr, _("QR code of the invitation")))
    return beside(client, view, Page(_("Invite a friend"), blocks, []), "invite")


def seats(client: Client, view: TableView) -> Page:
    _, host = client.translate, view.table.host
    blocks: list[Block] = []
    for row in seat_rows(_, view):
        if row.serial is not None:
            note = row.summary(_) + (f", {_('host')}" if host and host.serial == row.serial else "")
            note += f". {_(_CHARACTERS[CAST[row.name]])}" if row.computer else ""
            blocks.append(Link(row.name, client.fresh("portrait", seat=row.seat + 1), note=note))
    return beside(client, view, Page(_("Players"), blocks, []), "seats")


def portrait(client: Client, view: TableView, serial: int, seat: int) -> Page:
    name = words.nickname(client.translate, view.listing, serial)
    source = picture(client, view.listing, serial, wbmp=client.markup is Markup.WML)
    return beside(client, view, Page(name, [Picture(source, name)], []), "portrait", seat=seat + 1)


def own_photo(client: Client, view: TableView, typed: str = "") -> Page:
    _ = client.translate
    field = Field("url", _("Address of a picture"), typed)
    form = Form(client.url(view.folder + "photo"), _("Use it"), [field], apart=_("Type an address"))
    blocks: list[Block] = [*status.photo_news(client, view, always=True), form]
    return beside(client, view, Page(_("My photo"), blocks, []), "photo")


def standings_page(client: Client, view: TableView, game: FinishedGame) -> Page:
    _, table = client.translate, view.table
    narrator, cash = Narrator(_, view.listing, view.viewer), table.options.cash
    blocks: list[Block] = []
    if client.phone:
        blocks += scoreboard.as_lines(_, narrator, game.standings, cash)
    else:
        blocks.append(scoreboard.as_grid(_, narrator, game.standings, cash))
    bought, held = (
        sum(getattr(one, part) for one in game.standings) for part in ("bought", "stack")
    )
    blocks.append(Text(_("Chips bought in all: {chips}", chips=bought)))
    if table.hand and game.game == table.game:
        blocks.append(Text(_("Held: {held}. In the pot: {pot}.", held=held, pot=table.hand.pot)))
    which = {"game": game.game + 1}
    links = [Link(_("Download as CSV"), client.url("standings.csv", **which))]
    links += [Link(_("Past hands"), client.fresh("hands", **which))] * bool(view.token)
    links += [Link(_("Game before"), client.fresh("standings", game=game.game))] * bool(game.game)
    return beside(
        client, view, Page(_("Standings"), [*blocks, Row(links)], []), "standings", **which
    )


def chat(client: Client, view: TableView, typed: str = "") -> Page:
    _, narrator = client.translate, Narrator(client.translate, view.listing, view.viewer)
    phrases = [
        Link(_(phrase), client.url("say", phrase=index, r=NONCE), "act")
        for index, phrase in enumerate(words.PHRASES)
    ]
    field = Field("text", _("Message"), typed, longest=LONGEST_MESSAGE)
    form = Form(client.url("say", r=NONCE), _("Send"), [field], apart="" if typed else _("Write"))
    lines = list(map(narrator.chat, reversed(view.chat)))
    blocks: list[Block] = [*lines[:2], form, Row(phrases), *lines[2:]]
    return beside(client, view, Page(_("Chat"), blocks, []), "chat")


def manage(client: Client, view: TableView) -> Page:
    _, table = client.translate, view.table
    links = offer(client, view, START, PAUSE, RESUME, OPEN, CLOSE)
    links += [Link(_("End the game"), client.fresh("confirm", do=END.word))] * view.may(END)
    blocks: list[Block] = [Row(links)] if links else [Text(_("Only the host can do that."))]
    for one in table.occupants:
        remove, hand_over = Order(REMOVE, one.seat + 1), Order(HAND_OVER, one.seat + 1)
        if remove in view.can:
            links = [Link(_("Free the seat"), client.fresh("confirm", do=remove.word))]
            if hand_over in view.can:
                links.append(Link(_("Make host"), client.url(hand_over.word), "act"))
            blocks.append(Row(links, words.nickname(_, view.listing, one.serial)))
    return beside(client, view, Page(_("Host's tools"), blocks, []), "manage")


def confirm(client: Client, view: TableView, order: Order) -> Page:
    """The way back comes first, so that a second press changes nothing."""
    _, table = client.translate, view.table
    if order.command is END:
        title, yes = _("End the game"), _("Yes, end it")
        question = _("End the game after this hand? The chips then decide the places.")
    elif order.command is REMOVE:
        target = table.seats[order.number - 1]
        name = words.nickname(_, view.listing, target.serial) if target else ""
        title, yes = _("Free the seat"), _("Yes, free it")
        question = _(
            "Free the seat of {name}? Their cards are folded, and their chips leave.", name=name
        )
    else:
        title, yes = _("Quit the game"), _("Yes, quit")
        question = _("Quit the game? You fold, and your chips leave with you.")
    blocks: list[Block] = [
        Text(question),
        Link(_("No, keep playing"), to_table(client, view).href, key=Key.TABLE),
        Link(yes, client.url(view.folder + order.word), "act"),
    ]
    return beside(client, view, Page(title, blocks, []), "confirm", do=order.word)._replace(
        exits=[]
    )
