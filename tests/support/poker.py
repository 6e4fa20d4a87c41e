"""Short ways to set up hands and tables."""

from engine import dealer
from engine.hand import act, at_rest, post_blinds
from engine.rules import CALL, FOLD, STANDARD
from engine.table import Options, new_table

SECRET = b"a secret"
NOW = 1_800_000_000


def play(stacks, moves="", rules=STANDARD):
    """Blinds are 50 and 100. The last seat has the button."""
    seats = range(len(stacks))
    hand = post_blinds(at_rest(rules, 100, seats[-1], stacks), seats)
    for word in moves.split():
        hand = act(hand, FOLD if word == "f" else CALL if word == "c" else int(word[1:]))
    return hand


def seated(people, secret=SECRET, **options):
    """A table in play, with everyone seated."""
    table = new_table(1, Options(**{"seats": people, **options}), people, NOW)
    for seat in range(people):
        table, _ = dealer.sit(table, secret, seat, NOW)
    return table


def random_move(hand, dice):
    allowed, roll = hand.legal_moves().raise_range, dice.random()
    if allowed and roll < 0.3:
        least, most = allowed
        return dice.choice([least, least, min(2 * least + 1, most), dice.randint(least, most)])
    return FOLD if roll > 0.8 else CALL
