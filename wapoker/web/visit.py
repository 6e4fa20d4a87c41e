"""One request, as the routes see it."""

import re
from contextlib import suppress
from functools import cached_property
from ipaddress import IPv6Network
from typing import Any

from wapoker.errors import TooLarge, Unreadable
from wapoker.language import LANGUAGES
from wapoker.pages.model import Client, Link, Markup
from wapoker.photos.guard import plain_address
from wapoker.settings import Networks, Settings
from wapoker.web import forms, negotiate, typed

LONGEST_URL, LONGEST_BODY = 4096, 16_384
_HOST = re.compile(r"[\w.:\[\]-]{1,100}", re.ASCII)


class Visit:
    def __init__(self, environ: dict[str, Any], settings: Settings) -> None:
        self._environ, self._settings = environ, settings
        self.method: str = environ["REQUEST_METHOD"]
        self.back: Link | None = None  # the way on from an error
        self._raw_query = environ.get("QUERY_STRING", "").encode("latin-1", "replace")
        try:
            self.query = forms.parse_query(self._raw_query[:LONGEST_URL])
        except TooLarge:
            self.query = {}
        markup, spoken = self.query.get("f", ""), self.query.get("l", "")
        choice = negotiate.choose(self.header("ACCEPT"), self.header("USER_AGENT"), markup[:9])
        carried = [("f", markup)] if markup == choice.markup else []
        if spoken in LANGUAGES:
            carried.append(("l", spoken))
        else:
            spoken = negotiate.language(self.header("ACCEPT_LANGUAGE"))
        self.media_type = choice.media_type
        self.client = Client(
            choice.markup, spoken, tuple(carried), self._origin(), settings.refresh
        )

    def header(self, name: str) -> str:
        value: str = self._environ.get(f"HTTP_{name}", "")
        return value

    def check_size(self) -> None:
        too_long = len(self._environ["PATH_INFO"]) + len(self._raw_query) > LONGEST_URL
        if too_long or self._raw_query.count(b"&") >= forms.MOST_FIELDS:
            raise TooLarge

    @property
    def acts(self) -> bool:
        """Whether it may change anything. Some WML browsers cannot post, so their GET may."""
        if self.method == "GET" and self.client.markup is Markup.WML:
            early = "prefetch" in self.header("SEC_PURPOSE") + self.header("PURPOSE")
            return not early and not negotiate.is_robot(self.header("USER_AGENT"))
        return self.method == "POST"

    @property
    def speaks_wml(self) -> bool:
        """By its own headers. A crawler can follow a link to ?f=wml, and must claim no seat."""
        return (
            negotiate.choose(self.header("ACCEPT"), self.header("USER_AGENT")).markup is Markup.WML
        )

    @cached_property
    def fields(self) -> dict[str, str]:
        if self.method != "POST":
            return self.query
        length = typed.number(self._environ.get("CONTENT_LENGTH") or "0") or 0
        if self._environ.get("wsgi.input_terminated"):
            length = LONGEST_BODY + 1
        try:
            body = self._environ["wsgi.input"].read(min(length, LONGEST_BODY + 1))
        except (ValueError, OSError):
            raise Unreadable from None
        if len(body) > LONGEST_BODY:
            raise TooLarge
        return self.query | forms.parse_body(body, self._environ.get("CONTENT_TYPE", ""))

    def whole_number(self, name: str, default: int) -> int:
        value = typed.number(self.query.get(name, ""))
        return default if value is None else value

    @property
    def address(self) -> str:
        """Whom rate limits count against. Only named proxies and gateways are believed."""
        address = self._environ.get("REMOTE_ADDR", "")
        hops = self.header("X_FORWARDED_FOR").split(",")
        with suppress(ValueError):
            while hops and _within(address, self._settings.proxy):
                address = str(plain_address(hops.pop().strip()))
        with suppress(ValueError):
            if _within(address, self._settings.gateway):
                # Phones have private addresses, which mean something only beside the gateway's.
                return f"{address}/{plain_address(self.header('X_WAP_NETWORK_CLIENT_IP'))}"
        with suppress(ValueError):
            plain = plain_address(address)
            # One subscriber has a whole IPv6 network.
            return str(plain if plain.version == 4 else IPv6Network((int(plain), 64), strict=False))
        return str(address)

    def _origin(self) -> str:
        settings = self._settings
        if settings.url:
            return settings.url
        host = self.header("HOST")
        secure = self.header("X_FORWARDED_PROTO") == "https" and _within(
            self._environ.get("REMOTE_ADDR", ""), settings.proxy
        )
        host = host if _HOST.fullmatch(host) else f"{settings.host}:{settings.port}"
        return f"{'https' if secure else 'http'}://{host}"


def _within(address: str, networks: Networks) -> bool:
    return bool(address) and any(plain_address(address) in network for network in networks)
