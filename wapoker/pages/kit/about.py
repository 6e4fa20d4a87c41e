"""What kind of game a table plays, and how it stands."""

from math import ceil

from engine.table.option_kinds import label_of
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
    options = table.options
    found = [game(_, table), next_blinds(_, table)]
    found.append(_("Rules: {rules}", rules=_(label_of(OPTIONS["rules"], options.rules))))
    if any(one.role in (Role.COMPUTER, Role.INVITED) for one in table.occupants):
        found.append(
            _("Computers: {level}", level=_(label_of(OPTIONS["difficulty"], options.difficulty)))
        )
    found.append(_("Starting chips: {chips}", chips=options.stack))
    least, most = options.buy_in_range
    if least != most:
        found.append(_("Buy-in: {least} to {most}", least=least, most=most))
    if table.open and options.ask:
        found.append(_("The host lets each newcomer in."))
    if options.clock and (table.open or not table.alone):
        found.append(_("Clock: {clock} a turn", clock=words.clock(_, options.clock)))
    if not options.cash and table.takes_entries and (levels := options.entry - table.level) > 0:
        if table.open:
            found.append(
                _.plural(
                    "Open to newcomers for {n} level", "Open to newcomers for {n} levels", levels
                )
            )
        if options.rebuys:
            found.append(_.plural("Rebuys for {n} level", "Rebuys for {n} levels", levels))
    return [Text(line) for line in found if line]
