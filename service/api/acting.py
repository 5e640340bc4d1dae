"""The route of every action: POST /v1/tables/{id}/actions/{type}.

Nearly all requests take it, so it is plain WSGI in front of Flask, whose contexts and routing
would add about a tenth to the cost of a move.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import MethodNotAllowed

from service.api import incoming, problems
from service.api.bodies import changes_for
from service.api.schemas import Body
from service.engine.errors import RefusedError
from service.tables import requests
from service.tables.commands import action_kinds
from service.tables.pipeline import Outcome, Pipeline

_ROUTE = "/v1/tables/<table_id>/actions/<name>"
_PATH = re.compile(r"/v1/tables/([^/]+)/actions/([^/]+)/?")


def reply_headers(outcome: Outcome) -> list[tuple[str, str]]:
    headers = [("Content-Type", "application/json"), ("Content-Length", str(len(outcome.reply)))]
    return [*headers, ("Idempotent-Replayed", "true")] if outcome.replayed else headers


class ActionRoute:
    def __init__(self, other_routes: WSGIApplication, pipeline: Pipeline, timeout: int) -> None:
        self._other_routes = other_routes
        self._pipeline = pipeline
        self._timeout = timeout
        self._bodies = {
            (game.name, name): Body(kind, changes_for(game))
            for game in pipeline.games.values()
            for name, kind in action_kinds(game).items()
        }

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not (path := _PATH.fullmatch(environ["PATH_INFO"])):
            return self._other_routes(environ, start_response)
        environ["lastcall.log"]["route"] = _ROUTE
        try:
            outcome = self._act(environ, *path.groups())
        except Exception as error:
            return problems.respond(error, environ)(environ, start_response)
        start_response("200 OK", reply_headers(outcome))
        return (outcome.reply,)

    def _act(self, environ: WSGIEnvironment, table_id: str, name: str) -> Outcome:
        if environ["REQUEST_METHOD"] != "POST":
            raise MethodNotAllowed(["POST"])
        sent = incoming.json_body(environ, self._timeout)
        table = self._pipeline.recent(incoming.checked_table_id(environ, table_id))
        if (body := self._bodies.get((table.game, name))) is None:
            raise RefusedError(problems.UNKNOWN_ACTION)
        environ["lastcall.log"]["action"] = name
        if (token := incoming.bearer_token(environ)) is None:
            raise RefusedError(problems.MISSING_TOKEN)
        key = incoming.idempotency_key(environ)
        return requests.act(self._pipeline, table, token, body.load(sent), key)
