"""Cheroot, changed so that no thread ever waits for a client.

Cheroot gives a connection to a thread at its first byte, so ten slow phones would stop it. Here a
connection stays in cheroot's selector until its request is whole, and its answer leaves in one
write that cannot block. This leans on cheroot's connection handling: setup.cfg pins its version.
"""

import re
import socket
import threading
import time
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

from cheroot import wsgi
from cheroot.server import HTTPRequest

from wapoker import journal
from wapoker.server.inbox import Inbox
from wapoker.web.app import REFUSED

DEADLINE = 60  # seconds for a whole request: the largest takes 28 at 9.6 kbit/s
MOST_CONNECTIONS = 1500
BACKLOG = 1024
_THREADS = 4
_LINGER = 2
_NEGOTIATION = re.compile(rb"(?i)\n(accept|accept-language|user-agent):([^\r\n]*)")
_OVERRIDE = re.compile(rb"[?&]([fl]=[a-z-]+)")


class _Request(HTTPRequest):
    def simple_response(self, status: Any, msg: Any = "") -> None:
        """Cheroot's own refusals are plain text. The app's are in the client's markup."""
        self.conn.refuse(self.conn.rfile.getvalue(), 400)


class _Gateway(wsgi.Gateway_10):
    def respond(self) -> None:
        request: Any = self.req
        request.close_connection |= request.chunked_read or not request.server.ready
        request.sent_headers = True
        request.conn.answer(self.env, request.close_connection, request.response_protocol)


class Connection:
    """Stands in for cheroot's HTTPConnection."""

    remote_addr = remote_port = ssl_env = last_used = None

    def __init__(self, server: "Gate", sock: socket.socket, makefile: object = None) -> None:
        sock.setblocking(False)
        self.server, self.socket = server, sock
        self.inbox = Inbox()
        self.rfile: Any = self.inbox  # cheroot asks it has_data() between requests
        self.wfile = BytesIO()  # takes cheroot's "100 Continue", which receive() has sent already
        self.due = time.monotonic() + server.timeout
        self.closing = self._continued = False
        server.admit(self)

    def receive(self) -> bool:
        """Take what has arrived. False once the client is gone or out of time."""
        try:
            data = self.socket.recv(16_384)
        except BlockingIOError:
            return True
        except OSError:
            return False
        if not self.closing:
            if not self.inbox.data:
                self.due = time.monotonic() + self.server.timeout
            self.inbox.data += data
            if not self.inbox.has_data() and self.inbox.expects_continue and not self._continued:
                self._continued = self._send(b"HTTP/1.1 100 Continue\r\n\r\n")
        return bool(data) and time.monotonic() < self.due

    def communicate(self) -> bool:
        """Answer one request. False would close the connection at once."""
        refused, self.rfile = self.inbox.refused, self.inbox.take()
        self.wfile, self._continued = BytesIO(), False
        request = _Request(self.server, self, strict_mode=False)
        try:
            if not refused:
                request.parse_request()
        except Exception:  # cheroot trips over some malformed lines
            refused = 400
        if refused:
            self.refuse(self.rfile.getvalue(), refused)
        elif request.ready:
            request.respond()
        self.rfile = self.inbox
        return not request.close_connection if request.ready else self.closing

    def refuse(self, raw: bytes, status: int) -> None:
        with suppress(OSError):
            raw += self.socket.recv(100_000)  # Accept may come after what was too long
        environ = {
            f"HTTP_{name.decode().upper().replace('-', '_')}": value.decode("latin-1")
            for name, value in _NEGOTIATION.findall(raw)
        }
        query = b"&".join(_OVERRIDE.findall(raw.partition(b"\n")[0])[:2]).decode()
        basics = {"REQUEST_METHOD": "GET", "PATH_INFO": "/refused", "QUERY_STRING": query}
        self.answer({**environ, **basics, REFUSED: status}, True, "HTTP/1.1")
        # Closing with unread bytes would reset the connection, and the answer with it.
        self.inbox, self.closing, self.due = Inbox(), True, time.monotonic() + _LINGER
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_WR)

    def answer(self, environ: dict[str, Any], last: bool, protocol: str) -> None:
        """Phones pay for every header, so there is no Date and no Server."""
        lines: list[str] = []

        def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> None:
            lines[:] = [f"HTTP/1.1 {status}", *map(": ".join, headers)]

        body = b"".join(self.server.wsgi_app(environ, start_response))
        if last or protocol == "HTTP/1.0":
            lines.append("Connection: close" if last else "Connection: Keep-Alive")
        if not self._send("\r\n".join([*lines, "", ""]).encode("latin-1") + body):
            self.inbox.data = b""
            self.hang_up()  # it asks without reading its answers

    def hang_up(self) -> None:
        """The selector then sees the end of the stream, and closes the connection."""
        with suppress(OSError):
            self.socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.server.dismiss(self)
        self.socket.close()

    def _send(self, data: bytes) -> bool:
        try:
            return self.socket.send(data) == len(data)
        except OSError:
            return False


class Gate(wsgi.Server):
    ConnectionClass = Connection

    def __init__(self, listener: socket.socket, app: Any, deadline: int = DEADLINE) -> None:
        address = listener.getsockname()[:2]
        super().__init__(address, app, _THREADS, request_queue_size=BACKLOG, timeout=deadline)
        self.gateway = _Gateway
        self._listener = listener
        self._open: dict[Connection, None] = {}  # the one answered longest ago comes first
        self._open_lock = threading.Lock()

    def bind(self, *_: Any) -> None:
        self.socket = self._listener

    def prepare(self) -> None:
        super().prepare()
        self._listener.setblocking(False)  # a connection can vanish before it is accepted

    def process_conn(self, conn: Any) -> None:
        if not conn.inbox.has_data() and not conn.receive():
            conn.close()
        elif conn.inbox.has_data():
            self.admit(conn)
            super().process_conn(conn)
        else:
            self.put_conn(conn)

    def admit(self, conn: Connection) -> None:
        """With too many connections, the one that has gone longest without a request must go."""
        with self._open_lock:
            self._open.pop(conn, None)
            self._open[conn] = None
            if len(self._open) > MOST_CONNECTIONS:
                oldest = next(iter(self._open))
                del self._open[oldest]
                oldest.hang_up()

    def dismiss(self, conn: Connection) -> None:
        with self._open_lock:
            self._open.pop(conn, None)

    def receiving(self) -> bool:
        """Whether any request has begun to arrive and is not answered yet."""
        with self._open_lock:
            return any(conn.inbox.data for conn in self._open)

    def error_log(self, msg: str = "", level: int = 20, traceback: bool = False) -> None:
        journal.note(f"server error: {msg[:60]!r}")


def listen(host: str, port: int, count: int = 1) -> list[socket.socket]:
    """Sockets on one port. The kernel spreads connections evenly over them."""
    family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
    bind = partial(
        socket.create_server, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
    )
    listeners = [bind((host, port))]
    if count > 1:
        # The first, which shares with nobody, has shown that no other server is on the port.
        with listeners[0] as first:
            port = first.getsockname()[1]
        listeners = [bind((host, port), reuse_port=True) for _ in range(count)]
    for listener in listeners:
        # Connections inherit these. The buffer holds the largest answer.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 200_000)
    return listeners
