import re
from urllib.parse import unquote_to_bytes

import pytest

from tests.support.players import player
from tests.support.processes import wapoker
from tests.support.web import MARKUPS, Site
from wapoker.notices import sms
from wapoker.notices.message import Message

NUMBER = "+33612345678"


@pytest.fixture
def site(tmp_path, receiver):
    gateway = f"{receiver.url}/cgi-bin/sendsms?username=u&password=p"
    options = {"sms": gateway, "sms_prefixes": ("+33", "+44"), "sms_a_day": 20, "rate": 0}
    return Site(tmp_path, url="http://poker.test", **options)


def code_sent(site, receiver):
    site.deliver()
    return re.search(r"\d{6}", receiver.got[-1].query["text"])[0]


@pytest.mark.parametrize("markup", MARKUPS)
def test_a_number_gets_nothing_but_a_code_until_that_is_typed_back(site, receiver, markup, capsys):
    tables = site.night()
    actor = site.actor(tables)
    waiter = tables[2 - actor["seat"]]
    someone = player(site, markup, url=waiter["url"] + "notify")
    someone.submit("Send me a code", number="+33 (0)6 12-34-56-78", via="SMS")
    code = code_sent(site, receiver)
    site.move(actor, "c")
    someone.submit("Go!", code=f"{(int(code) + 1) % 10**6:06}")
    site.deliver()
    assert ("not the code" in someone.text, site.look(waiter)["notices"]) == (True, None)
    assert [one.query["to"] for one in receiver.got] == [NUMBER]
    someone.submit("Go!", code=code)
    assert site.look(waiter)["notices"] == {"via": "sms", "url": None}
    site.do(waiter, "r20")
    site.do(actor, "c")
    assert receiver.wait_for(2).query["text"].startswith("wapoker: Your turn - ")
    stored = site.tables.store.get(site.tables.store.find(actor["code"])).data
    assert NUMBER[3:] not in f"{stored}{site.look(actor)}{capsys.readouterr().err}"


@pytest.mark.parametrize(
    "typed", ["0033612345678", "＋33 6 12 34 56 78", "+33.6.12.34.56.78", "+٣٣٦١٢٣٤٥٦٧٨"]
)
def test_a_number_is_read_as_people_type_it(site, typed):
    assert sms.checked_number(typed, site.settings) == NUMBER


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("+15551234567", "only to +33, +44"),
        ("0612345678", "prefix"),
        ("+33612345678 +44123456789", "prefix"),
    ],
)
def test_any_other_number_is_refused_and_sent_nothing(site, receiver, typed, words):
    answer = site.post(site.night()[0]["url"] + "notify", via="sms", number=typed)
    site.deliver()
    assert (answer.status, words in answer.json["error"], receiver.got) == (400, True, [])


def test_there_are_daily_limits_for_a_number_a_client_and_the_server(site, receiver):
    def ask(number):
        return site.post(site.new(open=1)["url"] + "notify", via="sms", number=number).status

    assert [ask(NUMBER) for _ in range(4)] == [200] * 3 + [429]
    assert [ask(f"+4412345678{n}") for n in range(8)] == [200] * 7 + [429]
    statuses = []
    for n in range(11):
        site.address = f"127.0.1.{n}"
        statuses.append(ask(f"+4422345678{n}"))
    assert statuses == [200] * 10 + [429]
    site.deliver()
    assert len(receiver.got) == 20
    site.now += 86_400
    assert ask(NUMBER) == 200


def test_a_second_press_sends_no_second_code_and_guesses_are_limited(site, receiver):
    url = site.night()[0]["url"] + "notify"
    for _ in range(2):
        site.ok(site.post(url, via="wap", number=NUMBER))
    code = code_sent(site, receiver)
    assert len(receiver.got) == 1
    assert [site.post(url, code="x").status for _ in range(10)] == [400] * 10
    assert site.post(url, code=code).status == 429


@pytest.mark.parametrize("make", [sms.text_request, sms.wap_push_request])
def test_the_longest_notice_is_one_sms(make):
    link = f"https://{'x' * 55}.org/~a/n/{'a' * 24}"
    message = Message("La siguiente partida está abierta", "Zoë {€} 日本語, " * 9, link, "", 60)
    query = make("http://gateway", NUMBER, message).url.partition("?")[2]
    fields = {
        k: unquote_to_bytes(v.replace("+", " "))
        for k, v in (p.split("=") for p in query.split("&"))
    }
    assert link[8:].encode() in fields["text"]
    if "udh" in fields:
        assert len(fields["udh"] + fields["text"]) <= 140
    else:
        assert re.fullmatch(rb"[ -Z_a-z~]+", fields["text"])
        assert len(fields["text"]) + fields["text"].count(b"~") <= 160


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--ntfy", "http://127.0.0.1:1"], "need --url"),
        (["--url", "http://a.test", "--sms", "http://127.0.0.1:1"], "--sms-prefixes"),
    ],
)
def test_a_server_that_could_send_no_notice_says_why(tmp_path, options, words):
    result = wapoker("serve", "--port", 0, "--data", tmp_path, *options)
    assert (result.returncode, words in result.stderr) == (1, True)
