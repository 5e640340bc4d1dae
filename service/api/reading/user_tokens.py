"""The arguments by which a route learns which user is calling."""

from typing import Annotated

from flask import g, request

from service.api.reading.arguments import required_token
from service.api.reading.sources import Bearer
from service.api.replies import problems
from service.api.services import services
from service.online.accounts import BANNED, INVALID_USER_TOKEN
from service.storage.users import User
from service.tables.model import tokens
from service.tables.refusals import INVALID_TOKEN

_SCHEME = ("userToken", "A `user_token`, from signing in.")
_WRONG = (INVALID_USER_TOKEN, BANNED, problems.UNAVAILABLE)


def _user() -> User:
    g.user_token = required_token()
    user = services().online.accounts.user_of(g.user_token)
    g.user_ids = [user.id]
    return user


def _user_if_any() -> User | None:
    """These routes need no token, so they ignore any other kind, such as a seat's."""
    sent = request.headers.get("Authorization", "").split()
    return _user() if len(sent) == 2 and tokens.is_user_token(sent[1]) else None


Me = Annotated[
    User,
    Bearer(
        *_SCHEME, _user, required=True, refusals=(problems.MISSING_TOKEN, INVALID_TOKEN, *_WRONG)
    ),
]
MeIfSignedIn = Annotated[
    User | None, Bearer(*_SCHEME, _user_if_any, required=False, refusals=_WRONG)
]
