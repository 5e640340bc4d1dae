"""/v1/tables/{id}/screen: a token for a TV."""

from flask import Response

from service.api.reading.arguments import Key, TableId, sender
from service.api.replies import problems
from service.api.replies.successes import ADMISSION_HEADERS, admitted
from service.api.resources import tags
from service.api.resources.actions import ActingToken
from service.api.routing import Resource
from service.api.services import services
from service.tables.pipeline import screens
from service.tables.refusals import FIXED_BY_OPERATOR, MUTED, NOT_HOST

routes = Resource("screens", tags.WATCHING)


@routes.operation(
    "POST",
    "/v1/tables/<table_id>/screen",
    id="addScreen",
    status=201,
    reply=screens.ScreenCredential,
    headers=ADMISSION_HEADERS,
    refusals=(NOT_HOST, MUTED, FIXED_BY_OPERATOR, problems.RATE_LIMITED),
)
def add_screen(table_id: TableId, token: ActingToken, key: Key = None) -> Response:
    """Get a token for a TV.

    It sees typed words and the current code, but no hand, and can't act. Only the host may ask. A
    new token replaces the one before, and it works until its host leaves or is muted.
    """
    pipeline = services().pipeline
    reply = screens.add_screen(pipeline, pipeline.cached(table_id), sender(key, "", token))
    return admitted(table_id, reply)
