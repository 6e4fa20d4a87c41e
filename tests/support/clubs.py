"""Making a club and playing at it, through JSON."""

from tests.support.play import shove_until

DAY = 86_400


def club(site, members=2, **fields):
    host = site.new(p1="Host", club="Tuesdays", stack=200, **fields)
    return [host, *(site.sit(host, f"M{n}") for n in range(2, members + 1))]


def play_one(site, tables):
    site.do(tables[0], "s")
    tables = [site.look(table) for table in tables]
    return shove_until(site, tables, lambda table: table["status"] == "over")


def season(site, table, query=""):
    return site.get(f"/j/{table['code']}/season{query}").json["rows"]


def next_game(site, tables):
    """The first of them opens it, and the others say that they are in."""
    site.do(tables[0], "next")
    for table in tables[1:]:
        site.do(table, "sit")


def points(site, table):
    return {row["name"]: row["points"] for row in season(site, table)}


def send(site, table, word, **fields):
    """From the newest page."""
    return site.post(site.look(table)["url"] + word, **fields)


def stand_in(site, table, seconds=120):
    site.do(table, "nudge")
    site.now += seconds
    return site.look(table)
