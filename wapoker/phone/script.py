"""Driving the phone by commands, one a line."""

import time
from collections.abc import Callable

from wapoker.phone import screen
from wapoker.phone.browser import Browser
from wapoker.phone.deck import Element, Refused

COMMANDS = "click TEXT, type NAME TEXT, choose NAME OPTION, wait, back, reload, go URL, expect TEXT"


def obey(browser: Browser, command: str, sleep: Callable[[float], None] = time.sleep) -> None:
    verb, _, rest = " ".join(command.split()).partition(" ")
    name, _, value = rest.partition(" ")
    match verb.lower():
        case "click":
            links = [*browser.place.card.iter("a", "anchor"), *browser.soft_keys()]
            browser.activate(_labelled(browser, links, rest))
        case "type":
            browser.type(_field(browser, "input", name), value)
        case "choose":
            select = _field(browser, "select", name)
            browser.choose(select, _labelled(browser, list(select.iter("option")), value))
        case "wait":
            if (seconds := browser.timer()) is None:
                raise Refused("this card has no timer")
            sleep(seconds)
            browser.ring()
        case "back":
            browser.back()
        case "reload":
            browser.reload()
        case "go":
            browser.open(rest)
        case "expect":
            if rest not in " ".join(item.text for item in screen.items(browser)):
                raise Refused(f"the card does not show {rest!r}")
        case _:
            raise Refused(f"{verb!r} is not a command: use {COMMANDS}")


def _labelled(browser: Browser, elements: list[Element], wanted: str) -> Element:
    """The one with this label, or else the first whose label starts so. "A|B" takes either."""
    labels = [screen.label(browser, element) for element in elements]
    for matches in (str.__eq__, str.startswith):
        for choice in (wanted, *wanted.split("|")):
            for element, label in zip(elements, labels, strict=True):
                if matches(label.casefold(), choice.casefold()):
                    return element
    raise Refused(f"nothing is called {wanted!r} here, only: {', '.join(labels)}")


def _field(browser: Browser, tag: str, name: str) -> Element:
    fields = {
        field.get("name") or field.get("iname"): field for field in browser.place.card.iter(tag)
    }
    if name not in fields:
        raise Refused(f"no {tag} is named {name!r} here, only: {', '.join(map(str, fields))}")
    return fields[name]
