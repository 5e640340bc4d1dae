"""The routes that hand out seats: create, join and recover."""

import contextlib
from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Response, request
from marshmallow import ValidationError
from msgspec.structs import replace

from service.api import incoming
from service.api.acting import reply_headers
from service.api.bodies import Join, NewTable, Recover, changes_for
from service.api.problems import INVALID_FIELD
from service.api.schemas import Body, read_choice
from service.engine.errors import RefusedError
from service.settings import Settings
from service.storage.codes import Codes
from service.storage.counters import Counters
from service.storage.errors import MissingTableError
from service.tables import requests
from service.tables.commands import Setup
from service.tables.errors import UNKNOWN_CODE, WRONG_RECOVERY_CODE
from service.tables.model import AnyTable
from service.tables.pipeline import Outcome, Pipeline


def routes(pipeline: Pipeline, codes: Codes, counters: Counters, settings: Settings) -> Blueprint:
    blueprint = Blueprint("admitting", __name__, url_prefix="/v1")
    games = pipeline.games
    new_table_bodies = {name: Body(NewTable, changes_for(game)) for name, game in games.items()}
    join_body, recover_body = Body(Join), Body(Recover)

    @blueprint.post("/tables")
    def create() -> Response:
        sent = incoming.json_body(request.environ, settings.client_timeout)
        game = games[_game_named(sent, list(games))]
        body: NewTable = replace(new_table_bodies[game.name].load(sent), game=game.name)
        table_settings = replace(settings.table_defaults, **body.settings)
        setup = Setup(game, body.players, body.bots, body.options, table_settings, body.practice)
        retry = _secret_retry(body)
        counters.spend(f"tables:{address()}", settings.limit(settings.tables_per_minute))
        table_id, outcome = requests.create(pipeline, setup, retry)
        return _admission(table_id, outcome)

    @blueprint.post("/join")
    def join() -> Response:
        body: Join = join_body.load(incoming.json_body(request.environ, settings.client_timeout))
        retry = _secret_retry(body)
        with guessing(body.code) as table:
            return _admission(table.id, requests.join(pipeline, table, body.name, retry))

    @blueprint.post("/recover")
    def recover() -> Response:
        sent = incoming.json_body(request.environ, settings.client_timeout)
        body: Recover = recover_body.load(sent)
        retry = _secret_retry(body)
        with guessing(body.code) as table:
            return _admission(
                table.id, requests.recover(pipeline, table, body.recovery_code, retry)
            )

    def address() -> str:
        return incoming.client_address(request.environ, settings.trusted_proxies)

    @contextlib.contextmanager
    def guessing(code: str) -> Iterator[AnyTable]:
        """Each try is counted first and refunded if right, so that parallel guesses count too."""
        counter, limit = f"codes:{address()}", settings.limit(settings.wrong_codes_per_minute)
        counters.spend(counter, limit)
        wrong = False
        try:
            if (table_id := codes.find(code)) is None:
                raise MissingTableError
            yield pipeline.recent(table_id)
        except MissingTableError:
            wrong = True
            raise RefusedError(UNKNOWN_CODE) from None
        except RefusedError as error:
            wrong = error.refusal is WRONG_RECOVERY_CODE
            raise
        finally:
            if limit and not wrong:
                counters.refund(counter)

    return blueprint


def _game_named(sent: Any, names: list[str]) -> str:
    if not isinstance(sent, dict):
        raise RefusedError(INVALID_FIELD.saying("The body: This must be an object."))
    try:
        return str(read_choice(sent.get("game"), names))
    except ValidationError as error:
        raise RefusedError(INVALID_FIELD.saying(f"game: {error}", "game")) from None


def _secret_retry(body: object) -> requests.Retry:
    key = incoming.idempotency_key(request.environ, incoming.SHORTEST_SECRET_KEY)
    return requests.Retry(key, body)


def _admission(table_id: str, outcome: Outcome) -> Response:
    location = f"/v1/tables/{incoming.checked_table_id(request.environ, table_id)}"
    headers = [*reply_headers(outcome), ("Location", location), ("Cache-Control", "no-store")]
    return Response(outcome.reply, 201, headers)
