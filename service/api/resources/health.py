"""/healthz, /readyz and /metrics."""

import contextlib

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from service.api.limits.addresses import comes_straight_from_a_private_address
from service.api.operator_keys import OPERATOR_KEY, checked_key
from service.api.replies import problems
from service.api.replies.successes import json_response
from service.api.resources import tags
from service.api.routing import Resource
from service.api.services import services
from service.storage.errors import UnavailableError

routes = Resource("health", tags.SERVICE)

_OK = {
    "type": "object",
    "properties": {"status": {"type": "string", "enum": ["ok"]}},
    "required": ["status"],
}


@routes.operation("GET", "/healthz", id="getHealth", reply=_OK)
def get_health() -> Response:
    """Is the process alive?

    It doesn't depend on Redis.
    """
    return json_response({"status": "ok"})


@routes.operation("GET", "/readyz", id="getReadiness", reply=_OK, refusals=(problems.UNAVAILABLE,))
def get_readiness() -> Response:
    """Can moves be stored?

    Fails while Redis is down, full, read-only or slow.
    """
    services().counters.probe()
    return json_response({"status": "ok"})


@routes.operation(
    "GET",
    "/metrics",
    id="getMetrics",
    reply={"type": "string"},
    media_type="text/plain",
    refusals=OPERATOR_KEY.refusals,
)
def get_metrics() -> Response:
    """Get Prometheus metrics.

    They cover every worker of this instance. Through a proxy, or from a public address, send an
    operator key as `Authorization: Bearer`.
    """
    if not comes_straight_from_a_private_address():
        checked_key()
    operator = services().operator
    with contextlib.suppress(UnavailableError):
        services().metrics.webhooks_waiting.set(operator.webhook_queue.count())
        for game in services().games:
            services().metrics.games_in_play.labels(game).set(operator.search.count_in_play(game))
    return Response(services().metrics.exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)
