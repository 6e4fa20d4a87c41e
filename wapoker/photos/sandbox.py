"""Each photo is fetched and decoded in a process of its own, with limits on memory and time."""

import json
import os
import resource
import subprocess
import sys
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path

from wapoker.common.addresses import Networks
from wapoker.common.language import N_
from wapoker.photos.fetch import TOO_SLOW, BadPhoto, fetch

MOST_MEMORY = 1_000_000_000  # of address space: a 50-megapixel HEIC needs about half
CPU_SECONDS, SECONDS = 10, 35
_TOO_HARD = N_("it takes too much memory or time to open")
_DONE, _REFUSED = b"+", b"-"


def prepare(source: str | bytes, networks: Networks, seconds: float = SECONDS) -> bytes:
    """A small JPEG from a URL or from a picture's bytes."""
    url, data = (source, b"") if isinstance(source, str) else ("", source)
    job = json.dumps([url, list(map(str, networks))]).encode() + b"\n" + data
    # Some WSGI servers name themselves as the executable.
    named = Path(sys.executable).name.startswith("python")
    command = [sys.executable if named else f"{sys.prefix}/bin/python3", "-P", "-m", __name__]
    env = {name: value for name, value in os.environ.items() if not name.startswith("WAPOKER_")}
    env |= {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "MALLOC_ARENA_MAX": "1"}
    try:
        done = subprocess.run(
            command,
            input=job,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=env,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        raise BadPhoto(TOO_SLOW) from None
    except OSError:
        raise BadPhoto(N_("the server could not open it just now")) from None
    verdict, rest = done.stdout[:1], done.stdout[1:]
    if done.returncode or verdict != _DONE:
        raise BadPhoto(rest.decode(errors="replace") if verdict == _REFUSED else _TOO_HARD)
    return rest


def _main() -> None:
    os.nice(10)
    for kind, most in (
        (resource.RLIMIT_AS, MOST_MEMORY),
        (resource.RLIMIT_CPU, CPU_SECONDS),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # there is a lower limit already, or the system has no such one
            resource.setrlimit(kind, (most, most))
    from wapoker.photos.thumbnails import thumbnail  # only this process loads the decoders

    url, networks = json.loads(sys.stdin.buffer.readline())
    try:
        data = fetch(url, tuple(map(ip_network, networks))) if url else sys.stdin.buffer.read()
        sys.stdout.buffer.write(_DONE + thumbnail(data))
    except BadPhoto as error:
        sys.stdout.buffer.write(_REFUSED + error.args[0].encode())


if __name__ == "__main__":
    _main()
