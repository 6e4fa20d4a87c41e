"""Network addresses, as sockets and headers write them."""

from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

Networks = tuple[IPv4Network | IPv6Network, ...]


def plain_address(text: str) -> IPv4Address | IPv6Address:
    """An IPv4 address is itself, even when a dual-stack socket writes it as IPv6."""
    address = ip_address(text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def within(address: str, networks: Networks) -> bool:
    try:
        return bool(networks) and any(plain_address(address) in network for network in networks)
    except ValueError:
        return False
