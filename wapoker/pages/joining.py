"""Finding a table by its code, taking a seat, and getting back in."""

from collections.abc import Mapping

from engine.rules import Seat
from engine.table import Status
from wapoker.pages import words
from wapoker.pages.model import NONCE, Block, Client, Field, Form, Link, Page, Text
from wapoker.pages.seats import is_computer
from wapoker.tables.scene import Listing


def code_form(client: Client, typed: str) -> Form:
    _ = client.translate
    return Form(client.url("/j"), _("Join"), [Field("code", _("Table code"), typed, digits=True)])


def code_page(client: Client, typed: str) -> Page:
    title = client.translate("Enter a code")
    return Page(title, [code_form(client, typed)], [client.to_lobby()], client.url("/j"))


def claim_link(client: Client, listing: Listing, seat: Seat, by_get: bool = False) -> Link:
    name = words.nicknames(client.translate, listing)[seat]
    return Link(
        name, client.url(f"/j/{listing.code}/{seat + 1}", r=NONCE), "act" if by_get else "post"
    )


def seats_page(client: Client, listing: Listing, claims_by_get: bool) -> Page:
    _, table, base = client.translate, listing.table, f"/j/{listing.code}"
    names = words.nicknames(_, listing)
    blocks: list[Block] = [Text(_("Choose your nickname:"), strong=True)] if listing.free else []
    for seat in listing.free:
        blocks.append(claim_link(client, listing, seat, claims_by_get)._replace(note=_("Free")))
    for seat, name in enumerate(names):
        if seat not in listing.free:
            who = _("computer") if is_computer(table, seat) else _("seated")
            blocks.append(Text(f"{name} ({who})"))
    blocks.append(Link(_("Watch"), client.fresh(f"{base}/watch"), note=words.state(_, listing)))
    if table.status is not Status.OVER:
        blocks.append(Link(_("Get back in with a PIN"), client.fresh(f"{base}/pin")))
    title = _("Table {code}", code=words.spaced(listing.code))
    return Page(title, blocks, [client.to_lobby()], client.fresh(base))


def pin_page(client: Client, listing: Listing, typed: Mapping[str, str]) -> Page:
    """It never refreshes, so it is safe to type in."""
    _, base = client.translate, f"/j/{listing.code}"
    names = words.nicknames(_, listing)[: len(listing.table.people)]
    choices = tuple((str(seat), name) for seat, name in enumerate(names, 1))
    fields = [
        Field("seat", _("Your nickname"), typed.get("seat", "1"), choices=choices),
        Field("pin", _("PIN"), digits=True),
    ]
    form = Form(client.url(f"{base}/pin"), _("Go!"), fields)
    exits = [Link(_("Back"), client.fresh(base))]
    return Page(_("Get back in with a PIN"), [form], exits, client.fresh(f"{base}/pin"))
