"""Erasing what the server keeps of a person beside the rules: photo, chat, notices and name."""

from dataclasses import replace

from engine.poker.rules import PersonId
from engine.table.roster import Admission
from engine.table.state import without
from wapoker.live.tables import Tables
from wapoker.rows import files
from wapoker.rows.contents import FinishedGame, Photo, StoredPhoto
from wapoker.rows.record import Record


def without_photo(record: Record, person: PersonId) -> Record:
    record = record.with_profile(person, photo=Photo.NONE, photo_problem="", has_photo=False)
    return replace(record, files=(*record.files, StoredPhoto(person, b"")))


def without_the_forgotten(tables: Tables, before: Record, record: Record) -> Record:
    """After the rules have forgotten someone, under every PIN that they have had."""
    for person, one in record.table.roster.people.items():
        if one.admission is Admission.FORGOTTEN and one != before.table.roster.person(person):
            record = _without(tables, record, person)
    return record


def _without(tables: Tables, record: Record, person: PersonId) -> Record:
    record = without_photo(record, person)
    being_written = {one.game: one for one in record.files if isinstance(one, FinishedGame)}
    unnamed = []
    for number in range(record.games_numbered):
        game = being_written.get(number) or files.stored_game(tables.store, record.home, number)
        if game and person in game.names:
            unnamed.append(game._replace(names=without(game.names, person)))
    return replace(
        record,
        profiles=without(record.profiles, person),
        chat=tuple(said for said in record.chat if said.person != person),
        files=(*record.files, *unnamed),
    )
