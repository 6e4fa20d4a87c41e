"""Which addresses a photo may come from."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from wapoker.settings import Networks

# Only global unicast IPv6 is public. Teredo, 6to4 and NAT64 wrap IPv4 addresses of any kind.
_UNICAST = ip_network("2000::/3")
_NOT_PUBLIC = tuple(map(ip_network, ("2001::/23", "2002::/16", "192.0.0.0/24", "192.88.99.0/24")))


def plain_address(text: str) -> IPv4Address | IPv6Address:
    """An IPv4 address is itself, even when a dual-stack socket writes it as IPv6."""
    address = ip_address(text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def allowed(text: str, extra: Networks = ()) -> bool:
    address = plain_address(text)
    if any(address in network for network in extra):
        return True
    if address.version == 6 and address not in _UNICAST:
        return False
    special = address.is_multicast or any(address in network for network in _NOT_PUBLIC)
    return address.is_global and not special
