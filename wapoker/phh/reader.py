"""Reading a no-limit hold'em hand from the fields of a PHH file."""

import re
import tomllib
from decimal import Decimal
from typing import Any, NamedTuple

from engine.rules import FEWEST_SEATS, MOST_SEATS, Chips
from wapoker.text import decode_file

LARGEST_FILE = 50_000_000


class BadHand(ValueError):
    """Says what is wrong, and where."""


class History(NamedTuple):
    unit: Decimal  # what one chip is worth: less than 1 where the file has cents
    antes: list[Chips]
    trims_antes: bool
    blinds: list[Chips]
    min_bet: Chips
    stacks: list[Chips]
    actions: list[str]
    finishing: list[Decimal] | None


def documents(data: bytes) -> list[tuple[str, dict[str, Any]]]:
    """The hands of a file, each with its section's name. A PHH file has one, with no name."""
    if len(data) > LARGEST_FILE:
        raise BadHand("the file is over 50 MB")
    try:
        fields = tomllib.loads(decode_file(data), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise BadHand(f"not TOML: {error}") from None
    if fields and all(isinstance(section, dict) for section in fields.values()):
        return list(fields.items())
    return [("", fields)]


def read_hand(fields: dict[str, Any]) -> History:
    if (variant := _field(fields, "variant")) != "NT":
        raise BadHand(f"variant: {variant!r} is not no-limit Texas hold'em ('NT')")
    stacks = _amounts(fields, "starting_stacks")
    if not FEWEST_SEATS <= len(stacks) <= MOST_SEATS or not all(stacks):
        raise BadHand(
            f"starting_stacks: needs {FEWEST_SEATS} to {MOST_SEATS} players, all with chips"
        )
    antes, blinds = (
        _amounts(fields, name, len(stacks)) for name in ("antes", "blinds_or_straddles")
    )
    min_bet = amount(_field(fields, "min_bet"), "min_bet")
    actions = _field(fields, "actions")
    if not isinstance(actions, list) or not all(isinstance(action, str) for action in actions):
        raise BadHand("actions: must be a list of strings")
    bets = [Decimal(bet) for bet in re.findall(r"cbr +(\d{1,15}\.\d{1,4})\b", " ".join(actions))]
    amounts = (*stacks, *antes, *blinds, min_bet, *bets)
    places = next(n for n in range(5) if not any(value.scaleb(n) % 1 for value in amounts))
    unit = Decimal(1).scaleb(-max(places, 2)) if places else Decimal(1)
    if len(stacks) == 2:  # heads-up, p1 is the big blind, and the file lists p2's posts first
        antes, blinds = antes[::-1], blinds[::-1]
    return History(
        unit,
        [int(value / unit) for value in antes],
        fields.get("ante_trimming_status") is True,
        [int(value / unit) for value in blinds],
        max(int(min_bet / unit), 1),
        [int(value / unit) for value in stacks],
        actions,
        _amounts(fields, "finishing_stacks", len(stacks), 30)
        if "finishing_stacks" in fields
        else None,
    )


def amount(value: object, place: str, decimals: int = 4) -> Decimal:
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        number = Decimal(value)
        if number.is_finite() and 0 <= number < 10**15:
            exponent = number.normalize().as_tuple().exponent
            if isinstance(exponent, int) and exponent >= -decimals:
                return number
    raise BadHand(f"{place}: {str(value)[:40]!r} is not an amount of chips")


def _field(fields: dict[str, Any], name: str) -> Any:
    if name not in fields:
        raise BadHand(f"{name}: this field is missing")
    return fields[name]


def _amounts(
    fields: dict[str, Any], name: str, count: int | None = None, decimals: int = 4
) -> list[Decimal]:
    values = _field(fields, name)
    if not isinstance(values, list) or count not in (None, len(values)):
        raise BadHand(f"{name}: must be a list with one amount for each player")
    return [amount(value, name, decimals) for value in values]
