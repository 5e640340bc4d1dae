"""The successful replies that several resources give."""

from collections.abc import Mapping
from typing import Any

import msgspec
from flask import Response, g

from service.api.reading.arguments import read_table_id
from service.api.services import services
from service.online.views import Account, SignedIn
from service.storage.users import User
from service.tables.pipeline.pipeline import Reply

PER_VIEWER = {"Cache-Control": "private, no-cache", "Vary": "Authorization"}
ADMISSION_HEADERS = ("Location", "Idempotent-Replayed")


def json_response(value: Any, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(value), headers=headers, content_type="application/json")


def committed(reply: Reply, status: int = 200) -> Response:
    response = Response(reply.body, status, content_type="application/json")
    if reply.replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def signed_in(user: User, token: str) -> Response:
    reply = SignedIn(Account(user.id, user.name), token)
    response = json_response(reply, {"Cache-Control": "no-store"})
    response.status_code = 201
    return response


def admitted(table_id: str, reply: Reply) -> Response:
    """The reply that hands out seats. It holds tokens, so no cache may keep it."""
    if "user_ids" in g:
        services().online.oversight.uphold_bans(g.user_ids)
    response = committed(reply, 201)
    response.headers["Location"] = f"/v1/tables/{read_table_id(table_id)}"
    response.headers["Cache-Control"] = "no-store"
    return response
