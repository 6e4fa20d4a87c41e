"""A backup and a restore of 10,000 tables and a large club. It needs redis-server."""

import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from redis import Redis

from wapoker.common.settings import Settings
from wapoker.live.startup import open_data
from wapoker.store.base import NEVER, Row, Write

_TABLES, _CLUB_TABLES, _CLUB_HANDS = 10_000, 20, 500


def _fill(data: Path) -> None:
    dice = random.Random(0)
    hands = dict.fromkeys(range(1, _TABLES + 1), 10)
    hands |= {n * 10**8: _CLUB_HANDS for n in range(1, _CLUB_TABLES + 1)}
    with closing(open_data(Settings(data=data))[0]) as store:
        for table_id, count in hands.items():
            row = Row(table_id, f"{table_id:08}", 1, dice.randbytes(1500), None, 0, 0, NEVER)
            store.swap(Write(row, None, {f"hand{n}": dice.randbytes(300) for n in range(count)}))


def _timed(command: str, folder: Path, data: str, store: str = "") -> None:
    started = time.perf_counter()
    arguments = [command, "file", "--data", data, "--store", store]
    subprocess.run([sys.executable, "-m", "wapoker", *arguments], cwd=folder, check=True)
    print(f"  {command}, {'Redis' if store else 'SQLite'}: {time.perf_counter() - started:.1f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, url = Path(name), f"unix://{name}/redis"
        command = ["redis-server", "--port", "0", "--unixsocket", f"{name}/redis", "--save", ""]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
            try:
                _fill(folder / "first")
                _timed("backup", folder, "first")
                _timed("restore", folder, "second", url)
                client = Redis.from_url(url)
                client.config_set("slowlog-log-slower-than", "1000")
                client.slowlog_reset()
                _timed("backup", folder, "second", url)
                longest = max((one["duration"] for one in client.slowlog_get(128)), default=1000)
                print(f"  It held Redis for {int(longest) / 1000:.0f} ms at most")
                _timed("restore", folder, "third")
            finally:
                process.terminate()


if __name__ == "__main__":
    main()
