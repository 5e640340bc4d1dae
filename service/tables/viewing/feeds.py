"""The latest news of each table that this worker has viewers of.

A feed holds only the latest change. A viewer who is one step behind takes that; any other reads the
log from their own cursor. So a slow viewer queues nothing, and a lost message costs time, never an
event.
"""

import contextlib
from collections.abc import Iterator

from gevent.event import Event

from service.engine.shapes import PlayerId
from service.storage.errors import (
    DamagedTableError,
    MissingTableError,
    NewerFormatError,
)
from service.tables.viewing.places import Place
from service.tables.viewing.render import TableUpdate

PAGE = 500
TABLE_GONE = (MissingTableError, DamagedTableError, NewerFormatError)


class Feed:
    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.viewers: set[Place] = set()
        self.latest: TableUpdate | None = None
        self.previous_commit = ""  # The commit that `latest` follows.
        self.own_commit = ""  # Needs no reading back when pub/sub tells of it.
        self.refresh_at = 0  # When it will next read its table anyway.
        self.heartbeats = 0
        self.table_is_gone = False
        self.needs_refresh = Event()

    @property
    def spectators(self) -> int:
        return sum(not viewer.seat for viewer in self.viewers)

    @property
    def seats(self) -> set[PlayerId]:
        """The people who are watching."""
        people = self.latest.table.people() if self.latest else ()
        return {player.id for player in people} & {viewer.seat for viewer in self.viewers}

    def publish(self, previous_commit: str, update: TableUpdate) -> None:
        self.previous_commit, self.latest = previous_commit, update
        self.wake_viewers()

    def wake_viewers(self) -> None:
        for viewer in self.viewers:
            viewer.woken.set()

    def on_published(self, commit: str | None) -> None:
        if commit not in (self.own_commit, self.latest and self.latest.cursor) or commit is None:
            self.needs_refresh.set()


class Feeds(dict[str, Feed]):
    """This worker's feeds, by table. Its own commits reach them without a read from Redis."""

    @contextlib.contextmanager
    def expecting(self, update: TableUpdate) -> Iterator[None]:
        """Around a commit, which pub/sub may tell of before Redis has answered."""
        if feed := self.get(update.table.id):
            feed.own_commit = update.cursor
        try:
            yield
        finally:
            if feed := self.get(update.table.id):
                feed.own_commit = ""
                due = update.table.due
                if feed.latest is not update or (due and due < feed.refresh_at):
                    feed.needs_refresh.set()

    def publish(self, previous_commit: str, update: TableUpdate) -> None:
        feed = self.get(update.table.id)
        if feed and feed.latest and feed.latest.cursor == previous_commit:
            feed.publish(previous_commit, update)
