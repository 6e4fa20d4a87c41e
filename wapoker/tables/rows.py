"""Records and past hands as JSON, in format 2. Each field has its place or its name here."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from engine.bots.memory import Habit, Tally
from engine.formats import v2
from engine.poker.events import Acted, Action, Began, Ended, Shown, Turned, Win, Withdrew
from engine.poker.pots import Uncalled, WonPot
from engine.poker.ranking import Kind
from engine.poker.stakes import Positions, Stakes
from engine.table.events import Departed, Event, News, Noted
from engine.table.standings import Standing
from engine.table.state import Age
from wapoker.errors import StoreDown
from wapoker.store.base import NEWER
from wapoker.tables import rows_v1
from wapoker.tables.record import (
    NO_PROFILE,
    FinishedGame,
    FinishedHand,
    Photo,
    Profile,
    Record,
    Said,
    StoredPhoto,
)
from wapoker.text import to_json

VERSION = 2
_ACTIONS = {action.value: action for action in Action}
_HABITS = {habit.value: habit for habit in Habit}
_PROFILE_FIELDS = (
    "name", "computer", "photo", "photo_problem", "photo_at", "photo_hand", "click", "address",
    "animated", "moved_in", "moved_at", "done",
)  # fmt: skip


def hand_file(game: int, number: int) -> str:
    return f"game{game}hand{number}" if game else f"hand{number}"


def game_file(game: int) -> str:
    return f"game{game}"


def photo_file(serial: int) -> str:
    return f"photo{serial}"


def _write_event(e: Event) -> list[object]:
    match e:
        case Acted():
            return ["a", e.seat, e.street, e.action, e.chips, e.total, int(e.all_in)]
        case Turned():
            return ["t", e.board]
        case Began(positions=at, stakes=cost):
            blinds = [at.button, at.small, at.big, cost.small, cost.big, cost.ante]
            return ["b", e.number, e.lineup, e.stacks, *blinds]
        case Ended():
            return [
                "e", e.number, e.lineup, e.stacks, e.board, e.live,
                [[one.seat, one.cards] for one in e.shown],
                [[win.seat, win.won, win.kind, win.cards] for win in e.wins],
                [[pot.chips, pot.winners] for pot in e.pots],
                e.returned and [e.returned.seat, e.returned.chips],
            ]  # fmt: skip
        case Withdrew():
            return ["w", e.seat, e.street]
        case Noted():
            return ["n", e.serial, e.news]
    return ["d", e.serial, e.stack, e.buy_ins, e.exit]


def _read_ended(f: list[Any]) -> Ended:
    return Ended(
        number=f[1], lineup=tuple(f[2]), stacks=tuple(f[3]), board=tuple(f[4]), live=tuple(f[5]),
        shown=tuple(Shown(seat=seat, cards=tuple(cards)) for seat, cards in f[6]),
        wins=tuple(
            Win(seat=seat, won=won, kind=None if kind is None else Kind(kind), cards=tuple(five))
            for seat, won, kind, five in f[7]
        ),
        pots=tuple(WonPot(chips=chips, winners=tuple(seats)) for chips, seats in f[8]),
        returned=f[9] and Uncalled(seat=f[9][0], chips=f[9][1]),
    )  # fmt: skip


_READERS: dict[str, Callable[[list[Any]], Any]] = {
    "a": lambda f: Acted(
        seat=f[1], street=f[2], action=_ACTIONS[f[3]], chips=f[4], total=f[5], all_in=f[6] == 1
    ),
    "t": lambda f: Turned(board=tuple(f[1])),
    "b": lambda f: Began(
        number=f[1],
        lineup=tuple(f[2]),
        stacks=tuple(f[3]),
        positions=Positions(button=f[4], small=f[5], big=f[6]),
        stakes=Stakes(small=f[7], big=f[8], ante=f[9]),
    ),
    "e": _read_ended,
    "w": lambda f: Withdrew(seat=f[1], street=f[2]),
    "n": lambda f: Noted(serial=f[1], news=News(f[2])),
    "d": lambda f: Departed(serial=f[1], stack=f[2], buy_ins=f[3], exit=f[4]),
}


def _write_events(events: Iterable[Event]) -> list[list[object]]:
    return list(map(_write_event, events))


def _read_events(lists: list[list[Any]]) -> tuple[Any, ...]:
    return tuple([_READERS[fields[0]](fields) for fields in lists])


def _write_profile(profile: Profile) -> dict[str, object]:
    done = {word: [age.game, age.hand, age.tick] for word, age in profile.done.items()}
    values = {name: getattr(profile, name) for name in _PROFILE_FIELDS} | {"done": done}
    return {name: value for name, value in values.items() if value != getattr(NO_PROFILE, name)}


def _read_profile(fields: dict[str, Any]) -> Profile:
    if "photo" in fields:
        fields["photo"] = Photo(fields["photo"])
    if "done" in fields:
        fields["done"] = {w: Age(game=g, hand=h, tick=t) for w, (g, h, t) in fields["done"].items()}
    return Profile(**fields)


def write_record(record: Record) -> bytes:
    return to_json({
        "v": VERSION,
        "table": f"{record.packed:x}",
        "key": record.key_id,
        "key_mark": record.key_mark,
        "created": record.created_at,
        "profiles": {serial: _write_profile(one) for serial, one in record.profiles.items()},
        "departed": _write_events(record.departed),
        "events": _write_events(record.events),
        "dropped": record.dropped,
        "results": _write_events(record.results),
        "chat": [[s.serial, s.text, s.phrase, s.hand, s.request] for s in record.chat],
        "memories": {
            serial: [[t.habit, t.chances, t.times, t.expected] for t in memory]
            for serial, memory in record.memories.items()
        },
        "language": record.language,
        "wish": record.wish,
        "doubtful": record.doubtful,
        "keep_until": record.keep_until,
    })  # fmt: skip


def read_record(data: bytes, stamp: int | None, file: Callable[[str], bytes | None]) -> Record:
    """With no stamp it is only to be listed, so its log is left out."""
    row = json.loads(data)
    if (version := row.get("v", 1)) == 1:
        return rows_v1.read_record(row, stamp, file)
    if version > VERSION:
        raise StoreDown(NEWER.format(found=version))
    if stamp is None:
        row.update(events=[], results=[], chat=[], memories={})
    packed = int(row["table"], 16)
    record = Record(
        table=v2.unpack(packed),
        key_id=row["key"],
        key_mark=row["key_mark"],
        created_at=row["created"],
        profiles={int(serial): _read_profile(one) for serial, one in row["profiles"].items()},
        departed=_read_events(row["departed"]),
        events=_read_events(row["events"]),
        dropped=row["dropped"],
        results=_read_events(row["results"]),
        chat=tuple(
            Said(serial=f[0], text=f[1], phrase=f[2], hand=f[3], request=f[4]) for f in row["chat"]
        ),
        memories={
            int(serial): tuple(
                Tally(habit=_HABITS[t[0]], chances=t[1], times=t[2], expected=t[3]) for t in tallies
            )
            for serial, tallies in row["memories"].items()
        },
        language=row["language"],
        wish=row["wish"],
        doubtful=tuple(row["doubtful"]),
        keep_until=row["keep_until"],
        stamp=stamp,
    )
    vars(record)["packed"] = packed  # saves packing it again for each token
    return record


def write_files(record: Record) -> dict[str, bytes]:
    files = {}
    for file in record.files:
        if isinstance(file, StoredPhoto):
            files[photo_file(file.serial)] = file.jpeg
        elif isinstance(file, FinishedHand):
            content = {"v": VERSION, "events": _write_events(file.events)}
            files[hand_file(file.game, file.number)] = to_json(content)
        else:
            rows = [[one.serial, one.place, one.bought, one.stack] for one in file.standings]
            content = {"v": VERSION, "hands": file.hands, "standings": rows}
            files[game_file(file.game)] = to_json(content)
    return files


def read_hand(data: bytes) -> tuple[Event, ...]:
    content = json.loads(data)
    if isinstance(content, list):
        return rows_v1.read_events(content)
    return _read_events(content["events"])


def read_game(game: int, data: bytes) -> FinishedGame:
    content = json.loads(data)
    rows = [
        Standing(serial=f[0], place=f[1], bought=f[2], stack=f[3]) for f in content["standings"]
    ]
    return FinishedGame(game, content["hands"], rows)
