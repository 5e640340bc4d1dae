"""/v1/operator/tables/{id}/seats and /v1/operator/join: seating the operator's users."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

from flask import Response, g
from msgspec import Struct
from msgspec.structs import asdict, replace

from service.api.limits.guesses import table_by_code
from service.api.operator_keys import PREFIX
from service.api.reading.arguments import Include, Key, TableId, sender
from service.api.reading.sources import Body
from service.api.replies.successes import ADMISSION_HEADERS, admitted
from service.api.resources import tags
from service.api.resources.operator_users import UserId
from service.api.routing import Resource
from service.api.services import services
from service.engine.errors import WRONG_PHASE, RefusedError
from service.engine.shapes import doc
from service.online.accounts import BANNED
from service.tables import refusals
from service.tables.actions import arrivals
from service.tables.model.names import Code, Name
from service.tables.pipeline import admissions
from service.tables.viewing import views

routes = Resource("operator_seats", tags.OPERATOR)

EXAMPLE_USER = {"name": "Ann", "user_id": "user-42"}

_SEATING = (refusals.OPEN_TABLE, refusals.TABLE_FULL, refusals.TABLE_LOCKED, WRONG_PHASE, BANNED)


class User(Struct, frozen=True):
    """One of your users. Two may share a name."""

    name: Name
    user_id: UserId


def refuse_the_banned(fields: Mapping[str, str]) -> None:
    """`fields` has, by each user's id, the field that names them."""
    g.user_ids = list(fields)
    for user_id in services().online.oversight.banned_among(g.user_ids):
        raise RefusedError(replace(BANNED, field=fields[user_id]))


class NewSeat(User, frozen=True):
    """A user to seat."""

    only_in_lobby: Annotated[
        bool, doc("Refuse a newcomer once the game has started, as a quick match would.")
    ] = False
    keep_tokens: Annotated[
        bool, doc("For another device of a seated user: their last four tokens go on working.")
    ] = False


@routes.operation(
    "POST",
    PREFIX + "/tables/<table_id>/seats",
    id="seatUser",
    status=201,
    reply=views.Admission,
    headers=ADMISSION_HEADERS,
    refusals=_SEATING,
)
def seat_user(
    table_id: TableId,
    body: Annotated[NewSeat, Body(seat=EXAMPLE_USER)],
    key: Key = None,
    include: Include = "",
) -> Response:
    """Seat a user at a managed table.

    A user who has a seat there already keeps it and its name, and gets fresh tokens. The old ones
    stop working, unless you send `keep_tokens`. A user who had left gets their old `player_id`.
    """
    refuse_the_banned({body.user_id: "user_id"})
    pipeline, seat = services().pipeline, partial(arrivals.seat_user, **asdict(body))
    table = pipeline.cached(table_id)
    return admitted(table_id, admissions.admit(pipeline, table, seat, sender(key, include), body))


class InvitedUser(NewSeat, frozen=True, kw_only=True):
    """A user who has a friend's code."""

    code: Code


@routes.operation(
    "POST",
    PREFIX + "/join",
    id="joinUser",
    status=201,
    reply=views.Admission,
    headers=ADMISSION_HEADERS,
    refusals=(*_SEATING, refusals.UNKNOWN_CODE, refusals.USER_REMOVED),
)
def join_user(
    body: Annotated[InvitedUser, Body(join=EXAMPLE_USER | {"code": "K7MXQ4"})],
    key: Key = None,
    include: Include = "",
) -> Response:
    """Seat a user by a table's code.

    As `seatUser`, for a table made with `invite`, but a user who was removed from it is refused.
    Wrong codes aren't limited here, so limit each user's guesses yourself.
    """
    refuse_the_banned({body.user_id: "user_id"})
    pipeline, seat = services().pipeline, partial(arrivals.seat_invited_user, **asdict(body))
    with table_by_code(body.code) as table:
        reply = admissions.admit(pipeline, table, seat, sender(key, include), body)
        return admitted(table.id, reply)
