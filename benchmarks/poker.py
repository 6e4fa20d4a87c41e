"""Random six-seat hands in three engines, and the time of a computer player's decision."""

import random
import time
from collections.abc import Callable
from statistics import fmean, median

from pokerkit import Automation, NoLimitTexasHoldem

from engine import dealer, game
from engine.bots import PLAYERS
from engine.poker.rules import CALL, FOLD, STANDARD
from engine.table import Options, Status, new_table

SEATS, STACK = 6, 1000
ROUNDS, SECONDS = 5, 1.0
FOLDS, RAISES = 0.25, 0.25  # the same policy in each engine; else it calls
Play = Callable[[random.Random], None]


def ours(dice: random.Random) -> None:
    """A whole hand as a table plays it: the cryptographic shuffle, the events and the showdown."""
    secret = dice.randbytes(32)
    state, _ = game.deal(game.new_game(STANDARD, SEATS, STACK), secret)
    while state.hand.actor is not None:
        (price, allowed), roll = state.hand.legal_moves(), dice.random()
        if price and roll < FOLDS:
            move = FOLD
        else:
            move = dice.randint(*allowed) if allowed and roll > 1 - RAISES else CALL
        state, _ = game.play(state, secret, move)


def pokerkit(dice: random.Random) -> None:
    state = NoLimitTexasHoldem.create_state(tuple(Automation), True, 0, (10, 20), 20, STACK, SEATS)
    while state.status:
        roll = dice.random()
        if state.checking_or_calling_amount and roll < FOLDS:
            state.fold()
        elif roll > 1 - RAISES and (least := state.min_completion_betting_or_raising_to_amount):
            most = state.max_completion_betting_or_raising_to_amount or least
            state.complete_bet_or_raise_to(dice.randint(least, most))
        else:
            state.check_or_call()


def open_spiel() -> Play | None:
    try:
        import pyspiel
    except ImportError:
        return None
    rules = pyspiel.load_game(
        f"universal_poker(betting=nolimit,bettingAbstraction=fullgame,numPlayers={SEATS},"
        f"stack={' '.join([str(STACK)] * SEATS)},blind=10 20 0 0 0 0,firstPlayer=3 1 1 1,"
        "numRounds=4,numSuits=4,numRanks=13,numHoleCards=2,numBoardCards=0 3 1 1)"
    )

    def play(dice: random.Random) -> None:
        state = rules.new_initial_state()
        while not state.is_terminal():
            actions = state.legal_actions()  # 0 folds, 1 calls, and the rest raise
            if state.is_chance_node():
                action = dice.choice(actions)
            elif (roll := dice.random()) < FOLDS and actions[0] == 0:
                action = 0
            elif roll > 1 - RAISES and actions[-1] > 1:
                action = actions[dice.randrange(actions.index(1) + 1, len(actions))]
            else:
                action = 1
            state.apply_action(action)
        state.returns()

    return play


def hands_a_second(play: Play, dice: random.Random) -> float:
    started, hands = time.process_time(), 0
    while (elapsed := time.process_time() - started) < SECONDS:
        for _ in range(20):
            play(dice)
        hands += 20
    return hands / elapsed


def decision_seconds(level: str) -> float:
    times = []
    for n in range(25):
        secret = bytes([n])
        table = new_table(0, Options(), SEATS, 0)
        for seat in range(SEATS):
            table, _ = dealer.sit(table, secret, seat, 0)
        while table.status is Status.PLAYING:
            started = time.perf_counter()
            move = dealer.consult(table, secret, PLAYERS[level])
            times.append(time.perf_counter() - started)
            table, _ = dealer.move(table, secret, move, 0)
    return fmean(times)


def main() -> None:
    engines: dict[str, Play] = {"PokerKit": pokerkit, "wapoker": ours}
    if spiel := open_spiel():
        engines["OpenSpiel"] = spiel
    dice = random.Random(0)
    rounds = [[hands_a_second(play, dice) for play in engines.values()] for _ in range(ROUNDS)]
    rates = [median(column) for column in zip(*rounds, strict=True)]
    for name, rate in zip(engines, rates, strict=True):
        print(f"{name:10} {rate:7.0f} hands a second, {rate / rates[0]:5.1f} times PokerKit")
    for level in PLAYERS:
        print(f"{level:10} {decision_seconds(level) * 1000:7.2f} ms a decision")


if __name__ == "__main__":
    main()
