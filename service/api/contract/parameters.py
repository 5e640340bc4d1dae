"""The parameters that operations share."""

from typing import Any

from service.api import incoming
from service.api.contract.examples import TABLE_ID
from service.api.contract.json_schema import Schema
from service.api.streaming import CURSOR_PATTERN, LONGEST_WAIT
from service.tables.live import PAGE


def _parameter(name: str, place: str, description: str, **schema: Any) -> Schema:
    fields = {"name": name, "in": place, "required": place == "path", "description": description}
    return fields | {"schema": schema if "anyOf" in schema else {"type": "string"} | schema}


_CURSOR = {"type": "string", "pattern": CURSOR_PATTERN}
_KEY = "A retry with the same key and body gets the first reply again, and is applied once."
PARAMETERS = {
    "TableId": _parameter("table_id", "path", "The table's `id`.", examples=[TABLE_ID]),
    "Code": _parameter("code", "path", "A table's join code.", minLength=1, maxLength=16),
    "Wording": _parameter("wording", "query", "Unset, the server's.", enum=["classic", "clean"]),
    "Forfeits": _parameter("forfeits", "query", "Unset, the server's.", enum=["drinks", "points"]),
    "Key": _parameter(
        "Idempotency-Key", "header", _KEY, minLength=1, maxLength=incoming.LONGEST_KEY
    ),
    "SecretKey": _parameter(
        "Idempotency-Key",
        "header",
        f"{_KEY} Here the key recovers the tokens, so make it random and keep it secret.",
        minLength=incoming.SHORTEST_SECRET_KEY,
        maxLength=incoming.LONGEST_KEY,
    ),
    "IfNoneMatch": _parameter("If-None-Match", "header", "An earlier reply's ETag."),
    "After": _parameter(
        "after",
        "query",
        "Send the events after this `seq`, or after this cursor (a `cursor`, a `history` or a "
        "stream message's id). A cursor also detects a restored or failed-over past.",
        anyOf=[{"type": "integer", "minimum": 0}, _CURSOR],
    ),
    "History": _parameter(
        "history", "query", "A `history` that you hold. If it isn't in the table's past: `reset`."
    ),
    "Limit": _parameter(
        "limit",
        "query",
        f"The most events to send. Above {PAGE}, or unset, it is {PAGE}.",
        type="integer",
        minimum=1,
    ),
    "Wait": _parameter(
        "wait",
        "query",
        f"With nothing new, wait this many seconds for an event, up to {LONGEST_WAIT}.",
        type="number",
        minimum=0,
    ),
    "StreamToken": _parameter(
        "stream_token", "query", "For EventSource, which can't send headers."
    ),
    "LastEventId": _parameter("Last-Event-ID", "header", "A cursor. It beats `after`.", **_CURSOR),
}
