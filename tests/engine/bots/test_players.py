from collections import Counter

import pytest

from engine.bots import equity, memory
from engine.bots.memory import Habit
from engine.bots.players import player
from engine.bots.spot import Spot
from engine.bots.styles import CAST, Character
from engine.dealer import Knowledge
from engine.poker import play
from engine.poker.cards import DECK, parse
from engine.poker.chance import Chance
from engine.poker.events import Acted, Began
from engine.poker.rules import CALL, FOLD, STANDARD
from engine.poker.stakes import Stakes, from_button
from engine.table.options import Difficulty, Options
from tests.support.poker import SECRET, move_of
from wapoker.arena import matches
from wapoker.arena.sparring import SPARRING

every_level = pytest.mark.parametrize("level", list(Difficulty))
skilled = pytest.mark.parametrize("level", ["normal", "hard"])


def spot(stacks, words, cards, board="", known=(), ante=0):
    """Blinds are 50 and 100. The last seat has the button."""
    seats = tuple(range(len(stacks)))
    began = Began(
        1, seats, tuple(stacks), from_button(seats[-1], seats, len(seats)), Stakes(50, 100, ante)
    )
    hand, events = play.deal(STANDARD, began, SECRET, {})
    for word in words.split():
        hand, more = play.play(hand, play.Hidden(SECRET, 1, seats), move_of(word))
        events += more
    actions = tuple(event for event in events if isinstance(event, Acted))
    cards = parse(cards) if isinstance(cards, str) else cards
    return Spot(hand, hand.actor, cards, parse(board), actions, dict.fromkeys(seats, known), True)


def moves(level, *where, **more):
    """What a level does in one spot, over many throws of its dice."""
    return {player(level)(spot(*where, **more), Chance(SECRET, str(n))) for n in range(25)}


def over_all_hands(computer, stacks, words="", **more):
    holes = [(a, b) for a in DECK for b in DECK if a < b]
    return Counter(
        computer(spot(stacks, words, hole, **more), Chance(SECRET, str(hole))) for hole in holes
    )


def remembered(name, hands=25):
    """What computers remember of a sparring opponent after some hands against it."""
    known = Knowledge()
    for table, events in matches.play(
        [SPARRING[name], player("hard")], Options(seats=2, cash=True), SECRET
    ):
        known = known.after(events)
        if table.number > hands:
            break
    return known.memories[0]


@every_level
def test_no_level_does_anything_absurd(level):
    two, river = [5000, 5000], "c c c c c c r4900"
    assert moves(level, two, "r4900", "As Ah") == {CALL}
    assert moves(level, two, "r4900", "7s 2h") == {FOLD}
    assert moves(level, two, river, "As Ks", "Qs Js Ts 2d 3c") == {CALL}
    assert moves(level, two, river, "4d 5h", "Qs Js Ts 2d 8c") == {FOLD}
    assert moves(level, two, river, "2c 3d", "As Ks Qs Js Ts") == {CALL}
    assert FOLD not in moves(level, two, "c", "7s 2h")


@skilled
def test_ace_high_does_not_stack_off(level):
    assert moves(level, [10_000] * 6, "f f f r150 f c c r300 r9450", "Ad Kc", "9s 6h 2c") == {FOLD}


@skilled
def test_a_short_stack_pushes_or_folds_and_wider_with_an_ante(level):
    assert moves(level, [700] * 6, "", "As Ks") == {600}
    assert moves(level, [700] * 6, "", "7s 2h") == {FOLD}
    plain, ante = (over_all_hands(player(level), [900] * 6, "f f", ante=n) for n in (0, 100))
    assert plain[FOLD] > ante[FOLD]


@skilled
def test_an_opening_raise_has_one_size_and_more_hands_nearer_the_button(level):
    shares = []
    for words in ("", "f", "f f", "f f f"):
        made = over_all_hands(player(level), [10_000] * 6, words)
        assert len(made.keys() - {FOLD}) == 1
        shares.append(1 - made[FOLD] / made.total())
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == pytest.approx((0.17, 0.41), abs=0.05)


def test_hard_bets_the_same_sizes_with_the_best_hand_and_with_nothing():
    river, board = ([10_000] * 2, "r150 c c c c c c"), "Qs Js 9d 2d 7c"
    best, nothing = (moves("hard", *river, cards, board) - {CALL} for cards in ("Kh Th", "4c 3h"))
    assert best == nothing != set()


def test_a_draw_is_bluffed_more_than_nothing():
    def bets(cards):
        flop = spot([10_000] * 2, "r150 c c", cards, "Ks 9s 2d")
        return sum(player("hard")(flop, Chance(SECRET, str(n))) > CALL for n in range(100))

    assert bets("5s 4s") > bets("5c 4h") > 0


def test_hard_calls_lighter_against_a_player_who_is_always_all_in():
    shove = [3000, 3000], "r2900", "Ks Jh"
    assert moves("hard", *shove, known=remembered("all-in")) == {CALL}
    assert moves("hard", *shove, known=remembered("rock")) == {FOLD}


def test_hard_bluffs_a_player_who_folds_and_not_one_who_never_does():
    river = [5000, 5000], "c c c c c c c", "4c 3h", "Qs Js 9d 2d 7c"
    assert min(moves("hard", *river, known=remembered("blind", 60))) > CALL
    assert moves("hard", *river, known=remembered("call")) == {CALL}


def test_memory_follows_how_a_player_plays():
    caller, raiser = (memory.read(remembered(name), 1.0) for name in ("call", "least-raise"))
    assert caller.rate(Habit.BETS, 0.4) < 0.1 > caller.rate(Habit.YIELDS_LATE, 0.4)
    assert raiser.rate(Habit.BETS, 0.4) > 0.9 > 0.1 > raiser.overbets


@skilled
@pytest.mark.parametrize("script", ["blind", "blind-small", "blind-large"])
def test_a_player_who_never_looks_at_their_cards_loses(level, script):
    options = Options(seats=3, stack=2000, cash=True)
    assert matches.duplicate(SPARRING[script], player(level), options, SECRET) < 0


@every_level
def test_a_tight_character_plays_fewer_hands_than_a_loose_one(level):
    tight, steady, loose = (
        over_all_hands(player(level, Character(kind)), [10_000] * 6, "f f f")[FOLD]
        for kind in ("tight", "steady", "loose")
    )
    assert tight > steady > loose
    assert set(CAST.values()) == set(Character)


@pytest.mark.parametrize(
    ("hole", "board", "exact"),
    [
        ("As Ah", "", 0.852),
        ("7s 2h", "", 0.346),
        ("As Ks", "Qs Js Ts", 1),
        ("2c 3d", "As Ks Qs Js Ts", 0.5),
    ],
)
def test_equity_against_any_hand(hole, board, exact):
    found = equity.against_anything(parse(hole), parse(board), 110, Chance(SECRET, ""))
    assert found == pytest.approx(exact, abs=0.015)
