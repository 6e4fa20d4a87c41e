"""What a player can ask of a table, and why it may say no."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from engine.poker.rules import Chips, Seat


class Verb(StrEnum):
    """Each value is the word that is sent after a token."""

    FOLD = "f"
    CALL = "c"
    RAISE = "r"
    PLAN = "k"
    UNPLAN = "u"
    START = "s"
    BACK = "b"
    SIT_OUT = "out"
    REBUY = "rebuy"
    AGAIN = "again"
    PAUSE = "pause"
    RESUME = "resume"
    OPEN = "open"
    CLOSE = "close"
    REMOVE = "remove"
    HAND_OVER = "host"
    END = "end"
    QUIT = "q"


MOVES = (Verb.FOLD, Verb.CALL, Verb.RAISE)
AIMED = (Verb.REMOVE, Verb.HAND_OVER)  # these name a seat


class Command(NamedTuple):
    verb: Verb
    amount: Chips = 0  # of a raise, on top of the call
    seat: Seat = 0  # that it is aimed at

    @property
    def word(self) -> str:
        return f"{self.verb}{self.seat + 1}" if self.verb in AIMED else self.verb.value


class Reason(Enum):
    TOO_LATE = auto()  # it was meant for a state that has passed
    ALREADY_SO = auto()
    NO_SEAT = auto()
    PAUSED = auto()
    NO_RAISE = auto()
    BAD_AMOUNT = auto()
    NOT_HOST = auto()
    NOT_PLAYING = auto()
    NOT_OVER = auto()
    OVER = auto()
    TOO_FEW = auto()
    HAS_CHIPS = auto()
    NO_REBUYS = auto()
    NOT_A_PERSON = auto()
    EMPTY_SEAT = auto()
    OWN_SEAT = auto()
    CLOSED = auto()
    FULL = auto()
    ENTRY_OVER = auto()
    SEAT_TAKEN = auto()
    COMPUTER_SEAT = auto()


class Refused(Exception):
    """Nothing has changed."""

    def __init__(self, reason: Reason, **values: int) -> None:
        super().__init__(reason)
        self.reason, self.values = reason, values
