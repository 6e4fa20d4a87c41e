"""Programs and data that are not ours. A test that needs a missing one is skipped, by name."""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from lxml import etree

ROOT = Path(__file__).parents[2]
DATA = Path(os.environ.get("WAPOKER_TEST_DATA", ROOT.parent / "shared" / "data"))
NO_DATA = "is not in WAPOKER_TEST_DATA"
os.environ["XML_CATALOG_FILES"] = str(DATA / "dtd" / "catalog.xml")


def program(name):
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin", "/usr/lib/kannel/test"])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


def data(name):
    if not (DATA / name).exists():
        pytest.skip(f"{name} {NO_DATA}")
    return DATA / name


@cache
def _dtd(name):
    if name.startswith("xhtml") and not Path("/usr/share/xml/w3c-sgml-lib").exists():
        pytest.skip("w3c-sgml-lib is not installed")
    return etree.DTD(str(data(f"dtd/{name}")))


def assert_valid(root):
    dtd = _dtd("wml11.dtd" if root.tag == "wml" else "xhtml-mobile10.dtd")
    assert dtd.validate(root), f"{dtd.error_log}\n{etree.tostring(root)}"
