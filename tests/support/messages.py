"""Every message that the source or a template passes to gettext."""

import ast
from pathlib import Path

import bottle

from wapoker.pages import render
from wapoker.pages.model import Markup

ROOT = Path(__file__).parents[2]


def all_messages():
    sources = [path.read_text("utf-8") for path in sorted((ROOT / "wapoker").rglob("*.py"))]
    for markup in (Markup.WML, Markup.XHTML_MP, Markup.HTML):
        for name in ("page", "table"):
            sources.append(bottle.SimpleTemplate(render.source(markup, name)).code)
    found = {}
    for source in sources:
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                called = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                if called in ("_", "N_", "translate"):
                    found[node.args[0].value] = None
    return list(found)
