"""The routes that follow a table's log: pages, the long poll and the stream."""

import contextlib
import re
import socket

from flask import Blueprint, Response, request

from service.api import incoming
from service.api.metrics import Metrics
from service.api.problems import INVALID_FIELD
from service.api.reading import PER_VIEWER, json_response
from service.api.viewers import Stream, Viewer
from service.engine.errors import RefusedError
from service.tables import tokens
from service.tables.errors import INVALID_TOKEN
from service.tables.live import PAGE, Live
from service.tables.pipeline import Cursor, Pipeline

LONGEST_WAIT = 60
CURSOR_PATTERN = r"^[0-9]{1,15}(-[A-Za-z0-9_-]{1,32})?$"
# What the kernel may hold for a reader who has stopped, before a write times out.
SEND_BUFFER = 64 * 1024

_STREAM_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


def routes(pipeline: Pipeline, live: Live, metrics: Metrics) -> Blueprint:
    blueprint = Blueprint("streaming", __name__, url_prefix="/v1/tables/<table_id>")

    @blueprint.get("/events")
    def get_events(table_id: str) -> Response:
        incoming.checked_table_id(request.environ, table_id)
        token, cursor = _token(), _cursor(request.args.get("after")) or Cursor()
        limit = int(_number("limit", PAGE, lowest=1, highest=PAGE))
        wait = _number("wait", 0, lowest=0, highest=LONGEST_WAIT)
        news = pipeline.read(table_id, cursor, limit)
        seat = incoming.viewer(news.table, token)
        if wait and not (news.log or news.reset):
            viewer = Viewer(live, table_id, seat is not None, request.environ["gunicorn.socket"])
            with contextlib.closing(viewer):
                news = viewer.poll(news.cursor, limit, wait) or news
            seat = incoming.viewer(news.table, token)
        return json_response(news.page_for(seat), PER_VIEWER)

    @blueprint.get("/stream")
    def stream(table_id: str) -> Response:
        incoming.checked_table_id(request.environ, table_id)
        # EventSource reconnects to its first URL, so the header is the later of the two.
        resumed = request.headers.get("Last-Event-ID")
        token, cursor = _token(), _cursor(resumed or request.args.get("after"), bool(resumed))
        news = pipeline.read(table_id, cursor or Cursor(), PAGE if cursor else 0)
        seat = incoming.viewer(news.table, token)
        client = request.environ["gunicorn.socket"]
        client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        viewer = Viewer(live, table_id, seat is not None, client)
        body = Stream(
            viewer, viewer.messages(news, token and tokens.digest(token)), metrics.streams
        )
        return Response(body, 200, _STREAM_HEADERS, "text/event-stream", direct_passthrough=True)

    return blueprint


def _token() -> str | None:
    in_url = request.args.get("stream_token")
    if in_url is not None and not tokens.is_stream_token(in_url):
        detail = "That isn't a stream token. A token that can act must never be put in a URL."
        raise RefusedError(INVALID_TOKEN.saying(detail, "stream_token"))
    return incoming.bearer_token(request.environ) or in_url


def _cursor(after: str | None, resumed: bool = False) -> Cursor | None:
    history = "" if resumed else request.args.get("history", "").strip()
    after = (after or "").strip() or history
    if not after:
        return None
    if not re.fullmatch(CURSOR_PATTERN, after):
        name = "Last-Event-ID" if resumed else "after" if after != history else "history"
        detail = f"{name}: This must be an event's seq, or a cursor that the service sent."
        raise RefusedError(INVALID_FIELD.saying(detail, name))
    seq, _, nonce = after.partition("-")
    return Cursor(int(seq), history[:64] or (after if nonce else ""))


def _number(name: str, default: float, lowest: float, highest: float) -> float:
    """Asking for more than the most gets the most."""
    with contextlib.suppress(ValueError):
        if (number := float(request.args.get(name) or default)) >= lowest:
            return min(number, highest)
    raise RefusedError(INVALID_FIELD.saying(f"{name}: This must be a number from {lowest}.", name))
