"""Collects a connection's bytes until they make a whole request."""

import re
from io import BytesIO

from wapoker.web.visit import LONGEST_BODY

LONGEST_HEAD = 16_384
_HEAD_END = re.compile(rb"\n\r?\n")
_FRAMING = re.compile(rb"(?i)\n(content-length|transfer-encoding|expect)[ \t]*:([^\r\n]*)")


class Inbox:
    def __init__(self) -> None:
        self.data = b""
        self.refused = 0  # the status that the request in hand has earned, if it is not fit to read
        self.expects_continue = False
        self._size = 0  # of the request in hand, once it is whole

    def has_data(self) -> bool:
        """Whether a worker can answer now, without waiting for the client."""
        if not (self._size or self.refused) and self.data:
            self._frame()
        return bool(self._size or self.refused)

    def take(self) -> BytesIO:
        size = self._size or len(self.data)
        request, self.data, self._size = self.data[:size], self.data[size:], 0
        return BytesIO(request)

    def _frame(self) -> None:
        data = self.data = self.data.lstrip(b"\r\n")  # old browsers end a POST with a stray line
        blank = _HEAD_END.search(data, 0, LONGEST_HEAD)
        if blank is None:
            self.refused = 413 if len(data) >= LONGEST_HEAD else 0
            return
        head = blank.end()
        found = [(name.lower(), value.strip()) for name, value in _FRAMING.findall(data, 0, head)]
        self.expects_continue = any(name == b"expect" for name, _ in found)
        framing = [(name, value) for name, value in found if name != b"expect"]
        name, value = framing[0] if framing else (b"content-length", b"0")
        if len(framing) > 1:
            self.refused = 400  # a proxy in front could disagree on where the request ends
        elif (name, value.lower()) == (b"transfer-encoding", b"chunked"):
            if (end := data.find(b"\r\n0\r\n\r\n", head - 2)) >= 0:
                self._size = end + 7
            elif len(data) > head + LONGEST_BODY:
                self.refused = 413
        elif name != b"content-length" or not value.isdigit():
            self.refused = 400
        elif len(value) > 9 or int(value) > LONGEST_BODY:
            self.refused = 413
        elif len(data) >= head + int(value):
            self._size = head + int(value)
