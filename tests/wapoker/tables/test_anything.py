"""Every command, with stale tokens, time-outs, newcomers and store loss, in any order."""

import shutil
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from engine.poker.cards import names
from engine.poker.chance import shuffle
from engine.table.dealing import game_secret
from tests.support.web import ACCEPT, Site
from wapoker.tables.tokens import unseal

picks = st.integers(0, 1000)
WORDS = "f c r k u s b q out rebuy again pause resume open close end remove1 remove2 host1 host2"
TABLES = [
    {"p2": "B", "p3": "C", "seats": 4},
    {"p2": "B", "rules": "standard", "rebuys": 1, "ante": 1},
    {"seats": 2, "clock": 0},
    {"open": 1, "seats": 3, "computers": 1, "rules": "standard", "every": "1m", "rebuys": 1},
    {"open": 1, "seats": 4, "computers": 2, "game": "cash", "ante": 1, "clock": 20},
    None,  # a drop-in table
]


class AnyOrder(RuleBasedStateMachine):
    @initialize(fields=st.sampled_from(TABLES))
    def create(self, fields):
        self.folder = Path(tempfile.mkdtemp())
        self.site = Site(self.folder, rate=0, idle=3600)
        first = (
            self.site.new(p1="A", stack=200, **fields) if fields else self.site.post("/play").json
        )
        self.code, self.urls, self.lost, self.secrets = first["code"], [], False, {}
        self.seen(self.site.get(first["url"]))

    def teardown(self):
        if hasattr(self, "site"):
            self.finish()
            self.site.tables.store.close()
            shutil.rmtree(self.folder)

    def ticket(self, url):
        return unseal(self.site.tables.keyring, url.split("/")[2])

    def seen(self, answer):
        assert answer.status in (200, 400, 404, 409), answer.body
        if answer.status != 200 or not (table := answer.json)["url"].startswith("/t/"):
            return None
        self.urls.append(table["url"])
        ticket = self.ticket(table["url"])
        state, serial = ticket.table, ticket.serial
        assert table["seat"] in (None, serial % 10 + 1)
        if table["pin"]:
            assert self.secrets.setdefault(table["pin"], serial) == serial
        if state.hand:
            deal = shuffle(
                game_secret(ticket.key.secret(ticket.table_id), state.game), state.number
            )
            now = repr({name: value for name, value in table.items() if name != "results"})
            for seat, holder in enumerate(state.lineup):
                assert holder == serial or not any(
                    f"'{card}'" in now for card in names(deal.hole(seat))
                )
        return table

    def views(self):
        newest = {self.ticket(url).serial: url for url in self.urls}
        for url in newest.values():  # the newest wins, so all must have called first
            self.site.get(url)
        return [self.seen(self.site.get(url)) for url in newest.values()]

    def stamp(self):
        return self.site.tables.store.stamp(self.ticket(self.urls[0]).table_id)

    @rule(
        seat=st.sampled_from(["2", "3", "sit", "sit"]),
        name=st.sampled_from(["", "B", "D"]),
        home=st.integers(1, 3),
    )
    def join(self, seat, name, home):
        before = {self.ticket(url).serial for url in self.urls}
        self.site.address = f"127.0.0.{home}"
        if table := self.seen(self.site.post(f"/j/{self.code}/{seat}", name=name)):
            assert self.ticket(table["url"]).serial not in before
            assert not self.site.get(table["url"] + "history").json.get("cards") or seat != "sit"

    @rule(words=st.lists(st.sampled_from(["c", "c", "f", "r20", "r180"]), min_size=1, max_size=4))
    def play(self, words):
        for word in words:
            for table in self.views():
                if "s" in table["can"] or table["moves"]:
                    self.seen(self.site.post(table["url"] + (word if table["moves"] else "s")))
                    break

    @rule(pick=picks, word=st.sampled_from(WORDS.split()), markup=st.sampled_from(list(ACCEPT)))
    def all_that_is_offered_is_accepted_once_and_all_else_changes_nothing(self, pick, word, markup):
        views = self.views()
        table, before = views[pick % len(views)], self.stamp()
        assert b"went wrong" not in self.site.get(table["url"] + "?e=0", markup).body
        offered = word in table["can"]
        url = (
            table["url"]
            + word
            + (str(table["moves"]["raise"][0]) if offered and word == "r" else "")
        )
        accepted = self.seen(self.site.post(url))
        assert (self.stamp() != before) == offered
        assert accepted or not offered
        after = self.stamp()
        self.seen(self.site.post(url))
        assert self.stamp() == after

    @rule(pick=picks, word=st.sampled_from([*WORDS.split(), "r20", "say?phrase=1"]))
    def use_any_token(self, pick, word):
        self.seen(self.site.post(self.urls[-1 - pick % len(self.urls)] + word))

    @rule(seconds=st.sampled_from([5, 25, 100]))
    def wait(self, seconds):
        self.site.now += seconds

    @rule(pick=picks)
    def lose_the_store(self, pick):
        self.site.lose_store()
        self.lost = True
        self.seen(self.site.get(self.urls[pick % len(self.urls)]))

    @invariant()
    def chips_equal_what_was_bought(self):
        table = self.site.get(f"/j/{self.code}").json
        rows, state = (
            table["standings"],
            self.site.tables.stored(self.ticket(self.urls[0]).table_id).table,
        )
        whole = not self.lost or all(
            one.serial < 10 for one in state.occupants
        )  # else a ledger is lost
        held = sum(row["stack"] for row in rows) + table["pot"]
        assert held == sum(row["bought"] for row in rows) or not whole
        assert self.lost or sum(action["chips"] for action in table["actions"]) == table["pot"]
        assert not table["turn"] or table["paused"] or not table["seats"][table["turn"] - 1]["bot"]

    def finish(self):
        """No table is stuck: those who are seated can always bring it to its end."""
        for _ in range(300):
            views = self.views()
            if views[0]["status"] == "over":
                return
            table, word = next(
                (table, word)
                for word in ("end", "resume", "c", "b", "q")
                for table in views
                if word in table["can"] and (word != "c" or table["host"])
            )
            assert self.seen(self.site.post(table["url"] + word))
        raise AssertionError("the table is stuck")


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(max_examples=40, stateful_step_count=35)
