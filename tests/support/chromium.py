"""Fixtures for tests in Chromium."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.support.outside import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
COUNT_BEEPS = """window.beeps = 0;
OscillatorNode.prototype.start = () => beeps++;
OscillatorNode.prototype.stop = () => {};"""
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


def serve_from(page, site):
    """Answers the page's requests from the app in this process. A table stays as it was loaded."""

    def answer(route):
        url = urlsplit(route.request.url)
        if "wait=" in url.query:
            route.fulfill(status=304)
        else:
            found = site.get(f"{url.path}?{url.query}", "html")
            route.fulfill(content_type=found.headers["content-type"], body=found.body)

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
