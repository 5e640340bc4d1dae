"""The arguments that the routes of several resources share."""

import re
from typing import Annotated

from flask import g, request

from service.api.reading.sources import Header, Path, Query
from service.api.replies import problems
from service.engine.errors import RefusedError
from service.engine.language import phrase
from service.engine.shapes import doc
from service.tables import refusals
from service.tables.model import tokens
from service.tables.pipeline.commands import Sender
from service.tables.viewing.voices import Style

LONGEST_KEY = 255
SHORTEST_SECRET_KEY = 16
EXAMPLE_TABLE_ID = "5f2b8c1d9e7a4036b1c8d2ef"

_TABLE_ID = re.compile(r"[0-9a-f]{24}")


def read_table_id(table_id: str) -> str:
    if not _TABLE_ID.fullmatch(table_id):
        raise RefusedError(refusals.TABLE_NOT_FOUND)
    # The whole id would let a reader of the logs spectate.
    g.log["table"] = table_id[:8]
    return table_id


TableId = Annotated[
    str,
    doc("The table's `id`.", examples=[EXAMPLE_TABLE_ID]),
    Path(
        refusals=(*problems.STORAGE, refusals.TABLE_NOT_FOUND, problems.NOT_FOUND),
        check=read_table_id,
    ),
]


def bearer_token() -> str | None:
    words = request.headers.get("Authorization", "").split()
    if not words:
        return None
    if len(words) != 2 or words[0].lower() != "bearer":
        detail = phrase("Send the token as Authorization: Bearer <token>.")
        raise RefusedError(refusals.INVALID_TOKEN.saying(detail))
    return words[1]


def required_token() -> str:
    if (token := bearer_token()) is None:
        raise RefusedError(problems.MISSING_TOKEN)
    return token


def acting_token() -> str:
    if tokens.is_stream_token(token := required_token()):
        raise RefusedError(refusals.READ_ONLY_TOKEN)
    return token


SEAT_SCHEME = ("seatToken", "A seat's `token`, from creating or joining a table.")


def _key_header(shortest: int) -> Header:
    def read(header: str) -> str:
        key = header.strip().strip('"')
        if not shortest <= len(key) <= LONGEST_KEY:
            detail = phrase(
                "This Idempotency-Key needs {min} to {max} characters. Use a random one.",
                min=shortest,
                max=LONGEST_KEY,
            )
            raise RefusedError(problems.INVALID_KEY.saying(detail))
        return key

    faults = (problems.INVALID_KEY, refusals.KEY_REUSED, refusals.ALREADY_APPLIED)
    return Header("Idempotency-Key", faults, check=read)


_RETRY = "A retry with the same key and body gets the first reply again, and is applied once."
Key = Annotated[
    Annotated[str, doc(_RETRY, min_length=1, max_length=LONGEST_KEY)] | None,
    _key_header(1),
]
SecretKey = Annotated[
    Annotated[
        str,
        doc(
            f"{_RETRY} Here the key recovers the tokens, so make it random and keep it secret.",
            min_length=SHORTEST_SECRET_KEY,
            max_length=LONGEST_KEY,
        ),
    ]
    | None,
    _key_header(SHORTEST_SECRET_KEY),
]


def _read_include(include: str) -> str:
    for part in re.findall(r"[^\s,]+", include):
        if part.lower() not in ("guide", "board"):
            detail = phrase(
                'include: There is no "{part}". Send guide, board or guide,board.', part=part[:20]
            )
            raise RefusedError(problems.INVALID_FIELD.saying(detail, "include"))
    return include


Include = Annotated[
    str,
    doc(
        "With `guide`, the table explains itself in `table.guide`. With `board`, it says what to "
        "draw in `table.board`. For both, send `guide,board`.",
        examples=["guide"],
    ),
    Query(check=_read_include),
]


def style(include: str = "") -> Style:
    """How this request wants its table."""
    return Style.including(include, g.language)


def sender(idempotency_key: str | None, include: str, token: str = "") -> Sender:
    user_token = g.get("user_token", "")
    return Sender(
        g.address, token, g.operator_key, idempotency_key, style(include), g.log, user_token
    )
