"""A text and a WAP Push through Kannel. Run it only in a network namespace of its own."""

import re
import subprocess
import time
from contextlib import ExitStack
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote_to_bytes

from lxml import etree

from tests.support.outside import program
from tests.support.processes import Server, bring_up_loopback, end, eventually, is_open

CONFIGURATION = """
group = core
admin-port = 13000
admin-password = test
smsbox-port = 13001

group = smsc
smsc = fake
port = 10000
connect-allow-ip = 127.0.0.1

group = smsbox
bearerbox-host = 127.0.0.1
sendsms-port = 13013

group = sendsms-user
username = poker
password = test
"""


def start_kannel(stack, folder):
    """It gives the file in which `fakesmsc` prints what it is sent."""

    def start(*command, log):
        out = stack.enter_context((folder / log).open("wb"))
        stack.callback(
            end, subprocess.Popen(command, stdin=subprocess.PIPE, stdout=out, stderr=out)
        )

    (folder / "kannel.conf").write_text(CONFIGURATION)
    start(program("bearerbox"), folder / "kannel.conf", log="bearerbox")
    eventually(lambda: "MAIN: Start-up done" in (folder / "bearerbox").read_text())
    start(program("smsbox"), folder / "kannel.conf", log="smsbox")
    start(program("fakesmsc"), "-H", "127.0.0.1", "-r", "10000", "-m", "0", "1 2 text x", log="sms")
    eventually(
        lambda: is_open(13013) and "Fakesmsc client connected" in (folder / "bearerbox").read_text()
    )
    return folder / "sms"


def decoded_by_libwbxml(wbxml, folder):
    (folder / "in").write_bytes(wbxml)
    subprocess.run([program("wbxml2xml"), "-o", folder / "out", folder / "in"], check=True)
    return etree.parse(folder / "out").getroot()


def main():
    bring_up_loopback()
    with TemporaryDirectory() as name, ExitStack() as stack:
        log = start_kannel(stack, folder := Path(name))

        def message(count):
            def found():
                return re.findall(r"Got message \d+: <1234 (.*)>", log.read_text())[count - 1 :]

            return eventually(found)[0]

        gateway = "http://127.0.0.1:13013/cgi-bin/sendsms?username=poker&password=test&from=1234"
        options = "--url", "http://poker.test", "--sms", gateway, "--sms-prefixes", "+33"
        stack.callback((server := Server(folder / "data", *options)).stop)
        tables = server.friends(p1="Zoé Ø", p2="Zoé ß", clock=0)
        texted, pushed = (first := server.actor(tables)), tables[2 - first["seat"]]
        for n, (table, via) in enumerate([(texted, "sms"), (pushed, "wap")], 1):
            server.ok(server.post(table["url"] + "notify?l=fr", via=via, number=f"+3361234567{n}"))
            code = re.fullmatch(rf"\+3361234567{n} text wapoker: Votre code est (\d+)", message(n))
            server.ok(server.post(table["url"] + "notify", code=code[1]))
        server.do(texted, "c")
        header, data = map(
            unquote_to_bytes,
            re.fullmatch(r"\S+ udh (\S+) data (\S+)", message(3).replace("+", "%20")).groups(),
        )
        assert (header.hex(), data[:4].hex()) == ("0605040b8423f0", "010601ae")
        (indication,) = decoded_by_libwbxml(data[4:], folder)
        assert indication.text.startswith("wapoker: À vous - Table\u00a0: Zo")
        created, ends = (
            datetime.fromisoformat(indication.get(n)) for n in ("created", "si-expires")
        )
        assert abs(created.timestamp() - time.time()) < 60
        assert (ends - created, len(indication.get("si-id"))) == (timedelta(days=1), 6)
        table = server.ok(server.get(indication.get("href").removeprefix("http://poker.test")))
        server.move(table, "r20")
        link = re.fullmatch(
            r"\S+ text wapoker: A vous - Table : Zoé [Øß] http://poker.test(\S+)", message(4)
        )
        assert server.get(link[1]).json["seat"] == texted["seat"]
        assert "1234567" not in server.log
    print("both arrived")


if __name__ == "__main__":
    main()
