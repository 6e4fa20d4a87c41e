"""The standings, as lines for a phone, a grid for a browser, and CSV."""

import csv
from io import StringIO

from engine.table.standings import Standing
from wapoker.common.language import Translator
from wapoker.pages.kit.blocks import Grid, Text
from wapoker.pages.kit.words import Narrator

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def _net(_: Translator, standing: Standing) -> str:
    gain = standing.stack - standing.bought
    return ("+" if gain > 0 else "-" if gain else "") + _.number(abs(gain))


def as_lines(
    _: Translator, narrator: Narrator, standings: list[Standing], cash: bool
) -> list[Text]:
    lines = []
    for one in standings:
        who = f"{one.place or '-'}. {narrator.who(one.serial)}"
        if cash:
            account = _("bought {bought}, has {stack}", bought=one.bought, stack=one.stack)
            lines.append(Text(f"{who} {_net(_, one)} ({account})"))
        else:
            lines.append(Text(f"{who} {_.number(one.stack)}" if one.stack else who))
    return lines


def as_grid(_: Translator, narrator: Narrator, standings: list[Standing], cash: bool) -> Grid:
    bought = cash or len({one.bought for one in standings}) > 1
    head = [_("Place"), _("Player"), *[_("Bought")] * bought, _("Chips"), *[_("Gain")] * cash]
    rows = [
        [
            str(one.place or "-"), narrator.name(one.serial), *[_.number(one.bought)] * bought,
            _.number(one.stack), *[_net(_, one)] * cash,
        ]
        for one in standings
    ]  # fmt: skip
    own = next((n for n, one in enumerate(standings) if one.serial == narrator.viewer), None)
    return Grid(head, rows, own)


def as_csv(narrator: Narrator, standings: list[Standing]) -> bytes:
    """With a byte-order mark, by which spreadsheets know UTF-8."""
    out = StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["name", "place", "bought", "stack"])
    for one in standings:
        writer.writerow([_as_text(narrator.name(one.serial)), one.place, one.bought, one.stack])
    return out.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and some also split cells at `;`."""
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(_FORMULA_STARTS) else part
        for part in name.split(";")
    )
