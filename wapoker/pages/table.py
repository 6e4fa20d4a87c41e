"""The table: the one model behind its WML deck and its XHTML-MP and HTML pages."""

from collections.abc import Iterator
from typing import NamedTuple

from engine import ranking
from engine.cards import Cards
from engine.events import Began, Ended, Event, News, Noted
from engine.pots import open_pots
from engine.rules import Chips, blinds
from engine.table import Status
from wapoker.pages import words
from wapoker.pages.model import SECONDS_LEFT, Client, Key, Link, Text
from wapoker.pages.moves import Moves, other_moves, turn_moves
from wapoker.pages.seats import SeatRow, seat_rows
from wapoker.tables.scene import Scene

_LINE = 16  # characters on the narrowest screens


class Result(NamedTuple):
    title: str
    wins: list[Text]
    showdown: list[Text]


class Invitation(NamedTuple):
    code: str
    link: str
    qr: str


class TablePage(NamedTuple):
    title: str  # the hand and its blinds
    notice: str
    status: str  # whose turn it is, or how the game ended
    brief: str  # how the last hand ended, in one short line, until the viewer moves again
    cards: Cards
    board: Cards
    combination: str
    pot: Chips
    side_pots: list[Chips]  # with the main pot first, when there are any
    seats: list[SeatRow]
    moves: Moves | None
    others: list[Link]
    links: list[Link]
    results: list[Result]
    feed: list[Text]
    chat: list[Text]
    tips: list[Text]
    invitation: Invitation | None
    seconds_left: str
    clock: int
    here: str
    refresh: str  # "" on your turn, and when nothing more will happen
    live: bool  # others can change it
    say: str
    decision: str

    @property
    def own_line(self) -> str:
        """The viewer's cards, and what they make if that fits one line."""
        line = f"{words.letters(self.cards)} {self.combination}"
        return line if len(line) < _LINE else words.letters(self.cards)


def table_page(client: Client, scene: Scene, notice: str = "") -> TablePage:
    _, view = client.translate, scene.view
    table, me = view.table, view.seat
    hand, status = table.game.hand, table.status
    teller = words.Teller(_, scene.listing, me)
    base, here = scene.folder, client.fresh(scene.path)
    refresh = here if status is not Status.OVER and not view.my_turn else ""
    links = [Link(_("Refresh"), refresh, key=Key.TABLE)] if refresh else []
    if scene.token and table.shared:
        links.append(Link(_("Chat"), client.fresh(base + "chat"), key=Key.CHAT))
    if scene.token:
        links.append(Link(_("Menu"), client.url(base + "menu"), key=Key.MENU))
    if not scene.token or status is Status.OVER:
        links.append(client.to_lobby())
    pots = open_pots(hand) if status is Status.PLAYING else []
    small, big = blinds(table.game.number)
    fresh_chat = [said for said in scene.chat if said.hand >= table.game.number - 1][-2:]
    feed = [line for event in _feed(client, scene) for line in teller.event(event)]
    made = ranking.best(view.cards + view.board).kind if view.cards and me in hand.live else None
    return TablePage(
        title=_("Hand {n}, blinds {small}/{big}", n=table.game.number, small=small, big=big)
        if status is Status.PLAYING
        else _("Table {code}", code=words.spaced(scene.listing.code)),
        notice=notice,
        status=_status(client, scene, teller),
        brief=_brief(scene, teller),
        cards=view.cards,
        board=view.board,
        combination=(_("Folded") if view.cards else "") if made is None else _(words.KINDS[made]),
        pot=hand.pot,
        side_pots=pots if len(pots) > 1 else [],
        seats=seat_rows(_, scene, teller),
        moves=turn_moves(client, scene) if view.my_turn else None,
        others=other_moves(client, scene),
        links=links,
        results=_results(client, scene, teller),
        feed=[line._replace(cards=()) for line in feed] if client.phone else feed,
        chat=[teller.chat(said) for said in (fresh_chat if client.phone else scene.chat)],
        tips=tips(client, scene) if not scene.has_moved and scene.pin else [],
        invitation=invitation(client, scene) if status is Status.WAITING else None,
        seconds_left=SECONDS_LEFT if table.deadline else "",
        clock=table.options.clock,
        here=here,
        refresh=refresh,
        live=table.shared or not scene.token,
        say=client.url(base + "say") if scene.token and table.shared else "",
        decision="-".join(map(str, table.game.decision)),
    )


def smaller(page: TablePage, seats_link: Link) -> Iterator[TablePage]:
    """Ever shorter forms of a page. Whatever goes stays in reach through the menu."""
    yield page
    results = [result._replace(showdown=[]) for result in page.results]
    yield (page := page._replace(results=results, chat=page.chat[-1:], feed=page.feed[-12:]))
    # The menu is reached through the page of seats, which saves a link.
    links = [seats_link if link.key == Key.MENU else link for link in page.links]
    links += [seats_link] * (seats_link not in links)
    yield (page := page._replace(seats=[], links=links))
    yield (page := page._replace(feed=page.feed[-4:]))
    results = [result._replace(wins=result.wins[:2]) for result in results[-1:]]
    yield (page := page._replace(results=results, feed=page.feed[-1:], chat=[]))
    yield page._replace(results=[], feed=[], tips=[], side_pots=[])


def invitation(client: Client, scene: Scene) -> Invitation:
    code = scene.listing.code
    return Invitation(words.spaced(code), f"{client.origin}/j/{code}", f"/j/{code}/qr.png")


def tips(client: Client, scene: Scene) -> list[Text]:
    """How to get back in, and why a photo is missing."""
    _, listing, me = client.translate, scene.listing, scene.view.seat
    code, pin = words.spaced(listing.code), words.spaced(scene.pin)
    lines = [Text(_("To get back in: code {code}, PIN {pin}", code=code, pin=pin))] if pin else []
    if me is not None and (problem := listing.photos[me]):
        lines.append(Text(_("Your photo is not shown: {reason}.", reason=_(problem))))
    return lines


def _status(client: Client, scene: Scene, teller: words.Teller) -> str:
    _, table, me = client.translate, scene.view.table, scene.view.seat
    game = table.game
    if me is not None and game.places[me]:
        return _("Your place: {place} of {seats}", place=game.places[me], seats=len(game.places))
    if table.status is Status.WAITING:
        return _("Waiting for players")
    if game.hand.actor is not None:
        if scene.view.my_turn:
            return _("Your turn")
        if me is not None and table.people[me].away:
            return _("You are away")
        return _("{name} to play", name=teller.names[game.hand.actor])
    if len(game.playing) > 1:
        return _("The game is over")
    (winner,) = game.playing
    return (
        _("You win the game!")
        if winner == me
        else _("{name} wins the game", name=teller.names[winner])
    )


def _brief(scene: Scene, teller: words.Teller) -> str:
    if not scene.results or scene.view.board:
        return ""
    wins = scene.results[-1].wins
    seat, won, *_shown = next((win for win in wins if win.seat == teller.me), wins[0])
    return f"{words.shortened(teller.who(seat), _LINE - 3 - len(str(won)))} +{won}"


def _results(client: Client, scene: Scene, teller: words.Teller) -> list[Result]:
    """The hands that ended since the viewer's last move, or else the last one."""
    seat = scene.view.seat
    watching = seat is None or scene.view.table.game.places[seat]  # and so never moves
    unseen = scene.results[-2:] if watching else scene.results
    found = []
    for ended in unseen or ([scene.last] if scene.last else []):
        wins = teller.wins(ended)
        showdown = teller.showdown(ended, scene.last_cards if ended == scene.last else ())
        if client.phone and not unseen:  # seen already, so a reminder is enough
            wins, showdown = [line._replace(cards=()) for line in wins], []
        found.append(Result(client.translate("Hand {n}", n=ended.number), wins, showdown))
    return found


def _feed(client: Client, scene: Scene) -> list[Event]:
    """What happened since the viewer's last move. Phones skip the bets of hands that are over."""
    own_arrival = (scene.view.seat, News.JOINED)
    events = [event for event in scene.events[scene.unseen :] if event != own_arrival]
    if not client.phone:
        return events[-40:]
    start = max(
        (i for i, event in enumerate(events) if isinstance(event, Began | Ended)), default=-1
    )
    return [event for i, event in enumerate(events) if i > start or isinstance(event, Noted)][-24:]
