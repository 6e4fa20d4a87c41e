"""Queries and request bodies, in UTF-8 or in the Latin-1 of old phones."""

import json
import re
from urllib.parse import unquote_to_bytes

from wapoker.errors import BadInput, TooLarge
from wapoker.language import N_
from wapoker.text import decode

MOST_FIELDS = 40
_UNREADABLE = N_("That form could not be read. Go back and send it again.")
_BOUNDARY = re.compile(r'boundary="?([^";]{1,70})', re.IGNORECASE)
_PART_NAME = re.compile(rb'[; ]name="?([^";\r]*)')


def parse_query(data: bytes) -> dict[str, str]:
    # Some WML browsers leave the &amp; of a link as it is.
    pairs = data.replace(b"&amp;", b"&").replace(b"+", b" ").split(b"&") if data else []
    if len(pairs) > MOST_FIELDS:
        raise TooLarge
    split = (pair.partition(b"=") for pair in pairs)
    return {decode(unquote_to_bytes(k)): decode(unquote_to_bytes(v)) for k, _, v in split}


def parse_body(data: bytes, content_type: str) -> dict[str, str]:
    if not data:
        return {}
    kind = content_type.partition(";")[0].strip().lower()
    if kind == "application/json":
        fields = _json(data)
    elif kind == "multipart/form-data":
        fields = _multipart(data, content_type)
    else:
        fields = parse_query(data.removeprefix(b"\xef\xbb\xbf").rstrip(b"\r\n"))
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
            fields[decode(name[1])] = decode(value.removesuffix(b"\r\n"))
    return fields
