"""Playing a recorded hand through the engine that serves games."""

import re
from decimal import Decimal

from engine import cards, ranking
from engine import hand as betting
from engine.cards import Cards
from engine.hand import Hand, IllegalMove
from engine.pots import pay_out
from engine.rules import BOARD_SIZES, CALL, FOLD, RIVER, STANDARD, Chips, Seat
from wapoker.phh.reader import BadHand, History

_AMOUNT = re.compile(r"\d{1,15}(\.\d{1,4})?")


def final_stacks(history: History) -> list[Decimal]:
    replay = _Replay(history)
    for number, action in enumerate(history.actions, 1):
        try:
            replay.step(action.partition("#")[0].split())
        except ValueError as error:
            raise BadHand(f"action {number} ({action[:40]!r}): {error}") from None
    return [chips * history.unit for chips in replay.finish()]


def check(history: History, stacks: list[Decimal]) -> None:
    """Some files split an odd chip in fractions, so less than a chip apart is no difference."""
    for player, (ours, theirs) in enumerate(
        zip(stacks, history.finishing or stacks, strict=True), 1
    ):
        if abs(ours - theirs) >= history.unit:
            raise BadHand(
                f"finishing_stacks: p{player} ends with {ours}, but the file says {theirs}"
            )


class _Replay:
    def __init__(self, history: History) -> None:
        self.history, count = history, len(history.stacks)
        antes = list(map(min, history.antes, history.stacks))
        if history.trims_antes:
            antes = [min(ante, sorted(antes)[-2]) for ante in antes]
        self.antes = antes
        stacks = [stack - ante for stack, ante in zip(history.stacks, antes, strict=True)]
        order = sorted(range(count), key=history.blinds.__getitem__)
        posts = {seat: history.blinds[seat] for seat in order if history.blinds[seat]}
        rest = betting.at_rest(STANDARD, history.min_bet, count - 1, stacks)
        self.hand: Hand = betting.begin(rest, range(count), posts)
        self.holes: dict[Seat, Cards] = {}  # only the cards that are known
        self.board: Cards = ()
        self.mucked: list[Seat] = []
        self.shown: set[Seat] = set()

    def step(self, words: list[str]) -> None:
        match words:
            case []:
                pass
            case ["d", "dh", player, text]:
                if (seat := self._seat(player)) in self.holes:
                    raise ValueError(f"{player} has cards already")
                self.holes[seat] = self._new_cards(text, 2)
            case ["d", "db", text]:
                self._turn(text)
            case [player, "f"]:
                self._act(self._seat(player), FOLD)
            case [player, "cc"]:
                self._act(self._seat(player), CALL)
            case [player, "cbr", total] if _AMOUNT.fullmatch(total):
                extra = int(Decimal(total) / self.history.unit) - self.hand.highest_bet
                self._act(self._seat(player), max(extra, 0), raising=True)
            case [player, "sm", *shown] if len(shown) < 2:
                self._show(self._seat(player), "".join(shown))
            case _:
                raise ValueError("this is not an action of no-limit hold'em")

    def finish(self) -> tuple[Chips, ...]:
        hand = self.hand
        if hand.actor is not None:
            raise BadHand(f"actions: they end while p{hand.actor + 1} is still to act")
        showing = hand.live.difference(self.mucked)
        if len(showing) > 1 and len(self.board) < 5:
            raise BadHand("actions: they end before the board is complete")
        # Whoever mucks last was alone in any pot that only muckers were in.
        values = {seat: order - len(hand.paid) for order, seat in enumerate(self.mucked)}
        for seat in showing:
            known = self.holes.get(seat, ())
            values[seat] = ranking.value(known + self.board) if known or seat in self.shown else 0
        if len(showing) > 1 and not any(values[seat] for seat in showing):
            raise BadHand("actions: the showdown's cards are unknown")
        if not self.history.trims_antes:
            return pay_out(hand, values, dead=sum(self.antes)).stacks
        paid = tuple(bet + ante for bet, ante in zip(hand.paid, self.antes, strict=True))
        return pay_out(hand._replace(paid=paid), values).stacks

    def _seat(self, player: str) -> Seat:
        if player not in [f"p{n + 1}" for n in range(len(self.hand.paid))]:
            raise ValueError(f"there is no player {player[:10]}")
        return int(player[1:]) - 1

    def _new_cards(self, text: str, count: int, own: Cards = ()) -> Cards:
        if len(text) != 2 * count:
            raise ValueError(f"{count} card{'s are' if count > 1 else ' is'} due")
        pairs = [text[i : i + 2] for i in range(0, len(text), 2)]
        found = cards.parse("".join(pair for pair in pairs if "?" not in pair))
        seen = {card for hole in (*self.holes.values(), self.board) for card in hole} - set(own)
        if len(set(found) - seen) < len(found):
            raise ValueError("a card appears twice")
        return found

    def _turn(self, text: str) -> None:
        hand, have = self.hand, len(self.board)
        if have >= BOARD_SIZES[hand.street] or len(hand.live) < 2:
            raise ValueError(
                "no card is due" if hand.actor is None else f"p{hand.actor + 1} is to act"
            )
        if "?" in text:
            raise ValueError("the board cannot be unknown")
        self.board += self._new_cards(text, 1 if have else 3)

    def _act(self, seat: Seat, move: int, raising: bool = False) -> None:
        hand = self.hand
        if len(self.holes) < len(hand.paid):
            raise ValueError("not every player has cards yet")
        if hand.actor is None and not raising and self._idle_turn(seat):
            # Some recorders ask the last player with chips, who has nothing to decide.
            self.mucked += [seat] * (move == FOLD)
            return
        if hand.actor is not None and len(self.board) < BOARD_SIZES[hand.street]:
            raise ValueError("the board's next cards are due")
        if hand.actor not in (seat, None):
            raise IllegalMove(f"p{hand.actor + 1} is to act")
        if raising:
            allowed = hand.legal_moves().raise_range
            if allowed and not allowed[0] <= move <= allowed[1]:
                least, most = ((hand.highest_bet + extra) * self.history.unit for extra in allowed)
                raise IllegalMove(f"a raise must be to between {least} and {most}")
        self.hand = betting.act(hand, max(move, 1) if raising else move)

    def _idle_turn(self, seat: Seat) -> bool:
        hand = self.hand
        alone = [live for live in hand.live if hand.stacks[live]] == [seat] and len(hand.live) > 1
        return alone and seat not in hand.acted and hand.street == RIVER and len(self.board) < 5

    def _show(self, seat: Seat, text: str) -> None:
        if self.hand.actor is not None:
            raise ValueError(f"p{self.hand.actor + 1} is to act")
        dealt = self.holes.get(seat, ())
        if not text:
            if seat in self.hand.live and seat not in self.mucked:
                self.mucked.append(seat)
        elif text != "-":
            self.shown.add(seat)
            known = tuple({*dealt, *self._new_cards(text, 2, own=dealt)})
            if len(known) > 2:
                raise ValueError("these are not the cards that were dealt")
            self.holes[seat] = known
