"""/v1/operator/queues: the leaderboards, with user ids."""

from flask import Response

from service.api.operator_keys import PREFIX
from service.api.replies.successes import json_response
from service.api.resources import tags
from service.api.resources.queues import EntriesInPage, LeaderboardCursor, QueueName, leaderboard
from service.api.routing import Resource
from service.online.views import Leaderboard

routes = Resource("operator_queues", tags.OPERATOR)


@routes.operation(
    "GET", PREFIX + "/queues/<name>/leaderboard", id="inspectLeaderboard", reply=Leaderboard
)
def inspect_leaderboard(
    name: QueueName, cursor: LeaderboardCursor = "", limit: EntriesInPage = 50
) -> Response:
    """Inspect a leaderboard.

    Each entry has its `user_id`.
    """
    return json_response(leaderboard(name, cursor, limit, me=None, with_ids=True))
