"""Keeps every deck within what the Nokia 7110 takes, by paging or trimming, never by cutting."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from wapoker.pages.model import Block, Client, Form, Link, Markup, Page
from wapoker.pages.render import render
from wapoker.pages.table import TablePage
from wapoker.wml.compiler import compile_plain

DECK_LIMIT = 1397
_ROOM = DECK_LIMIT - 40  # a gateway spends a little more than we do on variables
_WORD = re.compile(rb"[A-Za-z0-9]{5,}")


def fits(deck: bytes) -> bool:
    """By our compiler, and by a gateway's. No compiled deck is larger than its text."""
    text = deck[deck.index(b"<wml>") :]
    return _at_worst(text) <= _ROOM or _at_worst(compile_plain(deck)) <= _ROOM


def _at_worst(data: bytes) -> int:
    """Kannel puts every repeated word in its string table, even a short one that loses by it."""
    repeats = [(len(word), n) for word, n in Counter(_WORD.findall(data)).items() if n > 1]
    return len(data) + sum(max(size + 1 + n * (5 - size), 0) for size, n in repeats)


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
