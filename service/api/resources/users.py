"""/v1/users and /v1/me: signing in, and a user's own name and records."""

from typing import Annotated

from flask import Response, g
from msgspec import Struct

from service.api.reading.arguments import SecretKey
from service.api.reading.sources import Body
from service.api.reading.user_tokens import Me
from service.api.replies import problems
from service.api.replies.successes import PER_VIEWER, json_response, signed_in
from service.api.resources import tags
from service.api.resources.operator_users import ErasedUser, NamedUser, erased, is_user_id
from service.api.resources.tables import TABLES_CLOSED
from service.api.routing import Resource
from service.api.services import services
from service.engine.errors import Refusal, RefusedError
from service.engine.shapes import doc
from service.online import views
from service.online.accounts import BANNED, INVALID_USER_TOKEN
from service.online.identities import INVALID_ID_TOKEN
from service.tables.model import tokens
from service.tables.model.names import Name

routes = Resource("users", tags.USERS)

ID_TOKENS_OFF = Refusal(
    "id_tokens_off", "This server has no identity provider, so it takes no identity tokens.", 403
)
_NO_GUESTS = TABLES_CLOSED.saying("This server takes no guests. Sign in with an account.")


class SignIn(Struct, frozen=True):
    """Someone who is signing in."""

    name: Name
    id_token: (
        Annotated[str, doc("Your identity provider's JWT. Leave it out for a guest.", str.strip)]
        | None
    ) = None


@routes.operation(
    "POST",
    "/v1/users",
    id="signIn",
    status=201,
    reply=views.SignedIn,
    refusals=(
        *(problems.UNAVAILABLE, problems.RATE_LIMITED),
        *(TABLES_CLOSED, ID_TOKENS_OFF, INVALID_ID_TOKEN, BANNED),
    ),
)
def sign_in(
    body: Annotated[SignIn, Body(guest={"name": "Ann"})], secret_key: SecretKey = None
) -> Response:
    """Sign in.

    With only a name, this makes a new guest. With an `id_token`, the user's id is the token's
    `sub`, and each call gives that user this name and one more token.
    """
    app = services()
    app.counters.spend(f"users:{g.address}", app.settings.limit(app.settings.sign_ins_per_minute))
    if body.id_token is None and app.settings.open_tables == "off":
        raise RefusedError(_NO_GUESTS)
    user_id = None if body.id_token is None else _subject_of(body.id_token)
    secret = secret_key or tokens.new_secret()
    return signed_in(*app.online.accounts.sign_in(user_id, body.name, secret))


def _subject_of(id_token: str) -> str:
    if (identities := services().online.identities) is None:
        raise RefusedError(ID_TOKENS_OFF)
    if not is_user_id(subject := identities.subject_of(id_token)):
        raise RefusedError(INVALID_ID_TOKEN)
    return subject


@routes.operation("GET", "/v1/me", id="getMe", reply=views.Profile)
def get_me(me: Me) -> Response:
    """Get my name and records."""
    return json_response(services().online.ratings.profile_of(me), PER_VIEWER)


@routes.operation("PATCH", "/v1/me", id="renameMe", reply=views.Profile)
def rename_me(me: Me, body: Annotated[NamedUser, Body(rename={"name": "Annie"})]) -> Response:
    """Change my name.

    The leaderboards and new seats show it. A seat that the user has already keeps its name.
    """
    online = services().online
    if (renamed := online.accounts.rename(me.id, body.name)) is None:
        raise RefusedError(INVALID_USER_TOKEN)
    return json_response(online.ratings.profile_of(renamed), PER_VIEWER)


@routes.operation("DELETE", "/v1/me", id="eraseMe", reply=ErasedUser, refusals=problems.STORAGE)
def erase_me(me: Me) -> Response:
    """Erase me.

    Gives up the user's seats, and erases their id, name, typed words, tokens, records and places
    on the leaderboards. After a failure, call it again.
    """
    return json_response(ErasedUser(erased(me.id) or 0))
