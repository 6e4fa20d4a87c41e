"""What of an answer the socket has not taken yet."""

import os
import socket
import tempfile
from contextlib import suppress
from typing import IO

_MOST_IN_MEMORY = 32_768
_CHUNK = 65_536


class Outbox:
    """A long answer waits in a temporary file, so that slow lines cost no memory."""

    def __init__(self) -> None:
        self.data = b""
        self.file: IO[bytes] | None = None
        self._sent = 0  # of the file

    def __bool__(self) -> bool:
        return bool(self.data or self.file)

    def send(self, line: socket.socket, more: bytes = b"") -> bool:
        """Send what the socket takes now. It says whether the socket took anything."""
        data = os.pread(self.file.fileno(), _CHUNK, self._sent) if self.file else self.data + more
        try:
            taken = line.send(data)
        except BlockingIOError:
            taken = 0
        if self.file:
            self._sent += taken
            if not data:
                self.clear()
        elif len(data) - taken > _MOST_IN_MEMORY:
            self.data, self.file = b"", tempfile.TemporaryFile()  # noqa: SIM115
            self.file.write(memoryview(data)[taken:])
            self.file.flush()
        else:
            self.data = data[taken:]
        return taken > 0

    def clear(self) -> None:
        file, self.data, self.file, self._sent = self.file, b"", None, 0
        if file:
            with suppress(OSError):
                file.close()
