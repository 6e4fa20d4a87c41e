"""What every page beside the table has: the way back, and word of what is urgent."""

from engine.table.state import Status
from wapoker.live.view import TableView
from wapoker.pages.kit import words
from wapoker.pages.kit.blocks import (
    Client,
    Form,
    Link,
    Markup,
    Page,
    Refresh,
)
from wapoker.pages.table import status

_READING_WAITS = 4  # refresh intervals: a refresh takes a phone back to the top of its card


def to_table(client: Client, view: TableView) -> Link:
    """It says which results the viewer has had, so that a phone does not show one again."""
    seen = view.results_since_move[-1:] if client.markup is Markup.WML else []
    return client.to_table(view.path, **({"s": seen[-1].ended.number} if seen else {}))


def beside(client: Client, view: TableView, page: Page, path: str, **query: object) -> Page:
    """A page that leads back to the table, and on a phone says when the viewer's turn has come."""
    back, table = to_table(client, view), view.table
    page = page._replace(here=client.fresh(view.folder + path, **query), exits=[*page.exits, back])
    if view.my_turn and not table.alone:  # it has a clock, so it goes before a knock
        call = client.to_table(view.path)._replace(label=client.translate("Your turn!"), key="")
        return page._replace(urgent=(call,))
    is_wml = client.markup is Markup.WML
    if is_wml and any(isinstance(block, Form) and not block.apart for block in page.blocks):
        return page  # a refresh would interrupt the typing, and a knock would hide the field
    if view.knocks and path != "manage":  # that page has it already
        label = client.translate(
            "{name} asks to join",
            name=words.nickname(client.translate, table, view.knocks[0].person),
        )
        page = page._replace(urgent=(Link(label, client.fresh(view.folder + "manage")),))
    if table.alone or view.me is None or not view.me.in_game or table.status is Status.OVER:
        return page
    if not is_wml or page.notice or not status.refresh(client, view, ""):
        return page
    seconds = min(_READING_WAITS * client.refresh, table.options.clock // 3 or 600)
    return page._replace(refresh=Refresh(page.here, max(seconds, client.refresh)))
