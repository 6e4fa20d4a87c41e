"""The standings and the debts: lines for a phone, a grid for a browser, and CSV."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO

from engine.poker.rules import PersonId
from engine.table.bookkeeping import Deed
from engine.table.standings import Standing, payments
from wapoker.common.language import N_, Translator
from wapoker.pages.kit.blocks import Grid, Text
from wapoker.pages.kit.words import Narrator, signed
from wapoker.rows.contents import FinishedGame

_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_LOST = N_("The server lost its records during this game, so these standings may be incomplete.")
_DEEDS = {
    Deed.ENDED: N_("{name} ended this game early."),
    Deed.REMOVED: N_("{name} freed the seat of {other}."),
}


def row_name(_: Translator, narrator: Narrator, person: PersonId | None) -> str:
    return _("(lost rows)") if person is None else narrator.name(person)


def _who(_: Translator, narrator: Narrator, person: PersonId | None) -> str:
    return row_name(_, narrator, None) if person is None else narrator.who(person)


def as_lines(
    _: Translator, narrator: Narrator, standings: list[Standing], cash: bool
) -> list[Text]:
    lines = []
    for one in standings:
        who, chips = _who(_, narrator, one.person), one.bought + one.gain
        who = f"{one.place}. {who}" if one.place else who
        if cash:
            account = _("bought {bought}, has {stack}", bought=one.bought, stack=chips)
            lines.append(Text(f"{who} {signed(_, one.gain)} ({account})"))
        else:
            lines.append(Text(f"{who} {_.number(chips)} ({signed(_, one.gain)})"))
    return lines


def as_grid(_: Translator, narrator: Narrator, standings: list[Standing], cash: bool) -> Grid:
    head = [_("Place"), _("Player"), _("Bought"), _("Chips"), _("Gain")]
    rows = [
        [
            str(one.place or "-"), row_name(_, narrator, one.person), _.number(one.bought),
            _.number(one.bought + one.gain), signed(_, one.gain),
        ]
        for one in standings
    ]  # fmt: skip
    if not cash and len({one.bought for one in standings}) < 2:
        for row in (head, *rows):
            del row[2]
    people = [one.person for one in standings]
    own = narrator.viewer is not None and narrator.viewer in people
    return Grid(head, rows, people.index(narrator.viewer) if own else None)


def debts(_: Translator, narrator: Narrator, standings: list[Standing]) -> list[Text]:
    """The viewer's own come first."""
    lines = []
    for payer, payee, chips in payments(standings):
        names = {"payer": row_name(_, narrator, payer), "payee": row_name(_, narrator, payee)}
        if narrator.viewer is None or narrator.viewer not in (payer, payee):
            lines.append(Text(_("{payer} owes {payee} {chips}", **names, chips=chips)))
        elif narrator.viewer == payer:
            lines.append(Text(_("You owe {payee} {chips}", **names, chips=chips), strong=True))
        else:
            lines.append(Text(_("{payer} owes you {chips}", **names, chips=chips), strong=True))
    return sorted(lines, key=lambda line: not line.strong)


def as_csv(head: Sequence[str], rows: Iterable[Sequence[object]], separator: str) -> bytes:
    """Each row starts with a name. The byte-order mark tells spreadsheets that it is UTF-8."""
    out = StringIO()
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(head)
    writer.writerows([_as_text(str(name)), *figures] for name, *figures in rows)
    return out.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and some also split cells at `;`."""
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(_FORMULA_STARTS) else part
        for part in name.split(";")
    )


def notes(_: Translator, narrator: Narrator, game: FinishedGame) -> list[Text]:
    """What a reader should know in order to trust a result."""
    lines = [_(_LOST)] if game.incomplete else []
    for deed, by, to in game.interventions:
        lines.append(_(_DEEDS[deed], name=narrator.name(by), other=narrator.name(to)))
    return [Text(line, strong=True) for line in lines]
