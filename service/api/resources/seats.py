"""/v1/join and /v1/recover: getting a seat with a table's code."""

from functools import partial
from typing import Annotated

from flask import Response
from msgspec import Struct

from service.api.limits.guesses import table_by_code
from service.api.reading.arguments import Include, SecretKey, sender
from service.api.reading.sources import Body
from service.api.reading.user_tokens import MeIfSignedIn
from service.api.replies import problems
from service.api.replies.successes import ADMISSION_HEADERS, admitted
from service.api.resources import tags
from service.api.routing import Resource
from service.api.services import services
from service.engine.shapes import doc
from service.tables import refusals
from service.tables.actions import arrivals
from service.tables.model.names import Code, Name
from service.tables.pipeline import admissions
from service.tables.viewing import views

routes = Resource("seats", tags.TABLES)

_BY_CODE = (*problems.STORAGE, problems.RATE_LIMITED, refusals.UNKNOWN_CODE)


class Join(Struct, frozen=True):
    """A new player."""

    code: Code
    name: Name


@routes.operation(
    "POST",
    "/v1/join",
    id="joinTable",
    status=201,
    reply=views.Admission,
    headers=ADMISSION_HEADERS,
    refusals=(
        *_BY_CODE,
        *(refusals.NAME_TAKEN, refusals.TABLE_FULL, refusals.TABLE_LOCKED, refusals.USER_REMOVED),
    ),
)
def join_table(
    body: Annotated[Join, Body(join={"code": "K7MXQ4", "name": "Bob"})],
    me: MeIfSignedIn,
    secret_key: SecretKey = None,
    include: Include = "",
) -> Response:
    """Join a table by its code.

    Someone who joins during play watches until the game can seat them. With a user token, the
    seat is that user's, and joining again gives the same seat.
    """
    with table_by_code(body.code) as table:
        join = partial(arrivals.join, code=body.code, name=body.name, user_id=me.id if me else None)
        return admitted(
            table.id,
            admissions.admit(services().pipeline, table, join, sender(secret_key, include), body),
        )


class Recover(Struct, frozen=True):
    """A player who is moving their seat to this device."""

    code: Annotated[Code, doc("The table's code.")]
    recovery_code: Annotated[Code, doc("The code that the host got from `offer_recovery`.")]


@routes.operation(
    "POST",
    "/v1/recover",
    id="recoverSeat",
    status=201,
    reply=views.Admission,
    headers=ADMISSION_HEADERS,
    refusals=(*_BY_CODE, refusals.WRONG_RECOVERY_CODE, refusals.RECOVERY_PENDING),
)
def recover_seat(
    body: Annotated[Recover, Body(recover={"code": "K7MXQ4", "recovery_code": "B3TW9HDF"})],
    secret_key: SecretKey = None,
    include: Include = "",
) -> Response:
    """Move a seat to this device.

    Follows the host's `offer_recovery`. The seat's old tokens stop working.
    """
    with table_by_code(body.code) as table:
        seat = partial(arrivals.recover, code=body.code, recovery_code=body.recovery_code)
        reply = admissions.admit(
            services().pipeline, table, seat, sender(secret_key, include), body, body.recovery_code
        )
        return admitted(table.id, reply)
