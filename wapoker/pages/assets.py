"""The style sheet and the script, as they are in the source, less comments and indentation."""

import hashlib
import re
from functools import cache
from importlib.resources import files

TYPES = {"style.css": "text/css; charset=utf-8", "live.js": "text/javascript; charset=utf-8"}


@cache
def content(name: str) -> bytes:
    text = (files("html_templates") / name).read_text("utf-8")
    return re.sub(r"(?ms)^\s*(?:/\*.*?\*/\s*|//[^\n]*\s*)*", "", text).encode()


@cache
def url(name: str) -> str:
    """It changes with the content, so browsers may keep the file for good."""
    return f"/s/{name}?{hashlib.sha256(content(name)).hexdigest()[:6]}"
