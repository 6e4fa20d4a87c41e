"""Bytes to text, text as a reader sees it, and JSON."""

import codecs
import json
import unicodedata
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE

import regex

_CHARACTER = regex.compile(r"\X")
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\s\u2800]|^\p{M}+")
# Phones say these whatever they send, so the bytes decide.
_LOOSE_CHARSETS = ("utf-8", "iso8859-1", "ascii", "cp1252")
_NO_CHARSETS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined")
_to_text = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode


def codec(charset: str) -> str | None:
    """Python's name for a charset, if it is one."""
    try:
        name = codecs.lookup(charset).name if 0 < len(charset) < 30 else "undefined"
        b"".decode(name) if name in _NO_CHARSETS else b"a".decode(name, "replace")
    except (LookupError, ValueError):
        return None
    return None if name in _NO_CHARSETS else name


def decode(data: bytes, charset: str | None = None) -> str:
    """With no charset: Latin-1 text is almost never valid UTF-8, so trying is a sound test."""
    if charset and charset not in _LOOSE_CHARSETS:
        return data.decode(charset, "replace")
    for guess in ("utf-8", "cp1252"):  # browsers send cp1252 when they say Latin-1
        try:
            return data.decode(guess)
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1")


def decode_file(data: bytes) -> str:
    """As any editor saved it: with a byte-order mark or none, and any kind of line end."""
    if data[:2] in (BOM_UTF16_LE, BOM_UTF16_BE):
        text = data.decode("utf-16", "replace")
    else:
        text = decode(data.removeprefix(BOM_UTF8))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def characters(text: str) -> list[str]:
    """As a reader counts them: an accented letter or a family emoji is one."""
    return list(text) if text.isascii() else _CHARACTER.findall(text)


def shortened(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    seen = characters(text[: 12 * most])
    return "".join(seen if len(seen) <= most else [*seen[: most - 2], ".."])


def look(text: str) -> str:
    """The same for two names that a reader could not tell apart, and empty for an unseen one."""
    return unicodedata.normalize("NFKC", _UNSEEN.sub("", text)).casefold()


def to_json(value: object) -> bytes:
    return _to_text(value).encode()
