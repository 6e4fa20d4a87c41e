"""What a table tells its players: its news, and its reasons for refusing a command."""

from enum import Enum, StrEnum


def N_(message: str) -> str:
    """Marks a message that is translated later."""
    return message


class News(StrEnum):
    """Each has the word that the store keeps, and is told of another player and of the reader."""

    of_another: str
    of_the_reader: str

    def __new__(cls, stored: str, of_another: str = "", of_the_reader: str = "") -> "News":
        news = str.__new__(cls, stored)
        news._value_, news.of_another, news.of_the_reader = stored, of_another, of_the_reader
        return news

    JOINED = "joined", N_("{name} joins the table"), N_("You join the table")
    TIMED_OUT = "timed out", N_("{name} runs out of time"), N_("You run out of time")
    AWAY = "away", N_("{name} is away"), N_("You are away")
    SAT_OUT = "sat out", N_("{name} takes a break"), N_("You take a break")
    BACK = "back", N_("{name} is back"), N_("You are back")
    QUIT = "quit", N_("{name} quits"), N_("You quit")
    REMOVED = "removed", N_("{name} loses the seat"), N_("You lose your seat")
    OUT = "out", N_("{name} has no chips left"), N_("You have no chips left")
    REBOUGHT = "rebought", N_("{name} buys again"), N_("You buy again")
    AGAIN = "again", N_("{name} wants to play again"), N_("You want to play again")
    PAUSED = "paused", N_("{name} pauses the game"), N_("You pause the game")
    RESUMED = "resumed", N_("{name} resumes the game"), N_("You resume the game")
    OPENED = "opened", N_("{name} opens the table"), N_("You open the table")
    CLOSED = "closed", N_("{name} closes the table"), N_("You close the table")
    HOSTS = "hosts", N_("{name} now hosts the table"), N_("You now host the table")
    ENDING = "ending", N_("{name} ends the game"), N_("You end the game")


class Reason(Enum):
    TOO_LATE = N_("That move no longer applied, so nothing changed.")
    ALREADY_SO = N_("That is already so. Nothing changed.")
    NO_SEAT = N_("You no longer have a seat at this table.")
    PAUSED = N_("Play is paused until the host resumes it.")
    NO_RAISE = N_("You cannot raise now. Call or fold.")
    BAD_AMOUNT = N_("Add between {least} and {most} chips on top of the call.")
    NOT_HOST = N_("Only the host can do that.")
    NOT_PLAYING = N_("That can only be done while a game is on.")
    NOT_OVER = N_("This game is not over yet.")
    OVER = N_("This game is over. If its players start another, its code will work again.")
    TOO_FEW = N_("A game needs two players. Wait for another to sit.")
    HAS_CHIPS = N_("You can buy again only when you have no chips left.")
    NO_REBUYS = N_("This game takes no more rebuys.")
    NOT_A_PERSON = N_("Only a person who is at the table can be its host.")
    EMPTY_SEAT = N_("Nobody sits in that seat.")
    OWN_SEAT = N_("That is your own seat.")
    CLOSED = N_("This table takes no newcomers. Ask its host to open it, or watch.")
    FULL = N_("Every seat is taken. You can watch, and sit when somebody leaves.")
    ENTRY_OVER = N_("It is too late to join this game. You can watch, and sit for the next.")
    SEAT_TAKEN = N_("This seat is taken. If it is yours, get back in with your PIN.")
    COMPUTER_SEAT = N_("A computer plays this seat.")


class Refused(Exception):
    """The command has changed nothing. `values` fill the blanks of the reason."""

    def __init__(self, reason: Reason, **values: object) -> None:
        super().__init__(reason)
        self.reason, self.values = reason, values
