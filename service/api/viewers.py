"""A client that waits on a table: a long poll, or a stream of Server-Sent Events."""

import contextlib
import socket
import time
from collections.abc import Iterator

import gevent
from gevent.event import Event
from prometheus_client import Gauge

from service.engine.errors import RefusedError
from service.storage.errors import UnavailableError
from service.tables import tokens
from service.tables.live import RETRY_SECONDS, TABLE_GONE, Live
from service.tables.render import News

_READABLE = 1


class Viewer:
    """Holds a place at the table's feed until `close`."""

    def __init__(self, live: Live, table_id: str, seated: bool, client: socket.socket) -> None:
        self._live = live
        self._woken = Event()
        self._hung_up = False
        self._feed = live.enter(table_id, seated, self._woken)
        # A waiting client sends nothing, so a readable socket means that it has gone.
        self._watcher = gevent.get_hub().loop.io(client.fileno(), _READABLE)
        self._watcher.start(self._hang_up)

    def close(self) -> None:
        self._watcher.close()
        self._live.leave(self._feed, self._woken)

    def poll(self, cursor: str, limit: int, seconds: float) -> News | None:
        give_up = time.monotonic() + seconds
        while self._stays and (left := give_up - time.monotonic()) > 0:
            self._woken.clear()
            if news := self._live.news_after(self._feed, cursor, limit):
                return news
            self._woken.wait(left)
        return None

    def messages(self, news: News | None, token_digest: str | None) -> Iterator[bytes]:
        preamble, cursor, beats = b"retry: 1000\n", "", self._feed.beats
        with contextlib.suppress(RefusedError, *TABLE_GONE):
            while True:
                if news:
                    # Raises once the seat is lost. The client's next try then gets a 401.
                    seat = tokens.seat_of(news.table, token_digest) if token_digest else None
                    cursor = news.cursor
                    yield b"%bid: %b\ndata: %b\n\n" % (
                        preamble,
                        cursor.encode(),
                        news.update_for(seat),
                    )
                    preamble = b""
                elif beats != self._feed.beats:
                    beats = self._feed.beats
                    yield b": keep-alive\n\n"
                elif self._stays:
                    yield b""  # Sends nothing, but the server lets go of the last message.
                    self._woken.wait()
                if not self._stays:
                    return
                news = self._news_after(cursor)

    def _news_after(self, cursor: str) -> News | None:
        self._woken.clear()
        try:
            return self._live.news_after(self._feed, cursor)
        except UnavailableError:
            # Ending the stream would send an EventSource into a 503, which stops it for good.
            gevent.sleep(RETRY_SECONDS)
            self._woken.set()
            return None

    @property
    def _stays(self) -> bool:
        return not (self._hung_up or self._live.closing)

    def _hang_up(self) -> None:
        self._watcher.stop()
        self._hung_up = True
        self._woken.set()


class Stream:
    """A reply's body. The server calls `close` however it ends, even if it never began."""

    def __init__(self, viewer: Viewer, messages: Iterator[bytes], open_streams: Gauge) -> None:
        self._viewer, self._messages, self._open_streams = viewer, messages, open_streams
        open_streams.inc()

    def __iter__(self) -> Iterator[bytes]:
        return self._messages

    def close(self) -> None:
        self._open_streams.dec()
        self._viewer.close()
