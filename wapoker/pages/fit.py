"""Keeps every deck within what the Nokia 7110 takes, by paging or trimming, never by cutting."""

from bisect import bisect_left
from collections.abc import Iterable

from wapoker.pages.model import Block, Client, Form, Link, Markup, Page
from wapoker.pages.render import render
from wapoker.pages.table import TablePage
from wapoker.wml.compiler import compile_plain

DECK_LIMIT = 1397
# A gateway compiles text decks its own way. Kannel's string table can cost a little more than none.
_ROOM = DECK_LIMIT - 40


def fits(deck: bytes) -> bool:
    return len(deck) <= _ROOM or len(compile_plain(deck)) <= _ROOM


def first_that_fits(client: Client, pages: Iterable[TablePage]) -> bytes:
    for page in pages:
        body = render(client, page)
        if client.markup is not Markup.WML or fits(body):
            break
    return body


def paged(client: Client, page: Page, start: int) -> bytes:
    """As many blocks from `start` on as fit one deck, with a link to the rest."""
    if client.markup is not Markup.WML:
        return render(client, page)
    blocks = page.blocks[start:] or page.blocks

    def deck(count: int, blocks: list[Block] = blocks) -> bytes:
        shown = blocks[:count]
        if count < len(blocks) and page.here:
            joint = "&" if "?" in page.here else "?"
            rest = f"{page.here}{joint}from={len(page.blocks) - len(blocks) + count}"
            shown.append(Link(client.translate("More"), rest))
        return render(client, page._replace(blocks=shown))

    if fits(whole := deck(len(blocks))):
        return whole
    count = bisect_left(range(1, len(blocks)), True, key=lambda n: not fits(deck(n)))
    if count:
        return deck(count)
    # Only a form can be too large alone. The phone still has what was typed, in its variables.
    return deck(1, [_emptied(block) for block in blocks])


def _emptied(block: Block) -> Block:
    if not isinstance(block, Form):
        return block
    options = tuple(field._replace(value=field.value[:8]) for field in block.options)
    return block._replace(fields=[f._replace(value="") for f in block.fields], options=options)
