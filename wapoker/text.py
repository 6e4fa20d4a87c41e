"""Bytes to text, where nothing says which charset they are in."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE


def decode(data: bytes) -> str:
    """Latin-1 text is almost never valid UTF-8, so trying is a sound test."""
    for charset in ("utf-8", "cp1252"):  # browsers send cp1252 when they say Latin-1
        try:
            return data.decode(charset)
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
