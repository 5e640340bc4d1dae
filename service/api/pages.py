"""The routes outside the API: the reference page, the contract, its browser, health and metrics."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import flask_swagger_ui
from flask import Blueprint, Response, send_from_directory
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from service.api.contract import contract_yaml
from service.api.metrics import Metrics
from service.api.reading import json_response
from service.engine.game import AnyGame
from service.storage.counters import Counters

WEB = Path(__file__).parent.parent / "web"
SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'{styles}; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def routes(games: Sequence[AnyGame], counters: Counters, metrics: Metrics) -> Blueprint:
    blueprint = Blueprint("pages", __name__)
    contract = cache(lambda: contract_yaml(games))

    @blueprint.get("/")
    def reference_page() -> Response:
        return _page("index.html", _POLICY.format(styles=""))

    @blueprint.get("/client.js")
    def client() -> Response:
        return send_from_directory(WEB, "client.js")

    @blueprint.get("/web/<path:name>")
    def page_file(name: str) -> Response:
        return send_from_directory(WEB, name)

    @blueprint.get("/docs")
    def docs() -> Response:
        return _page("docs/index.html", _POLICY.format(styles=" 'unsafe-inline'"))

    @blueprint.get("/docs/<name>")
    def docs_file(name: str) -> Response:
        return send_from_directory(SWAGGER_UI, name)

    @blueprint.get("/openapi.yaml")
    def openapi() -> Response:
        return Response(contract(), content_type="application/yaml; charset=utf-8")

    @blueprint.get("/healthz")
    def health() -> Response:
        return json_response({"status": "ok"})

    @blueprint.get("/readyz")
    def readiness() -> Response:
        counters.probe()
        return json_response({"status": "ok"})

    @blueprint.get("/metrics")
    def exposition() -> Response:
        return Response(metrics.exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)

    return blueprint


def _page(name: str, policy: str) -> Response:
    response = send_from_directory(WEB, name)
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
