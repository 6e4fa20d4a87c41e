"""A tournament over several tables, played through JSON."""

from tests.support.clubs import club


def field(site, entrants, seats, **fields):
    """Each player's view, once it has started."""
    tables = club(site, entrants, **{"seats": seats, "players": entrants} | fields)
    site.do(tables[0], "s")
    return [site.look(table) for table in tables]


def views(site, tables):
    return [site.look(table) for table in tables]


def at_table(site, tables, number):
    return [view for view in views(site, tables) if view["field"]["table"] == number]


def move(site, view, dice, boldness):
    most = view["moves"]["raise"]
    word = f"r{most[1]}" if most and dice.random() < boldness else dice.choice("ccf")
    return site.move(view, word)


def check(site, tables):
    """No chip is made or lost, and everyone who is left has one seat."""
    seen = views(site, tables)
    rows, whole = seen[0]["standings"], seen[0]["field"]
    assert sum(row["stack"] for row in rows) == sum(row["bought"] for row in rows)
    if seen[0]["status"] == "playing":
        seated = [view for view in seen if view["field"]["table"]]
        places = {(view["field"]["table"], view["seat"]) for view in seated}
        assert len(places) == len(seated) == whole["left"]
        stacks = {row["name"]: row["stack"] for row in rows}
        for view in {view["field"]["table"]: view for view in seated}.values():
            names = [seat["name"] for seat in view["seats"] if seat["name"]]
            here = view["pot"] + sum(seat["stack"] for seat in view["seats"])
            assert here >= sum(stacks[name] for name in names)
    return seen


def play_on(site, tables, dice, boldness=0.3, until=lambda seen: False):
    while (seen := check(site, tables))[0]["status"] == "playing" and not until(seen):
        actors = [view for view in seen if view["moves"]]
        assert actors, "nobody can move"
        for view in dice.sample(actors, dice.randint(1, len(actors))):
            move(site, view, dice, boldness)
    return seen


def knock_out(site, tables, number):
    """Play that table alone, all-in, until it has lost a player."""
    left = site.look(tables[0])["field"]["left"]
    while site.look(tables[0])["field"]["left"] == left:
        (actor,) = [view for view in at_table(site, tables, number) if view["moves"]]
        all_in, most = (
            sum(seat["state"] == "allin" for seat in actor["seats"]),
            actor["moves"]["raise"],
        )
        site.move(actor, "f" if all_in > 1 else f"r{most[1]}" if most else "c")


def name_of(view):
    return view["seats"][view["seat"] - 1]["name"]


def fold_a_hand_at(site, tables, number):
    hand = at_table(site, tables, number)[0]["hand"]
    while actors := [v for v in at_table(site, tables, number) if v["moves"] and v["hand"] == hand]:
        site.move(actors[0], "f")
