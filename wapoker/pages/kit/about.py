"""What kind of game a table plays, and how it stands."""

from math import ceil

from engine.table.option_kinds import Situation
from engine.table.options import OPTIONS
from engine.table.state import Role, Status, Table
from wapoker.common.language import N_, Translator
from wapoker.live.view import Listing
from wapoker.pages.kit import words
from wapoker.pages.kit.blocks import Text

_STATUSES = {Status.WAITING: N_("waiting"), Status.PLAYING: N_("playing"), Status.OVER: N_("over")}


def state(_: Translator, listing: Listing) -> str:
    table = listing.table
    if listing.expired and table.status is not Status.OVER:
        return _("expired")
    return _("paused") if table.paused else _(_STATUSES[table.status])


def game(_: Translator, table: Table) -> str:
    blinds = words.blinds(_, table.stakes)
    if table.options.cash:
        return _("Cash {blinds}", blinds=blinds)
    return _("Tournament {blinds}", blinds=blinds)


def summary(_: Translator, listing: Listing) -> str:
    """For the lobby."""
    people = _.plural("{n} person", "{n} people", len(listing.table.people))
    return f"{game(_, listing.table)}, {people}, {state(_, listing)}"


def next_blinds(_: Translator, table: Table) -> str:
    options = table.options
    if options.cash or table.status is Status.OVER:
        return ""
    blinds = words.blinds(_, options.stakes(table.level + 1))
    ends = (table.level + 1) * options.every
    if options.by_minutes and (minutes := ceil(ends - table.played / 60)) > 0:
        return _("Blinds {blinds} in {n} min", blinds=blinds, n=minutes)
    hands = 1 if options.by_minutes else ends + 1 - max(table.number, 1)
    return _.plural(
        "Blinds {blinds} in {n} hand", "Blinds {blinds} in {n} hands", hands, blinds=blinds
    )


def lines(_: Translator, table: Table) -> list[Text]:
    """The game, and what each option has to say of it."""
    options = table.options
    in_time = options.game.has_levels and table.takes_entries
    situation = Situation(
        open=table.open,
        has_company=not table.alone,
        has_computers=any(one.role in (Role.COMPUTER, Role.INVITED) for one in table.occupants),
        entry_levels=max(options.entry - table.level, 0) if in_time else 0,
    )
    told = (option.told(options, situation) for option in OPTIONS.values() if option.told)
    found = [
        game(_, table),
        next_blinds(_, table),
        *(words.sentence(_, one) for one in told if one),
    ]
    return [Text(line) for line in found if line]
