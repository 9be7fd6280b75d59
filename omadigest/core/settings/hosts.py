"""What settings need to know of an address's host."""

from ipaddress import ip_address


def is_loopback_host(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
