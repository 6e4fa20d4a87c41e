"""Driving a table of people through JSON."""


def shove_until(site, tables, done, callers=9):
    """One player goes all-in, and that many call."""
    while not done(table := site.look(tables[0])):
        actor = site.actor(tables)
        all_in = sum(seat["state"] == "allin" for seat in actor["seats"])
        most = actor["moves"]["raise"]
        site.move(actor, "f" if all_in > callers else f"r{most[1]}" if most else "c")
    return table


def fold_hands(site, tables, count):
    last = site.look(tables[0])["hand"] + count
    while (actor := site.actor(tables))["hand"] < last:
        site.move(actor, "f")


def until_turn_of(site, tables, seat):
    while (actor := site.actor(tables))["seat"] != seat:
        site.move(actor, "c")
    return actor


def end_game(site, tables):
    """The first of them is the host."""
    site.do(tables[0], "end")
    while (table := site.look(tables[0]))["status"] != "over":
        site.move(site.actor(tables), "f")
    return table


def row_of(table, name):
    (row,) = [row for row in table["standings"] if row["name"] == name]
    return row


def before_the_last_call(host):
    """One hand makes the stacks uneven. In the next, two of the three are all-in."""
    tables = host.friends(3, rules="standard", blind=200, stack=5000, every=1)
    for _ in range(2):
        host.move(host.actor(tables), "f")
    for _ in range(2):
        actor = host.actor(tables)
        host.move(actor, f"r{actor['moves']['raise'][1]}")
    return host.actor(tables)
