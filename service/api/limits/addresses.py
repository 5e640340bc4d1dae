"""The client's address, by which limits are counted."""

import logging
from functools import cache, lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from flask import Request, request

from service.api.services import services

log = logging.getLogger(__name__)

_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP")


def client_address(request: Request, trusted_proxies: int) -> str:
    """Each trusted proxy appends one address. Anything before those, a client can make up."""
    peer, forwarded = request.remote_addr or "", request.headers.get("X-Forwarded-For", "")
    if forwarded and not trusted_proxies:
        _warn_once_of_a_proxy()
    hops = [*forwarded.split(","), peer]
    try:
        address = _read_address(hops[-1 - trusted_proxies].strip()[:100])
    except (IndexError, ValueError):
        return peer
    if isinstance(address, IPv6Address):
        # One household has a whole /64.
        return str(IPv6Network((int(address), 64), strict=False))
    return str(address)


@cache
def _warn_once_of_a_proxy() -> None:
    """The header can't be trusted unasked, since many proxies pass on whatever a client sends."""
    log.warning(
        "A request came with X-Forwarded-For. If a proxy stands in front, set --trusted-proxies. "
        "Until then all its players share one address's limits, and their games aren't rated."
    )


def comes_from_this_machine() -> bool:
    """False behind a proxy, and behind a container's published port."""
    peer = _direct_peer()
    return peer is not None and peer.is_loopback and not services().settings.trusted_proxies


def comes_straight_from_a_private_address() -> bool:
    peer = _direct_peer()
    return peer is not None and not peer.is_global


def _direct_peer() -> IPv4Address | IPv6Address | None:
    """None if a proxy passed the request on. A bare nginx adds no header, but speaks HTTP/1.0."""
    is_old = request.environ.get("SERVER_PROTOCOL") == "HTTP/1.0"
    if is_old or any(header in request.headers for header in _PROXY_HEADERS):
        return None
    try:
        return _read_address(request.remote_addr or "")
    except ValueError:
        return None


@lru_cache(4_096)
def _read_address(text: str) -> IPv4Address | IPv6Address:
    """Some gateways add the client's port, as in 203.0.113.7:5000 or [2001:db8::7]:5000."""
    try:
        address = ip_address(text.strip("[]"))
    except ValueError:
        address = ip_address(text.rpartition(":")[0].strip("[]"))
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
