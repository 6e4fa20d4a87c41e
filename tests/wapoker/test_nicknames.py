import pytest

from wapoker.common.nicknames import nickname_key

ALIKE = [
    ("D'Arcy", "D’Arcy"), ("Zoé", "zoe"), ("Ana", "\u0410na"), ("Søren", "Soren"),
    ("Jean-Luc", "Jean–Luc"), ("Eva", "E\u03bda"), ("Нина", "нина"), ("Άννα", "ΑΝΝΑ"),
    ("D'Arcy", "D´Arcy"), ("Weiß", "WEISS"),
]  # fmt: skip


@pytest.mark.parametrize(("member", "typed"), ALIKE)
def test_a_nickname_that_reads_or_is_typed_alike_is_that_members(site, member, typed):
    host = site.new(p1="Host", club="Tuesdays")
    pin = site.sit(host, member)["pin"]
    assert site.ok(site.post(f"/j/{host['code']}/sit", name=typed, pin=pin))["pin"] == pin
    assert site.sit(host, typed)["knocking"]


@pytest.mark.parametrize(
    "pair", [("Ana", "Anna"), ("かな", "がな"), ("कम", "काम"), ("Дима", "Дина")]
)
def test_nicknames_that_read_differently_stay_apart(pair):
    assert len(set(map(nickname_key, pair))) == 2


@pytest.mark.parametrize("name", ["You", "y\u043eu", "(lost rows)", "Vous", "Tú"])
def test_nobody_is_called_what_the_pages_call_the_reader_or_lost_rows(site, name):
    host = site.new(open=1)
    urls = "/new", "/play", f"/j/{host['code']}/sit", host["url"] + "name"
    assert {site.post(url, p1=name, name=name).status for url in urls} == {400}


def test_a_nought_or_a_capital_i_does_not_make_another_nickname():
    assert {nickname_key(name) for name in ("Olga", "OIga", "0lga", "OLGA")} == {"olga"}
    assert nickname_key("Ian") != nickname_key("Lan")
    assert nickname_key("McIntyre") == nickname_key("mcintyre")
