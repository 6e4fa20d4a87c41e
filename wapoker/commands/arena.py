"""Play computer players against each other, and print win rates."""

import hashlib
from argparse import ArgumentParser, Namespace
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil, sqrt
from statistics import fmean, stdev

from tqdm import tqdm

from engine.bots.match import wins
from engine.bots.sparring import OPPONENTS
from engine.rules import FEWEST_SEATS, MOST_SEATS, RULE_SETS
from engine.table import Options
from wapoker.commands.options import whole_number
from wapoker.errors import CannotStart

_USUAL = ["call", "all-in", "least-raise", "plain", "normal"]


def configure(parser: ArgumentParser) -> None:
    names = ", ".join(OPPONENTS)
    add = parser.add_argument
    add("player", nargs="?", default="hard", help=f"one of {names} (default: hard)")
    add("opponents", nargs="*", default=_USUAL, help=f"a match each (default: {' '.join(_USUAL)})")
    add("--games", type=whole_number(1, 10**7), default=2000, help="a match (default: 2000)")
    add("--seats", type=whole_number(FEWEST_SEATS, MOST_SEATS), default=2, help="(default: 2)")
    add("--rules", choices=RULE_SETS, default="classic", help="(default: classic)")
    add("--seed", type=int, default=0, help="the same seed gives the same deals (default: 0)")
    add("--jobs", type=whole_number(1, 1024), help="processes (default: one a core)")


def duplicate(player: str, opponent: str, options: Options, seed: int, index: int) -> float:
    """The share of games won when the player takes each seat in turn, on the same cards."""
    secret = hashlib.sha256(f"{seed}/{index}".encode()).digest()
    seats = range(options.seats)
    return fmean(
        wins([OPPONENTS[player if s == hero else opponent] for s in seats], hero, options, secret)
        for hero in seats
    )


def interval(shares: list[float]) -> tuple[float, float]:
    """95%, by Wilson's formula. Games on one deal are not independent, so deals are the sample."""
    mean, spread = fmean(shares), stdev(shares)
    size = len(shares) * (mean * (1 - mean) / spread**2 if spread else 1)
    z2 = 1.96**2 / size
    half = sqrt(z2 * mean * (1 - mean) + z2**2 / 4)
    return max(0, (mean + z2 / 2 - half) / (1 + z2)), (mean + z2 / 2 + half) / (1 + z2)


def run(args: Namespace) -> int:
    for name in (args.player, *args.opponents):
        if name not in OPPONENTS:
            raise CannotStart(f"no player is called {name!r}: use {', '.join(OPPONENTS)}")
    options = Options(seats=args.seats, rules=RULE_SETS[args.rules], clock=0)
    deals = max(2, ceil(args.games / args.seats))
    with ProcessPoolExecutor(args.jobs) as pool:
        for opponent in args.opponents:
            play = partial(duplicate, args.player, opponent, options, args.seed)
            results = pool.map(play, range(deals), chunksize=4)
            shares = list(tqdm(results, opponent, deals, leave=False, unit="deal", disable=None))
            low, high = interval(shares)
            print(
                f"{args.player} against {opponent}: wins {fmean(shares):.1%}"
                f" (95%: {low:.1%} to {high:.1%}) of {deals * args.seats} games,"
                f" {fmean(shares) * args.seats:.2f} times its fair share",
                flush=True,
            )
    return 0
