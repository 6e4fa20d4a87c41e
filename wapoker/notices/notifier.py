"""From a cue to a notice, by whichever way its person has chosen."""

from contextlib import suppress
from functools import partial
from urllib.parse import urlsplit

from engine.poker.rules import PersonId
from engine.table.state import code_of
from wapoker.common import address_guard, journal
from wapoker.common.errors import Expired, Refusal
from wapoker.common.language import translator
from wapoker.common.outbound import Outgoing
from wapoker.common.settings import Settings
from wapoker.live.cues import Cue, Occasion, cues
from wapoker.live.tables import Changed, Tables
from wapoker.notices import links, ntfy, push, sms
from wapoker.notices.courier import Courier, Delivery
from wapoker.notices.message import Address, Message
from wapoker.rows.contents import NO_PROFILE, Subscription, Via
from wapoker.rows.record import Moment, Record
from wapoker.sealing.keys import Key

_DAY = 86_400
BY_SMS = (Via.SMS, Via.WAP)


def ways(settings: Settings) -> list[Via]:
    """Those that this server can use."""
    usable = {
        Via.PUSH: settings.url and push.is_available(settings),
        Via.NTFY: settings.ntfy,
        **dict.fromkeys(BY_SMS, settings.sms and settings.sms_prefixes),
    }
    return [via for via in Via if settings.url and usable[via]]


class Notifier:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._settings = tables.settings
        self.courier = Courier()
        self.ways = ways(tables.settings)

    def announce(self, record: Record, key: Key, cue: Cue) -> None:
        table, chosen = record.table, record.profiles[cue.person].subscription
        if not (chosen and chosen.confirmed and chosen.via in self.ways):
            return
        address, deadline = Address.opened(key, chosen.sealed), table.deadline
        if chosen.via in BY_SMS and not self._may_text(address):
            return
        seconds = _DAY
        if deadline and cue.occasion is Occasion.TURN:
            seconds = max(int(deadline - self._tables.clock()), 1)
        message = Message(
            text=translator(chosen.language)(cue.occasion.value),
            table_name=_name_of(record, cue.person),
            link=self._settings.url + links.path(table.id, key.secret(table.id), cue),
            code=code_of(table.id),
            seconds=seconds,
        )
        service = urlsplit(address.to).netloc if chosen.via is Via.PUSH else ""
        is_the_players = chosen.via is Via.PUSH  # the other addresses are the operator's own
        guard = partial(address_guard.allowed, extra=self._settings.photo_network)
        self.courier.send(
            Delivery(
                chosen.via,
                service,
                partial(self._request, key, chosen.via, address, message),
                guard if is_the_players else lambda ip: True,
                partial(self._still_stands, table.id, cue, chosen),
                partial(self._drop, table.id, cue.person, chosen) if is_the_players else _nothing,
                message.code,
                address.client,
            )
        )

    def send_code(self, address: Address, language: str, seconds: int) -> None:
        _ = translator(language)
        message = Message(_("Your code is {code}", code=address.code), "", "", "", seconds)
        request = partial(sms.text_request, self._settings.sms, address.to, message)
        self.courier.send(Delivery(Via.SMS, "", request, lambda ip: True, lambda: True, _nothing))

    def _may_text(self, address: Address) -> bool:
        if not address.to.startswith(self._settings.sms_prefixes):  # the operator has changed them
            return False
        try:
            sms.pay_for_one(self._tables, address)
        except Refusal as error:
            journal.note(f"notice by sms: {error.message}")
            return False
        return True

    def _request(self, key: Key, via: Via, address: Address, message: Message) -> Outgoing:
        match via:
            case Via.PUSH:
                return push.request(key, self._settings, address, message)
            case Via.NTFY:
                return ntfy.request(self._settings.ntfy, address.to, message)
            case Via.SMS:
                return sms.text_request(self._settings.sms, address.to, message)
            case Via.WAP:
                return sms.wap_push_request(self._settings.sms, address.to, message)

    def _still_stands(self, table_id: int, cue: Cue, chosen: Subscription) -> bool:
        with suppress(Expired):
            record = self._tables.for_id(table_id).record
            unchanged = record.profiles.get(cue.person, NO_PROFILE).subscription == chosen
            return unchanged and cue in cues(record, [cue.person])
        return False

    def _drop(self, table_id: int, person: PersonId, chosen: Subscription) -> None:
        def change(record: Record, at: Moment) -> Changed:
            unchanged = record.profiles.get(person, NO_PROFILE).subscription == chosen
            return Changed(record.without_subscriptions([person]) if unchanged else record)

        self._tables.for_id(table_id, change)


def _nothing() -> None:
    """A 404 from the operator's own service says nothing of the player."""


def _name_of(record: Record, reader: PersonId) -> str:
    """The club's name, or those of three other players."""
    if record.club:
        return record.club.name
    table = record.table
    others = (person for person in map(table.person_of, table.people) if person != reader)
    names = [name for person in others if (name := table.roster.person(person).name)]
    return ", ".join(names[:3])
