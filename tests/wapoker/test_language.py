from string import Formatter

import pytest
from babel.messages.pofile import read_po

from tests.support.messages import ROOT, all_messages
from tests.support.players import player
from tests.support.web import MARKUPS


def test_every_message_has_a_translation_with_the_same_blanks_and_none_is_stale():
    with (ROOT / "wapoker/locale/fr.po").open("rb") as file:
        french = {m.id: m.string for m in read_po(file) if m.id and m.string and not m.fuzzy}
    assert set(french) == set(all_messages())
    for pair in french.items():
        english, translated = ({f for _, f, _, _ in Formatter().parse(text) if f} for text in pair)
        assert english == translated, pair


@pytest.mark.parametrize("markup", MARKUPS)
def test_the_switch_beats_the_header_and_carries_into_a_game(site, markup):
    visitor = player(site, markup, "en")
    visitor.click("Français")
    assert "Vous êtes le joueur numéro 1" in visitor.text
    visitor.click("Jouer")
    visitor.click("Passer")
    visitor.click("Menu")
    assert visitor.offers("Quitter le jeu")


def test_errors_are_in_the_clients_language(site):
    assert "Ce lien est modifié" in site.get("/t/x/", Accept_Language="fr-CA").json["error"]
