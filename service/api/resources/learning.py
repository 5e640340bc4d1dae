"""/v1/tables/{id}/rules, /hint and /replay: what helps a player to learn the game."""

from typing import Annotated

from flask import Response

from service.api.reading.arguments import TableId, style
from service.api.reading.sources import Query
from service.api.reading.viewer import AnyViewer, SeatedViewer
from service.api.replies.successes import PER_VIEWER, json_response
from service.api.resources import tags
from service.api.routing import Resource
from service.engine.errors import NOT_PLAYING, NOT_YOUR_TURN, WRONG_PHASE
from service.engine.game import BotLevel
from service.engine.shapes import doc
from service.tables.refusals import AWAY, HINTS_OFF, NO_REPLAY, ROUND_NOT_FOUND
from service.tables.viewing import replays, views

routes = Resource("learning", tags.LEARNING)


@routes.operation("GET", "/v1/tables/<table_id>/rules", id="getRules", reply=views.Rules)
def get_rules(table_id: TableId, viewer: AnyViewer) -> Response:
    """Get this table's rules.

    A minute or two's read, with the table's own options, wording and forfeits.
    """
    return json_response(viewer.update.styled(style()).rules(), PER_VIEWER)


@routes.operation(
    "GET",
    "/v1/tables/<table_id>/hint",
    id="getHint",
    reply=views.Hint,
    refusals=(WRONG_PHASE, NOT_PLAYING, AWAY, NOT_YOUR_TURN, HINTS_OFF),
)
def get_hint(
    table_id: TableId,
    viewer: SeatedViewer,
    level: Annotated[BotLevel, doc("Which bot to ask."), Query()] = "normal",
) -> Response:
    """Get a hint.

    The bot's move for your seat, while the table waits on you. Nobody else is told that you asked.
    """
    assert viewer.seat
    return json_response(viewer.update.styled(style()).hint_for(viewer.seat, level), PER_VIEWER)


@routes.operation(
    "GET",
    "/v1/tables/<table_id>/replay",
    id="getReplay",
    reply=views.Replay,
    refusals=(NO_REPLAY, ROUND_NOT_FOUND),
)
def get_replay(
    table_id: TableId,
    viewer: AnyViewer,
    round: Annotated[
        Annotated[int, doc("Unset, the latest that is over. Douchebag has one round.", ge=1)]
        | None,
        Query(),
    ] = None,
    after: Annotated[int, doc("Send only the events after this `seq`.", ge=0), Query()] = 0,
) -> Response:
    """Get a finished round with nothing hidden.

    It needs `settings.reveal`. Up to 50 rounds are kept, while the log holds them and until a
    rematch.
    """
    found = replays.replay(
        viewer.update.table,
        viewer.seat,
        round,
        after,
        lambda *place: viewer.read(*place).styled(style()),
    )
    return json_response(found, PER_VIEWER)
