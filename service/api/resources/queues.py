"""/v1/queues: being matched with strangers, and the leaderboards."""

from typing import Annotated

from flask import Response, g
from msgspec.structs import asdict

from service.api.reading.arguments import Include, SecretKey, sender
from service.api.reading.sources import Path, Query
from service.api.reading.user_tokens import Me, MeIfSignedIn
from service.api.replies import problems
from service.api.replies.successes import ADMISSION_HEADERS, PER_VIEWER, admitted, json_response
from service.api.resources import tags
from service.api.routing import Resource
from service.api.services import services
from service.engine.errors import Refusal, RefusedError
from service.engine.shapes import doc
from service.online import views
from service.online.queues import Queue
from service.tables.viewing.views import Admission

routes = Resource("queues", tags.QUEUES)

LONGEST_PAGE = 100
QUEUE_NOT_FOUND = Refusal("queue_not_found", "There is no such queue. See /v1/queues.", 404)


def _read_queue_name(name: str) -> str:
    if name not in services().online.queues:
        raise RefusedError(QUEUE_NOT_FOUND)
    return name


QueueName = Annotated[
    str,
    doc("The queue's `name`.", examples=["tycoon"]),
    Path(refusals=(QUEUE_NOT_FOUND, problems.NOT_FOUND), check=_read_queue_name),
]
LeaderboardCursor = Annotated[
    str, doc("The `cursor` of the page before.", pattern="^[0-9]{0,9}$"), Query()
]
EntriesInPage = Annotated[
    int, doc(f"The most entries to send, up to {LONGEST_PAGE}. Unset, it is 50.", ge=1), Query()
]


@routes.operation(
    "GET", "/v1/queues", id="listQueues", reply=views.QueueList, refusals=(problems.UNAVAILABLE,)
)
def list_queues() -> Response:
    """List the queues."""
    queues = tuple(map(_info, services().online.queues.values()))
    return json_response(views.QueueList(queues), {"Cache-Control": "no-cache"})


def _info(queue: Queue) -> views.QueueInfo:
    return views.QueueInfo(
        name=queue.name,
        label=g.language.say(queue.label),
        game=queue.game.name,
        options=asdict(queue.options),
        seats=queue.seats,
        wait_seconds=queue.wait_seconds,
        rated=queue.rated,
        waiting=services().online.matching.waiting_in(queue, g.address),
    )


@routes.operation(
    "POST",
    "/v1/queues/<name>/join",
    id="joinQueue",
    status=201,
    reply=Admission,
    headers=ADMISSION_HEADERS,
    refusals=(*problems.STORAGE, problems.RATE_LIMITED),
)
def join_queue(
    name: QueueName, me: Me, secret_key: SecretKey = None, include: Include = ""
) -> Response:
    """Join a queue.

    Seats the user in the queue's open lobby, which deals when it is full, or with bots after
    `wait_seconds`. Watch the table, since whoever isn't connected is taken out of the lobby. To
    cancel, post `leave`. A user who is in a lobby or a game of this queue already gets that seat.
    """
    app = services()
    app.counters.spend(f"tables:{g.address}", app.settings.limit(app.settings.tables_per_minute))
    queue = app.online.queues[name]
    return admitted(*app.online.matching.join(queue, me, sender(secret_key, include)))


@routes.operation(
    "GET", "/v1/queues/<name>/leaderboard", id="getLeaderboard", reply=views.Leaderboard
)
def get_leaderboard(
    name: QueueName, me: MeIfSignedIn, cursor: LeaderboardCursor = "", limit: EntriesInPage = 50
) -> Response:
    """Get a leaderboard.

    It has everyone who has played a rated game in this queue. Send a user token to get `you`.
    """
    page = leaderboard(name, cursor, limit, me.id if me else None, with_ids=False)
    return json_response(page, PER_VIEWER)


def leaderboard(
    name: str, cursor: str, limit: int, me: str | None, with_ids: bool
) -> views.Leaderboard:
    skipped, most = int(cursor.strip() or 0), min(limit, LONGEST_PAGE)
    return services().online.ratings.leaderboard(name, skipped, most, me, with_ids)
