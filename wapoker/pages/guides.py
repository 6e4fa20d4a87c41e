"""Help, the rules, and how to play from a phone."""

from engine.cards import parse
from wapoker.pages.model import Block, Client, Heading, Page, Text
from wapoker.pages.words import KINDS
from wapoker.settings import Settings

# One for each kind, from the weakest.
EXAMPLES = (
    "As Qd 9h 5c 3s", "Js Jd Ah 8c 4s", "Ks Kd 9h 9c 2s", "7s 7d 7h Kc 3s", "9s 8d 7h 6c 5s",
    "Ad Jd 8d 6d 2d", "Qs Qd Qh 4c 4s", "8s 8d 8h 8c Ks", "9c 8c 7c 6c 5c", "Ah Kh Qh Jh Th",
)  # fmt: skip


def _guide(client: Client, path: str, title: str, blocks: list[Block]) -> Page:
    return Page(title, blocks, [client.to_lobby()], client.url(path))


def help_page(client: Client, settings: Settings) -> Page:
    _, minutes = client.translate, max(1, round(settings.idle / 60))
    blocks: list[Block] = [
        Heading(_("Making a table")),
        Text(_('"Play now" seats you against five computer players. To play with friends, make '
               "a new table and type your nickname first, then theirs. Computers take the "
               "seats left over.")),
        Heading(_("Joining")),
        Text(_("Open the invitation, type the table's code, or find the table in the lobby. "
               "Then choose your nickname, within 10 minutes of the table's making. A private "
               "table is not listed.")),
        Text(_("Play starts when everyone is seated, when the table's maker says so, or when "
               "the 10 minutes are up. The computer plays for anyone who has not come.")),
        Text(_("Your table's address is your seat: bookmark it, and show it to nobody. If you "
               "lose it, get back in with the code and your PIN. Both are in the table's menu.")),
        Heading(_("Photos")),
        Text(_("Type nickname|URL to use a JPEG, PNG, GIF or WebP picture from the web. "
               "Everyone else is given a face, and computers a robot. On a phone, photos are "
               "under Menu, then Players.")),
        Heading(_("Moves")),
        Text(_("Fold: give up this hand. Check: stay in, when that costs nothing. Call: pay "
               "the price shown, to match the highest bet.")),
        Text(_("Raise: call, and add more on top. With nothing to call, this is a bet. All-in: "
               "put in all of your chips.")),
        Text(_("Check or fold: chosen while you wait, it checks for you if that is free, and "
               "folds if not. It lapses when the next card comes.")),
        Heading(_("Waiting")),
        Text(_("While others play, the page refreshes every {seconds} seconds. If it stops, "
               'choose "Refresh". Going back or reloading never repeats a move.',
               seconds=settings.refresh)),
        Text(_("When your time runs out, you check or fold. After two time-outs in a row you "
               'are away, and nobody waits for you until you choose "I\'m back".')),
        Heading(_("Quitting")),
        Text(_('"Quit the game" is in the table\'s menu. You fold, and your chips leave the '
               "game. Once you are out, you can stay and watch.")),
        Heading(_("Expiry")),
        Text(_("A table with several people is destroyed when nobody has acted for {minutes} "
               "min. A game against computers alone waits 30 days for you.",
               minutes=minutes)),
    ]  # fmt: skip
    if settings.contact:
        blocks.append(Text(_("Remarks: {address}", address=settings.contact)))
    return _guide(client, "/help", _("Help"), blocks)


def rules_page(client: Client, settings: Settings) -> Page:
    _ = client.translate
    examples = [Text(_(kind), parse(cards)) for kind, cards in zip(KINDS, EXAMPLES, strict=True)]
    blocks: list[Block] = [
        Heading(_("The game")),
        Text(_("Everyone starts with the same chips. A player with none left is out, and the "
               "last one left wins.")),
        Heading(_("A hand")),
        Text(_("Each player gets two private cards, and a round of betting follows. Five "
               "shared cards then come to the board: three (the flop), one (the turn) and one "
               "more (the river), each time with a round of betting.")),
        Text(_("A round ends when all who have not folded have acted and matched the highest "
               "bet. If only one is left, they take the pot and show nothing. Otherwise the "
               "best five of each player's seven cards decide.")),
        Heading(_("Combinations, best first")),
        *reversed(examples),
        Heading(_("Kickers and ties")),
        Text(_("Between like combinations the higher cards win, then the spare cards, called "
               "kickers. Suits never count, and equal hands split the pot. In a straight, the "
               "ace is high or low.")),
        Text(_("A player who is all-in can win from each opponent only as much as they put in. "
               "The rest goes to a side pot. A bet that nobody calls goes back.")),
        Heading(_("Blinds")),
        Text(_("The two players after the dealer (D) must bet the small and the big blind. "
               "Blinds start at 10 and 20, and double every ten hands. With two players, the "
               "dealer posts the small one. The least bet is the big blind.")),
        Heading(_("Classic rules")),
        Text(_("A raise at least doubles the highest bet. After an all-in bet or raise, the "
               "others may only fold or call in that round. Only the winning five cards are "
               "shown.")),
        Heading(_("Standard rules")),
        Text(_("A raise adds at least as much as the round's largest raise. An all-in for less "
               "does not let those who have acted raise again. All hands still in are shown.")),
    ]  # fmt: skip
    return _guide(client, "/rules", _("Rules"), blocks)


def wap_page(client: Client, settings: Settings) -> Page:
    _ = client.translate
    blocks: list[Block] = [
        Heading(_("This server")),
        Text(f"{client.origin}/", strong=True),
        Text(_("Type this address into the phone's browser. It gets the kind of page that it "
               "asks for, and the front page lets you choose another.")),
        Heading(_("WAP 1 phones")),
        Text(_("Phones made before about 2003 reach the web through a WAP gateway. Set its "
               "address and port 9201 in the phone, with security off. Few networks still run "
               "one: ask whoever runs this server. That path is not encrypted.")),
        Heading(_("Reading the screen")),
        Text(_("A card is a rank and a suit: Td is the ten of diamonds. T is ten, J jack, Q "
               "queen, K king and A ace; c is clubs, d diamonds, h hearts and s spades.")),
        Text(_("Your cards come first, then the board, the pot and the price. Under Players, "
               "each line has a stack, then this round's bet in brackets. D marks the dealer.")),
        Heading(_("Keys")),
        Text(_("On WAP 2 phones: 1 folds, 2 checks or calls, 3 raises, 4 chooses check or "
               "fold, 5 shows the table, 7 the chat, 9 the menu and 0 the lobby.")),
    ]  # fmt: skip
    return _guide(client, "/wap", _("On a phone"), blocks)
