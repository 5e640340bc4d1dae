"""The one place where the parts are wired together."""

import sys
from collections.abc import Sequence

from flask import Flask, request

from service.api import admitting, pages, problems, reading, streaming
from service.api.acting import ActionRoute
from service.api.metrics import Metrics
from service.api.middleware import Middleware
from service.engine.game import AnyGame
from service.settings import Settings
from service.storage.codes import Codes
from service.storage.connection import Database
from service.storage.counters import Counters
from service.storage.store import Store
from service.storage.subscriber import Subscriber
from service.tables.live import Live
from service.tables.pipeline import Pipeline


def create_app(settings: Settings, games: Sequence[AnyGame]) -> Middleware:
    database = Database(settings.redis_url, settings.redis_timeout)
    codes, counters, metrics = Codes(database), Counters(database), Metrics()
    pipeline = Pipeline(
        {game.name: game for game in games},
        Store(database),
        codes,
        lifetime_ms=settings.table_ttl * 1000,
        actions_per_seat=settings.limit(settings.actions_per_seat),
    )
    live = Live(
        pipeline,
        Subscriber(database),
        counters,
        per_table=settings.limit(settings.streams_per_table) or sys.maxsize,
        per_worker=settings.streams_per_worker,
    )

    app = Flask("lastcall", static_folder=None)
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False
    app.register_error_handler(Exception, lambda error: problems.respond(error, request.environ))
    app.register_blueprint(admitting.routes(pipeline, codes, counters, settings))
    app.register_blueprint(reading.routes(pipeline, settings))
    app.register_blueprint(streaming.routes(pipeline, live, metrics))
    app.register_blueprint(pages.routes(games, counters, metrics))
    routes = ActionRoute(app, pipeline, settings.client_timeout)
    return Middleware(routes, settings.cors_origins, metrics, end_streams=live.close)
