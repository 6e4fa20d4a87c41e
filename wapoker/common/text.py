"""Bytes to text, text as a reader sees it, and JSON."""

import json
import unicodedata

import regex
import webencodings

_CHARACTER = regex.compile(r"\X")
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\s\u2800]|^\p{M}+")
_to_text = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, check_circular=False).encode


def decode(data: bytes, charset: str = "") -> str:
    """As a browser would: by a byte-order mark, else by `charset` if it is known, else as UTF-8."""
    return webencodings.decode(data, webencodings.lookup(charset) or webencodings.UTF8)[0]


def characters(text: str) -> list[str]:
    """As a reader counts them: an accented letter or a family emoji is one."""
    return list(text) if text.isascii() else _CHARACTER.findall(text)


def shortened(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    seen = characters(text[: 12 * most])
    return "".join(seen if len(seen) <= most else [*seen[: most - 2], ".."])


def nickname_key(text: str) -> str:
    """The same for two names that a reader could not tell apart, and empty for an unseen one."""
    return unicodedata.normalize("NFKC", _UNSEEN.sub("", text)).casefold()


def to_json(value: object) -> bytes:
    return _to_text(value).encode()
