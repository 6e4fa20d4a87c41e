"""An option's field in a form, from its record."""

from collections.abc import Mapping

from engine.poker.rules import FEWEST_SEATS, MOST_SEATS
from engine.table.option_kinds import Number, OneOf, Option, Switch, label_of
from engine.table.options import OPTIONS, Options
from wapoker.common.language import Translator
from wapoker.pages.kit import words
from wapoker.pages.kit.blocks import Choice, Field


def option_field(
    _: Translator, option: Option, typed: Mapping[str, str], present: str = ""
) -> Field:
    """`present` is the value that the option keeps if its field is left alone."""
    kind, name, label = option.kind, option.field, _(option.label)
    if isinstance(kind, Switch):
        labels = {"0": _("No"), "1": _("Yes")}
    elif isinstance(kind, OneOf):
        labels = {word: _(text) for word, (_value, text) in kind.words.items()}
    elif name == "seats":
        labels = {str(n): str(n) for n in range(FEWEST_SEATS, MOST_SEATS + 1)}
    else:
        label = _("{label} (now {value})", label=label, value=present) if present else label
        digits = isinstance(kind, Number) and kind.written_as != "seconds"
        return Field(name, label, typed.get(name, ""), digits)
    others = (Choice(*pair) for pair in labels.items() if pair[1] != present)
    return Field(
        name,
        label,
        typed.get(name, "auto"),
        choices=(Choice("auto", present or _("Auto")), *others),
    )


def present_value(_: Translator, name: str, options: Options) -> str:
    option, value = OPTIONS[name], getattr(options, name)
    if isinstance(option.kind, Switch):
        return _("Yes") if value else _("No")
    if isinstance(option.kind, OneOf):
        return _(label_of(option, value))
    least, most = options.buy_in_range
    special = {
        "clock": words.clock(_, options.clock),
        "every": _("{n} min", n=value) if options.by_minutes else str(value),
        "least": _.number(least),
        "most": _.number(most),
    }
    return special.get(name) or _.number(value)
