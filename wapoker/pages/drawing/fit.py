"""Keeps every deck within what the Nokia 7110 takes, by paging or trimming, never by cutting."""

import re
from bisect import bisect_left
from collections import Counter

from wapoker.pages.drawing.render import render
from wapoker.pages.kit.blocks import Block, Client, Form, Link, Markup, Page, Row
from wapoker.pages.table.deck import Deck
from wapoker.wml.compiler import compile_plain

DECK_LIMIT = 1397
_ROOM = DECK_LIMIT - 40  # a gateway spends a little more than we do on variables
_LINK = re.compile(rb"\x03/t/[^\0]+\0(?=\x01)")  # a whole value, the last of its element
_WORD = re.compile(rb"[A-Za-z0-9]{5,}")
_SURELY_FITS = 1100  # bytes of text


def fits(deck: bytes) -> bool:
    """By our compiler, and by a gateway's. No compiled deck is larger than its text."""
    if len(deck) - deck.index(b"<wml>") <= _SURELY_FITS:
        return True
    plain = compile_plain(deck)
    return len(plain) <= _SURELY_FITS or _at_worst(plain) <= _ROOM


def _at_worst(data: bytes) -> int:
    """Kannel's string table takes each repeated link, and then each repeated word, even a short
    one that loses by it."""
    for link, n in Counter(_LINK.findall(data)).items():
        data = data.replace(link, b"\0" * 5, n - 1)
    repeats = [(len(word), n) for word, n in Counter(_WORD.findall(data)).items() if n > 1]
    return len(data) + sum(max(size + 1 + n * (5 - size), 0) for size, n in repeats)


def trimmed(client: Client, deck: Deck) -> bytes:
    for form in deck.smaller():
        if fits(body := render(client, form)):
            break
    return body


def paged(client: Client, page: Page, start: int) -> bytes:
    """As many blocks from `start` on as fit one deck, with a link to the rest."""
    if client.markup is not Markup.WML:
        return render(client, page)
    start = start if start < len(page.blocks) else 0
    blocks, joint = page.blocks[start:], "&" if "?" in page.here else "?"
    if page.refresh and start and page.refresh.url == page.here:
        page = page._replace(refresh=page.refresh._replace(url=f"{page.here}{joint}from={start}"))

    def deck(count: int, blocks: list[Block] = blocks) -> bytes:
        shown = blocks[:count]
        if count < len(blocks) and page.here:
            shown.append(Link(client.translate("More"), f"{page.here}{joint}from={start + count}"))
        return render(client, page._replace(blocks=shown))

    if fits(whole := deck(len(blocks))):
        return whole
    count = bisect_left(range(1, len(blocks)), True, key=lambda n: not fits(deck(n)))
    return deck(count) if count else deck(1, [_smallest(block) for block in blocks])


def _smallest(block: Block) -> Block:
    """For a block that is too large alone. The phone keeps what was typed, in its variables."""
    if isinstance(block, Row):
        return block._replace(links=[link._replace(note="") for link in block.links])
    if not isinstance(block, Form):
        return block
    options = tuple(field._replace(value="") for field in block.options)
    return block._replace(fields=[f._replace(value="") for f in block.fields], options=options)
