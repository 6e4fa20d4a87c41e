"""Cards, moves and results, put into words."""

from engine.cards import RANKS, Card, Cards, names, rank, suit
from engine.events import Acted, Action, Ended, Event, News, Noted, Turned
from engine.rules import Seat
from engine.table import Status
from wapoker.language import N_, Translate
from wapoker.pages.model import Text
from wapoker.tables.record import Said
from wapoker.tables.scene import Listing

KINDS = (
    N_("High card"), N_("Pair"), N_("Two pair"), N_("Three of a kind"), N_("Straight"),
    N_("Flush"), N_("Full house"), N_("Four of a kind"), N_("Straight flush"), N_("Royal flush"),
)  # fmt: skip
# Rows keep a phrase's index, so new ones go at the end.
PHRASES = (
    N_("Hello!"), N_("Good luck!"), N_("Nice hand!"), N_("Thanks"), N_("Oops!"),
    N_("Your turn!"), N_("Back soon"), N_("Good game!"),
)  # fmt: skip
_FACES = {"J": N_("Jack"), "Q": N_("Queen"), "K": N_("King"), "A": N_("Ace")}
_SUITS = (N_("clubs"), N_("diamonds"), N_("hearts"), N_("spades"))
_ACTIONS = {
    Action.FOLD: N_("fold"),
    Action.CHECK: N_("check"),
    Action.CALL: N_("call {cost}"),
    Action.BET: N_("bet {total}"),
    Action.RAISE: N_("raise to {total}"),
}
_NEWS = {
    News.JOINED: N_("joined"),
    News.TIMED_OUT: N_("timed out"),
    News.AWAY: N_("away"),
    News.BACK: N_("back"),
    News.QUIT: N_("quit"),
    News.OUT: N_("out"),
}
_STREETS = {3: N_("Flop"), 4: N_("Turn"), 5: N_("River")}
_STATUSES = {Status.WAITING: N_("waiting"), Status.PLAYING: N_("playing"), Status.OVER: N_("over")}


def letters(cards: Cards) -> str:
    return " ".join(names(cards))


def face(card: Card) -> str:
    return RANKS[rank(card)].replace("T", "10")


def spoken(_: Translate, card: Card) -> str:
    name = _(_FACES[face(card)]) if face(card) in _FACES else face(card)
    return _("{rank} of {suit}", rank=name, suit=_(_SUITS[suit(card)]))


def spaced(digits: str) -> str:
    half = len(digits) // 2
    return f"{digits[:half]} {digits[half:]}"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 2] + ".."


def nicknames(_: Translate, listing: Listing) -> list[str]:
    return [name or _("Player {n}", n=seat + 1) for seat, name in enumerate(listing.names)]


def state(_: Translate, listing: Listing) -> str:
    over = listing.table.status is Status.OVER
    return _("expired") if listing.expired and not over else _(_STATUSES[listing.table.status])


def said(_: Translate, message: Said) -> str:
    return message.words if isinstance(message.words, str) else _(PHRASES[message.words])


class Teller:
    """Tells what happened to one viewer, who is called "You"."""

    def __init__(self, translate: Translate, listing: Listing, me: Seat | None) -> None:
        self._, self.me = translate, me
        self.names = nicknames(translate, listing)

    def who(self, seat: Seat) -> str:
        return self._("You") if seat == self.me else self.names[seat]

    def action(self, acted: Acted) -> str:
        message = N_("all-in {total}") if acted.all_in else _ACTIONS[acted.action]
        return self._(message, cost=acted.cost, total=acted.total)

    def line(self, seat: Seat, words: str) -> Text:
        return Text(self._("{name}: {words}", name=self.who(seat), words=words))

    def event(self, event: Event) -> list[Text]:
        if isinstance(event, Acted):
            return [self.line(event.seat, self.action(event))]
        if isinstance(event, Noted):
            return [self.line(event.seat, self._(_NEWS[event.news]))]
        if isinstance(event, Turned):
            return [Text(self._(_STREETS[len(event.board)]), event.cards)]
        if isinstance(event, Ended):
            return self.wins(event)
        return [Text(self._("Hand {n}", n=event.number), strong=True)]

    def wins(self, ended: Ended) -> list[Text]:
        lines = []
        for seat, won, kind, cards in ended.wins:
            message = N_("You win {chips}") if seat == self.me else N_("{name} wins {chips}")
            text = self._(message, name=self.names[seat], chips=won)
            lines.append(
                Text(text if kind is None else f"{text}, {self._(KINDS[kind])}", cards, True)
            )
        return lines

    def showdown(self, ended: Ended, own: Cards) -> list[Text]:
        """The cards that were on view when a hand was shown down, and the viewer's own."""
        if ended.wins[0].kind is None:
            return []
        shown = dict(ended.shown)
        if own and self.me is not None:
            shown[self.me] = own
        hands = [Text(self.who(seat), cards) for seat, cards in shown.items()]
        return [Text(self._("Board"), ended.board), *hands]

    def chat(self, message: Said) -> Text:
        return self.line(message.seat, f'"{said(self._, message)}"')
