"""Joins, moves, stale tokens, time-outs, quits and store loss, in any order."""

import shutil
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from engine.poker.cards import names
from engine.poker.chance import shuffle
from tests.support.web import Site, chips
from wapoker.tokens import unseal

picks = st.integers(0, 1000)


class AnyOrder(RuleBasedStateMachine):
    @initialize(
        people=st.integers(2, 4), bots=st.integers(0, 2), clock=st.sampled_from([0, 20, 90])
    )
    def create(self, people, bots, clock):
        self.folder = Path(tempfile.mkdtemp())
        self.site = Site(self.folder, rate=0, idle=3600)
        named = {f"p{n + 1}": f"P{n}" for n in range(people)}
        self.people, self.total, self.quits = people, 300 * (people + bots), False
        first = self.site.new(**named, seats=people + bots, clock=clock, stack=300, level="easy")
        self.code, self.urls, self.claimed = first["code"], [first["url"]], {1}

    def teardown(self):
        if hasattr(self, "site"):
            self.finish()
            self.site.keeper.store.close()
            shutil.rmtree(self.folder)

    def ticket(self, url):
        return unseal(self.site.keeper.keyring, url.split("/")[2])

    def seen(self, answer):
        assert answer.status in (200, 400, 404, 409), answer.body
        if answer.status != 200:
            return None
        table = answer.json
        if table["seat"]:
            self.urls.append(table["url"])
        if table["cards"]:
            ticket = self.ticket(table["url"])
            deal = shuffle(ticket.key.secret(ticket.table_id), table["hand"])
            assert table["cards"] == names(deal.hole(table["seat"] - 1))
            now = {name: value for name, value in table.items() if name != "results"}
            for seat in set(range(len(table["seats"]))) - {table["seat"] - 1}:
                assert not any(f"'{card}'" in repr(now) for card in names(deal.hole(seat)))
        return table

    def views(self):
        by_seat = {self.ticket(url).seat: url for url in self.urls}
        for url in by_seat.values():  # the newest wins, so all must have called first
            self.site.get(url)
        return [self.seen(self.site.get(url)) for url in by_seat.values()]

    @rule(seat=st.integers(1, 5))
    def join(self, seat):
        if self.seen(self.site.post(f"/j/{self.code}/{seat}")):
            assert seat not in self.claimed
            assert seat <= self.people
            self.claimed.add(seat)

    @rule(words=st.lists(st.sampled_from(["c", "c", "f", "r20", "r100"]), min_size=1, max_size=4))
    def play(self, words):
        for word in words:
            for table in self.views():
                if table["status"] == "waiting" or table["moves"]:
                    self.seen(self.site.post(table["url"] + (word if table["moves"] else "s")))
                    break

    @rule(pick=picks, word=st.sampled_from(["c", "f", "r20", "k", "u", "b", "s", "say?phrase=1"]))
    def use_any_token(self, pick, word):
        self.seen(self.site.post(self.urls[-1 - pick % len(self.urls)] + word))

    @rule(pick=picks)
    def quit(self, pick):
        if pick % 3 == 0:
            self.quits = True
            self.seen(self.site.post(self.urls[pick % len(self.urls)] + "q"))

    @rule(seconds=st.sampled_from([5, 25, 100]))
    def wait(self, seconds):
        self.site.now += seconds

    @rule(pick=picks)
    def lose_the_store(self, pick):
        self.site.lose_store()
        self.seen(self.site.get(self.urls[pick % len(self.urls)]))

    @invariant()
    def chips_add_up(self):
        table = self.seen(self.site.get(f"/j/{self.code}"))
        assert chips(table) == self.total or (self.quits and chips(table) < self.total)
        assert (table["turn"] is not None) == (table["status"] == "playing")
        assert not table["turn"] or not table["seats"][table["turn"] - 1]["bot"]

    def finish(self):
        """No table is stuck: those who are seated can always play it to its end."""
        for _ in range(500):
            views = self.views()
            if views[0]["status"] == "over":
                return
            for table in views:
                if table["status"] == "waiting":
                    self.seen(self.site.post(table["url"] + "s"))
                elif moves := table["moves"]:
                    word = f"r{moves['raise'][1]}" if moves["raise"] else "c"
                    assert self.seen(self.site.post(table["url"] + word))
        raise AssertionError("the table is stuck")


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(max_examples=60, stateful_step_count=30)
