"""Notices through the operator's ntfy server. Whoever knows a topic can read it."""

import re
from collections.abc import Callable

from wapoker.common.outbound import Outgoing
from wapoker.notices.message import Message


def new_topic(random_bits: Callable[[int], int]) -> str:
    """ntfy takes 64 letters, digits and dashes at most."""
    return f"wapoker-{random_bits(96):024x}"


def topic_page(server: str, topic: str) -> str:
    """Without the operator's login, if the server's address has one."""
    return f"{re.sub(r'(?<=://)[^/]*@', '', server)}/{topic}"


def request(server: str, topic: str, message: Message) -> Outgoing:
    """Users' text goes in the body, where it cannot be taken for a header."""
    headers = {"Title": "wapoker", "Click": message.link, "Content-Type": "text/plain"}
    body = f"{message.headline}\n{message.link}"
    return Outgoing("POST", f"{server}/{topic}", headers, body.encode())
