"""The one place where the parts are wired together."""

import sys
from collections.abc import Sequence

from flask import Flask

from service.api import cors, hooks, operator_keys
from service.api.limits.shares import Shares
from service.api.metrics import Metrics
from service.api.replies import problems
from service.api.replies.compression import compress
from service.api.resources import RESOURCES, pages
from service.api.services import Services
from service.engine.game import AnyGame
from service.game_checks import check_games
from service.locales.loading import Languages
from service.online.wiring import OnlineWiring
from service.operator.wiring import OperatorWiring
from service.settings import Settings
from service.storage.codes import Codes
from service.storage.connection import Database
from service.storage.counters import Counters
from service.storage.store import Store
from service.storage.subscriber import Subscriber
from service.tables.pipeline.limits import WriteLimits
from service.tables.pipeline.pipeline import Pipeline
from service.tables.pipeline.watching import Watching
from service.tables.viewing.feeds import Feeds
from service.tables.viewing.places import Places


def create_app(settings: Settings, games: Sequence[AnyGame]) -> Flask:
    """`settings.redis_url` must be set. Raises GameError for a game that can't be served."""
    check_games(games)
    app = Flask("lastcall", static_folder=None)
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    app.extensions["lastcall"] = _services(settings, games)
    app.register_error_handler(Exception, problems.respond)
    app.before_request(hooks.begin)
    cors.allow(app, settings.cors_origin_list())
    app.before_request(operator_keys.guard)
    if settings.limit(settings.percent_per_address) not in (0, 100):
        app.before_request(Shares(settings.percent_per_address / 100).wait_for_turn)
    app.after_request(hooks.finish)
    if settings.compression == "on":
        app.after_request(compress)
    for blueprint in (*RESOURCES, pages.routes):
        app.register_blueprint(blueprint)
    return app


def _services(settings: Settings, games: Sequence[AnyGame]) -> Services:
    by_name = {game.name: game for game in games}
    languages = Languages(games, settings.locale_dir)
    database = Database(settings.redis_url, settings.redis_timeout, settings.redis_replicas)
    codes, counters = Codes(database), Counters(database)
    store, limit = Store(database), settings.limit
    limits = WriteLimits(
        counters,
        actions_per_seat=limit(settings.actions_per_seat),
        messages_per_seat=limit(settings.messages_per_seat),
        bytes_per_address=limit(settings.megabytes_per_address) * 10**6,
    )
    feeds, metrics = Feeds(), Metrics()
    online_wiring = OnlineWiring(settings, games, database)
    operator_wiring = OperatorWiring(settings, database, online_wiring.finished_games)
    observers = [metrics, *operator_wiring.observers()]
    pipeline = Pipeline(by_name, store, codes, limits, feeds, observers, settings.table_ttl * 1000)
    places = Places(
        settings.streams_per_worker,
        per_address=limit(settings.streams_per_address) or sys.maxsize,
        per_seat=limit(settings.streams_per_seat) or sys.maxsize,
    )
    watching = Watching(
        pipeline,
        feeds,
        store.clock.now_ms,
        Subscriber(database),
        counters,
        places,
        per_table=limit(settings.streams_per_table) or sys.maxsize,
    )
    operator = operator_wiring.start(store, pipeline, metrics.count_webhook)
    return Services(
        settings,
        by_name,
        languages,
        pipeline,
        watching,
        codes,
        counters,
        metrics,
        operator,
        online_wiring.start(store.clock, pipeline, operator),
    )
