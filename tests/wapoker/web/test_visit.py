from ipaddress import ip_network

import pytest
from wapoker.web.visit import Visit

from wapoker.settings import Settings

SETTINGS = Settings(proxy=(ip_network("127.0.0.2"),), gateway=(ip_network("127.0.0.3"),))


def visit(peer, **headers):
    environ = {f"HTTP_{name.upper()}": value for name, value in headers.items()}
    return Visit({"REQUEST_METHOD": "GET", "REMOTE_ADDR": peer, **environ}, SETTINGS)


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
        visit(peer, x_forwarded_for=forwarded, x_wap_network_client_ip="10.1.1.1").address
        == expected
    )


def test_invitations_name_only_a_plausible_host():
    assert (
        visit("127.0.0.2", host="a.test", x_forwarded_proto="https").client.origin
        == "https://a.test"
    )
    assert (
        visit("127.0.0.9", host="a.test", x_forwarded_proto="https").client.origin
        == "http://a.test"
    )
    assert visit("127.0.0.9", host='"><b>').client.origin == "http://127.0.0.1:8080"
