"""What the routes work with. `create_app` makes it once, and keeps it on the Flask app."""

from collections.abc import Mapping
from dataclasses import dataclass

from flask import Flask, current_app

from service.api.metrics import Metrics
from service.engine.game import AnyGame
from service.locales.loading import Languages
from service.online.wiring import Online
from service.operator.wiring import Operator
from service.settings import Settings
from service.storage.codes import Codes
from service.storage.counters import Counters
from service.tables.pipeline.pipeline import Pipeline
from service.tables.pipeline.watching import Watching


@dataclass(frozen=True)
class Services:
    settings: Settings
    games: Mapping[str, AnyGame]
    languages: Languages
    pipeline: Pipeline
    watching: Watching
    codes: Codes
    counters: Counters
    metrics: Metrics
    operator: Operator
    online: Online


def services(app: Flask | None = None) -> Services:
    found: Services = (app or current_app).extensions["lastcall"]
    return found
