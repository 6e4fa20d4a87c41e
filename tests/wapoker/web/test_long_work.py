from contextlib import ExitStack

import pytest

from wapoker.common.errors import Busy
from wapoker.common.long_work import MOST_JOBS


@pytest.mark.parametrize(
    "path",
    ["hands.phhs", "hands.txt", "luck", "review", "hint", "drill", "progress", "history?step=1"],
)
def test_past_the_limit_a_client_is_told_to_try_again_and_moves_go_on(site, path):
    table = site.do(site.move(site.move(site.new(), "f"), "q"), "again")
    table = site.move(table, "f")
    with ExitStack() as stack:
        for _ in range(MOST_JOBS):
            stack.enter_context(site.parts.long_work.job())
        answer = site.get(table["url"] + path)
        assert (answer.status, answer.headers["retry-after"]) == (503, "5")
        table = site.move(table, "f")
    assert site.get(table["url"] + path).status == 200


def test_a_client_takes_two_places_at_most_and_the_last_is_for_one_that_has_none(site):
    table, work = site.new(), site.parts.long_work
    with ExitStack() as stack:
        for client in ("first", "first", "second"):
            stack.enter_context(work.job(client))
        for client in ("first", "second"):
            with pytest.raises(Busy):
                stack.enter_context(work.job(client))
        assert site.get(table["url"] + "hint").status == 200
    with work.job(site.address), work.job(site.address):
        assert site.get(table["url"] + "hint").status == 503
