"""Lays the table out in WML. The first four lines hold the whole decision."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import Literal, NamedTuple

from engine.poker.events import Action
from wapoker.common.language import N_, Translator
from wapoker.common.text import shortened
from wapoker.pages.kit import words
from wapoker.pages.kit.blocks import Link, Refresh, Text
from wapoker.pages.table.club_page import ClubPage
from wapoker.pages.table.model import TableModel
from wapoker.pages.table.move_links import Moves
from wapoker.pages.table.results import PastResult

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
    kind: Literal["accept", "options", "help"]
    label: str
    href: str


class Card(NamedTuple):
    id: str
    lines: list[Line]
    keys: tuple[SoftKey, ...] = ()
    refresh: Refresh | None = None
    forgets: bool = False  # it empties the phone's variables, which else keep what was last typed


class Deck(NamedTuple):
    cards: list[Card]
    menu: SoftKey  # on every card

    def smaller(self) -> Iterator["Deck"]:
        """Itself, then ever shorter forms."""
        yield self
        for least in list(Need)[1:]:
            cards = [c._replace(lines=[n for n in c.lines if n.need >= least]) for c in self.cards]
            yield self._replace(cards=cards)


def _lines(parts: Iterable[Text | Link | None], need: Need = Need.ALWAYS) -> list[Line]:
    return [Line(part, need) for part in parts if part]


def table_deck(_: Translator, page: TableModel) -> Deck:
    if page.moves:
        cards = _turn(_, page, page.moves)
    else:
        lines = _club(_, page, page.club_page) if page.club_page else _waiting(_, page)
        cards = [Card("m", lines)]
    notice = [Text(page.request.notice)] if page.request.notice else []
    top = _lines(notice, Need.SHORTCUT) + _lines(page.alerts, Need.SHORTCUT)
    menu = page.nav.menu_link
    exits = _lines([page.nav.chat_link, menu if page.moves else None], Need.SHORTCUT)
    exits += _lines([page.nav.lobby_link])
    exits += _lines(page.nav.language_links, Need.EXTRA)
    cards[0] = cards[0]._replace(lines=top + cards[0].lines + exits, refresh=page.refresh)
    unseen = [
        one for one in page.results if one.viewer_showed_down and one.number > page.request.seen
    ]
    for n, result in enumerate(reversed([] if page.long_over else _first_and_last(unseen))):
        label = _("Your turn") if page.moves and not n else _("Next")
        card = _showdown(_, result, Link(label, f"#{cards[0].id}"), "ed"[n])
        if result is page.results[-1]:
            card.lines.extend(_lines([page.show_link, page.nav.rankings_link], Need.EXTRA))
        if page.refresh and not page.moves:
            card = card._replace(refresh=page.refresh._replace(seconds=page.nav.reading_seconds))
        cards.insert(0, card)
    # A turn has taken both soft keys. Not every phone shows a third, so there it is a link too.
    return Deck(cards, SoftKey("help" if page.moves else "options", menu.label, menu.href))


def _first_and_last(results: list[PastResult]) -> list[PastResult]:
    return results[:1] + results[1:][-1:]


def _showdown(_: Translator, result: PastResult, onward: Link, card_id: str) -> Card:
    first, *others = result.pots
    lines = _lines([Text(_cards_line(_, result.cards, result.board)), first._replace(cards=())])
    lines += [Line(onward), Line(Text("", first.cards), Need.PLAYERS), *_lines(others, Need.RESULT)]
    lines += _lines(result.returned + result.shown_by_others, Need.NEWS)
    return Card(card_id, lines, (SoftKey("accept", onward.label, onward.href),))


def _cards_line(_: Translator, own: tuple[int, ...], board: tuple[int, ...]) -> str:
    if not (own and board):
        return _.cards(own or board)
    shared = _.cards(board, "")
    return f"{_.cards(own, ' ' if len(_.cards(own) + shared) < COLUMNS else '')}|{shared}"


def _hand_lines(_: Translator, page: TableModel) -> list[Line]:
    own = () if page.folded else page.cards
    cards = _cards_line(_, own, page.board)
    if own and not page.board and (marks := page.own_marks):
        cards += f" ({' '.join(mark.short for mark in marks)})"
    if page.stack is None:
        money = _("Pot {chips}", chips=page.pot)
    else:
        money = _("Pot {pot} You {stack}", pot=str(page.pot), stack=str(page.stack))
        if len(money) > COLUMNS and money.count(" ") == 3:
            money = "{}{} {}{}".format(*money.split(" "))
    return _lines([Text(cards) if cards else None, Text(money)])


def _faced_line(_: Translator, page: TableModel) -> str:
    """What the viewer faces, in one line. A name is cut to what the rest leaves."""
    if faced := page.last_raise:
        raised = faced.acted.action is Action.RAISE
        message = N_("{name} to {total}") if raised else N_("{name} bets {total}")
        told = _(message, name="\0", total=str(faced.acted.total))
        whole = _("{name} raises to {total}", name=faced.name, total=str(faced.acted.total))
        if raised and len(whole) <= COLUMNS:
            return whole
    elif not page.board:
        blinds = f"{page.stakes.small}/{page.stakes.big}"
        line = _("Blinds {blinds}", blinds=blinds)
        return line if len(line) <= COLUMNS else blinds
    elif faced := page.last_check:
        told = _("{name} checks", name="\0")
    else:
        return page.combination
    return told.replace("\0", shortened(faced.name, max(COLUMNS + 1 - len(told), 4)))


def _turn(_: Translator, page: TableModel, moves: Moves) -> list[Card]:
    """No single press pays a price: a hasty one only opens the card that shows it."""
    faced, call = _faced_line(_, page), moves.call
    if len(call.label) > COLUMNS:
        call = call._replace(label=_("Call {chips}", chips=str(moves.price)))
    back = Link(_("Back"), "#m")
    if moves.price:
        lines = [Line(Link(faced, "#c")), Line(call)]
        keys = (
            SoftKey("accept", _("Call"), "#c"),
            SoftKey("options", moves.fold.label, moves.fold.href),
        )
        # Calling is the only link there, so the left key can do nothing but what is highlighted.
        pay = SoftKey("accept", _("Call"), call.href), SoftKey("options", back.label, back.href)
        others = [Card("c", [Line(Text(faced)), Line(moves.call)], pay)]
    else:
        lines, others = [Line(Text(faced)), Line(call)], []
        keys = SoftKey("accept", call.label, call.href), SoftKey("options", moves.verb, "#r")
    lines += _lines([Link(moves.verb, "#r") if moves.raises else None, moves.fold])
    if page.time_left:
        lines.append(Line(Text(_("{time} left", time=page.time_left))))
    lines += _lines(page.field_line, Need.RESULT) + _knocks(page)
    if not page.watched:  # whoever comes back after hours needs more than the last move
        lines += _lines(_feed(page), Need.EXTRA)
    lines += _news(_, page)
    if page.board or page.last_raise:
        lines.append(
            Line(Text(_("Blinds {blinds}", blinds=words.blinds(_, page.stakes))), Need.NEWS)
        )
    for row in page.seats:
        if row.live and not (row.me and not (page.board and row.marks)):
            lines.append(Line(Text(f"{row.who(_)} {row.summary(_)}"), Need.PLAYERS))
    first = Card(
        "m", _hand_lines(_, page) + lines, keys if moves.price or moves.raises else keys[:1]
    )
    return [first, *others, _raise_card(moves, back)] if moves.raises else [first, *others]


def _raise_card(moves: Moves, back: Link) -> Card:
    *smaller, all_in = (choice.link for choice in moves.raises)
    lines = [*_lines(smaller, Need.SHORTCUT), Line(all_in)]
    if moves.typed:
        path, mark, query = moves.typed.partition("?")
        lines.append(Line(Amount(moves.verb, path, mark + query)))
    return Card("r", [*lines, Line(back)], forgets=bool(moves.typed))


def _waiting(_: Translator, page: TableModel) -> list[Line]:
    lines = _hand_lines(_, page) if page.in_hand else []
    if page.club and not page.in_hand:
        lines.append(Line(Text(page.club), Need.RESULT))
    lines.append(Line(Text(page.status)))
    if page.invitation:
        lines.append(Line(Text(_("Code {code}", code=page.invitation.code))))
    if page.time_left and (page.on_a_break or not page.watched):
        lines.append(Line(Text(_("{time} left", time=page.time_left))))
    refresh = page.nav.refresh_link if page.nav.is_live or not page.others else None
    # The cursor starts on the first link, where a second press must do no harm.
    refresh_first = page.in_hand and not page.away and page.stack is not None
    lines += _lines([refresh, *page.others] if refresh_first else [*page.others, refresh])
    lines += (
        _knocks(page) + _lines([page.nav.wait_link], Need.RESULT) + _lines(page.extras, Need.RESULT)
    )
    lines += _lines(page.field_line, Need.RESULT)
    if isinstance(standings := page.standings, list):
        lines += _lines(standings[:3], Need.RESULT) + _lines(standings[3:10], Need.PLAYERS)
        lines += _lines(page.ending_notes[:2], Need.RESULT)
        lines += _lines(page.ending_notes[2:], Need.PLAYERS)
        lines += _lines([page.nav.standings_link])
    elif page.invitation:
        rows = [row for row in page.seats if row.person is not None]
        lines += _lines([Text(f"{row.who(_)} {row.status}".strip()) for row in rows], Need.PLAYERS)
        lines += _lines([Text(page.invitation.link), *page.invitation.warnings], Need.NEWS)
    else:
        lines += _lines(page.story.last_moves if page.watched else _feed(page), Need.EXTRA)
    lines += _lines(page.season, Need.PLAYERS) + _lines([page.nav.season_link], Need.RESULT)
    return lines + _news(_, page)


def _club(_: Translator, page: TableModel, club: ClubPage) -> list[Line]:
    """The answer comes straight after the date, so that the cursor starts on it."""
    lines = _lines([Text(page.club)], Need.RESULT) + _lines(club.when or [Text(page.status)])
    has_answered = club.when and page.has_answered
    # The cursor starts on the first link, where a second press must do no harm.
    lines += _lines([Text(page.status), page.nav.refresh_link] if has_answered else [])
    lines += _lines(page.others) + _knocks(page)
    if page.invitation:
        lines.append(Line(Text(_("Code {code}", code=page.invitation.code))))
    lines += _lines(club.game, Need.RESULT) + _lines(club.note + club.coming, Need.NEWS)
    lines += _lines([club.details, None if has_answered else page.nav.refresh_link], Need.SHORTCUT)
    lines += _lines(page.extras, Need.RESULT) + _lines(club.last_game[:3], Need.PLAYERS)
    lines += _lines(club.last_game[3:], Need.EXTRA) + _lines([club.last_link], Need.PLAYERS)
    lines += _lines(page.season, Need.PLAYERS) + _lines([page.nav.season_link], Need.RESULT)
    if page.invitation:
        lines += _lines([Text(page.invitation.link), *page.invitation.warnings], Need.NEWS)
    return lines + _news(_, page)


def _knocks(page: TableModel) -> list[Line]:
    if not page.knocks:
        return []
    return _lines([Text(page.knocks[0].lead), *page.knocks[0].links], Need.RESULT)


def _feed(page: TableModel) -> list[Text]:
    """Without what the news has."""
    notes = page.story.notes
    return [line for line in page.story.feed if line not in notes]


def _news(_: Translator, page: TableModel) -> list[Line]:
    lines = _lines(page.story.recent_chat[-1:], Need.NEWS)
    without_a_card = [one for one in page.results if not one.viewer_showed_down]
    for result in _first_and_last(without_a_card) if page.tells_of_last_hand else []:
        first, *others = [line._replace(cards=()) for line in result.pots]
        title = _("{hand}: {result}", hand=result.title, result=first.text)
        lines += _lines([Text(title), *others], Need.NEWS)
    lines += _lines(page.story.notes, Need.NEWS) + _lines(
        [*page.story.photo_news, page.nav.photo_link], Need.NEWS
    )
    return lines + _lines(page.story.tips, Need.RESULT if page.club else Need.EXTRA)
