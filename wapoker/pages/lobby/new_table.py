"""The two forms that make a table: one link for anyone, or friends named in advance."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.poker.rules import FEWEST_SEATS, MOST_SEATS
from engine.table.option_kinds import Number, OneOf, Option, Switch
from engine.table.options import OPTIONS
from wapoker.common.language import N_
from wapoker.pages.kit.blocks import (
    Block,
    Choice,
    Client,
    Field,
    Form,
    Link,
    Markup,
    Page,
    Row,
    Text,
)


class Preset(NamedTuple):
    label: str
    fields: dict[str, str]


# A tournament ends at about the level whose big blind is a twentieth of all the chips. The times
# are those of that level with six players.
PRESETS = {
    "quick": Preset(
        N_("Quick game, about 30 min"), {"rules": "standard", "every": "6m", "clock": "45"}
    ),
    "hour": Preset(
        N_("Tournament, about 1 hour"),
        {"rules": "standard", "stack": "1500", "every": "8m", "rise": "gentle", "clock": "60"},
    ),
    "evening": Preset(
        N_("Evening with rebuys, 2 to 3 hours"),
        {
            "rules": "standard",
            "stack": "3000",
            "every": "15m",
            "rise": "gentle",
            "rebuys": "1",
            "entry": "4",
        },
    ),
    "cash": Preset(
        N_("Cash game, as long as you like"), {"rules": "standard", "game": "cash", "stack": "2000"}
    ),
}
_NAMES = tuple(f"p{n}" for n in range(1, MOST_SEATS + 1))
_SHOWN = [option for option in OPTIONS.values() if option.label]
_BASICS = tuple(option.field for option in _SHOWN if option.basic)
_GAME = ("computers", *(option.field for option in _SHOWN if not option.basic))
FIELDS = (*_NAMES, *_BASICS, *_GAME, "preset")
_FEW_NAMES = 3


def page(client: Client, typed: Mapping[str, str], everyone: bool) -> Page:
    """Its own address holds what was typed, so that changing language keeps it."""
    _, is_open = client.translate, typed.get("open") == "1"
    if client.markup is Markup.WML and "more" in typed:
        return _more_options(client, typed, is_open)
    kept = {} if client.phone else {name: typed[name][:200] for name in FIELDS if typed.get(name)}
    if is_open:
        here = client.fresh("/create", open=1, **kept)
        return Page(_("Host a game"), open_form(client, typed), [client.to_lobby()], here)
    everyone = everyone or not client.phone or any(map(typed.get, _NAMES[_FEW_NAMES:]))
    blocks = named_form(client, typed, everyone)
    if client.markup is Markup.WML:
        blocks.append(Link(_("More options"), client.fresh("/create", more=1)))
    if not everyone:
        blocks.append(Link(_("More friends"), client.fresh("/create", all=1)))
    if client.markup is Markup.WML:  # for browsers with no forms
        sizes = [Link(str(n), client.once("/new", seats=n + 1), "act") for n in (1, 2, 3, 5, 9)]
        blocks.append(Row(sizes, _("Alone against:")))
    blocks.append(
        Link(_("Host a game"), client.fresh("/create", open=1), note=_("one link for everyone"))
    )
    here = client.fresh("/create", **({"all": 1} if everyone and client.phone else kept))
    return Page(_("New table"), blocks, [client.to_lobby()], here)


def _more_options(client: Client, typed: Mapping[str, str], is_open: bool) -> Page:
    """No deck can hold every option, so this one also posts what was typed in the last."""
    _, fields, which = client.translate, _fields(client, typed), {"open": int(is_open), "more": 1}
    earlier = ("p1", "preset", "computers") if is_open else _NAMES
    shown = [fields[name] for name in _GAME[1:]]
    form = Form(client.once("/new", **which), _("Go!"), shown, carried=earlier + _BASICS)
    back = Link(_("Back"), client.fresh("/create", open=int(is_open)))
    return Page(_("More options"), [form], [back], client.fresh("/create", **which))


def named_form(client: Client, typed: Mapping[str, str], everyone: bool) -> list[Block]:
    _, fields = client.translate, _fields(client, typed)
    names = [fields[name] for name in _NAMES[: MOST_SEATS if everyone else _FEW_NAMES]]
    options = _BASICS if client.markup is Markup.WML else _BASICS + _GAME[1:]
    form = Form(client.once("/new"), _("Go!"), names, tuple(fields[name] for name in options))
    hint = _(
        "Name friends to invite them, or nobody to play the computer. For a photo: nickname|URL"
    )
    return [form] if client.phone else [Text(hint), form]


def open_form(client: Client, typed: Mapping[str, str]) -> list[Block]:
    _, fields = client.translate, _fields(client, typed)
    names = _BASICS + (_GAME[:1] if client.markup is Markup.WML else _GAME)
    options = tuple(fields[name] for name in names)
    form = Form(
        client.once("/new", open=1), _("Open the table"), [fields["p1"], fields["preset"]], options
    )
    if client.markup is Markup.WML:
        more = Link(_("More options"), client.fresh("/create", open=1, more=1))
        plain = Link(_("Open with no name"), client.once("/new", open=1, preset="quick"), "act")
        return [form, more, plain]
    hint = _(
        "You get one link to send. Guests type their own nickname, and you start when you like."
    )
    return [form] if client.phone else [Text(hint), form]


def _fields(client: Client, typed: Mapping[str, str]) -> dict[str, Field]:
    """An option that is left alone is the preset's, or else the original game's."""
    _ = client.translate

    def text(name: str, label: str, digits: bool = False) -> Field:
        return Field(name, label, typed.get(name, ""), digits)

    def field_of(option: Option) -> Field:
        kind, name, label = option.kind, option.field, _(option.label)
        if isinstance(kind, Switch):
            labels = {"0": _("No"), "1": _("Yes")}
        elif isinstance(kind, OneOf):
            labels = {word: _(text) for word, (_value, text) in kind.words.items()}
        elif name == "seats":
            labels = {str(n): str(n) for n in range(FEWEST_SEATS, MOST_SEATS + 1)}
        else:
            return text(name, label, digits=isinstance(kind, Number))
        choices = (Choice("auto", _("Auto")), *(Choice(*pair) for pair in labels.items()))
        return Field(name, label, typed.get(name, "auto"), choices=choices)

    presets = tuple(Choice(name, _(preset.label)) for name, preset in PRESETS.items())
    fields = [
        text("p1", _("Your nickname")),
        *(text(name, _("Friend {n}", n=n)) for n, name in enumerate(_NAMES[1:], 1)),
        Field("preset", _("Game"), typed.get("preset", "hour"), choices=presets),
        text("computers", _("Computers"), digits=True),
        *map(field_of, _SHOWN),
    ]
    return {field.name: field for field in fields}
