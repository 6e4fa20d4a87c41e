from tests.support.processes import eventually
from tests.support.services import Receiver
from wapoker.common.outbound import Outgoing
from wapoker.notices.courier import NEW, RETRIES, Courier, Delivery


def delivery(receiver, service="one", **fields):
    def request():
        return Outgoing("POST", receiver.url, {}, b"")

    return Delivery(
        "push", service, request, lambda ip: True, lambda: True, lambda fate: None, **fields
    )


def kept(courier, capsys, deliveries):
    capsys.readouterr()
    for one in deliveries:
        courier.send(one)
    return len(deliveries) - capsys.readouterr().err.count("dropped")


def retries(receiver, codes, clients):
    return [
        delivery(receiver, f"host {n}", code=code, client=client, tries=1, due=float("inf"))
        for n, (code, client) in enumerate(zip(codes, clients, strict=True))
    ]


def test_a_client_and_a_code_each_have_a_share_of_the_retries(receiver, capsys):
    courier, many = Courier(), [str(n) for n in range(500)]
    assert kept(courier, capsys, retries(receiver, many, ["greedy"] * 500)) == RETRIES.client
    assert kept(courier, capsys, retries(receiver, ["club"] * 500, many)) == RETRIES.code
    assert kept(courier, capsys, retries(receiver, ["other"], ["other"])) == 1
    courier._waiting.clear()


def test_retries_never_take_the_room_of_a_new_notice(receiver, capsys):
    courier, nobody = Courier(), [""] * (RETRIES.way + 1)
    assert kept(courier, capsys, retries(receiver, nobody, nobody)) == RETRIES.way
    courier.send(delivery(receiver))
    eventually(courier.is_idle)
    assert len(receiver.got) == 1
    courier._waiting.clear()


def test_a_client_whose_services_never_answer_delays_no_other(receiver, capsys):
    courier, silent = Courier(), Receiver()
    silent.may_answer.clear()
    try:
        own = [delivery(silent, f"host {n}", client="greedy") for n in range(NEW.client + 50)]
        assert kept(courier, capsys, own) < len(own)
        courier.send(delivery(receiver, client="other"))
        receiver.wait_for(1)
        silent.wait_for(8)
        assert len(silent.got) == 8
    finally:
        silent.may_answer.set()
        eventually(courier.is_idle)
        silent.stop()
