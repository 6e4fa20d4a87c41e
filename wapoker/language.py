"""French and English, through gettext. The English text is the message id."""

import gettext
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Protocol

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = {"en": "English", "fr": "Français"}


class Translate(Protocol):
    def __call__(self, message: str, /, **values: object) -> str: ...


def N_(message: str) -> str:
    """Marks a message that is translated later."""
    return message


@cache
def translator(language: str) -> Translate:
    """Catalogues are compiled in memory, so that a checkout needs no build step."""
    catalogue = gettext.NullTranslations()
    if language != "en":
        compiled = BytesIO()
        with (files("wapoker") / "locale" / f"{language}.po").open("rb") as source:
            write_mo(compiled, read_po(source))
        catalogue = gettext.GNUTranslations(BytesIO(compiled.getvalue()))
    look_up = cache(catalogue.gettext)

    def translate(message: str, /, **values: object) -> str:
        return look_up(message).format_map(values) if values else look_up(message)

    return translate
