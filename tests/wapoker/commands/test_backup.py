import random
import stat

import pytest
from redis import Redis

from tests.support.web import Site
from wapoker.cli import main
from wapoker.common.errors import StoreDown
from wapoker.common.settings import Settings
from wapoker.store import backup_file, connect
from wapoker.store.base import FORMAT, NEVER, Count, Row, Write

CLUB = 2**48


@pytest.fixture
def run(capsys):
    """It gives the refusal, or nothing."""

    def command(name, file, data, store=""):
        capsys.readouterr()
        status = main([name, str(file), "--data", str(data), "--store", store])
        said = capsys.readouterr().err
        assert (status, said.count("\n")) in ((0, 0), (1, 1))
        return said

    return command


@pytest.fixture
def backup(site, run, tmp_path):
    site.new()
    assert not run("backup", tmp_path / "backup", site.settings.data)
    return tmp_path / "backup"


def row(row_id, stamp=1, code=None):
    return Row(row_id, code, stamp, b"\0\xff%d" % row_id, None, 0, 0, NEVER)


def contents(store):
    entries = list(store.export())
    counts = sorted(one for one in entries if isinstance(one, Count))
    return sorted(one for one in entries if isinstance(one, Write)), counts, store.key_mark()


def test_a_server_moves_to_redis_and_back_with_all_that_it_holds(site, redis, run, tmp_path):
    tables = site.night()
    site.move(site.actor(tables), "f")
    site.get("/")
    woken = row(CLUB + 7, 2**62)._replace(wake_at=99)
    site.tables.store.swap(Write(woken, None, {"é\n": bytes(range(256))}))
    site.tables.store.note("link", 2**48 - 1, int(site.now) + 9)
    before, source = contents(site.tables.store), site
    for name, store in (("on redis", redis.url), ("on sqlite", "")):
        assert not run("backup", tmp_path / "file", source.settings.data, source.settings.store)
        assert not run("restore", tmp_path / "file", tmp_path / name / "data", store)
        source = Site(tmp_path / name, store=store)
        assert contents(source.tables.store) == before
        for path in (tmp_path / "file", source.settings.data / "key"):
            assert stat.S_IMODE(path.stat().st_mode) == 0o600
        for url in (tables[0]["url"], tables[0]["url"] + "history", "/?n=1"):
            assert source.ok(source.get(url)) == site.get(url).json
        assert source.get(f"/j/{tables[0]['code']}").status == 200
        assert source.tables.store.count("visitors", 0, int(site.now), 0) == 1
    assert Write(woken, None, {"é\n": bytes(range(256))}) in before[0]


def test_a_club_and_its_tables_are_read_at_one_moment(store_url, tmp_path):
    """After each row that is read, every club starts a game at a new table."""
    store, codes = connect(Settings(data=tmp_path, store=store_url)), (5, 99_999_999, 12_345_678)
    store.swap(*(Write(row(CLUB + code), None) for code in codes))
    read, games = {}, 0
    for entry in store.export():
        read[entry.row.id], games = entry.row.stamp, games + 1
        for code in codes:
            table = Write(row((2_000_000 + games) * 10**8 + code), None)
            assert store.swap(Write(row(CLUB + code, games + 1), games), table)
    for code in codes:
        tables = [one for one in read if one < CLUB and one % 10**8 == code]
        assert len(tables) == read[CLUB + code] - 1


def test_rows_that_an_older_release_left_in_redis_are_backed_up(redis):
    store = connect(Settings(store=redis.url))
    store.swap(Write(row(1, code="1"), None))
    store._run("DEL", "wapoker:by_code")
    assert list(store.export()) == [Write(row(1, code="1"), None)]


def test_a_damaged_file_is_refused_and_changes_nothing(backup, run, tmp_path):
    whole, dice = backup.read_bytes(), random.Random(0)
    damaged = [b"", whole[:10], whole[:50], whole[:-1], whole + b"\0", dice.randbytes(999)]
    for at in [*range(0, 95, 3), *dice.sample(range(len(whole)), 10)]:
        damaged.append(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
    for data in damaged:
        backup.write_bytes(data)
        assert str(backup) in run("restore", backup, tmp_path / "new")
        assert not (tmp_path / "new").exists()
    assert "No such file" in run("restore", tmp_path / "none", tmp_path / "new")


def test_a_backup_from_a_newer_release_is_refused(backup, run, tmp_path):
    backup.write_bytes(backup.read_bytes().replace(b"backup 1", b"backup 2", 1))
    assert "newer wapoker" in run("restore", backup, tmp_path / "new")
    backup_file.write(backup, backup_file.Head([], "", FORMAT + 1), [])
    assert "newer wapoker" in run("restore", backup, tmp_path / "new")


def test_a_folder_or_a_store_that_is_not_empty_is_left_as_it_is(backup, site, redis, run, tmp_path):
    site.new()
    before = contents(site.tables.store)
    assert "is not empty" in run("restore", backup, site.settings.data)
    assert contents(site.tables.store) == before
    with Redis.from_url(redis.url) as client:
        client.set("wapoker:key", "another")
        assert "is not empty" in run("restore", backup, tmp_path / "new", redis.url)
        assert client.keys() == [b"wapoker:key"]
    assert not (tmp_path / "new").exists()


def test_a_restore_that_fails_can_be_run_again(backup, store_url, run, tmp_path, monkeypatch):
    def full(*_):
        raise StoreDown("it is full")

    with monkeypatch.context() as patch:
        patch.setattr(type(connect(Settings(store=store_url))), "note", full)
        assert "it is full" in run("restore", backup, tmp_path / "new", store_url)
    assert not run("restore", backup, tmp_path / "new", store_url)


def test_a_backup_that_would_do_harm_is_refused(backup, site, redis, run, tmp_path):
    data, before = site.settings.data, backup.read_bytes()
    assert "is not a backup" in run("backup", data / "key", data)
    assert "there is no key" in run("backup", backup, tmp_path / "elsewhere")
    assert "the store is empty" in run("backup", backup, data, redis.url)
    connect(Settings(store=redis.url)).mark_key("another", replace=True)
    assert "does not hold" in run("backup", backup, data, redis.url)
    assert "No such file" in run("backup", tmp_path / "no" / "folder", data)
    site.lose_store()
    assert "no database" in run("backup", backup, data)
    assert backup.read_bytes() == before
