"""Lays the table out for an XHTML-MP phone that takes little more than a kilobyte at once."""

from collections.abc import Iterator

from wapoker.common.language import Translator
from wapoker.common.text import shortened
from wapoker.pages.kit.blocks import Block, Field, Form, Link, Page, Text
from wapoker.pages.table.model import TableModel


def lean_pages(_: Translator, table: TableModel) -> Iterator[Page]:
    """Ever shorter forms. Each keeps the decision and the menu, which has all the rest."""
    decision = _decision(_, table)
    controls = _controls(table)
    wanted = _news(table)
    menu = [table.nav.menu_link]
    for count in range(len(wanted), -1, -1):
        blocks = [*decision, *controls, *wanted[:count]]
        yield Page("", blocks, menu, refresh=table.refresh, name="lean")
    needed = controls if table.moves else controls[:1]
    short: list[Block] = [line._replace(text=shortened(line.text, 24)) for line in decision]
    yield Page(
        "", short + needed, menu, refresh=None if table.moves else table.refresh, name="lean"
    )
    yield Page("", short[1:] + needed if table.moves else short[:1] + needed, [], name="lean")


def _decision(_: Translator, table: TableModel) -> list[Text]:
    lines = [Text(table.status), *(table.club_page.when if table.club_page else ())]
    if table.in_hand:
        own = "" if table.folded else _.cards(table.cards)
        cards = " | ".join(filter(None, (own, _.cards(table.board))))
        lines.append(Text(f"{cards} {table.money}".strip()))
    if table.invitation:
        lines.append(Text(_("Code {code}", code=table.invitation.code)))
    return lines


def _controls(table: TableModel) -> list[Block]:
    if (moves := table.moves) is None:
        links: list[Link | None] = [*table.others[:2], table.nav.refresh_link, table.nav.wait_link]
        return [link for link in links if link]
    controls: list[Block] = [moves.fold, moves.call]
    if moves.typed:
        controls.append(
            Form(moves.typed, moves.verb, [Field("by", "+", str(moves.raises[0].amount))])
        )
    elif moves.raises:
        controls.append(moves.raises[0].link)
    return controls


def _news(table: TableModel) -> list[Block]:
    """The most needed first."""
    lines = [Text(table.request.notice), *table.alerts, Text(table.faced), *table.field_line]
    lines += [Text(result.pots[0].text) for result in table.results[:1]]
    if club := table.club_page:
        lines += club.game + club.note + club.coming + club.last_game
    lines += table.story.recent_chat[-1:] + table.story.tips + table.season
    if isinstance(table.standings, list):
        lines += table.standings[:3] + table.ending_notes[:2]
    return [*table.knocks[:1], *(line for line in lines if line.text)]
