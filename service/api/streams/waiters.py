"""A client that waits on a table: a long poll or a stream."""

import contextlib
import time
from collections.abc import Iterator

import gevent
from flask import g
from gevent.event import Event
from prometheus_client import Gauge

from service.api.reading.viewer import Viewer
from service.api.replies.compression import StreamPacker
from service.api.services import services
from service.api.streams.connections import Connection
from service.api.streams.framing import Framing
from service.engine.errors import RefusedError
from service.storage.errors import UnavailableError
from service.tables.model import tokens
from service.tables.pipeline.watching import RETRY_SECONDS
from service.tables.viewing.feeds import TABLE_GONE
from service.tables.viewing.places import Place
from service.tables.viewing.render import TableUpdate
from service.tables.viewing.voices import Style

PIECE_BYTES = 16_384
# How long the last few bytes of a stream that was ended may wait for their reader.
FAREWELL_SECONDS = 1


class Waiter:
    """Holds a place at the table's feed for this request's client, until `close`."""

    def __init__(self, viewer: Viewer) -> None:
        # Not the viewer itself, whose first table would then be kept for as long as its stream.
        self._token_digest = viewer.token_digest
        self._watching = services().watching
        self._woken = Event()
        self._ended = self._writing = False
        self._farewell: gevent.Greenlet[..., None] | None = None
        self._place = Place(viewer.update.table.id, viewer.seat, g.address, self._woken, self._end)
        self._feed = self._watching.enter(self._place)
        self._connection = Connection(on_hang_up=self._end)

    def close(self) -> None:
        if self._farewell is not None:
            self._farewell.kill(block=False)
        self._connection.stop_watching()
        self._watching.leave(self._feed, self._place)

    def poll(self, shown: TableUpdate, limit: int, seconds: float) -> TableUpdate | None:
        cursor, self._place.connected = shown.cursor, shown.connected
        give_up = time.monotonic() + seconds
        while self._stays and (left := give_up - time.monotonic()) > 0:
            self._woken.clear()
            if update := self._watching.update_after(self._feed, self._place, cursor, limit):
                tokens.viewer_of(update.table, self._token_digest)
                return update
            self._woken.wait(left)
        return None

    def messages(
        self,
        update: TableUpdate | None,
        style: Style,
        framing: Framing,
        packer: StreamPacker | None,
    ) -> Iterator[bytes]:
        preamble, cursor, heartbeats = framing.preamble, "", self._feed.heartbeats
        self._woken.set()  # The table may have changed since the first update was read.
        with contextlib.suppress(RefusedError, *TABLE_GONE):
            while not self._ended:
                if update:
                    # Raises once the viewer is shut out. The next try then gets a 401.
                    seat = tokens.viewer_of(update.table, self._token_digest)
                    cursor, self._place.connected = update.cursor, update.connected
                    if update.more:
                        self._woken.set()
                    message = preamble + framing.message(update.styled(style), seat)
                    if packer:
                        message = packer.pack(message, plainly=update.has_new_words)
                    preamble, update, self._writing = b"", None, True
                    # In pieces, so that a reader who stops holds one copy of it and no more.
                    for start in range(0, len(message), PIECE_BYTES):
                        yield message[start : start + PIECE_BYTES]
                    message, self._writing = b"", False
                    yield b""  # Sends nothing, but the server lets go of the last message.
                if heartbeats != self._feed.heartbeats:
                    heartbeats = self._feed.heartbeats
                    yield packer.pad(framing.keep_alive) if packer else framing.keep_alive
                if self._stays:
                    self._woken.wait()
                if not self._stays:
                    break
                update = self._update_after(cursor)
        if packer:
            yield packer.end()

    def _update_after(self, cursor: str) -> TableUpdate | None:
        self._woken.clear()
        try:
            return self._watching.update_after(self._feed, self._place, cursor)
        except UnavailableError:
            # Ending the stream would send an EventSource into a 503, which stops it for good.
            gevent.sleep(RETRY_SECONDS)
            self._woken.set()
            return None

    @property
    def _stays(self) -> bool:
        return not (self._ended or self._watching.closing)

    def _end(self) -> None:
        """The place is free again by now, so a reader who has stopped must not keep the viewer."""
        self._ended = True
        self._woken.set()
        if self._writing:
            self._connection.cut()
        elif self._farewell is None:
            self._farewell = gevent.spawn_later(FAREWELL_SECONDS, self._connection.cut)


class Stream:
    """A reply's body. The server calls `close` however it ends, even if it never began."""

    def __init__(self, waiter: Waiter, messages: Iterator[bytes], open_streams: Gauge) -> None:
        self._waiter, self._messages, self._open_streams = waiter, messages, open_streams
        open_streams.inc()

    def __iter__(self) -> Iterator[bytes]:
        return self._messages

    def close(self) -> None:
        self._open_streams.dec()
        self._waiter.close()
