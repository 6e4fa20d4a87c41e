"""Amounts, lengths, digits and headers, as people and proxies really send them."""

import encodings
from urllib.parse import quote

import pytest

from tests.support.outside import ROOT
from wapoker.commands.replay import outcomes
from wapoker.web.negotiate import choose, language

ARABIC = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


@pytest.mark.parametrize(
    ("typed", "chips"),
    [
        *((text, 1500) for text in ("1.5k", "1,5 K", "1 500", "1.500,00", "1,500.00", "١٥٠٠")),
        *((text, 1000) for text in ("1k", "1000,00", "1000 jetons", "1\u202f000 €", "1'000")),
        ("$500", 500),
        ("1.250k", 1250),
    ],
    ids=ascii,
)
def test_an_amount_is_read_as_it_was_meant(site, typed, chips):
    assert site.new(stack=typed)["standings"][0]["bought"] == chips


@pytest.mark.parametrize(
    ("field", "typed", "cause"),
    [
        ("blind", "0.020", "whole numbers"),
        ("stack", "lots", "not a number"),
        ("stack", "12 apples", "not a number"),
        ("blind", "10/50", "half of the big one"),
        ("every", "a while", "not a length"),
        ("clock", "10 hands", "not a length"),
    ],
)
def test_what_cannot_be_read_gets_its_cause_and_not_the_range(site, field, typed, cause):
    answer = site.post("/new", **{field: typed})
    assert answer.status == 400
    assert cause in answer.json["error"]


def test_blinds_are_read_as_a_pair(site):
    assert site.new(blind="25/50")["blinds"] == [25, 50]


@pytest.mark.parametrize(
    ("typed", "rises"),
    [
        *((text, "in 15 min") for text in ("15m", "15 minutos", "15 min.", "15mn")),
        *((text, "in 90 min") for text in ("1h30", "1,5 heure", "1 hora 30 minutos")),
        *(
            (text, "in 12 hands")
            for text in ("12", "12 mains", "12 donnes", "12 manos", "12 Hands")
        ),
    ],
)
def test_a_levels_length_is_read_in_any_of_our_languages(site, typed, rises):
    assert rises in site.get(site.new(every=typed)["url"] + "menu", "html").text


@pytest.mark.parametrize(("typed", "seconds"), [("30s", 30), ("2 minutes", 120), ("1 200", 1200)])
def test_a_clock_is_read_with_its_unit(site, typed, seconds):
    assert site.friends(clock=typed)[0]["deadline"] == site.now + seconds


def test_a_code_and_a_pin_are_read_in_any_digits(site):
    table = site.new()
    code, pin = table["code"].translate(ARABIC), table["pin"].translate(ARABIC)
    assert site.get(f"/j?code={quote(code)}").json["code"] == table["code"]
    assert site.post(f"/j/{quote(code)}/1", pin=pin).json["seat"] == 1


@pytest.mark.parametrize("glued", [".See", "&fbclid=x", "See", "/.See"])
def test_a_link_opens_with_text_glued_on(site, glued):
    table = site.new()
    assert site.get(f"/j/{table['code']}{glued}").json["code"] == table["code"]
    assert site.get(f"{table['url']}.{glued.lstrip('/')}").json["seat"] == 1


def test_weights_are_read_with_a_comma_and_a_clear_one_counts():
    assert language("de,fr;q=0,8,en;q=0,5") == "fr"
    assert choose("text/html, text/vnd.wap.wml;q=0.1", "").markup == "html"


def test_a_tag_that_a_proxy_has_added_to_still_matches_and_the_304_is_not_kept(site):
    url = site.new()["url"]
    answer = site.get(url, If_None_Match=site.get(url).headers["etag"][:-1] + '-gzip"')
    assert (answer.status, answer.headers["cache-control"]) == (304, "no-store")


def test_unknown_charsets_are_not_remembered(site):
    site.post("/new", _charset_="first")
    before = len(encodings._cache)
    for n in range(20):
        site.post("/new", _charset_=f"never-seen-{n}")
    assert len(encodings._cache) == before


def test_a_board_may_be_unknown_and_a_pokerstars_file_is_named():
    cases = ROOT / "tests/fixtures/cases"
    assert list(outcomes(cases / "unknown-board.phh")) == [{"stacks": [990, 980, 1030]}]
    (outcome,) = outcomes(cases / "pokerstars.txt")
    assert "PokerStars" in outcome["error"]
    assert "PHH" in outcome["error"]
