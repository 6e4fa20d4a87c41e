"""What stands in place of a row that the operator has closed, so that no token restores it."""

from collections.abc import Mapping

from wapoker.common.errors import Closed
from wapoker.common.text import to_json
from wapoker.store.base import FORMAT

CLOSED = to_json({"v": FORMAT, "closed": True})


def refuse_if_closed(content: Mapping[str, object]) -> None:
    if "closed" in content:
        raise Closed
