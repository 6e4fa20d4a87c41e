"""Two whole games over WSP through Kannel. Run it only in a network namespace of its own."""

import os
import random
import signal
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.outside import program
from tests.support.players import Phone
from tests.support.processes import Server, eventually
from tests.support.web import Response

WMLC = "application/vnd.wap.wmlc"


class Fakewap:
    """Kannel's own client, on the connected port. It lists no type, so Kannel compiles."""

    origin = "http://poker.test"

    def __init__(self, folder):
        self.out = folder / "deck"

    def send(self, method, url, body, headers):
        self.out.unlink(missing_ok=True)
        command = [program("fakewap"), "-g", "127.0.0.1", "-i", "0", "-w", self.out, url]
        subprocess.run(command, capture_output=True, check=True, timeout=30)
        return Response(200, {"content-type": WMLC}, self.out.read_bytes())


class Connectionless:
    """WSP on UDP 9200. It lists WMLC, so our own compiled decks pass through."""

    origin = "http://poker.test"

    def __init__(self, address="127.0.0.1", patience=5):
        self.address, self.patience = address, patience

    def send(self, method, url, body, headers):
        fields = b"\x80\x94"  # Accept: WMLC
        if method == "POST":
            fields = b"\x92" + fields  # first the body's type, a form
        sizes = [len(url), len(fields)] if method == "POST" else [len(url)]
        pdu = b"\x01" + (b"\x60" if method == "POST" else b"\x40")
        pdu += b"".join(bytes([0x80 | n >> 7, n & 0x7F] if n > 127 else [n]) for n in sizes)
        with socket.socket(type=socket.SOCK_DGRAM) as line:
            line.bind((self.address, 0))
            line.settimeout(self.patience)
            line.sendto(pdu + url.encode() + fields + body, ("127.0.0.1", 9200))
            reply = line.recv(65_536)
        assert reply[1:3] == b"\x04\x20", reply  # a Reply, with status 200
        assert reply[4] == 0x94, reply
        return Response(200, {"content-type": WMLC}, reply[4 + reply[3] :])


def is_up(phone=None):
    try:
        return (phone or Connectionless(patience=1)).send("GET", "http://poker.test/help", b"", {})
    except TimeoutError:
        return False


def main():
    assert [name for _, name in socket.if_nameindex() if name.startswith(("eth", "en", "wl"))] == []
    subprocess.run([program("ip"), "link", "set", "lo", "up"], check=True)
    with TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        server = Server(folder / "data", "--wap", "127.0.0.1")
        stack.callback(server.stop)
        eventually(is_up, 40)
        theirs = Phone(Fakewap(folder))
        theirs.click("Play now")
        theirs.play_to_the_end(random.Random(1))
        ours = Phone(Connectionless(), url="/create")
        ours.submit("Go!", p1="Zoë $5 <&>")
        ours.play_to_the_end(random.Random(2))
        ours.click("Lobby")
        assert "Zoë $5 <&>" in ours.text
        assert ours.responses[1].body.count(b"/t/") == 1 < theirs.responses[1].body.count(b"/t/")
        stranger = Connectionless("127.0.0.2", patience=1)
        assert not is_up(stranger)
        boxes = server.workers()
        os.kill(boxes[0], signal.SIGKILL)
        eventually(lambda: "starting it again" in server.log and is_up(), 40)
        boxes = server.workers()
        server.stop()
        assert len(boxes) == 2
        assert not any(Path(f"/proc/{pid}").exists() for pid in boxes)
        assert "/t/" not in server.log
    print("both games ended")


if __name__ == "__main__":
    main()
