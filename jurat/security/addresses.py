"""Which IP addresses are public, and which belong to this machine."""

import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

Address = IPv4Address | IPv6Address

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Python calls some of these global: protocol assignments, tunnels to IPv4, and Azure's host agent.
_SPECIAL = [
    ip_network(network)
    for network in ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "2002::/16")
]


def parsed(text: str) -> Address:
    """Parses an IP address. An IPv4-mapped IPv6 address becomes the IPv4 address that it reaches."""
    address = ip_address(text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in it for it in _SPECIAL)


def is_local(address: Address) -> bool:
    if address.is_loopback or address.is_unspecified:
        return True
    try:
        # The system lets a socket bind only to an address of its own. Nothing is sent.
        with socket.socket(socket.AF_INET if address.version == 4 else socket.AF_INET6) as probe:
            probe.bind((str(address), 0))
    except OSError:
        return False
    return True
