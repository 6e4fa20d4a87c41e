import re
import subprocess

import pytest
from lxml import etree

from tests.support import corpus
from tests.support.kannel import kannel_compile
from tests.support.outside import program
from tests.support.processes import in_private_network
from wapoker.wml.compiler import compile_deck, compile_plain, parse
from wapoker.wml.decompiler import decompile


def test_whole_games_through_the_gateway_that_the_server_runs():
    for name in ("bearerbox", "wapbox", "fakewap"):
        program(name)
    assert "both games ended" in (said := in_private_network("tests.support.kannel_game")), said


def test_kannel_compiles_no_deck_past_the_7110s_limit(tmp_path):
    program("wml_tester")
    decks = corpus.largest_decks(tmp_path)
    decks += [page.body for page in corpus.whole_games(tmp_path, 10, 2, "fr")["wml"]]
    largest = sorted(set(decks), key=lambda deck: len(compile_plain(deck)))[-120:]
    largest += [deck for deck in decks if b"w0001" in deck or b"w5001" in deck]
    assert 1200 < max(len(kannel_compile(deck, tmp_path)) for deck in largest) <= 1397


@pytest.fixture
def decks(site):
    """Between them: variables, entities, accents, a dollar, a timer, inputs, selects and posts."""
    tables = site.friends(p1="Zoë $5 <&>", p2='"Ève" d\'Œuf')
    urls = [*(table["url"] for table in tables), "/", "/create", tables[0]["url"] + "chat"]
    return [site.get(url + "?l=fr", "wml").body for url in urls]


def meaning(root):
    """Decoders differ in spacing, and in how they write a dollar and a variable."""

    def plain(text):
        text = re.sub(r"\$\((\w+)(:\w+)?\)", r"{\1}", text or "")
        return "".join(text.replace("$$", "$").split())

    return [
        (e.tag, {k: plain(v) for k, v in e.items()}, plain(e.text), plain(e.tail))
        for e in root.iter()
    ]


def test_libwbxml_decodes_our_wmlc(decks, tmp_path):
    for deck in decks:
        (tmp_path / "in").write_bytes(compile_deck(deck))
        command = [program("wbxml2xml"), "-k", "-o", tmp_path / "out", tmp_path / "in"]
        subprocess.run(command, capture_output=True, check=True)
        assert meaning(parse((tmp_path / "out").read_bytes())) == meaning(parse(deck))


def kannel_decompile(wmlc, folder):
    (folder / "in").write_bytes(wmlc)
    text = subprocess.run([program("decompile"), folder / "in"], capture_output=True).stdout
    return text[text.index(b"<wml") :]


def test_kannels_decompiler_decodes_our_wmlc(decks, tmp_path):
    """It prints no variable and nothing from the string table, so they are left out here."""
    for deck in decks:
        text = re.sub(
            rb"value(/?>)", rb'value=""\1', kannel_decompile(compile_plain(deck), tmp_path)
        )
        text = text.replace(b'"="', b"")  # it closes the quotes where a variable was
        text = re.sub(rb"&#x(2[267]|3[ce]);?", rb"&#x\1;", text)
        text = re.sub(rb"&#x([89a-f].);", lambda byte: bytes.fromhex(byte[1].decode()), text)
        assert meaning(etree.fromstring(text)) == meaning(parse(re.sub(rb"\$\(\w+\)", b"", deck)))


def test_kannels_decompiler_finds_every_element_of_a_deck_with_a_string_table(tmp_path):
    links = "".join(f'<a href="/t/{"x" * 60}/{move}">Wolfgang</a>' for move in ("f", "c", "r$(by)"))
    deck = f"<wml><card><p>{links}</p></card></wml>".encode()
    found = re.findall(rb"<(\w+)", kannel_decompile(compile_deck(deck), tmp_path))
    assert found == [b"wml", b"card", b"p", b"a", b"a", b"a"]


def test_our_phone_reads_kannels_wmlc(decks, tmp_path):
    for deck in decks:
        assert meaning(decompile(kannel_compile(deck, tmp_path))) == meaning(parse(deck))
