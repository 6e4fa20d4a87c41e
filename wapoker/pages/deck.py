"""The table in WML. Its first four lines hold the whole decision."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Literal, NamedTuple

from engine.poker import ranking
from engine.poker.events import POSTS, Action
from engine.table.events import News, Noted
from engine.table.state import Status
from wapoker.language import Translator
from wapoker.pages import standings, status, words
from wapoker.pages.model import SECONDS_LEFT, Client, Link, Refresh, Text
from wapoker.pages.moves import Moves, other_moves, turn_moves
from wapoker.pages.seats import marks, seat_rows
from wapoker.pages.words import Narrator
from wapoker.tables.view import Result, TableView
from wapoker.text import shortened

COLUMNS = 16  # of the narrowest screens


class Need(IntEnum):
    """What goes first from a deck that is too large. All of it stays in reach by the menu."""

    EXTRA = 0
    PLAYERS = 1
    NEWS = 2
    RESULT = 3
    SHORTCUT = 4  # a link that has another way to the same end
    ALWAYS = 5


class Amount(NamedTuple):
    """A field for a raise, and the link that sends it."""

    label: str
    path: str
    query: str


class Line(NamedTuple):
    part: Text | Link | Amount
    need: Need = Need.ALWAYS


class SoftKey(NamedTuple):
    kind: Literal["accept", "options"]
    label: str
    href: str


class Card(NamedTuple):
    id: str
    lines: list[Line]
    keys: tuple[SoftKey, ...] = ()
    refresh: Refresh | None = None


class Deck(NamedTuple):
    cards: list[Card]

    def smaller(self) -> Iterator["Deck"]:
        """Itself, then ever shorter forms."""
        yield self
        for least in list(Need)[1:]:
            yield Deck(
                [c._replace(lines=[n for n in c.lines if n.need >= least]) for c in self.cards]
            )


def _lines(parts: list[Text] | list[Link], need: Need = Need.ALWAYS) -> list[Line]:
    return [Line(part, need) for part in parts]


def table_deck(client: Client, view: TableView, notice: str, seen: int) -> Deck:
    """`seen` is the last hand whose showdown the viewer has had, if the link that led here knew."""
    _, narrator = client.translate, Narrator(client.translate, view.listing, view.viewer)
    results = status.results(view)
    showdowns = [one for one in results if _was_in_showdown(view, one)]
    here = client.fresh(view.path, **({"s": showdowns[-1].ended.number} if showdowns else {}))
    refresh = status.refresh(client, view, here)
    top = _lines([Text(notice, strong=True)] * bool(notice) + status.alerts(client, view, narrator))
    news = _news(client, view, narrator, [one for one in results if one not in showdowns])
    if view.my_turn:
        cards = _turn(client, view, narrator, turn_moves(client, view), news)
        # A timer starts again with each showing of its card, so only a real clock has one.
        refresh = refresh if view.table.deadline or view.warns_from - view.now < 3600 else None
    else:
        cards = [Card("m", _waiting(client, view, narrator, here) + news)]
    cards[0] = cards[0]._replace(lines=top + cards[0].lines + _exits(client, view), refresh=refresh)
    unseen = [one for one in showdowns if one.ended.number > seen]
    for n, result in enumerate(reversed(unseen[:1] + unseen[1:][-1:])):
        label = _("Your turn") if view.my_turn and not n else _("Next")
        card = _showdown(_, narrator, result, Link(label, f"#{cards[0].id}"), "ed"[n])
        # It keeps its reader a while, but not through their own turn.
        pause = refresh and not view.my_turn and refresh._replace(seconds=4 * client.refresh)
        cards.insert(0, card._replace(refresh=pause or None))
    return Deck(cards)


def _was_in_showdown(view: TableView, result: Result) -> bool:
    ended = result.ended
    return bool(result.cards) and ended.showdown and ended.lineup.index(view.viewer) in ended.live


def _showdown(
    _: Translator, narrator: Narrator, result: Result, onward: Link, card_id: str
) -> Card:
    ended = result.ended
    first, *others = narrator.pots(ended)
    lines = _lines([Text(_cards_line(_, result.cards, ended.board)), first._replace(cards=())])
    lines += [Line(onward), Line(Text("", first.cards), Need.PLAYERS), *_lines(others, Need.RESULT)]
    lines += _lines(narrator.returned(ended), Need.NEWS)
    shown = [
        Text(narrator.name(ended.lineup[one.seat]), one.cards)
        for one in ended.shown
        if one.cards != result.cards
    ]
    return Card(
        card_id, lines + _lines(shown, Need.NEWS), (SoftKey("accept", onward.label, onward.href),)
    )


def _cards_line(_: Translator, own: tuple[int, ...], board: tuple[int, ...]) -> str:
    if not (own and board):
        return _.cards(own or board)
    shared = _.cards(board, "")
    return f"{_.cards(own, ' ' if len(_.cards(own) + shared) < COLUMNS else '')}|{shared}"


def _hand_lines(_: Translator, view: TableView) -> list[Line]:
    table, me = view.table, view.me
    assert table.hand
    own = view.cards if me and table.is_live(me) else ()
    cards = _cards_line(_, own, view.board)
    if me and own and not view.board and (at := marks(_, table, me.seat)):
        cards += f" ({' '.join(mark.short for mark in at)})"
    if me and me.in_game:
        money = _("Pot {pot} You {stack}", pot=str(table.hand.pot), stack=str(table.stack(me)))
        if len(money) > COLUMNS and money.count(" ") == 3:
            money = "{}{} {}{}".format(*money.split(" "))
    else:
        money = _("Pot {chips}", chips=table.hand.pot)
    return _lines([Text(cards)] * bool(cards) + [Text(money)])


def _fitted(_: Translator, view: TableView, narrator: Narrator) -> str:
    """One line on what the viewer faces."""
    table, me = view.table, view.me
    assert table.hand
    assert me
    moves = [acted for acted in status.this_round(view) if acted.action not in POSTS]
    if raised := status.last_raise(view):
        seat, told = raised.seat, _("{name} bets {total}", name="\0", total=str(raised.total))
    elif not view.board:
        line = _("Blinds {blinds}", blinds=f"{table.stakes.small}/{table.stakes.big}")
        return line if len(line) <= COLUMNS else f"{table.stakes.small}/{table.stakes.big}"
    elif moves and moves[-1].action is Action.CHECK:
        seat, told = moves[-1].seat, _("{name} checks", name="\0")
    else:
        return _(words.KINDS[ranking.kind_made(view.cards + view.board)])
    return told.replace(
        "\0", shortened(narrator.name(table.lineup[seat]), max(COLUMNS + 1 - len(told), 4))
    )


def _turn(
    client: Client, view: TableView, narrator: Narrator, moves: Moves, news: list[Line]
) -> list[Card]:
    """No single press pays a price: a hasty one only opens the card that shows it."""
    _, table = client.translate, view.table
    faced, call = _fitted(_, view, narrator), moves.call
    if len(call.label) > COLUMNS:
        call = call._replace(label=_("Call {chips}", chips=str(moves.price)))
    if moves.price:
        lines = [Line(Link(faced, "#r")), Line(call)]
        keys = (
            SoftKey("accept", _("Call"), "#r"),
            SoftKey("options", moves.fold.label, moves.fold.href),
        )
        second = Card(
            "r", [Line(Text(faced)), Line(moves.call)], (SoftKey("accept", _("Call"), call.href),)
        )
    else:
        lines = [Line(Text(faced)), Line(call)]
        keys = SoftKey("accept", call.label, call.href), SoftKey("options", moves.verb, "#r")
        second = Card("r", [])
    lines += _lines([Link(moves.verb, "#r")] * bool(moves.raises) + [moves.fold])
    if table.deadline:
        lines.append(Line(Text(_("{seconds} s left", seconds=SECONDS_LEFT))))
    lines += news
    if view.board or status.last_raise(view):
        lines.append(
            Line(Text(_("Blinds {blinds}", blinds=words.blinds(_, table.stakes))), Need.NEWS)
        )
    for row in seat_rows(_, view):
        if row.live and not (row.me and not (view.board and row.marks)):
            lines.append(Line(Text(f"{narrator.who(row.serial)} {row.summary(_)}"), Need.PLAYERS))
    sizes = [choice.link for choice in moves.raises]
    second.lines.extend(_lines(sizes[:-1], Need.SHORTCUT) + _lines(sizes[-1:]))
    if moves.typed:
        path, mark, query = moves.typed.partition("?")
        second.lines.append(Line(Amount(moves.verb, path, mark + query)))
    if not second.lines:
        return [Card("m", _hand_lines(_, view) + lines, keys[:1])]
    second.lines.append(Line(Link(_("Back"), "#m")))
    return [Card("m", _hand_lines(_, view) + lines, keys), second]


def _waiting(client: Client, view: TableView, narrator: Narrator, here: str) -> list[Line]:
    _, table = client.translate, view.table
    lines = _hand_lines(_, view) if table.hand else []
    lines.append(Line(Text(status.headline(client, view, narrator))))
    if table.status is Status.WAITING:
        invited = status.invitation(client, view)
        lines.append(Line(Text(_("Code {code}", code=invited.code))))
    others = other_moves(client, view)
    again = [Link(_("Refresh"), here)] * (status.is_live(view) or not others)
    # The cursor starts on the first link, where a second press must do no harm.
    lines += _lines(
        again + others if table.hand and not (view.me and view.me.away) else others + again
    )
    if table.status is Status.OVER:
        found = standings.as_lines(_, narrator, view.listing.standings[:10], table.options.cash)
        lines += _lines(found[:3], Need.RESULT) + _lines(found[3:], Need.PLAYERS)
        lines.append(Line(Link(_("Standings"), client.fresh(view.folder + "standings"))))
    elif table.status is Status.WAITING:
        rows = [row for row in seat_rows(_, view) if row.serial is not None]
        lines += _lines(
            [Text(f"{narrator.who(r.serial)} {r.status}".strip()) for r in rows], Need.PLAYERS
        )
        lines.append(Line(Text(invited.link), Need.NEWS))
    else:
        moves = [acted for acted in status.this_round(view) if acted.action not in POSTS][-2:]
        lines += _lines(narrator.events(moves, table.lineup), Need.EXTRA)
    return lines


def _news(client: Client, view: TableView, narrator: Narrator, results: list[Result]) -> list[Line]:
    """A hand that is over is told only until the viewer's next one has a board."""
    _, table = client.translate, view.table
    lines = _lines(status.newest_chat(view, narrator, 1), Need.NEWS)
    for ended, _cards in (results[:1] + results[1:][-1:]) * (not view.board):
        first, *others = [line._replace(cards=()) for line in narrator.pots(ended)]
        title = _("{hand}: {result}", hand=_("Hand {n}", n=ended.number), result=first.text)
        lines += _lines([Text(title), *others], Need.NEWS)
    quiet = (
        Noted(view.viewer or 0, News.JOINED),
        *(Noted(one.serial, News.AGAIN) for one in table.occupants),
    )
    notes = [e for e in status.since_move(view)[-30:] if isinstance(e, Noted) and e not in quiet]
    if table.status is Status.PLAYING:
        lines += _lines([narrator.note(noted) for noted in notes[-2:]], Need.EXTRA)
    lines += _lines(status.photo_news(client, view), Need.NEWS)
    if (
        view.pin
        and not view.profile.moved_at
        and not table.game
        and table.status is not Status.OVER
    ):
        lines.append(Line(Text(_("Your secret PIN is in the menu.")), Need.EXTRA))
    return lines


def _exits(client: Client, view: TableView) -> list[Line]:
    _, lines = client.translate, []
    if view.me and not view.table.alone:
        lines.append(Line(Link(_("Chat"), client.fresh(view.folder + "chat")), Need.SHORTCUT))
    lines.append(Line(Link(_("Menu"), client.fresh(view.folder + "menu"))))
    if view.table.status is Status.OVER:
        lines.append(Line(client.to_lobby()))
    return lines
