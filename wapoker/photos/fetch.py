"""Downloading from an address that a stranger chose."""

import socket
import ssl
import threading
import time
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from urllib.parse import quote, urljoin, urlsplit

from wapoker.common.addresses import Networks
from wapoker.common.language import N_
from wapoker.photos import guard

MOST_BYTES = 20 * 1024 * 1024
MOST_REDIRECTS = 3
SECONDS = 20.0
TOO_LARGE = N_("it is over 20 MB")
TOO_SLOW = N_("it took too long")
_PORTS = {"http": 80, "https": 443}


class BadPhoto(Exception):
    """Its one argument is the reason, for the player, still to be translated."""


class _Response(HTTPResponse):
    def _read_next_chunk_size(self) -> int:
        """The standard library takes a negative size to mean all that the site cares to send."""
        size: int = super()._read_next_chunk_size()  # type: ignore[misc]
        if size < 0:
            raise ValueError("a chunk of negative size")
        return size


def fetch(url: str, extra: Networks, seconds: float = SECONDS) -> bytes:
    deadline = time.monotonic() + seconds
    try:
        for _ in range(MOST_REDIRECTS + 1):
            answer = _get(url, extra, deadline)
            if isinstance(answer, bytes):
                return answer
            url = urljoin(url, answer)
    except (OSError, HTTPException, ValueError):
        late = time.monotonic() >= deadline
        raise BadPhoto(TOO_SLOW if late else N_("its site could not be reached")) from None
    raise BadPhoto(N_("it redirects too many times"))


def _get(url: str, extra: Networks, deadline: float) -> bytes | str:
    """The body, or where a redirect points."""
    parts = urlsplit(url)
    if parts.scheme not in _PORTS or not parts.hostname:
        raise BadPhoto(N_("its address must start with http:// or https://"))
    host, port = parts.hostname, parts.port or _PORTS[parts.scheme]
    with ExitStack() as stack:
        line = stack.enter_context(_connect(host, port, extra, deadline))
        # A time-out is per read, so a site that trickles is cut off from another thread.
        handle = stack.enter_context(line.dup())
        timer = threading.Timer(deadline - time.monotonic(), _cut, [handle])
        timer.daemon = True
        timer.start()
        stack.callback(timer.cancel)
        if parts.scheme == "https":
            line = ssl.create_default_context().wrap_socket(line, server_hostname=host)
        http = stack.enter_context(closing(HTTPConnection(host, port)))
        http.sock, http.default_port, http.response_class = line, _PORTS[parts.scheme], _Response
        target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        headers = {"User-Agent": "wapoker", "Accept": "image/jpeg, image/png, image/*;q=0.5"}
        http.request("GET", quote(target, safe="%/?&=:+,;@!$'()*"), headers=headers)
        response = stack.enter_context(http.getresponse())
        if response.status in (301, 302, 303, 307, 308):
            return response.getheader("Location", "")
        if response.status != 200:
            raise BadPhoto(N_("its site has no picture at that address"))
        if (response.length or 0) > MOST_BYTES or len(
            body := response.read(MOST_BYTES + 1)
        ) > MOST_BYTES:
            raise BadPhoto(TOO_LARGE)
        if time.monotonic() >= deadline:
            raise BadPhoto(TOO_SLOW)
        return body


def _connect(host: str, port: int, extra: Networks, deadline: float) -> socket.socket:
    """Connect to the very address that was checked, so a second look-up cannot swap it."""
    found = [str(info[4][0]) for info in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
    if not (public := [address for address in found if guard.allowed(address, extra)]):
        raise BadPhoto(N_("its address is not a public one"))
    *others, last = public[:4]
    for address in others:
        with suppress(OSError):
            return socket.create_connection((address, port), (deadline - time.monotonic()) / 2)
    return socket.create_connection((last, port), deadline - time.monotonic())


def _cut(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
