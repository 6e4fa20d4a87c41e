"""Queries and request bodies, in the charset that they declare, else UTF-8 or Latin-1."""

import json
import re
from urllib.parse import unquote_to_bytes

import webencodings

from wapoker.common.errors import BadInput, TooLarge
from wapoker.common.language import N_
from wapoker.common.text import decode

MOST_FIELDS = 40
_UNREADABLE = N_("That form could not be read. Go back and send it again.")
_BOUNDARY = re.compile(r'boundary="?([^";]{1,70})', re.IGNORECASE)
_CHARSET = re.compile(r"charset *= *[\"']?([\w.:-]+)", re.IGNORECASE)
_PART_NAME = re.compile(rb'[; ]name="?([^";\r]*)')


def field_text(data: bytes, charset: str = "") -> str:
    """Phones send UTF-8 or Latin-1 whichever they declare. Latin-1 is seldom valid as UTF-8."""
    declared = charset and webencodings.lookup(charset)
    if declared and declared.name not in ("utf-8", "windows-1252"):
        return decode(data, charset)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return decode(data, "latin1")


def parse_query(data: bytes, charset: str = "") -> dict[str, str]:
    # Some WML browsers leave the &amp; of a link as it is.
    pairs = data.replace(b"&amp;", b"&").replace(b"+", b" ").split(b"&") if data else []
    if len(pairs) > MOST_FIELDS:
        raise TooLarge
    split = (pair.partition(b"=") for pair in pairs)
    raw = {field_text(unquote_to_bytes(name)): unquote_to_bytes(value) for name, _, value in split}
    charset = charset or field_text(raw.get("_charset_", b""))  # how HTML forms declare theirs
    return {name: field_text(value, charset) for name, value in raw.items()}


def _declared(header: str) -> str:
    return found[1] if (found := _CHARSET.search(header)) else ""


def parse_body(data: bytes, content_type: str) -> dict[str, str]:
    if not data:
        return {}
    kind = content_type.partition(";")[0].strip().lower()
    if kind == "application/json":
        fields = _json(data)
    elif kind == "multipart/form-data":
        fields = _multipart(data, content_type)
    else:
        fields = parse_query(
            data.removeprefix(b"\xef\xbb\xbf").rstrip(b"\r\n"), _declared(content_type)
        )
    if len(fields) > MOST_FIELDS:
        raise TooLarge
    return fields


def _json(data: bytes) -> dict[str, str]:
    try:
        pairs = json.loads(data, parse_float=_whole).items()
        if any(isinstance(value, list | dict) for _, value in pairs):
            raise BadInput(_UNREADABLE)
        return {name: str(value) for name, value in pairs if value is not None}
    except (ValueError, AttributeError, RecursionError):
        raise BadInput(_UNREADABLE) from None


def _whole(text: str) -> int:
    """4.0 is 4. As text, 1.125 would be read as 1125."""
    if not float(text).is_integer():
        raise BadInput(N_("Use whole numbers."))
    return int(float(text))


def _multipart(data: bytes, content_type: str) -> dict[str, str]:
    if not (boundary := _BOUNDARY.search(content_type)):
        raise BadInput(_UNREADABLE)
    fields = {}
    for part in data.split(b"--" + boundary[1].encode("latin-1", "replace"))[1:-1]:
        head, _, value = part.partition(b"\r\n\r\n")
        if name := _PART_NAME.search(head):
            charset = _declared(head.decode("latin-1")) or _declared(content_type)
            fields[field_text(name[1])] = field_text(value.removesuffix(b"\r\n"), charset)
    return fields
