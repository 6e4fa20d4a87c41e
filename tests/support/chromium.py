"""Fixtures for tests in Chromium."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.support.outside import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
COUNT_BEEPS = """window.beeps = 0;
OscillatorNode.prototype.start = () => beeps++;
OscillatorNode.prototype.stop = () => {};"""
# The script's timers wait for the test to call them, by the names of their functions.
HOLD_TIMERS = """window.timers = {};
window.setTimeout = call => { timers[call.name] = call; };"""
BOXES = """found => found.map(element => element.getBoundingClientRect())
    .map(box => [box.left, box.top, box.right, box.bottom])"""


@pytest.fixture(scope="module")
def chromium():
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def errors():
    found = []
    yield found
    assert [error for error in found if "net::ERR" not in str(error)] == []


@pytest.fixture
def visit(chromium, errors):
    contexts = []

    def open_page(url, size=(1280, 720), **options):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(chromium.new_context(locale="en", viewport=viewport, **options))
        contexts[-1].add_init_script(COUNT_BEEPS)
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()


def serve_from(page, site, live=False):
    """Answers the page from the app in this process. Unless `live`, a table stays as it loaded."""

    def answer(route):
        request, url = route.request, urlsplit(route.request.url)
        if "wait=" in url.query and not live:
            route.fulfill(status=304)
            return
        address = f"{url.path}?{url.query.replace('wait=25', 'wait=0')}"
        headers = {"Accept": request.headers.get("accept", "text/html")}
        found = site.send(request.method, address, request.post_data_buffer or b"", headers)
        kind = found.headers.get("content-type")
        route.fulfill(status=found.status, content_type=kind, body=found.body)

    page.route("**/*", answer)


def steady(page):
    """A hand plays out, and then new buttons ignore clicks for a moment."""
    page.locator("body:not(.playing):not(.busy):not(.settling)").wait_for()


def in_view(page, selector):
    """Whether there are some, and all can be seen without scrolling."""
    boxes, size = page.locator(selector).evaluate_all(BOXES), page.viewport_size
    inside = (
        0 <= b[0] < b[2] <= size["width"] + 1 and 0 <= b[1] < b[3] <= size["height"] for b in boxes
    )
    return bool(boxes) and all(inside)
