"""Reading what a request carries: its body, its token, its key and its address."""

import json
import re
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any
from wsgiref.types import WSGIEnvironment

import gevent
import msgspec

from service.api.problems import BODY_TOO_LARGE, INVALID_KEY, TOO_SLOW, UNREADABLE
from service.engine.errors import RefusedError
from service.engine.shapes import PlayerId
from service.tables import tokens
from service.tables.errors import INVALID_TOKEN, TABLE_NOT_FOUND
from service.tables.model import AnyTable

MAX_BODY = 16 * 1024
MAX_DEPTH = 16
LONGEST_KEY = 255
SHORTEST_SECRET_KEY = 16

_TABLE_ID = re.compile(r"[0-9a-f]{24}")
_STRINGS = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)


def json_body(environ: WSGIEnvironment, timeout: int) -> Any:
    """Whatever the Content-Type says, since bare `curl -d` and `fetch` send other ones."""
    raw = _read(environ, timeout)
    try:
        text = raw.decode(json.detect_encoding(raw)).strip()
    except UnicodeDecodeError:
        raise RefusedError(UNREADABLE.saying("The body isn't UTF-8 text.")) from None
    if text.count("[") + text.count("{") > MAX_DEPTH and _is_too_deep(text):
        raise RefusedError(UNREADABLE.saying(f"The body is nested more than {MAX_DEPTH} deep."))
    try:
        return msgspec.json.decode(text or "{}")
    except ValueError as error:
        why = str(error).removeprefix("JSON is malformed: ")
        raise RefusedError(UNREADABLE.saying(f"The body isn't valid JSON: {why}.")) from None


def _read(environ: WSGIEnvironment, timeout: int) -> bytes:
    promised = int(environ.get("CONTENT_LENGTH") or 0)
    if promised > MAX_BODY:
        raise RefusedError(BODY_TOO_LARGE)
    try:
        with gevent.Timeout(timeout, TimeoutError):
            raw: bytes = environ["wsgi.input"].read(MAX_BODY + 1)
    except TimeoutError:
        raise RefusedError(TOO_SLOW) from None
    except OSError:
        raise RefusedError(UNREADABLE.saying("The body was cut off or badly framed.")) from None
    if len(raw) > MAX_BODY:
        raise RefusedError(BODY_TOO_LARGE)
    if len(raw) < promised:
        raise RefusedError(UNREADABLE.saying("The body is shorter than its Content-Length."))
    return raw


def _is_too_deep(text: str) -> bool:
    depth = 0
    for char in _STRINGS.sub("", text):
        depth += (char in "[{") - (char in "]}")
        if depth > MAX_DEPTH:
            return True
    return False


def checked_table_id(environ: WSGIEnvironment, table_id: str) -> str:
    if not _TABLE_ID.fullmatch(table_id):
        raise RefusedError(TABLE_NOT_FOUND)
    # The whole id would let a reader of the logs spectate.
    environ["lastcall.log"]["table"] = table_id[:8]
    return table_id


def bearer_token(environ: WSGIEnvironment) -> str | None:
    header = environ.get("HTTP_AUTHORIZATION", "").split()
    if not header:
        return None
    if len(header) != 2 or header[0].lower() != "bearer":
        raise RefusedError(INVALID_TOKEN.saying("Send the token as Authorization: Bearer <token>."))
    return str(header[1])


def viewer(table: AnyTable, token: str | None) -> PlayerId | None:
    return None if token is None else tokens.seat_of(table, tokens.digest(token))


def idempotency_key(environ: WSGIEnvironment, shortest: int = 1) -> str | None:
    header = environ.get("HTTP_IDEMPOTENCY_KEY")
    if header is None:
        return None
    key: str = header.strip().strip('"')
    if not shortest <= len(key) <= LONGEST_KEY:
        detail = (
            f"This Idempotency-Key needs {shortest} to {LONGEST_KEY} characters. Use a random one."
        )
        raise RefusedError(INVALID_KEY.saying(detail))
    return key


def client_address(environ: WSGIEnvironment, trusted_proxies: int) -> str:
    """Each trusted proxy appends one address. Anything before those, a client can make up."""
    hops = [*environ.get("HTTP_X_FORWARDED_FOR", "").split(","), environ["REMOTE_ADDR"]]
    try:
        address = ip_address(hops[-1 - trusted_proxies].strip())
    except (IndexError, ValueError):
        return str(environ["REMOTE_ADDR"])
    if isinstance(address, IPv6Address):
        # One household has a whole /64.
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
