"""The reader of format 1 rows and past hands. What their events lack is worked out."""

import json
from collections.abc import Callable
from typing import Any

from engine.formats import v1
from engine.poker import ranking
from engine.poker.events import Acted, Action, Began, Ended, Shown, Turned, Win, Withdrew
from engine.poker.hand import clockwise
from engine.poker.pots import Uncalled, WonPot, award, matched, side_pots
from engine.poker.ranking import Kind
from engine.table.log import Event, Noted
from engine.table.messages import News
from engine.table.roster import Person
from engine.table.state import Role
from wapoker.common.nicknames import nickname_key
from wapoker.rows.contents import Photo, Profile, Progress, Said
from wapoker.rows.record import Record

_STREETS = {3: 1, 4: 2, 5: 3}
_NOT_ARRIVED = "it has not arrived"
_SOLO_SECONDS, _SHARED_SECONDS = 30 * 86_400, 3600  # for which its tokens restored it


def read_record(
    row: dict[str, Any], stamp: int | None, file: Callable[[str], bytes | None]
) -> Record:
    table = v1.unpack(int(row["table"], 16))
    events = row["events"]
    dropped = row["dropped"]
    if stamp is None:
        events = row["results"] = []
    people, profiles, progress = {}, {}, {}
    invited = [one.seat for one in table.occupants if one.role is Role.INVITED]
    for seat, (name, photo, request_key, (hand, place)) in enumerate(
        zip(row["names"], row["photos"], row["claims"], row["moved"], strict=True)
    ):
        state = {None: Photo.NONE, "": Photo.STORED, _NOT_ARRIVED: Photo.COMING}
        before = len(read_events(events[: max(place - dropped, 0)]))
        people[seat] = Person(name, nickname_key(name), awaited=seat in invited)
        profiles[seat] = Profile(
            state.get(photo, Photo.REFUSED), photo or "", request_digest=request_key
        )
        progress[seat] = Progress(moved_in=hand, moved_at=min(place, dropped) + before)

    def result(fields: list[Any]) -> Ended:
        whole = file(f"hand{fields[0]}")
        ended = read_events(json.loads(whole) if whole else [["e", *fields]])[-1]
        assert isinstance(ended, Ended)
        return ended

    chat = [
        Said(seat, "", words, hand, "", seat)
        if isinstance(words, int)
        else Said(seat, words, None, hand, "", seat)
        for seat, words, hand in row["chat"]
    ]
    return Record(
        table=table.with_roster(people=people), key_id=row["key"], key_mark="",
        created_at=row["created"], profiles=profiles, progress=progress,
        events=read_events(events), dropped=dropped, results=tuple(map(result, row["results"])),
        chat=tuple(chat), stamp=stamp,
        keep_until=table.acted_at + (_SHARED_SECONDS if table.shared else _SOLO_SECONDS),
    ).named()  # fmt: skip


def read_events(lists: list[list[Any]]) -> tuple[Event, ...]:
    events: list[Event] = []
    began, street = None, 0
    paid: list[int] = []
    live: set[int] = set()
    for tag, *fields in lists:
        if tag == "b":
            began, posts = _began(*fields)
            street, paid = 0, [0] * len(began.stacks)
            live = {seat for seat, stack in enumerate(began.stacks) if stack}
            events += [began, *posts]
            for post in posts:
                paid[post.seat] = post.chips
        elif tag == "a":
            seat, action, chips, total, all_in = fields
            events.append(Acted(seat, street, Action(action), chips, total, all_in))
            live -= {seat} if action == "fold" else set()
            if began:
                paid[seat] += chips
        elif tag == "t":
            street = _STREETS[len(fields[0])]
            events.append(Turned(tuple(fields[0])))
        elif tag == "n":
            events.append(Noted(fields[0], News(fields[1])))
            if fields[1] == "quit" and fields[0] in live:
                live.remove(fields[0])
                events.append(Withdrew(fields[0], street))
        else:
            events.append(_ended(began, paid, live, *fields))
            began, live = None, set()
    return tuple(events)


def _began(number: int, button: int, stacks: list[int]) -> tuple[Began, list[Acted]]:
    dealt = [seat for seat, stack in enumerate(stacks) if stack]
    stakes = v1.stakes(number)
    at = v1.positions(button, dealt, len(stacks))
    lineup = tuple(seat if stack else None for seat, stack in enumerate(stacks))
    posts = [
        Acted(seat, 0, Action.BLIND, chips := min(due, stacks[seat]), chips, chips == stacks[seat])
        for seat, due in ((at.small, stakes.small), (at.big, stakes.big))
    ]
    return Began(number, lineup, tuple(stacks), at, stakes), posts


def _ended(began: Began | None, paid: list[int], live: set[int], *fields: Any) -> Ended:
    number, board, winners, holes, stacks = fields
    wins = tuple(
        Win(s, won, k if k is None else Kind(k), tuple(five)) for s, won, k, five in winners
    )
    shown = tuple(Shown(seat, tuple(cards)) for seat, cards in holes)
    returned = None
    if began is None:  # its log was lost, so the pots cannot be told apart
        live = {win.seat for win in wins} | {one.seat for one in shown}
        lineup = tuple(s if stacks[s] or s in live else None for s in range(len(stacks)))
        pots = [WonPot(win.won, (win.seat,)) for win in wins]
    else:
        met, top, lineup = matched(paid), paid.index(max(paid)), began.lineup
        values = dict.fromkeys(live, -1)
        values |= {win.seat: ranking.value(win.cards) if win.cards else 0 for win in wins}
        order = clockwise(began.positions.button, len(stacks))
        pots = award(side_pots(met, live, [met[seat] for seat in live]), values, order)
        returned = Uncalled(top, paid[top] - met[top]) if paid[top] > met[top] else None
    return Ended(
        number, lineup, tuple(stacks), tuple(board), tuple(sorted(live)), shown, wins,
        tuple(pots), returned,
    )  # fmt: skip
