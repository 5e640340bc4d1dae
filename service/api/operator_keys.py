"""Letting the operator in, and nobody else."""

import hashlib
import hmac

from flask import g, request

from service.api.reading.arguments import bearer_token
from service.api.reading.sources import Bearer
from service.api.replies import problems
from service.api.services import services
from service.engine.errors import Refusal, RefusedError
from service.operator.wiring import Operator
from service.tables.refusals import INVALID_TOKEN

PREFIX = "/v1/operator"

INVALID_KEY = Refusal(
    "invalid_operator_key", "That isn't one of this service's operator keys.", 401
)
_MISSING_KEY = problems.MISSING_TOKEN.saying("Send an operator key as Authorization: Bearer.")


def is_for_the_operator(path: str) -> bool:
    return path.startswith(PREFIX)


def operator() -> Operator:
    return services().operator


def guard() -> None:
    """Runs before every request, so that no route under the prefix can do without the key."""
    if not is_for_the_operator(request.path):
        return
    if not services().settings.operator_keys:
        raise RefusedError(problems.NOT_FOUND)  # With no key, they must not seem to exist.
    if request.url_rule:
        # Players' limits are counted by address.
        g.operator_key, g.address = checked_key(), ""


def checked_key() -> str:
    app = services()
    if (sent := bearer_token()) is None:
        raise RefusedError(_MISSING_KEY)
    # Digests have one length, and every key is compared, so the time taken tells nothing.
    known = [_digest(key) for key in app.settings.operator_key_list()]
    if sum(hmac.compare_digest(_digest(sent), key) for key in known):
        return sent
    limit = app.settings.limit(app.settings.wrong_codes_per_minute)
    app.counters.spend(f"keys:{g.address}", limit)
    raise RefusedError(INVALID_KEY)


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


# What the contract says of the guard.
OPERATOR_KEY = Bearer(
    "operatorKey",
    "One of `--operator-keys`. It belongs on your server, and never in a frontend.",
    lambda: g.operator_key,
    required=True,
    refusals=(
        *(problems.MISSING_TOKEN, INVALID_TOKEN, INVALID_KEY),
        *(problems.RATE_LIMITED, problems.NOT_FOUND, *problems.STORAGE),
    ),
)
