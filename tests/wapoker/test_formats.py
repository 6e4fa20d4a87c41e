"""What a release stored must open in every later one. Never change these fixtures: add new ones."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.outside import ROOT
from tests.support.processes import wapoker
from tests.support.web import Site

SAMPLE = ROOT / "tests/fixtures/format1"
SAVED = json.loads((SAMPLE / "tables.json").read_text("utf-8"))


@pytest.fixture
def data(tmp_path):
    (tmp_path / "data").mkdir()
    shutil.copy(SAMPLE / "sample-key", tmp_path / "data/key")
    return tmp_path / "data"


def run_sql(data, script):
    with closing(sqlite3.connect(data / "tables.db")) as db:
        db.executescript(script)


def reopened(data):
    site = Site(data.parent)
    site.now = SAVED["now"]
    return site


def test_a_format_1_database_opens_whole(data):
    run_sql(data, (SAMPLE / "tables.sql").read_text("utf-8"))
    site = reopened(data)
    for saved in SAVED["tables"]:
        found = site.look(saved)
        assert {name: found[name] for name in saved if name != "url"} | {
            "url": saved["url"]
        } == saved
        assert site.get(saved["url"] + "hand1.phh").status == 200
    assert site.get("/").json["player_number"] == 4


def test_format_1_tokens_alone_bring_their_tables_back(data):
    site = reopened(data)
    for saved in SAVED["tables"]:
        found = site.look(saved)
        for name in ("code", "hand", "cards", "board", "pot", "moves", "turn", "pin", "deadline"):
            assert found[name] == saved[name]
        assert [s["stack"] for s in found["seats"]] == [s["stack"] for s in saved["seats"]]


@pytest.mark.parametrize("name", ["tables.db", "key"])
def test_a_newer_format_is_refused_and_left_untouched(data, name):
    if name == "key":
        (data / name).write_text("wapoker keys 2\n")
    else:
        run_sql(data, "CREATE TABLE future (x); PRAGMA user_version = 2")
    before = (data / name).read_bytes()
    result = wapoker("serve", "--port", 0, "--data", data)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "newer wapoker" in result.stderr
    assert (data / name).read_bytes() == before
