"""Finding a table by its code, taking a seat, and getting back in."""

from engine.poker.rules import Seat
from engine.table.messages import Reason, Refused
from engine.table.seating import seat_to_give
from engine.table.state import Role, Status
from wapoker.pages.kit import about, words
from wapoker.pages.kit.blocks import (
    Block,
    Choice,
    Client,
    Field,
    Form,
    Heading,
    Link,
    Markup,
    Page,
    Row,
    Text,
)
from wapoker.tables.view import Listing


def code_form(client: Client, typed: str) -> Form:
    _ = client.translate
    field = Field("code", _("Table code"), typed, digits=client.phone)  # a browser can paste a link
    return Form(client.url("/j"), _("Join"), [field])


def code_page(client: Client, typed: str) -> Page:
    here = client.url("/j", **({"typed": typed} if typed else {}))
    return Page(
        client.translate("Enter a code"), [code_form(client, typed)], [client.to_lobby()], here
    )


def claim_link(client: Client, listing: Listing, seat: Seat, by_get: bool = False) -> Link:
    occupant = listing.table.seats[seat]
    assert occupant
    name = words.nickname(client.translate, listing, occupant.serial)
    return Link(name, client.once(f"/j/{listing.code}/{seat + 1}"), "act" if by_get else "post")


def seats_page(client: Client, listing: Listing, sits_by_get: bool, typed: str = "") -> Page:
    _, table, base = client.translate, listing.table, f"/j/{listing.code}"
    blocks: list[Block] = [Text(_("Choose your nickname:"), strong=True)] * bool(listing.claimable)
    for seat in listing.claimable:
        blocks.append(claim_link(client, listing, seat, sits_by_get)._replace(note=_("Free")))
    if listing.has_room:
        sit = client.once(f"{base}/sit")
        blocks.append(Form(sit, _("Sit down"), [Field("name", _("Your nickname"), typed)]))
        if client.markup is Markup.WML and sits_by_get:  # for browsers with no forms
            blocks.append(Link(_("Sit with no name"), sit, "act"))
    elif not listing.claimable:
        blocks.append(Text(_(_why_no_seat(listing).value), strong=True))
    ways = [Link(_("Watch"), client.fresh(f"{base}/watch"), note=about.state(_, listing))]
    ways.append(Link(_("Get back in with a PIN"), client.fresh(f"{base}/pin")))
    ways += [Link(_("Standings"), client.fresh(f"{base}/standings"))] * (
        table.status is Status.OVER
    )
    blocks += Row(ways), Heading(_("Players"))
    for one in table.occupants:
        if one.seat not in listing.claimable and not one.gone:
            name = words.nickname(_, listing, one.serial)
            blocks.append(Text(name if one.role is Role.SEATED else f"{name} ({_('computer')})"))
    blocks += Heading(_("This game")), *about.lines(_, table)
    here = client.fresh(base, **({"name": typed} if typed else {}))
    return Page(
        _("Table {code}", code=words.spaced(listing.code)), blocks, [client.to_lobby()], here
    )


def _why_no_seat(listing: Listing) -> Reason:
    try:
        seat_to_give(listing.table)
    except Refused as refused:
        return refused.reason
    return Reason.FULL


def pin_page(client: Client, listing: Listing, seat: str = "") -> Page:
    """Nobody is chosen at first, or a friend's right PIN would count against somebody else."""
    _, base = client.translate, f"/j/{listing.code}"
    people = [one for one in listing.table.occupants if one.role in (Role.SEATED, Role.QUIT)]
    choices = [Choice(str(one.seat + 1), words.nickname(_, listing, one.serial)) for one in people]
    choices = [Choice("0", _("Choose..."))] * (len(choices) != 1) + choices
    fields = [
        Field("seat", _("Your nickname"), seat or choices[0].value, choices=tuple(choices)),
        Field("pin", _("PIN"), digits=True),
    ]
    form, exits = (
        Form(client.url(f"{base}/pin"), _("Go!"), fields),
        [Link(_("Back"), client.fresh(base))],
    )
    here = client.fresh(f"{base}/pin", **({"seat": seat} if seat else {}))
    return Page(_("Get back in with a PIN"), [form], exits, here)
