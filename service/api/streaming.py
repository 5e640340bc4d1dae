"""The routes that follow a table's log: pages, the long poll and Server-Sent Events."""

import contextlib
import re
import socket
import time
from collections.abc import Iterator

import gevent
from flask import Blueprint, Response, request
from gevent.event import Event

from service.api import incoming
from service.api.metrics import Metrics
from service.api.problems import INVALID_FIELD
from service.api.reading import PER_VIEWER, json_response
from service.engine.errors import RefusedError
from service.storage.errors import UnavailableError
from service.tables import tokens
from service.tables.errors import INVALID_TOKEN
from service.tables.live import PAGE, RETRY_SECONDS, TABLE_GONE, Feed, Live
from service.tables.pipeline import Cursor, Pipeline
from service.tables.render import News

LONGEST_WAIT = 60
CURSOR_PATTERN = r"^[0-9]{1,15}(-[A-Za-z0-9_-]{1,32})?$"
# What the kernel may hold for a reader who has stopped, before the write times out.
SEND_BUFFER = 64 * 1024

_STREAM_HEADERS = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}


def routes(pipeline: Pipeline, live: Live, metrics: Metrics) -> Blueprint:
    blueprint = Blueprint("streaming", __name__, url_prefix="/v1/tables/<table_id>")

    @blueprint.get("/events")
    def get_events(table_id: str) -> Response:
        incoming.checked_table_id(request.environ, table_id)
        token, cursor = _token(), _cursor(request.args.get("after")) or Cursor()
        limit = int(_number("limit", PAGE, lowest=1, highest=PAGE))
        give_up = time.monotonic() + _number("wait", 0, lowest=0, highest=LONGEST_WAIT)
        news = pipeline.read(table_id, cursor, limit)
        seat = incoming.viewer(news.table, token)
        if not (news.log or news.reset) and time.monotonic() < give_up:
            with (
                live.watching(table_id, seat is not None) as (feed, woken),
                _hang_up(request.environ["gunicorn.socket"], woken) as hung_up,
            ):
                while not (live.closing or hung_up or time.monotonic() >= give_up):
                    woken.clear()
                    if later := live.news_after(feed, news.cursor, limit):
                        news = later
                        break
                    woken.wait(give_up - time.monotonic())
        return json_response(news.page_for(incoming.viewer(news.table, token)), PER_VIEWER)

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
        with contextlib.ExitStack() as stack:
            feed, woken = stack.enter_context(live.watching(table_id, seat is not None))
            hung_up = stack.enter_context(_hang_up(client, woken))
            stack.enter_context(metrics.streams.track_inprogress())
            messages = _messages(live, feed, woken, hung_up, news, token and tokens.digest(token))
            response = Response(messages, headers=_STREAM_HEADERS, mimetype="text/event-stream")
            response.call_on_close(stack.pop_all().close)
        return response

    return blueprint


def _messages(
    live: Live, feed: Feed, woken: Event, hung_up: list[bool], news: News | None, digest: str | None
) -> Iterator[bytes]:
    preamble, cursor, beats = b"retry: 1000\n", "", feed.beats
    with contextlib.suppress(RefusedError, *TABLE_GONE):
        while not hung_up:
            if news:
                # Raises once the seat is lost. The client's next try then gets a 401.
                seat = tokens.seat_of(news.table, digest) if digest else None
                cursor = news.cursor
                yield b"%bid: %b\ndata: %b\n\n" % (preamble, cursor.encode(), news.update_for(seat))
                preamble = b""
            elif beats != feed.beats:
                beats = feed.beats
                yield b": keep-alive\n\n"
            elif not live.closing:
                woken.wait()
            if live.closing:
                return
            woken.clear()
            try:
                news = live.news_after(feed, cursor)
            except UnavailableError:
                # Ending the stream would send an EventSource into a 503, which stops it for good.
                news = None
                gevent.sleep(RETRY_SECONDS)
                woken.set()


@contextlib.contextmanager
def _hang_up(client: socket.socket, woken: Event) -> Iterator[list[bool]]:
    """Yields a list that is filled when the client goes, so that its place is free at once."""
    hung_up: list[bool] = []
    watcher = gevent.get_hub().loop.io(client.fileno(), 1)

    def readable() -> None:
        watcher.stop()
        hung_up.append(True)
        woken.set()

    watcher.start(readable)
    try:
        yield hung_up
    finally:
        watcher.close()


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
