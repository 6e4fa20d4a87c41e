"""The guard is a function: nothing here opens a connection."""

from ipaddress import ip_network

import pytest

from wapoker.common.address_guard import allowed

NOT_PUBLIC = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1
224.0.0.1 255.255.255.255 192.0.0.192 198.18.0.1 :: ::1 fe80::1 fd00::1 fec0::1 ff0e::1
::ffff:127.0.0.1 ::127.0.0.1 64:ff9b::a00:1 2002:a00:1:: 2001::1"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_refused(address):
    assert not allowed(address)


@pytest.mark.parametrize("address", ["93.184.216.34", "2606:2800:220:1::1", "::ffff:93.184.216.34"])
def test_a_public_address_is_allowed(address):
    assert allowed(address)


def test_the_operator_can_allow_a_network():
    extra = (ip_network("10.1.0.0/16"),)
    assert (allowed("10.1.2.3", extra), allowed("10.2.2.3", extra)) == (True, False)
