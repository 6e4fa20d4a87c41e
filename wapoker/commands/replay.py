"""Play PHH files through the engine, and check their final stacks."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from wapoker.phh.reader import LARGEST_FILE, BadHand, documents, read_hand
from wapoker.phh.replay import check, final_stacks


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="no-limit hold'em, .phh or .phhs")
    parser.add_argument("--json", action="store_true", help="print one JSON line a hand")


def outcomes(path: str) -> Iterator[dict[str, Any]]:
    try:
        with open(path, "rb") as file:
            hands = documents(file.read(LARGEST_FILE + 1))
    except (OSError, BadHand) as error:
        yield {"error": getattr(error, "strerror", None) or str(error)}
        return
    for section, fields in hands:
        try:
            history = read_hand(fields)
            stacks = final_stacks(history)
            check(history, stacks)
            yield {"stacks": [float(stack) if stack % 1 else int(stack) for stack in stacks]}
        except BadHand as error:
            yield {"error": f"[{section}] {error}" if section else str(error)}


def run(args: Namespace) -> int:
    good = bad = 0
    for path in args.files:
        name = path if path.isprintable() else ascii(path)
        for outcome in outcomes(path):
            failed = "error" in outcome
            good, bad = good + (not failed), bad + failed
            if args.json:
                print(json.dumps({"file": path, **outcome}))
            elif failed:
                print(f"{name}: {outcome['error']}", file=sys.stderr)
            else:
                print(f"{name}: {' '.join(map(str, outcome['stacks']))}")
    if not args.json:
        print(f"hands that replay: {good}; that fail: {bad}")
    return int(bad > 0)
