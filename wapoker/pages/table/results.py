"""The hands that have ended, as the table tells them."""

from typing import NamedTuple

from engine.poker.cards import Cards
from engine.poker.events import Ended
from wapoker.common.language import Translator
from wapoker.common.text import shortened
from wapoker.live.view import Result, TableView
from wapoker.pages.kit import words
from wapoker.pages.kit.blocks import Text
from wapoker.pages.kit.words import Narrator

_MOST_SHOWN, _LONGEST_NAME = 4, 8


class PastResult(NamedTuple):
    number: int
    title: str
    cards: Cards  # the viewer's own
    board: Cards
    viewer_showed_down: bool
    pots: list[Text]
    returned: list[Text]
    shown_by_others: list[Text]
    showdown: list[Text]  # the board, and every hand that the viewer knows
    brief: str  # who won, in a line of a keypad phone

    @property
    def details(self) -> list[Text]:
        return self.returned + self.showdown


def past_results(_: Translator, view: TableView, narrator: Narrator) -> list[PastResult]:
    return [
        PastResult(
            ended.number,
            _("Hand {n}", n=ended.number),
            cards,
            ended.board,
            bool(cards) and ended.showdown and ended.lineup.index(view.viewer) in ended.live,
            narrator.pots(ended),
            narrator.returned(ended),
            [
                Text(narrator.name(ended.lineup[s]), hole)
                for s, hole in ended.shown
                if hole != cards
            ],
            narrator.showdown(ended, cards),
            _brief(_, narrator, ended),
        )
        for ended, cards in _worth_telling(view)
    ]


def _brief(_: Translator, narrator: Narrator, ended: Ended) -> str:
    winners, chips = ended.pots[0].winners, ended.pots[0].chips
    names = [shortened(narrator.who(ended.lineup[seat]), _LONGEST_NAME) for seat in winners]
    if len(names) > 1:
        return _("{chips} shared: {names}", chips=chips, names=words.some_of(_, names, 2))
    if ended.lineup[winners[0]] == narrator.viewer:
        return _("You win {chips}", chips=chips)
    return _("{name} wins {chips}", name=names[0], chips=chips)


def _worth_telling(view: TableView) -> list[Result]:
    """The hand that the viewer last moved in comes first, then the newest of those since."""
    since, me = view.results_since_move, view.me
    if view.parting:
        return since
    if me is None or me.away or not view.progress.moved_in:
        return since[-1:]
    if not me.in_game and since and view.table.number - since[0].ended.number > _MOST_SHOWN:
        # The hands since may all have played themselves, in the change that put the viewer out.
        is_news = view.table.alone or since[0].ended in view.events
        return [since[0], since[-1]] if is_news else since[-1:]
    return since[:1] + since[1:][1 - _MOST_SHOWN :]
