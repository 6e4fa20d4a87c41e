"""Notices through Kannel's `sendsms`: a text, or a WAP Push. Each is one SMS."""

import re
import unicodedata
from urllib.parse import urlencode

from wapoker.common.errors import BadInput, TooOften
from wapoker.common.language import N_
from wapoker.common.outbound import Outgoing
from wapoker.common.settings import Settings
from wapoker.live.limits import Limit
from wapoker.live.tables import Tables
from wapoker.notices.message import Address, Message
from wapoker.sealing.keys import Key

_DAY = 86_400
_TOO_MANY = N_("No more SMS can be sent today. Try again tomorrow.")
CODES_A_NUMBER = Limit("sms codes", 3, _DAY, _TOO_MANY, always=True)
CODES_A_CLIENT = Limit("sms codes of", 10, _DAY, _TOO_MANY, always=True)
_A_NUMBER = Limit("sms", 50, _DAY, _TOO_MANY, always=True)
_A_CLIENT = Limit("sms of", 200, _DAY, _TOO_MANY, always=True)

_SIGNS, _BYTES = 160, 140  # in one SMS
# Signs that the GSM alphabet lacks, or writes as two.
_NOT_IN_GSM = re.compile(r"[^ -Z_a-z]")
_TO_THE_PUSH_PORT = bytes.fromhex("06 05 04 0b84 23f0")  # a header: to port 2948, from 9200
_PUSH = bytes.fromhex("01 06 01 ae")  # WSP: a push of application/vnd.wap.sic
_INDICATION = bytes.fromhex("02 05 6a 00 45 c6")  # WBXML 1.2, SI 1.0, UTF-8: <si><indication
_HREF = {"http": b"\x0c", "https": b"\x0e"}  # each stands for its scheme
_STRING, _HIGH_PRIORITY, _END = b"\x03", b"\x08", b"\x01"


def checked_number(typed: str, settings: Settings) -> str:
    """Reads "+33 6 12 34 56 78", "0033612345678" and "+33 (0)6-12-34-56-78"."""
    plain = unicodedata.normalize("NFKC", typed[:60]).replace("(0)", "")
    signs = (
        str(unicodedata.decimal(sign, sign)) for sign in plain if sign.isalnum() or sign == "+"
    )
    number = re.sub("^00", "+", "".join(signs))
    prefixes = ", ".join(settings.sms_prefixes)
    if not re.fullmatch(r"\+[1-9][0-9]{6,14}", number):
        raise BadInput(
            N_("Type the number with its country's prefix: {prefixes}."), prefixes=prefixes
        )
    if not number.startswith(settings.sms_prefixes):
        raise BadInput(N_("This server sends SMS only to {prefixes}."), prefixes=prefixes)
    return number


def digest(key: Key, text: str) -> str:
    """Names a number or a client in the store's counters."""
    return key.derive(f"sms {text}")[:8].hex()


def pay_for_one(tables: Tables, address: Address, *also: tuple[Limit, str]) -> None:
    """Count one SMS against every daily limit, or against none."""
    of_server = Limit("sms in all", tables.settings.sms_a_day, _DAY, _TOO_MANY, always=True)
    number = digest(tables.keyring.newest, address.to)
    counts = [*also, (_A_NUMBER, number), (_A_CLIENT, address.client), (of_server, "")]
    for done, (limit, who) in enumerate(counts, 1):
        try:
            tables.limits.spend(limit, who)
        except TooOften:
            for spent in counts[:done]:
                tables.limits.refund(*spent)
            raise


def _in_gsm(text: str) -> str:
    """One sign from outside its alphabet would cut an SMS to 70."""
    return " ".join(_NOT_IN_GSM.sub("", unicodedata.normalize("NFKD", text)).split())


def text_request(gateway: str, number: str, message: Message) -> Outgoing:
    room = _SIGNS - 2 * len(message.link) + len(_NOT_IN_GSM.sub("", message.link)) - 1
    text = f"{_in_gsm(f'wapoker: {message.headline}')[:room]} {message.link}".strip()
    return _request(gateway, number, message, text=text)


def wap_push_request(gateway: str, number: str, message: Message) -> Outgoing:
    scheme, _, rest = message.link.partition("://")
    href = _HREF[scheme] + _STRING + rest.encode() + b"\0"
    start, end = _PUSH + _INDICATION + href + _HIGH_PRIORITY + _END + _STRING, b"\0" + 2 * _END
    room = _BYTES - len(_TO_THE_PUSH_PORT + start + end)
    text = f"wapoker: {message.headline}".encode()[:room].decode(errors="ignore").encode()
    return _request(
        gateway, number, message, udh=_TO_THE_PUSH_PORT, text=start + text + end, coding=1
    )


def _request(gateway: str, number: str, message: Message, **fields: object) -> Outgoing:
    query = urlencode({"to": number, **fields, "validity": max(message.seconds // 60, 5)})
    return Outgoing("GET", f"{gateway}{'&' if '?' in gateway else '?'}{query}")
