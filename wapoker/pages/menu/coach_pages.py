"""The review of a game, a hint, and "Is it fair?"."""

from engine.bots.spot import Spot
from engine.coach.luck import Tally
from engine.coach.mistakes import Fault, Hint, Mistake, dearest_first, dearest_habit, pot_to_win
from engine.poker.rules import CALL, FOLD, Move
from wapoker.common.language import N_, Translator
from wapoker.history.archive import reveals_computers
from wapoker.history.coaching import Figures, Luck
from wapoker.live.view import TableView
from wapoker.pages.kit.blocks import Block, Client, Heading, Link, Page, Text
from wapoker.pages.menu.frame import beside
from wapoker.rows.contents import FinishedGame

_SHOWN = 3
_HABITS = {
    Fault.CALLS_TOO_MUCH: N_("Calling with too little cost you about {chips} chips."),
    Fault.FOLDS_TOO_MUCH: N_("Folding good hands cost you about {chips} chips."),
    Fault.RAISES_TOO_MUCH: N_("Betting too much for your hand cost you about {chips} chips."),
    Fault.BETS_TOO_LITTLE: N_("Betting too little with good hands cost you about {chips} chips."),
}
_KINDS = {"pairs": N_("Pairs"), "suited": N_("Suited hands"), "aces": N_("Hands with an ace")}


def _move(_: Translator, spot: Spot, move: Move) -> str:
    """As its button says it."""
    hand, (price, allowed) = spot.hand, spot.hand.legal_moves()
    if move == FOLD:
        return _("Fold")
    if move == CALL:
        return _("Call {chips}", chips=price) if price else _("Check")
    total = hand.highest_bet + move
    if allowed and move == allowed.most:
        return _("All-in {total}", total=total)
    return _("Raise to {total}", total=total) if hand.highest_bet else _("Bet {total}", total=total)


def _odds(_: Translator, spot: Spot, wins: float) -> str:
    figures = {
        "price": spot.hand.legal_moves().call,
        "pot": pot_to_win(spot),
        "wins": round(100 * wins),
    }
    if not figures["price"]:
        return _(
            "A check is free, and the pot is {pot}. Your hand wins about {wins} times in 100.",
            **figures,
        )
    return _(
        "A call is {price} to win {pot}, so it must win {needs} times in 100. "
        "Your hand wins about {wins}.",
        needs=round(100 * spot.odds), **figures,
    )  # fmt: skip


def _reason(_: Translator, mistake: Mistake) -> str:
    _number, spot, played = mistake.decision
    wins = round(100 * mistake.wins)
    if mistake.fault is Fault.RAISES_TOO_MUCH:
        risk = min(spot.hand.legal_moves().call + played, spot.depth)
        return _(
            "You risked {risk} to win {pot}, and when that is called your hand wins about {wins} "
            "times in 100.",
            risk=risk, pot=pot_to_win(spot), wins=wins,
        )  # fmt: skip
    if mistake.better > CALL:
        return _(
            "Even when that is called your hand wins about {wins} times in 100, so you wanted more "
            "chips in the pot.",
            wins=wins,
        )
    return _odds(_, spot, mistake.wins)


def _lesson(_: Translator, mistake: Mistake) -> list[Block]:
    _number, spot, played = mistake.decision
    lines: list[Block] = [Text(_("Your cards"), spot.cards)]
    if spot.board:
        lines.append(Text(_("Board"), spot.board))
    verdict = _(
        "You chose: {played}. Better: {better}, by about {chips} chips.",
        played=_move(_, spot, played), better=_move(_, spot, mistake.better), chips=mistake.cost,
    )  # fmt: skip
    return [*lines, Text(verdict, strong=True), Text(_reason(_, mistake))]


def review_page(
    client: Client, view: TableView, game: FinishedGame, figures: Figures, found: list[Mistake]
) -> Page:
    _, which = client.translate, {"game": game.game + 1}

    def to_hand(number: int, note: str = "") -> Link:
        return Link(
            _("Hand {n}", n=number), client.fresh("history", hand=number, **which), note=note
        )

    blocks: list[Block] = [Heading(_("Worth another look"))]
    for mistake in dearest_first(found)[:_SHOWN]:
        blocks += to_hand(mistake.decision.number), *_lesson(_, mistake)
    if habit := dearest_habit(found):
        blocks += Heading(_("Your dearest habit")), Text(_(_HABITS[habit[0]], chips=habit[1]))
    elif figures.dealt:
        blocks.append(Text(_("No move of yours was clearly worse than another.")))
    else:
        blocks.append(Text(_("This game has no hand of yours from the last 30 days.")))
    blocks += (
        Heading(_("Your figures")),
        Text(_("Hands dealt: {n}", n=figures.dealt)),
        Text(_("Hands played: {n}", n=figures.played)),
        Text(_("Hands raised: {n}", n=figures.raised)),
        Text(_("Hands won: {n}", n=len(figures.gains))),
    )
    if figures.gains:
        blocks.append(Heading(_("Your biggest pots")))
    for chips, number in figures.gains[:_SHOWN]:
        blocks.append(to_hand(number, _("You gain {chips}", chips=chips)))
    if reveals_computers(view, game):
        blocks += Heading(_("The computers' cards")), Text(_("Every past hand now shows them."))
    blocks.append(Link(_("Past hands"), client.fresh("hands", **which)))
    blocks.append(Link(_("Is it fair?"), client.fresh("luck")))
    return beside(client, view, Page(_("Review my game"), blocks, []), "review", **which)


def hint_page(client: Client, view: TableView, spot: Spot, hint: Hint, play: str) -> Page:
    """`play` is the word that makes the move."""
    _ = client.translate
    move = _move(_, spot, hint.move)
    blocks: list[Block] = [
        Text(_("Advice: {move}", move=move), spot.cards, strong=True),
        Text(_odds(_, spot, hint.wins)),
    ]
    if hint.move > CALL and hint.wins < 0.5:
        blocks.append(Text(_("A bet can also win by making the others fold.")))
    elif hint.move == FOLD and hint.wins > spot.odds:
        blocks.append(Text(_("More bets may follow, and they would cost more than that edge.")))
    page = beside(client, view, Page(_("Hint"), blocks, []), "hint")
    return page._replace(exits=[*page.exits, Link(move, client.url(view.folder + play), "act")])


def _tally(_: Translator, label: str, tally: Tally) -> Text:
    least, most = tally.normal
    line = _(
        "{label}: {seen}. Chance gives about {expected}, and {least} to {most} is normal.",
        label=label, seen=tally.seen, expected=round(tally.expected), least=least, most=most,
    )  # fmt: skip
    return Text(line, strong=not tally.is_normal)


def luck_page(client: Client, view: TableView, luck: Luck) -> Page:
    _ = client.translate
    blocks: list[Block] = [Heading(_("Your cards")), Text(_("Hands dealt: {n}", n=luck.hands))]
    if luck.hands:
        blocks += [_tally(_, _(_KINDS[kind]), tally) for kind, tally in luck.cards.items()]
        blocks.append(Text(_("With honest cards, one figure in twenty is outside its range.")))
    if luck.all_ins or luck.hidden:
        blocks.append(Heading(_("Your all-ins before the river")))
    if luck.all_ins:
        blocks.append(Text(_("All-ins: {n}", n=luck.all_ins)))
        blocks.append(_tally(_, _("Chips won"), luck.winnings))
    if luck.hidden:
        blocks.append(Text(_("Left out, since you were not shown every hand: {n}", n=luck.hidden)))
    blocks += (
        Heading(_("How cards are dealt")),
        Text(_("Each hand is a fresh, even shuffle, drawn from the server's secret key. It is "
               "fixed before the hand begins, and nothing that a player does changes it.")),
        Text(_("The computers cannot see your cards, each other's, or those to come.")),
        Text(_("Whoever runs this server holds that key, and could see every card. Play where you "
               "trust them.")),
    )  # fmt: skip
    return beside(client, view, Page(_("Is it fair?"), blocks, []), "luck")
