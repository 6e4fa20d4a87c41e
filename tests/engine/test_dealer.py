from engine import dealer
from engine.poker.events import Acted, Action, News, Noted
from engine.poker.rules import CALL
from engine.table import Options, Status, new_table
from tests.support.poker import NOW, SECRET, seated


def actions(events, seat):
    return [event.action for event in events if isinstance(event, Acted) and event.seat == seat]


def test_a_slow_player_folds_to_a_price_and_checks_for_free():
    table = seated(2)
    first = table.game.hand.actor
    assert dealer.pass_time(table, SECRET, NOW + 89.9) == (table, [])
    assert actions(dealer.pass_time(table, SECRET, NOW + 90)[1], first) == [Action.FOLD]
    called, _ = dealer.move(table, SECRET, CALL, NOW)
    assert actions(dealer.pass_time(called, SECRET, NOW + 90)[1], 1 - first) == [Action.CHECK]


def test_time_outs_fall_at_the_same_moments_however_often_anyone_looks():
    often = table = seated(4, clock=30)
    for second in range(200):
        often, _ = dealer.pass_time(often, SECRET, NOW + second)
    assert dealer.pass_time(table, SECRET, NOW + 199)[0] == often
    assert often.acted_at == NOW


def test_one_person_has_no_clock():
    assert seated(1, seats=3).deadline is None


def test_after_two_time_outs_a_seat_costs_no_wait_until_it_is_back():
    table, news = seated(2), []
    for _ in range(30):
        if table.game.hand.actor == 0:
            table, events = dealer.move(table, SECRET, CALL, table.turn_at)
        else:
            table, events = dealer.pass_time(table, SECRET, table.deadline)
        news += [event.news for event in events if isinstance(event, Noted)]
    assert news == [News.TIMED_OUT, News.AWAY]
    table, _ = dealer.come_back(table, SECRET, 1, table.turn_at)
    for _ in range(2):
        if table.game.hand.actor == 0:
            table, _ = dealer.move(table, SECRET, CALL, table.turn_at)
    assert table.game.hand.actor == 1


def test_play_pauses_when_everyone_is_away():
    table, _ = dealer.pass_time(seated(2, seats=4, clock=5), SECRET, NOW + 500)
    assert (table.status, table.deadline) == (Status.PLAYING, None)
    assert table.game.number < 8
    table, _ = dealer.come_back(table, SECRET, 0, NOW + 500)
    assert (table.game.hand.actor, table.deadline) == (0, NOW + 505)


def test_someone_who_comes_late_to_a_paused_table_gets_a_whole_turn():
    table, _ = dealer.sit(new_table(1, Options(seats=4, clock=5), 2, NOW), SECRET, 0, NOW)
    table, _ = dealer.pass_time(dealer.start(table, SECRET, NOW)[0], SECRET, NOW + 500)
    assert table.paused
    table, _ = dealer.sit(table, SECRET, 1, NOW + 500)
    assert (table.game.hand.actor, table.deadline) == (1, NOW + 505)


def test_a_choice_made_ahead_never_pays_and_lapses_with_its_round():
    table = seated(2)
    first = table.game.hand.actor
    planned, _ = dealer.plan(table, SECRET, 1 - first, True, NOW)
    assert actions(dealer.move(planned, SECRET, CALL, NOW)[1], 1 - first) == [Action.CHECK]
    assert actions(dealer.move(planned, SECRET, 20, NOW)[1], 1 - first) == [Action.FOLD]
    called, _ = dealer.move(table, SECRET, CALL, NOW)
    planned, _ = dealer.plan(called, SECRET, first, True, NOW)
    assert not dealer.move(planned, SECRET, CALL, NOW)[0].people[first].ahead


def test_a_quit_out_of_turn_does_not_restart_the_actors_clock():
    table = seated(4)
    left, _ = dealer.leave(table, SECRET, (table.game.hand.actor + 1) % 4, NOW + 50)
    assert left.deadline == table.deadline


def test_the_game_is_over_when_no_person_is_left():
    table, _ = dealer.leave(seated(1, seats=6), SECRET, 0, NOW)
    assert (table.status, table.game.hand.pot) == (Status.OVER, 0)
