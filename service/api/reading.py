"""The routes that answer at once and write nothing: the catalogue, a table and an invitation."""

from typing import Any

import msgspec
from flask import Blueprint, Response, request
from msgspec.structs import replace

from service.api import incoming
from service.api.bodies import InviteCode
from service.api.catalogue import catalogue
from service.api.invites import invite
from service.api.schemas import Body
from service.settings import Settings
from service.tables.pipeline import Cursor, Pipeline
from service.tables.settings import TableSettings

PER_VIEWER = {"Cache-Control": "private, no-cache", "Vary": "Authorization"}


def json_response(reply: Any, headers: dict[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(reply), headers=headers, content_type="application/json")


def routes(pipeline: Pipeline, settings: Settings) -> Blueprint:
    blueprint = Blueprint("reading", __name__, url_prefix="/v1")
    wording_query, invite_path = Body(TableSettings, partial=True), Body(InviteCode)

    @blueprint.get("/games")
    def list_games() -> Response:
        asked = wording_query.load(
            {name: request.args.get(name) for name in ("wording", "forfeits")}
        )
        defaults = settings.table_defaults
        return json_response(
            catalogue(pipeline.games.values(), defaults, replace(defaults, **asked))
        )

    @blueprint.get("/tables/<table_id>")
    def get_table(table_id: str) -> Response:
        news = pipeline.read(incoming.checked_table_id(request.environ, table_id), Cursor(), 0)
        seat = incoming.viewer(news.table, incoming.bearer_token(request.environ))
        tag = f"{news.table.history}.{seat or 'spectator'}"
        headers = PER_VIEWER | {"ETag": f'"{tag}"'}
        # Weakly, since a proxy that compresses the reply weakens its tag.
        if request.if_none_match.contains_weak(tag):
            return Response(status=304, headers=headers)
        return json_response(news.table_for(seat), headers)

    @blueprint.get("/invites/<code>")
    def get_invite(code: str) -> Response:
        return json_response(invite(invite_path.load({"code": code}).code, request, settings))

    return blueprint
