"""Keeping seats connected. A seat is so while it has a lease, which Redis holds beside its table.

A request takes a short lease, and a commit does so in its own round trip. A worker takes a long one
for the seats that wait on it, and shortens it when they go. If another worker still has such a
seat, it hears of that and takes the long lease again. So only a worker that dies leaves one behind.
"""

import contextlib
from collections.abc import Callable, Collection

import gevent

from service.engine.shapes import PlayerId
from service.storage.errors import UnavailableError
from service.storage.store import LEASE_SLACK_MS, REQUEST_LEASE_MS
from service.tables.model.table import AnyTable
from service.tables.pipeline.pipeline import Pipeline
from service.tables.viewing.feeds import TABLE_GONE
from service.tables.viewing.render import TableUpdate

WAITING_LEASE_MS = 50_000
# A waiting seat's lease is renewed this long before its end, so that a short outage costs nothing.
RENEW_MS = 8_000


class Presence:
    def __init__(self, pipeline: Pipeline, now_ms: Callable[[], int]) -> None:
        self._pipeline, self._now_ms = pipeline, now_ms

    def note_read(self, update: TableUpdate, seat: PlayerId) -> TableUpdate:
        """The update again, with the seat that has read it connected."""
        table = update.table
        left_ms = table.presence.get(seat, 0) - self._now_ms()
        if seat not in table.players or left_ms >= REQUEST_LEASE_MS - LEASE_SLACK_MS:
            return update
        return update.with_presence(self._lease(table, [seat], REQUEST_LEASE_MS))

    def keep(self, table: AnyTable, waiting: Collection[PlayerId]) -> list[int]:
        """Keep these seats connected. Returns the times at which a lease may need a look."""
        presence, now = table.presence, self._now_ms()
        if any(presence.get(seat, 0) - RENEW_MS <= now for seat in waiting):
            presence = self._lease(table, waiting, WAITING_LEASE_MS)
        # Any seat may be waiting here by then.
        return [ends - RENEW_MS if ends - RENEW_MS > now else ends for ends in presence.values()]

    def let_go(self, table: AnyTable, seat: PlayerId) -> None:
        """For a seat that waits here no more. Its client's reply isn't held up."""
        gevent.spawn(self._lease, table, [seat], REQUEST_LEASE_MS, may_shorten=True)

    def _lease(
        self, table: AnyTable, seats: Collection[PlayerId], lease_ms: int, may_shorten: bool = False
    ) -> dict[PlayerId, int]:
        """Nobody's view of a table may fail for this."""
        with contextlib.suppress(UnavailableError, *TABLE_GONE):
            return self._pipeline.lease(table.id, list(seats), lease_ms, may_shorten)
        return table.presence
