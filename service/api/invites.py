"""Invitations: a link and a QR code that a friend's phone can open."""

from typing import Annotated
from urllib.parse import quote, urlsplit

import segno
from flask import Request
from msgspec import Struct

from service import network
from service.engine.shapes import doc
from service.settings import Settings


class Invite(Struct):
    """A way to the reference page's join form."""

    url: str
    qr: Annotated[str, doc("The link as a QR code: an SVG image in a `data:` URL.")]
    reachable: Annotated[bool, doc("False when only this machine can open the link.")]


def invite(code: str, request: Request, settings: Settings) -> Invite:
    base = settings.public_url.rstrip("/") or _address_used(request, settings)
    if network.is_local(urlsplit(base).hostname or "localhost"):
        base = network.shared_url(settings.host, settings.port) or base
    url = f"{base}/?code={quote(code)}"
    reachable = not network.is_local(urlsplit(base).hostname or "localhost")
    return Invite(url, segno.make_qr(url).svg_data_uri(scale=6, light="#fff"), reachable)


def _address_used(request: Request, settings: Settings) -> str:
    secure = settings.trusted_proxies and request.headers.get("X-Forwarded-Proto") == "https"
    return f"{'https' if secure else 'http'}://{request.host[:255] or 'localhost'}"
