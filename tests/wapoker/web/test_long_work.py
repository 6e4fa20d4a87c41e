from contextlib import ExitStack

import pytest

from wapoker.web.long_work import MOST_JOBS


@pytest.mark.parametrize("path", ["hands.phhs", "hands.txt", "luck", "review", "hint"])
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
