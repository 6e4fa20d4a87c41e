"""Kannel's WML compiler, to set beside ours."""

import subprocess

from tests.support.outside import program


def kannel_compile(deck, folder):
    source, compiled = folder / "deck.wml", folder / "deck.wmlc"
    source.write_bytes(deck)
    compiled.unlink(missing_ok=True)
    command = [program("wml_tester"), "-b", "-c", "utf-8", "-f", compiled, source]
    subprocess.run(command, capture_output=True, check=True, timeout=30)
    return compiled.read_bytes()
