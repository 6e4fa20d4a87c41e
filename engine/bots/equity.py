"""How much of the pot a hand wins against one opponent, by how narrow that opponent's range is."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate
from math import log

from engine.bots.preflop_table import EQUITIES, WIDTHS
from engine.cards import DECK, Cards, parse, starting_hand
from engine.chance import Chance
from engine.ranking import KEYS, four_suited, key, overlap, value, value_of_key

Curve = Callable[[float], float]  # from the best share of all hands, to the equity against it
_RUN_OUTS = 6
_MIDDLING_PAIR = value(parse("9c 9d"))


def curve(hole: Cards, board: Cards, holdings: int, chance: Chance) -> Curve:
    return _sampled(hole, board, holdings, chance) if board else _before_flop(hole)


def _before_flop(hole: Cards) -> Curve:
    row = EQUITIES[starting_hand(hole)]

    def against(width: float) -> float:
        i = min(bisect_left(WIDTHS, width), len(WIDTHS) - 1)
        if not i:
            return row[0] / 1000
        along = log(width / WIDTHS[i - 1]) / log(WIDTHS[i] / WIDTHS[i - 1])
        return (row[i - 1] + along * (row[i] - row[i - 1])) / 1000

    return against


def _sampled(hole: Cards, board: Cards, holdings: int, chance: Chance) -> Curve:
    """Play a fixed number of opposing holdings to the river, strongest on this board first."""
    unseen = [card for card in DECK if card not in hole and card not in board]
    deck = [KEYS[card] for card in chance.sample(unseen, len(unseen))]
    size, table, mine = len(deck), key(board), key(hole)
    # Walking one shuffled deck uses every card equally often, which lowers the sampling error.
    if len(board) == 3:
        run_outs = [deck[i] + deck[i - 1] for i in range(size)]
    else:
        run_outs = deck if len(board) == 4 else [0]
    ends = [(more, table + more, value_of_key(table + more + mine)) for more in run_outs]
    tries = min(_RUN_OUTS, len(ends))
    outcomes = []
    for i in range(holdings if tries > 1 else 3 * holdings):
        theirs = deck[i % size] + deck[(i + 2 + 3 * (i // size)) % size]
        halves = played = 0
        for j in range(tries):
            more, final, ours = ends[(5 * i + 8 * j) % len(ends)]
            if not overlap(more, theirs):
                rival = value_of_key(final + theirs)
                halves += (ours > rival) + (ours >= rival)
                played += 2
        if played:
            outcomes.append((_promise(table + theirs, len(board)), halves / played))
    outcomes.sort(key=lambda outcome: -outcome[0])
    sums = list(accumulate(share for _, share in outcomes))

    def against(width: float) -> float:
        count = max(4, round(width * len(sums)))
        return sums[count - 1] / count

    return against


def _promise(total: int, board_size: int) -> int:
    """A holding's value now. Four to a flush is played like a middling pair."""
    found = value_of_key(total)
    return max(found, _MIDDLING_PAIR) if board_size < 5 and four_suited(total) else found
