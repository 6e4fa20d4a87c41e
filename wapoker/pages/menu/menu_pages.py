"""The table's menu, and the pages that anyone at it may open: players, invitation and chat."""

from engine.bots.styles import CAST, Character
from engine.poker.rules import PersonId
from engine.table import hosting
from engine.table.commands.coming_and_going import QUIT
from engine.table.commands.command import Order
from engine.table.commands.host import NUDGE, OPEN
from engine.table.commands.moves import CHOOSE_AHEAD
from engine.table.commands.own_seat import BACK, RENAME, SHOW, SIT_OUT, TOP_UP
from engine.table.commands.privacy import EVERYONE, FORGET, MUTE, UNMUTE
from wapoker.common.language import N_
from wapoker.history.archive import is_solo
from wapoker.live.view import TableView
from wapoker.pages.kit import about, words
from wapoker.pages.kit.blocks import (
    NONCE,
    Block,
    Client,
    Field,
    Form,
    Heading,
    Link,
    Markup,
    Page,
    Picture,
    Row,
    Text,
)
from wapoker.pages.kit.words import Narrator
from wapoker.pages.menu.frame import beside
from wapoker.pages.table import club_page, status
from wapoker.pages.table.move_links import offer
from wapoker.pages.table.navigation import lobby_link
from wapoker.pages.table.seats import picture, seat_rows

LONGEST_MESSAGE = 80
_CHARACTERS = {
    Character.STEADY: N_("Steady: plays by the book."),
    Character.TIGHT: N_("Tight: plays few hands, and seldom bluffs."),
    Character.LOOSE: N_("Loose: plays many hands."),
    Character.PUSHY: N_("Pushy: bluffs often."),
    Character.TRAPPY: N_("Trappy: often checks a strong hand."),
}


def menu(client: Client, view: TableView, takes_notices: bool) -> Page:
    """Its links are relative: they stay beside this page, and need not repeat the token."""
    _, table = client.translate, view.table
    seated, club = view.me is not None and not view.me.gone, view.club
    solo = is_solo(view)

    def links(*choices: tuple[str, str, object]) -> list[Link]:
        return [Link(label, client.fresh(name)) for label, name, offered in choices if offered]

    pages = links(
        (_("Hint"), "hint", view.my_turn and solo),
        (_("Players"), "seats", True),
        (_("Standings"), "standings", True),
        (_("This game"), "about", True),
        (_("Season"), "season", club or table.game),
        (_("Past hands"), "history", view.token),
        (
            _("Review my game"),
            "review",
            view.token and (table.game or (solo and table.options.cash)),
        ),
        (_("My progress"), "progress", view.token and solo and (table.game or table.options.cash)),
        (_("Invite a friend"), "invite", True),
        (_("Members"), "members", club),
        (_("Host's tools"), "manage", view.hosts),
    )
    own = offer(client, view, BACK) or ([] if table.alone else offer(client, view, SIT_OUT))
    own += offer(client, view, NUDGE) if table.alone else offer(client, view, SHOW, NUDGE)
    own += links(
        (_("Call up to..."), "ahead", view.may(CHOOSE_AHEAD) and not view.my_turn),
        (_("Add chips"), "chips", view.may(TOP_UP)),
        (
            _("Notices"),
            "notify",
            takes_notices and (view.welcome or view.knocking) and (table.open or not table.alone),
        ),
        (_("My nickname"), "nickname", view.may(RENAME) or view.may(FORGET)),
        (_("My photo"), "photo", seated or (club and view.welcome) or view.profile.shows_photo),
        (_("My link"), "link", view.pin),
        (_("Quit the game"), "quit", view.may(QUIT)),
    )
    guides = links(
        (_("Is it fair?"), "luck", view.token),
        (_("Help"), "help", True),
        (_("Rules"), "rules", True),
    )
    if client.markup is Markup.HTML:
        guides.append(Link(_("Open in a WAP phone"), f"{client.url('/phone')}#{view.path[1:]}"))
    blocks: list[Block] = [Row(group) for group in (pages, own, guides) if group]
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
    return page._replace(exits=[*page.exits, lobby_link(client, view)])


def this_game(client: Client, view: TableView) -> Page:
    _, table = client.translate, view.table
    blocks: list[Block] = [
        *club_page.when(_, view),
        *club_page.how_often(_, view),
        *club_page.note(view),
        *about.lines(_, table),
        *about.prizes(_, view),
        *club_page.who_comes(_, view, most=0),
        *about.structure(_, table),
    ]
    if view.club and client.markup is not Markup.WML:
        address = client.url(f"/j/{view.listing.code}/calendar.ics")
        blocks.append(Link(_("Add to my calendar"), address))
    return beside(client, view, Page(_("This game"), blocks, []), "about")


def invite(client: Client, view: TableView) -> Page:
    _ = client.translate
    invited = status.invitation(client, view)
    listing = view.listing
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
    _, host = client.translate, hosting.acting_host(view.table)
    blocks: list[Block] = []
    for row in seat_rows(_, view):
        if row.person is not None:
            note = row.summary(_) + (f", {_('host')}" if host == row.person else "")
            note += f", {_('muted')}" if row.person in view.person.mutes else ""
            note += f". {_(_CHARACTERS[CAST[row.name]])}" if row.computer else ""
            blocks.append(Link(row.name, client.fresh("portrait", seat=row.seat + 1), note=note))
    if view.offers(order := Order(UNMUTE, EVERYONE)):
        blocks.append(Link(_("Unmute everyone"), client.url(view.folder + order.word), "act"))
    return beside(client, view, Page(_("Players"), blocks, []), "seats")


def portrait(client: Client, view: TableView, person: PersonId, seat: int) -> Page:
    name = words.nickname(client.translate, view.table, person)
    smallest = client.markup is Markup.WML or client.size_limit > 0
    source = picture(client, view, person, seat, wbmp=smallest)
    blocks: list[Block] = [*_muting(client, view, seat + 1), Picture(source, name)]
    return beside(client, view, Page(name, blocks, []), "portrait", seat=seat + 1)


def _muting(client: Client, view: TableView, number: int) -> list[Link]:
    _ = client.translate
    note = _("their chat, nickname and photo, for you alone")
    return [
        Link(_(order.command.label), client.url(view.folder + order.word), "act", note=note)
        for order in (Order(MUTE, number), Order(UNMUTE, number))
        if view.offers(order)
    ]


def chat(client: Client, view: TableView, typed: str = "") -> Page:
    _ = client.translate
    narrator = Narrator(client.translate, view.table, view.viewer)
    phrases = [
        Link(_(phrase), client.url("say", phrase=index, r=NONCE), "act")
        for index, phrase in enumerate(words.PHRASES)
    ]
    field = Field("text", _("Message"), typed, longest=LONGEST_MESSAGE)
    form = Form(client.url("say", r=NONCE), _("Send"), [field], apart="" if typed else _("Write"))
    lines = list(map(narrator.chat, reversed(view.chat)))
    blocks: list[Block] = [*lines[:2], form, Row(phrases), *lines[2:]]
    if lines and view.may(MUTE):
        blocks.append(Link(_("Mute a player"), client.fresh("seats")))
    return beside(client, view, Page(_("Chat"), blocks, []), "chat")
