"""What the selector's thread may answer itself: a refresh that only reads."""

import pytest

from wapoker.web.request import AT_ONCE, NeedsAThread


def at_once(site, url):
    app = site.app
    site.app = lambda environ, start: app(environ | {AT_ONCE: True}, start)
    try:
        return site.get(url)
    finally:
        site.app = app


def test_a_refresh_is_answered_with_the_newest_state(site):
    tables = site.friends(3)
    moved = site.move(site.actor(tables), "c")
    waiter = tables[moved["turn"] % 3]
    assert at_once(site, waiter["url"]).json["actions"] == moved["actions"]


@pytest.mark.parametrize("cause", ["a time-out", "a lost store", "a notice", "another page"])
def test_whatever_may_write_or_take_long_is_left_to_a_thread(site, cause):
    url = site.friends(3)[0]["url"]
    if cause == "a time-out":
        site.now += 91
    elif cause == "a lost store":
        site.lose_store()
    else:
        url += "?late=1" if cause == "a notice" else "luck"
    with pytest.raises(NeedsAThread):
        at_once(site, url)
    assert site.get(url).status == 200
