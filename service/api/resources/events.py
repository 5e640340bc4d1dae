"""/v1/tables/{id}/events and /stream: a table's log, in pages, by long poll and as a stream."""

import contextlib
from typing import Annotated

from flask import Response
from marshmallow import fields, validate

from service.api.reading import validation
from service.api.reading.arguments import Include, TableId, style
from service.api.reading.sources import Header, Query
from service.api.reading.viewer import AnyViewer
from service.api.replies.compression import StreamPacker, wants_gzip
from service.api.replies.successes import PER_VIEWER, json_response
from service.api.resources import tags
from service.api.routing import Resource
from service.api.services import services
from service.api.streams.framing import EVENTS, LINES, wanted_framing
from service.api.streams.waiters import Stream, Waiter
from service.engine.language import phrase
from service.engine.shapes import doc
from service.tables.refusals import TOO_MANY_STREAMS
from service.tables.viewing import views
from service.tables.viewing.feeds import PAGE
from service.tables.viewing.render import Cursor

routes = Resource("events", tags.WATCHING)

LONGEST_WAIT = 60

_SEQ = {"type": "integer", "minimum": 0}
_CURSOR = {"type": "string", "pattern": r"^[0-9]{1,15}(-[A-Za-z0-9_-]{1,32})?$"}
_CURSOR_FIELD = fields.String(
    validate=validate.Regexp(
        _CURSOR["pattern"],
        error=phrase("This must be an event's seq, or a cursor that the service sent."),
    )
)
_STREAM_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


After = Annotated[
    str,
    doc(
        "Send the events after this `seq`, or after this cursor (a `cursor`, a `history` or a "
        "stream message's id). A cursor also detects a restored or failed-over past.",
        str.strip,
    ),
    # `not` is for validators that read "5" in a URL as both, and would find two matches.
    Query(schema={"oneOf": [_SEQ, _CURSOR | {"not": {"type": "integer"}}]}),
]
PageSize = Annotated[
    int, doc(f"The most events to send. Above {PAGE}, or unset, it is {PAGE}.", ge=1), Query()
]


@routes.operation(
    "GET",
    "/v1/tables/<table_id>/events",
    id="getEvents",
    reply=views.EventPage,
    refusals=(TOO_MANY_STREAMS,),
)
def get_events(
    table_id: TableId,
    viewer: AnyViewer,
    after: After = "",
    limit: PageSize = PAGE,
    wait: Annotated[
        float,
        doc(f"With nothing new, wait this many seconds for an event, up to {LONGEST_WAIT}.", ge=0),
        Query(),
    ] = 0,
    include: Include = "",
) -> Response:
    """Get events, or wait for them.

    The log keeps the last 10,000 events. With no `after`, it is read from the oldest. `wait` makes
    this a long poll.
    """
    limit = min(limit, PAGE)
    update = viewer.read(cursor_from(after) or Cursor(), limit)
    if wait and not (update.log or update.reset):
        with contextlib.closing(Waiter(viewer)) as waiter:
            update = waiter.poll(update, limit, min(wait, LONGEST_WAIT)) or update
    response = json_response(update.styled(style(include)).page_for(viewer.seat), PER_VIEWER)
    response.cache_control.no_transform = update.has_new_words
    return response


@routes.operation(
    "GET",
    "/v1/tables/<table_id>/stream",
    id="streamTable",
    reply=None,
    messages={framing.media_type: framing.shape for framing in (EVENTS, LINES)},
    refusals=(TOO_MANY_STREAMS,),
)
def stream_table(
    table_id: TableId,
    viewer: AnyViewer,
    after: After = "",
    last_event_id: Annotated[
        str, doc("A cursor. It beats `after`.", str.strip), Header("Last-Event-ID", schema=_CURSOR)
    ] = "",
    include: Include = "",
) -> Response:
    """Stream a table.

    Unnamed Server-Sent Events. Each `data` is an `Update` as JSON, and each `id` a cursor. The
    first is sent at once, with no events unless you give a cursor. One with no events also
    tells of a change to `players[].connected`. A comment every 15 seconds
    keeps the connection alive. With `Accept: application/x-ndjson`, each message is instead an
    `EventPage` on a line of its own, and the keep-alive is an empty line.
    """
    app, update = services(), viewer.update
    # EventSource reconnects to its first URL, so the header is the later of the two.
    cursor = cursor_from(last_event_id, "Last-Event-ID") or cursor_from(after)
    # The place is taken before any events are fetched, so that a refusal costs little.
    waiter = Waiter(viewer)
    try:
        if cursor:
            update = viewer.read(cursor, PAGE)
    except BaseException:
        waiter.close()
        raise
    packer = StreamPacker() if app.settings.compression == "on" and wants_gzip() else None
    framing = wanted_framing()
    messages = waiter.messages(update, style(include), framing, packer)
    body = Stream(waiter, messages, app.metrics.streams)
    headers = _STREAM_HEADERS | ({"Content-Encoding": "gzip"} if packer else {})
    return Response(body, 200, headers, framing.media_type, direct_passthrough=True)


def cursor_from(after: str, name: str = "after") -> Cursor | None:
    if not after:
        return None
    seq, _, nonce = validation.load(_CURSOR_FIELD, after, name).partition("-")
    return Cursor(int(seq), after if nonce else "")
