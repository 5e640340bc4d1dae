"""Every failure becomes an RFC 9457 problem, with a stable code."""

import logging
import traceback
from http import HTTPStatus
from math import ceil
from typing import Annotated

import msgspec
from flask import Flask, Response, g
from msgspec import Struct
from msgspec.structs import replace
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.test import create_environ

from service.engine.errors import Refusal, RefusedError
from service.engine.language import ENGLISH, Language, phrase
from service.engine.shapes import doc
from service.storage import errors
from service.tables.refusals import TABLE_NOT_FOUND

log = logging.getLogger(__name__)

CONTENT_TYPE = "application/problem+json"

UNREADABLE = Refusal("unreadable", "The request can't be read.", 400)
INVALID_KEY = Refusal("invalid_idempotency_key", "The Idempotency-Key can't be used.", 400)
MISSING_TOKEN = Refusal("missing_token", "Send your token as Authorization: Bearer.", 401)
NOT_FOUND = Refusal("not_found", "There is nothing at this address. See /docs.", 404)
UNKNOWN_ACTION = Refusal("unknown_action", "This game has no such action.", 404)
WRONG_METHOD = Refusal("method_not_allowed", "This address doesn't take that method.", 405)
TOO_SLOW = Refusal("request_timeout", "The request took too long to arrive.", 408)
BODY_TOO_LARGE = Refusal("too_large", "The body is over 16 KB.", 413)
INVALID_FIELD = Refusal("invalid_field", "A field is missing, or its value is wrong.", 422)
UNKNOWN_FIELD = Refusal("unknown_field", "The body has a field that isn't known.", 422)
RATE_LIMITED = Refusal("rate_limited", "That is too many, too fast. Wait a moment.", 429)
INTERNAL = Refusal("internal_error", "Something went wrong on the server.", 500)
TABLE_DAMAGED = Refusal("table_damaged", "This table's stored data is damaged.", 500)
TABLE_TOO_NEW = Refusal(
    "table_too_new", "This table was stored by a newer version of the service.", 503, retry_after=5
)
UNAVAILABLE = Refusal(
    "unavailable", "The service can't reach its storage. Try again.", 503, retry_after=1
)

# What any route can answer, and what one that reads a table can.
ALWAYS = (UNREADABLE, BODY_TOO_LARGE, INTERNAL)
STORAGE = (TABLE_DAMAGED, TABLE_TOO_NEW, UNAVAILABLE)

_TITLES = {
    400: phrase("Bad Request"),
    401: phrase("Unauthorized"),
    403: phrase("Forbidden"),
    404: phrase("Not Found"),
    405: phrase("Method Not Allowed"),
    408: phrase("Request Timeout"),
    409: phrase("Conflict"),
    413: phrase("Content Too Large"),
    422: phrase("Unprocessable Content"),
    429: phrase("Too Many Requests"),
    500: phrase("Internal Server Error"),
    503: phrase("Service Unavailable"),
}
_STORAGE_FAILURES: dict[type[Exception], Refusal] = {
    errors.MissingTableError: TABLE_NOT_FOUND,
    errors.DamagedTableError: TABLE_DAMAGED,
    errors.NewerFormatError: TABLE_TOO_NEW,
    errors.UnavailableError: UNAVAILABLE,
    errors.StaleReadError: UNAVAILABLE,
    errors.StorageFullError: UNAVAILABLE.saying("The service's storage is full. Try again later."),
    errors.NoRoomForTablesError: replace(
        UNAVAILABLE,
        detail=phrase(
            "The service is too full for new tables. Games in play go on. Try again later."
        ),
        retry_after=60,
    ),
}


class Problem(Struct, omit_defaults=True):
    """Why a request was refused (RFC 9457). A refusal changes nothing."""

    type: Annotated[str, doc("Always `about:blank`: `code` tells problems apart.")]
    title: Annotated[str, doc("The HTTP status, in words.")]
    status: int
    code: str
    detail: Annotated[str, doc("A sentence that a player can be shown, as plain text.")]
    field: Annotated[str, doc("The field at fault, as a dotted path.")] = ""


def problem_for(refusal: Refusal, language: Language = ENGLISH) -> Problem:
    status, detail = refusal.status, language.say(refusal.detail)
    title = language.say(_TITLES.get(status) or HTTPStatus(status).phrase)
    return Problem("about:blank", title, status, refusal.code, detail, refusal.field or "")


def respond(error: Exception) -> Response:
    refusal = _refusal_for(error)
    g.log["code"] = refusal.code
    body = msgspec.json.encode(problem_for(refusal, g.language))
    response = Response(body, refusal.status, content_type=CONTENT_TYPE)
    response.headers["Cache-Control"] = "no-store"
    if refusal.retry_after:
        response.headers["Retry-After"] = str(refusal.retry_after)
    if refusal.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response


def as_raw_reply(app: Flask, refusal: Refusal) -> bytes:
    """A whole HTTP reply, for a request too broken to be routed. The hooks still see it."""
    with app.request_context(create_environ(method="UNREADABLE")):
        app.preprocess_request()
        response = app.process_response(respond(RefusedError(refusal)))
    response.headers["Connection"] = "close"
    return f"HTTP/1.1 {response.status}\r\n{response.headers}".encode() + response.get_data()


def _refusal_for(error: Exception) -> Refusal:
    if isinstance(error, RefusedError):
        return error.refusal
    if isinstance(error, errors.RateLimitedError):
        return replace(RATE_LIMITED, retry_after=max(1, ceil(error.wait_ms / 1000)))
    if isinstance(error, HTTPException):
        return {404: NOT_FOUND, 405: WRONG_METHOD}.get(error.code or 0, UNREADABLE)
    if isinstance(error, errors.UnavailableError):
        g.log["cause"] = str(error)
    if known := _STORAGE_FAILURES.get(type(error)):
        return known
    # An exception's message can quote a hand, so only its type and its frames are logged.
    frames = "".join(traceback.format_tb(error.__traceback__))
    fields = {"request_id": g.log["request_id"], "traceback": frames}
    log.error(type(error).__name__, extra={"fields": fields})
    return INTERNAL
