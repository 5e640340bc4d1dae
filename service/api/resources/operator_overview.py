"""/v1/operator/overview: how the whole service is doing."""

from typing import Annotated

from flask import Response
from msgspec import Struct

from service.api.operator_keys import PREFIX
from service.api.replies.successes import json_response
from service.api.resources import tags
from service.api.routing import Resource
from service.api.services import services
from service.engine.shapes import doc

routes = Resource("operator_overview", tags.OPERATOR)

IDLE_SECONDS = 600


class QueueLoad(Struct):
    """A queue's open lobby."""

    name: str
    rated: bool
    waiting: Annotated[int, doc("How many people are in it.", ge=0)]


class RedisMemory(Struct):
    """Redis's memory. In a Cluster, it is the fullest node's."""

    used_bytes: int
    max_bytes: Annotated[int | None, doc("Its `maxmemory`, if that is set.")]


class Overview(Struct):
    """Figures for the whole service, whichever instance is asked."""

    games_in_play: Annotated[int, doc("Those whose turn began within `idle_seconds`.", ge=0)]
    idle_games: Annotated[int, doc("Those that have waited for longer.", ge=0)]
    idle_seconds: int
    queues: tuple[QueueLoad, ...]
    open_reports: int
    waiting_webhooks: int
    failing_webhooks: Annotated[int, doc("Those of them that are put off after failures.")]
    redis_memory: Annotated[RedisMemory | None, doc("Null if Redis forbids `INFO`.")]


@routes.operation("GET", PREFIX + "/overview", id="getOverview", reply=Overview)
def get_overview() -> Response:
    """Get an overview.

    The counts of games can lag by five seconds.
    """
    app = services()
    operator, online = app.operator, app.online
    in_play, idle = operator.search.count_active_and_idle(IDLE_SECONDS)
    memory = operator.redis_memory()
    overview = Overview(
        games_in_play=in_play,
        idle_games=idle,
        idle_seconds=IDLE_SECONDS,
        queues=tuple(
            QueueLoad(queue.name, queue.rated, online.matching.waiting_in(queue, address=""))
            for queue in online.queues.values()
        ),
        open_reports=operator.reports.count(),
        waiting_webhooks=operator.webhook_queue.count(),
        failing_webhooks=operator.webhook_queue.count_put_off(),
        redis_memory=RedisMemory(*memory) if memory else None,
    )
    return json_response(overview)
