from ipaddress import ip_network

import pytest

from wapoker.common.settings import Settings
from wapoker.web.request import Request

SETTINGS = Settings(proxy=(ip_network("127.0.0.2"),), gateway=(ip_network("127.0.0.3"),))


def request(peer, settings=SETTINGS, **headers):
    environ = {f"HTTP_{name.upper()}": value for name, value in headers.items()}
    return Request({"REQUEST_METHOD": "GET", "REMOTE_ADDR": peer, **environ}, settings)


@pytest.mark.parametrize(
    ("peer", "forwarded", "expected"),
    [
        ("127.0.0.9", "192.0.2.1", "127.0.0.9"),
        ("127.0.0.2", "192.0.2.7, 192.0.2.1", "192.0.2.1"),
        ("::ffff:127.0.0.2", "192.0.2.1", "192.0.2.1"),
        ("127.0.0.2", "nonsense", "127.0.0.2"),
        ("127.0.0.3", "192.0.2.1", "127.0.0.3/10.1.1.1"),
        ("2001:db8::1:2", "", "2001:db8::/64"),
    ],
)
def test_only_named_proxies_and_gateways_are_believed(peer, forwarded, expected):
    assert (
        request(peer, x_forwarded_for=forwarded, x_wap_network_client_ip="10.1.1.1").address
        == expected
    )


def test_invitations_name_only_a_plausible_host():
    assert (
        request("127.0.0.2", host="a.test", x_forwarded_proto="https").client.origin
        == "https://a.test"
    )
    assert (
        request("127.0.0.9", host="a.test", x_forwarded_proto="https").client.origin
        == "http://a.test"
    )
    assert request("127.0.0.9", host='"><b>').client.origin == "http://127.0.0.1:8080"


def test_where_one_address_is_proxy_and_gateway_no_forged_header_gives_a_new_identity():
    both = Settings(proxy=SETTINGS.proxy, gateway=SETTINGS.proxy)
    forged = [
        request(
            "127.0.0.2", both, x_forwarded_for=f"192.0.2.{n}", x_wap_network_client_ip=f"10.0.0.{n}"
        )
        for n in range(3)
    ]
    assert {one.address for one in forged} == {"127.0.0.2"}
    assert (
        request("127.0.0.2", both, x_wap_network_client_ip="10.0.0.9, 10.0.0.1").address
        == "127.0.0.2/10.0.0.1"
    )
    assert request("127.0.0.2", both, x_forwarded_for="192.0.2.1").address == "192.0.2.1"
