"""How well the review judges: it should name planted mistakes, and leave `hard` alone."""

from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from engine.bots import equity
from engine.bots.players import player
from engine.bots.spot import Spot
from engine.coach.mistakes import Decision, judge
from engine.poker.chance import Chance
from engine.poker.rules import CALL, FOLD, Move
from engine.table.options import Options
from wapoker.tools.arena import matches

OWN = "hard's own decisions"
_PLANTED_SHARE = 0.25  # of the spots that allow a mistake
_Counts = Counter[tuple[str, bool]]


def planted(spot: Spot, dice: Chance) -> list[tuple[str, Move]]:
    """The mistakes that this spot allows. They are defined without the coach's own figures."""
    hand, (price, allowed) = spot.hand, spot.hand.legal_moves()
    if spot.board:
        share = equity.against_anything(spot.cards, spot.board, 100, dice)
        nothing, strong = share < 0.3, share > 0.9
    else:
        nothing = equity.percentile(spot.cards) > 0.7
        strong = equity.percentile(spot.cards) < 0.03
    found = []
    if nothing and allowed and spot.depth >= max(25 * hand.big_blind, 3 * hand.pot):
        found.append(("wild all-ins", allowed.most))
    if strong and price:
        found.append(("folding strong hands", FOLD))
    if nothing and price >= max(4 * hand.big_blind, (hand.pot - price) / 2):
        found.append(("calling with nothing", CALL))
    return found


def one_game(seed: int, index: int) -> _Counts:
    """Games alternate between two and six seats, and between `normal` and `hard` opponents."""
    counts: _Counts = Counter()
    hard, seats = player("hard"), (2, 6)[index % 2]

    def hero(spot: Spot, chance: Chance) -> Move:
        move = hard(spot, chance)
        tried = [one for one in planted(spot, chance) if chance.fraction() < _PLANTED_SHARE]
        for kind, judged in [(OWN, move), *tried]:
            counts[kind, judge(Decision(0, spot, judged)) is not None] += 1
        return move

    players = [hero, *[player(("normal", "hard")[index // 2 % 2])] * (seats - 1)]
    matches.wins(players, 0, Options(seats=seats, clock=0), matches.secret_of(seed, index))
    return counts


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    args, total = parser.parse_args(), _Counts()
    with ProcessPoolExecutor() as pool:
        for counts in pool.map(partial(one_game, args.seed), range(args.games), chunksize=10):
            total += counts
    for kind in sorted({kind for kind, _ in total}):
        named, count = total[kind, True], total[kind, True] + total[kind, False]
        print(f"{kind}: {named / count:.1%} of {count} named")


if __name__ == "__main__":
    main()
