"""Style sheets and scripts: their sources joined, less comments and indentation."""

import hashlib
import re
from functools import cache
from importlib.resources import files

SOURCES = {
    "style.css": ("base.css", "felt.css"),
    "live.js": ("dom.js", "play.js", "connection.js", "controls.js", "keys.js"),
    "page.js": ("dom.js", "lobby.js", "keys.js"),
    "phone.css": ("phone.css",),
    "phone.js": ("wmlc.js", "wml.js", "handset.js"),
}


def media_type(name: str) -> str:
    return f"text/{'css' if name.endswith('.css') else 'javascript'}; charset=utf-8"


@cache
def content(name: str) -> bytes:
    folder = files("html_templates") / "static"
    text = "".join((folder / source).read_text("utf-8") for source in SOURCES[name])
    text = re.sub(r"(?ms)^\s*(?:/\*.*?\*/\s*|//[^\n]*\s*)*", "", text)
    return (f'(function(){{"use strict";\n{text}}})();' if name.endswith(".js") else text).encode()


@cache
def path(name: str) -> str:
    """It changes with the content, so browsers may keep the file for good."""
    return f"/s/{name}?{hashlib.sha256(content(name)).hexdigest()[:6]}"
