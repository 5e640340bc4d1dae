"""Waiting for a table to change, for streams and long polls.

A worker has one feed for each table that it has viewers of. The feed holds only the latest change.
A viewer who is one step behind takes that; any other reads the log from their own cursor. So a
slow viewer queues nothing, and a lost message costs time, never an event.
"""

import contextlib
import secrets
import time

import gevent
from gevent.event import Event

from service.engine.errors import RefusedError
from service.storage.counters import Counters
from service.storage.errors import (
    DamagedTableError,
    MissingTableError,
    NewerFormatError,
    UnavailableError,
)
from service.storage.subscriber import Subscriber
from service.tables.errors import TOO_MANY_STREAMS
from service.tables.pipeline import Cursor, Pipeline, now_ms
from service.tables.render import News

PAGE = 500
# How often a feed rereads its table unasked, and its viewers are sent a keep-alive.
HEARTBEAT_SECONDS = 15
RETRY_SECONDS = 0.5
SHORTEST_PAUSE_MS = 10
TABLE_GONE = (MissingTableError, DamagedTableError, NewerFormatError)


def cursor_at(commit: str) -> Cursor:
    return Cursor(int(commit.partition("-")[0]), commit)


class Feed:
    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.viewers: set[Event] = set()
        self.base = ""  # The commit that `news` follows.
        self.news: News | None = None
        self.own_commit = ""  # Needs no reading back when pub/sub tells of it.
        self.beats = 0
        self.gone = False
        self.stirred = Event()

    def publish(self, base: str, news: News) -> None:
        self.base, self.news = base, news
        self.wake_viewers()

    def wake_viewers(self) -> None:
        for viewer in self.viewers:
            viewer.set()

    def hear(self, commit: str | None) -> None:
        if commit != self.own_commit:
            self.stirred.set()


class Live:
    def __init__(
        self,
        pipeline: Pipeline,
        subscriber: Subscriber,
        counters: Counters,
        per_table: int,
        per_worker: int,
    ) -> None:
        self.closing = False
        self._pipeline = pipeline
        self._subscriber = subscriber
        self._counters = counters
        self._per_table = per_table
        self._per_worker = per_worker
        self._worker = secrets.token_hex(6)
        self._feeds: dict[str, Feed] = {}
        self._viewers = 0
        pipeline.before_commit, pipeline.after_commit = self._expect, self._committed

    def close(self) -> None:
        """End every stream and long poll, so that their clients resume elsewhere."""
        self.closing = True
        for feed in self._feeds.values():
            feed.wake_viewers()

    def enter(self, table_id: str, seated: bool, woken: Event) -> Feed:
        """Take a place until `leave`. `woken` is set whenever there may be news."""
        if self._viewers >= self._per_worker:
            raise RefusedError(TOO_MANY_STREAMS)
        feed = self._feeds.get(table_id) or self._open(table_id)
        feed.viewers.add(woken)
        self._viewers += 1
        # Spectators get half of the places, so that they can't crowd out the players.
        if self._lease(feed) > (self._per_table if seated else (self._per_table + 1) // 2):
            self.leave(feed, woken)
            raise RefusedError(TOO_MANY_STREAMS)
        return feed

    def leave(self, feed: Feed, woken: Event) -> None:
        self._viewers -= 1
        feed.viewers.remove(woken)
        if not feed.viewers:
            del self._feeds[feed.table_id]
            self._subscriber.unsubscribe(feed.table_id)
            feed.stirred.set()
        self._lease(feed)

    def news_after(self, feed: Feed, commit: str, limit: int = PAGE) -> News | None:
        """What a woken viewer hasn't seen yet. Raises one of TABLE_GONE."""
        news = feed.news
        if news and not feed.gone:
            if news.cursor == commit and not news.more:
                return None
            if feed.base == commit and len(news.log) <= limit:
                return news
        news = self._pipeline.read(feed.table_id, cursor_at(commit), limit)
        return news if news.log or news.reset else None

    def _expect(self, news: News) -> None:
        if feed := self._feeds.get(news.table.id):
            feed.own_commit = news.cursor

    def _committed(self, base: str, news: News, sure: bool) -> None:
        if feed := self._feeds.get(news.table.id):
            follows = sure and feed.news is not None and feed.news.cursor == base
            if follows:
                feed.publish(base, news)
            else:
                feed.own_commit = ""
            if news.table.due or not follows:
                feed.stirred.set()

    def _open(self, table_id: str) -> Feed:
        feed = self._feeds[table_id] = Feed(table_id)
        self._subscriber.subscribe(table_id, feed.hear)
        gevent.spawn(self._tend, feed)
        return feed

    def _tend(self, feed: Feed) -> None:
        """Follow other workers' commits, and wake for this table's bots and clocks."""
        next_beat = time.monotonic() + HEARTBEAT_SECONDS
        while feed.viewers:
            feed.stirred.clear()
            pause = self._refresh(feed)
            if time.monotonic() >= next_beat:
                next_beat = time.monotonic() + HEARTBEAT_SECONDS
                feed.beats += 1
                feed.wake_viewers()
                self._lease(feed)
            feed.stirred.wait(max(0.001, min(pause, next_beat - time.monotonic())))

    def _refresh(self, feed: Feed) -> float:
        """Returns how many seconds may pass before the next refresh."""
        latest = feed.news
        base = latest.cursor if latest else ""
        try:
            cursor, limit = (cursor_at(base), PAGE) if base else (Cursor(), 0)
            news = self._pipeline.read(feed.table_id, cursor, limit)
        except UnavailableError:
            return RETRY_SECONDS
        except TABLE_GONE:
            feed.gone = True
            feed.wake_viewers()
            return HEARTBEAT_SECONDS
        feed.gone = False
        if feed.news is latest and news.cursor != base:
            feed.publish(base, news)
        elif feed.news and feed.news.cursor != news.cursor:
            return 0  # A commit on this worker crossed with the read.
        if news.more:
            return 0
        wake_at = min(news.table.due or news.table.expires_at, news.table.expires_at)
        return max(wake_at - now_ms(), SHORTEST_PAUSE_MS) / 1000

    def _lease(self, feed: Feed) -> int:
        """The table's viewers on every worker, or on this one while Redis takes no writes."""
        count = len(feed.viewers)
        with contextlib.suppress(UnavailableError):
            seconds = 3 * HEARTBEAT_SECONDS
            return self._counters.lease_viewers(feed.table_id, self._worker, count, seconds)
        return count
