"""Starts the server. The same as `wapoker serve`."""

import sys

from wapoker.cli import main

if __name__ == "__main__":
    raise SystemExit(main(["serve", *sys.argv[1:]]))
