"""/v1/operator/users: signing users in, and inspecting, banning and erasing them."""

from typing import Annotated

from flask import Response, g
from msgspec import Struct

from service.api.operator_keys import PREFIX
from service.api.reading.arguments import Key
from service.api.reading.sources import Body, Path
from service.api.replies.problems import TABLE_TOO_NEW
from service.api.replies.successes import json_response, signed_in
from service.api.resources import tags
from service.api.routing import Resource
from service.api.services import services
from service.engine.errors import Refusal, RefusedError
from service.engine.language import phrase
from service.engine.shapes import doc
from service.online.accounts import BANNED
from service.online.exports import UserExport
from service.online.views import SignedIn, UserDetails
from service.operator.erasure import UnreadableTablesError
from service.storage.users import User
from service.tables.model import tokens
from service.tables.model.names import Name

routes = Resource("operator_users", tags.OPERATOR)

_USER = PREFIX + "/users/<path:user_id>"

LONGEST_USER_ID = 128
USER_NOT_FOUND = Refusal("user_not_found", "Nothing is stored about that user.", 404)
_NO_ACCOUNT = USER_NOT_FOUND.saying("That user hasn't signed in, so only their seats have a name.")


def is_user_id(text: str) -> bool:
    return 0 < len(text) <= LONGEST_USER_ID and _fits_a_path(text)


def _fits_a_path(user_id: str) -> bool:
    """Any other id couldn't stand in the path that erases it."""
    is_relative = user_id.startswith("/") or {".", ".."} & set(user_id.split("/"))
    return user_id.isprintable() and not is_relative


def _read_user_id(user_id: str) -> str:
    if not _fits_a_path(user_id):
        raise ValueError(phrase("This has the wrong form."))
    return user_id


UserId = Annotated[
    str,
    doc(
        "Your own id for a user: printable characters, and no slash first. It is compared "
        "exactly, and never shown to players.",
        _read_user_id,
        min_length=1,
        max_length=LONGEST_USER_ID,
        examples=["user-42"],
    ),
]


class NamedUser(Struct, frozen=True):
    """What a user is to be called."""

    name: Name


@routes.operation(
    "POST", _USER + "/tokens", id="signInUser", status=201, reply=SignedIn, refusals=(BANNED,)
)
def sign_in_user(
    user_id: Annotated[UserId, Path()],
    body: Annotated[NamedUser, Body(user={"name": "Ann"})],
    key: Key = None,
) -> Response:
    """Sign a user in.

    Gives your user this name, and one more `user_token` for their frontend.
    """
    secret = g.operator_key + (key or tokens.new_secret())
    return signed_in(*services().online.accounts.sign_in(user_id, body.name, secret))


def _found(user_id: str) -> User:
    if (user := services().online.oversight.find(user_id)) is None:
        raise RefusedError(USER_NOT_FOUND)
    return user


@routes.operation("GET", _USER, id="inspectUser", reply=UserDetails, refusals=(USER_NOT_FOUND,))
def inspect_user(user_id: Annotated[UserId, Path()]) -> Response:
    """Inspect a user."""
    return json_response(services().online.oversight.details(_found(user_id)))


class UserChange(Struct, frozen=True):
    """Whatever is left out stays as it is."""

    name: Name | None = None
    banned: bool | None = None


@routes.operation("PATCH", _USER, id="changeUser", reply=UserDetails, refusals=(USER_NOT_FOUND,))
def change_user(
    user_id: Annotated[UserId, Path()], body: Annotated[UserChange, Body(ban={"banned": True})]
) -> Response:
    """Rename, ban or unban a user.

    The leaderboards and new seats show a new name. A banned user is removed from their tables and
    the leaderboards, and is refused as `banned`. After a failure, call it again.
    """
    online, user = services().online, _found(user_id)
    if body.name is not None:
        if not (renamed := user.has_account and online.accounts.rename(user_id, body.name)):
            raise RefusedError(_NO_ACCOUNT)
        user = renamed
    if body.banned is not None:
        user = online.oversight.set_banned(user, body.banned)
    return json_response(online.oversight.details(user))


# Not below the user's own path, since an id may hold slashes.
@routes.operation(
    "GET",
    PREFIX + "/exports/<path:user_id>",
    id="exportUser",
    reply=UserExport,
    refusals=(USER_NOT_FOUND,),
)
def export_user(user_id: Annotated[UserId, Path()]) -> Response:
    """Get what is stored about a user.

    It holds nothing of anyone else, so you can hand it to them. Your own `metadata` is left out.
    """
    return json_response(services().online.oversight.export(_found(user_id)))


class ErasedUser(Struct):
    """A user who has been erased."""

    tables: Annotated[int, doc("How many tables held them.", ge=0)]


@routes.operation("DELETE", _USER, id="eraseUser", reply=ErasedUser, refusals=(USER_NOT_FOUND,))
def erase_user(user_id: Annotated[UserId, Path()]) -> Response:
    """Erase a user.

    Gives up their seats, and erases their id, name and typed words from every table, report and
    waiting webhook. Their user tokens, records, places on the leaderboards and any ban go too.
    After a failure, call it again.

    If this instance can't read one of their tables, it erases the rest and answers `table_too_new`,
    naming that table. Delete the table, or install its game again, and repeat the call.
    """
    if (tables := erased(user_id)) is None:
        raise RefusedError(USER_NOT_FOUND)
    return json_response(ErasedUser(tables))


def erased(user_id: str) -> int | None:
    """How many tables held the user, or None if nothing did."""
    try:
        return services().online.accounts.erase(user_id)
    except UnreadableTablesError as error:
        detail = phrase(
            "The user is erased from all but these tables, which belong to a newer version or to "
            "a game that isn't installed: {tables}.",
            tables=", ".join(error.table_ids),
        )
        raise RefusedError(TABLE_TOO_NEW.saying(detail)) from None
