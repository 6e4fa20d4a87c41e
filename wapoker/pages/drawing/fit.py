"""Keeps every page within what a phone takes, by paging or trimming, never by cutting."""

import re
import textwrap
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from wapoker.common.text import shortened
from wapoker.pages.drawing.render import render
from wapoker.pages.kit.blocks import Block, Client, Field, Form, Link, Markup, Page, Row, Text
from wapoker.pages.table.deck import table_deck
from wapoker.pages.table.lean_page import lean_pages
from wapoker.pages.table.model import TableModel
from wapoker.wml.compiler import compile_plain

DECK_LIMIT = 1397  # the Nokia 7110's
_GATEWAY_SLACK = 40  # a gateway spends a little more than we do on variables
_LINK = re.compile(rb"\x03/t/[^\0]+\0(?=\x01)")  # a whole value, the last of its element
_WORD = re.compile(rb"[A-Za-z0-9]{5,}")
_FOLDER = re.compile(rb'(?<=["=])(?:/[\w.~-]+)*/t/[\w-]+/')
_WORDS_OF_WAITING = {b"", b"k", b"u", b"ahead", b"wait", b"chat", b"menu", b"rankings"}
_LONGEST_PARAGRAPH = 140  # characters, where a phone has named its limit


def fits(client: Client, body: bytes) -> bool:
    """A deck must fit by our compiler, and by a gateway's. None is larger than its text."""
    if client.markup is not Markup.WML:
        return not client.size_limit or len(body) <= client.size_limit
    room = min(client.size_limit or DECK_LIMIT, DECK_LIMIT) - _GATEWAY_SLACK
    surely = room * 4 // 5
    if len(body) - body.index(b"<wml>") <= surely:
        return True
    plain = compile_plain(body)
    return len(plain) <= surely or _at_worst(plain) <= room


def _at_worst(data: bytes) -> int:
    """Kannel's string table takes each repeated link, and then each repeated word, even a short
    one that loses by it."""
    for link, n in Counter(_LINK.findall(data)).items():
        data = data.replace(link, b"\0" * 5, n - 1)
    repeats = [(len(word), n) for word, n in Counter(_WORD.findall(data)).items() if n > 1]
    return len(data) + sum(max(size + 1 + n * (5 - size), 0) for size, n in repeats)


def table(client: Client, model: TableModel) -> bytes:
    """The fullest form of the table that fits."""
    for body in _tables(client, model):
        if fits(client, body):
            break
    return body


def _tables(client: Client, model: TableModel) -> Iterator[bytes]:
    if client.markup is Markup.WML:
        for deck in table_deck(client.translate, model).smaller():
            body = render(client, deck)
            yield _without_token(body) if model.request.old_token_will_do else body
        return
    yield render(client, model)
    for page in lean_pages(client.translate, model):
        yield (body := render(client, page))
        yield _with_base(client, body)


def _with_base(client: Client, body: bytes) -> bytes:
    """An XHTML-MP page that names its token once."""
    if client.markup is not Markup.XHTML_MP or len(found := _FOLDER.findall(body)) < 2:
        return body
    base = b'<base href="%s%s"/></head>' % (client.origin.encode(), found[0])
    return _relative(body, found[0]).replace(b"</head>", base, 1)


def _without_token(deck: bytes) -> bytes:
    """Unless it offers something that needs the newest."""
    if not (found := _FOLDER.search(deck)):
        return deck
    words = set(re.findall(re.escape(found[0]) + rb"([a-z]*)", deck))
    return _relative(deck, found[0]) if words <= _WORDS_OF_WAITING else deck


def _relative(body: bytes, folder: bytes) -> bytes:
    body = re.sub(rb'(?<=["=])%s(?=["?])' % re.escape(folder), b"./", body)
    return re.sub(rb'(?<=["=])%s' % re.escape(folder), b"", body)


def paged(client: Client, page: Page, start: int) -> bytes:
    """As many blocks from `start` on as fit, with a link to the rest."""
    if client.markup is not Markup.WML and not client.size_limit:
        return render(client, page)
    every = page.blocks
    if client.size_limit and (start or not fits(client, render(client, page))):
        every = [part for block in every for part in _in_parts(block)]
    start = start if start < len(every) else 0
    blocks, joint = every[start:], "&" if "?" in page.here else "?"
    if page.refresh and start and page.refresh.url == page.here:
        page = page._replace(refresh=page.refresh._replace(url=f"{page.here}{joint}from={start}"))

    def drawn(shown: list[Block], page: Page = page) -> bytes:
        if len(shown) < len(blocks) and page.here:
            more = Link(client.translate("More"), f"{page.here}{joint}from={start + len(shown)}")
            shown = [*shown, more]
        body = render(client, page._replace(blocks=shown))
        return body if fits(client, body) else _with_base(client, body)

    if fits(client, whole := drawn(blocks)):
        return whole
    sizes = range(1, len(blocks))
    if count := bisect_left(sizes, True, key=lambda n: not fits(client, drawn(blocks[:n]))):
        return drawn(blocks[:count])
    for shown, bare in _ever_smaller(blocks[:1], page):
        if fits(client, body := drawn(shown, bare)):
            break
    return body


def _in_parts(block: Block) -> list[Block]:
    if isinstance(block, Row):
        return [Text(block.lead), *block.links] if block.lead else [*block.links]
    if not isinstance(block, Text) or len(block.text.encode()) <= _LONGEST_PARAGRAPH:
        return [block]
    bytes_a_sign = len(block.text.encode("ascii", "xmlcharrefreplace")) / len(block.text)
    *lines, last = textwrap.wrap(block.text, int(2 * _LONGEST_PARAGRAPH / bytes_a_sign))
    return [*(Text(line, strong=block.strong) for line in lines), block._replace(text=last)]


def _ever_smaller(first: list[Block], page: Page) -> Iterator[tuple[list[Block], Page]]:
    """For a block that is too large alone."""
    first = [_without_values(block) for block in first]
    yield first, page
    first = [_without_options(block) for block in first]
    yield first, page
    page = page._replace(title="wapoker", urgent=(), exits=page.exits[:1], refresh=None)
    yield first, page
    for count in (2, 1):
        yield [_with_fields(block, count) for block in first], page
    if page.notice:
        yield [], page._replace(notice=shortened(page.notice, 120))
    yield [_with_short_label(block) for block in first], page


def _without_options(block: Block) -> Block:
    return block._replace(options=(), carried=()) if isinstance(block, Form) else block


def _with_fields(block: Block, count: int) -> Block:
    return block._replace(fields=block.fields[:count]) if isinstance(block, Form) else block


def _with_short_label(block: Block) -> Block:
    if not isinstance(block, Link):
        return block
    return block._replace(label=shortened(block.label, 12), note="")


def _without_values(block: Block) -> Block:
    """A WML phone keeps what was typed, in its variables."""

    def blank(field: Field) -> Field:
        return field if field.choices else field._replace(value="")

    if isinstance(block, Row):
        return block._replace(links=[link._replace(note="") for link in block.links])
    if not isinstance(block, Form):
        return block
    return block._replace(
        fields=list(map(blank, block.fields)), options=tuple(map(blank, block.options))
    )
