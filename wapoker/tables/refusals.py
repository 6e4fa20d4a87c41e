"""The machine's reasons, as a player reads them."""

from engine.table.commands import Reason, Refused
from wapoker.errors import BadInput, Conflict, Refusal, TooLate
from wapoker.language import N_

_BAD_INPUT = (Reason.NO_RAISE, Reason.BAD_AMOUNT)
MESSAGES = {
    Reason.ALREADY_SO: N_("That is already so. Nothing changed."),
    Reason.NO_SEAT: N_("You no longer have a seat at this table."),
    Reason.PAUSED: N_("Play is paused until the host resumes it."),
    Reason.NO_RAISE: N_("You cannot raise now. Call or fold."),
    Reason.BAD_AMOUNT: N_("Add between {least} and {most} chips on top of the call."),
    Reason.NOT_HOST: N_("Only the host can do that."),
    Reason.NOT_PLAYING: N_("That can only be done while a game is on."),
    Reason.NOT_OVER: N_("This game is not over yet."),
    Reason.OVER: N_("This game is over. If its players start another, its code will work again."),
    Reason.TOO_FEW: N_("A game needs two players. Wait for another to sit."),
    Reason.HAS_CHIPS: N_("You can buy again only when you have no chips left."),
    Reason.NO_REBUYS: N_("This game takes no more rebuys."),
    Reason.NOT_A_PERSON: N_("Only a person who is at the table can be its host."),
    Reason.EMPTY_SEAT: N_("Nobody sits in that seat."),
    Reason.OWN_SEAT: N_("That is your own seat."),
    Reason.CLOSED: N_("This table takes no newcomers. Ask its host to open it, or watch."),
    Reason.FULL: N_("Every seat is taken. You can watch, and sit when somebody leaves."),
    Reason.ENTRY_OVER: N_("It is too late to join this game. You can watch, and sit for the next."),
    Reason.SEAT_TAKEN: N_("This seat is taken. If it is yours, get back in with your PIN."),
    Reason.COMPUTER_SEAT: N_("A computer plays this seat."),
}


def in_words(refused: Refused) -> Refusal:
    if refused.reason is Reason.TOO_LATE:
        return TooLate()
    kind = BadInput if refused.reason in _BAD_INPUT else Conflict
    return kind(MESSAGES[refused.reason], **refused.values)
