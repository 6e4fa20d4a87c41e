"""A tournament: hand after hand, until one player holds all the chips."""

from typing import NamedTuple

from engine import hand as betting
from engine import ranking
from engine.chance import Chance, Deal, shuffle
from engine.events import Acted, Action, Began, Ended, Event, News, Noted, Turned, Win
from engine.hand import Hand, at_rest, blind_seats, clockwise, replaced
from engine.pots import pay_out
from engine.rules import CALL, FOLD, Chips, Move, Rules, Seat, blinds


class Game(NamedTuple):
    number: int  # of the hand in play or last played; 0 before the first
    hand: Hand  # has no actor between hands
    places: tuple[int, ...]  # where each seat finished; 0 while it plays

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat, place in enumerate(self.places) if not place]

    @property
    def dealt(self) -> list[Seat]:
        """The seats that began this hand. A quitter's stack stays in `hand` until it ends."""
        hand = self.hand
        return [seat for seat, stack in enumerate(hand.stacks) if stack or hand.paid[seat]]

    @property
    def decision(self) -> tuple[int, int, Seat | None, Chips]:
        """Never the same twice in a game: a seat acts again in a round only after a raise."""
        return self.number, self.hand.street, self.hand.actor, self.hand.level


Step = tuple[Game, list[Event]]


def new_game(rules: Rules, seats: int, stack: Chips) -> Game:
    return Game(0, at_rest(rules, blinds(0)[1], 0, [stack] * seats), (0,) * seats)


def deal(game: Game, secret: bytes) -> Step:
    """Begin the next hand, with the button where the last one left it."""
    number, last, playing = game.number + 1, game.hand, game.playing
    button = last.button
    if number == 1:
        button = playing[Chance(secret, "button").below(len(playing))]
    rest = at_rest(last.rules, blinds(number)[1], button, last.stacks)
    began = Began(number, button, last.stacks)
    hand = betting.post_blinds(rest, playing)
    return _follow(Game(number, rest, game.places), secret, hand, began)


def play(game: Game, secret: bytes, move: Move) -> Step:
    """Make the actor's move."""
    before = game.hand
    after = betting.act(before, move)
    seat = before.actor
    assert seat is not None
    cost = after.paid[seat] - before.paid[seat]
    if move == FOLD:
        action = Action.FOLD
    elif move == CALL:
        action = Action.CALL if cost else Action.CHECK
    else:
        action = Action.RAISE if before.highest_bet else Action.BET
    acted = Acted(seat, action, cost, before.bet(seat) + cost, not after.stacks[seat])
    return _follow(game, secret, after, acted)


def leave(game: Game, secret: bytes, seat: Seat) -> Step:
    """A player quits, on or off their turn: they fold, and their stack leaves the game."""
    hand, left = game.hand, Noted(seat, News.QUIT)
    game = game._replace(places=replaced(game.places, seat, len(game.playing)))
    if hand.actor is None:
        return game._replace(hand=hand._replace(stacks=replaced(hand.stacks, seat, 0))), [left]
    return _follow(game, secret, betting.fold(hand, seat) if seat in hand.live else hand, left)


def _follow(game: Game, secret: bytes, hand: Hand, cause: Event) -> Step:
    """Take the betting's new state: turn the cards it has reached, and settle it if it is over."""
    events, street = [cause], game.hand.street
    game = Game(game.number, hand, game.places)
    if hand.street == street and hand.actor is not None:
        return game, events
    cards = shuffle(secret, game.number)
    events += [Turned(cards.board(reached + 1)) for reached in range(street, hand.street)]
    if hand.actor is not None:
        return game, events
    ended = _show_down(game, cards)
    game, out = _eliminate(game, ended.stacks)
    return game, [*events, ended, *out]


def _show_down(game: Game, cards: Deal) -> Ended:
    hand = game.hand
    board = cards.board(hand.street)
    if len(hand.live) == 1:
        stacks, won = pay_out(hand, dict.fromkeys(hand.live, 0))
        return Ended(game.number, board, tuple(Win(*w, None, ()) for w in won.items()), (), stacks)
    holes = {seat: cards.hole(seat) for seat in sorted(hand.live)}
    stacks, won = pay_out(hand, {seat: ranking.value(h + board) for seat, h in holes.items()})
    wins = tuple(
        Win(seat, chips, *ranking.best(holes[seat] + board)) for seat, chips in won.items()
    )
    shown = tuple(holes.items()) if hand.rules.shows_all else ()
    return Ended(game.number, board, wins, shown, stacks)


def _eliminate(game: Game, stacks: tuple[Chips, ...]) -> Step:
    """Place those who lost their last chip, and move the button."""
    hand, playing, places = game.hand, game.playing, list(game.places)
    # Of two who go out in one hand, the one who began it with more chips places higher.
    broke = sorted((seat for seat in playing if not stacks[seat]), key=hand.paid.__getitem__)
    for seat in broke:
        places[seat] = len(playing)
        playing.remove(seat)
    stacks = tuple(0 if places[seat] else stack for seat, stack in enumerate(stacks))
    seats = len(stacks)
    # Heads-up, the button is not the big blind, so it goes to whoever just posted that.
    _, big_blind = blind_seats(hand.button, game.dealt, seats)
    if len(playing) == 2 and big_blind in playing:
        button = big_blind
    else:
        button = next(seat for seat in clockwise(hand.button, seats) if seat in playing)
    rest = at_rest(hand.rules, hand.big_blind, button, stacks)
    return Game(game.number, rest, tuple(places)), [Noted(seat, News.OUT) for seat in broke]
