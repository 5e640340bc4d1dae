"""Waiting for a table to change, for streams and long polls: keeping its feed up to date."""

import contextlib
import secrets
import sys
import time
from collections.abc import Callable

import gevent

from service.engine.errors import RefusedError
from service.storage.counters import Counters
from service.storage.errors import UnavailableError
from service.storage.subscriber import Subscriber
from service.tables.pipeline.pipeline import Pipeline
from service.tables.pipeline.presence import Presence
from service.tables.refusals import TOO_MANY_STREAMS
from service.tables.viewing.feeds import PAGE, TABLE_GONE, Feed, Feeds
from service.tables.viewing.places import Place, Places
from service.tables.viewing.render import Cursor, TableUpdate

# How often a feed rereads its table unasked, and its viewers are sent a keep-alive.
HEARTBEAT_SECONDS = 15
RETRY_SECONDS = 0.5
SHORTEST_PAUSE_MS = 10


class Watching:
    def __init__(
        self,
        pipeline: Pipeline,
        feeds: Feeds,
        now_ms: Callable[[], int],
        subscriber: Subscriber,
        counters: Counters,
        places: Places,
        per_table: int,
    ) -> None:
        self.closing, self.presence = False, Presence(pipeline, now_ms)
        self._pipeline, self._feeds, self._now_ms = pipeline, feeds, now_ms
        self._subscriber, self._counters, self._places = subscriber, counters, places
        # The other half is left to the seats, which have a limit of their own.
        self._most_spectators = (per_table + 1) // 2
        self._worker = secrets.token_hex(6)

    def close(self) -> None:
        """End every stream and long poll, so that their clients resume elsewhere."""
        self.closing = True
        for feed in self._feeds.values():
            feed.wake_viewers()

    def enter(self, place: Place) -> Feed:
        """Take the place until `leave`."""
        self._places.take(place)
        feed = self._feeds.get(place.table_id) or self._open(place.table_id)
        feed.viewers.add(place)
        if not place.seat and self._count_spectators(feed) > self._most_spectators:
            self.leave(feed, place)
            raise RefusedError(TOO_MANY_STREAMS)
        return feed

    def leave(self, feed: Feed, place: Place) -> None:
        self._places.give_up(place)
        waiting = feed.seats
        feed.viewers.remove(place)
        if feed.latest and place.seat in waiting - feed.seats:
            self.presence.let_go(feed.latest.table, place.seat)
        if not feed.viewers:
            del self._feeds[feed.table_id]
            self._subscriber.unsubscribe(feed.table_id)
            feed.needs_refresh.set()
        if not place.seat:
            self._count_spectators(feed)

    def update_after(
        self, feed: Feed, place: Place, commit: str, limit: int = PAGE
    ) -> TableUpdate | None:
        """What a woken viewer hasn't seen yet. Raises one of TABLE_GONE."""
        update = feed.latest
        if update and not feed.table_is_gone:
            if update.cursor != commit:
                if feed.previous_commit == commit and len(update.log) <= limit:
                    return update.within_page_size()
            # Otherwise Redis is asked, since the viewer may know better than the feed.
            elif not update.more and update.connected == place.connected:
                return None
        update = self._pipeline.read(feed.table_id, Cursor.at(commit), limit, place.address)
        is_news = update.log or update.reset or update.connected != place.connected
        return update if is_news else None

    def _open(self, table_id: str) -> Feed:
        feed = self._feeds[table_id] = Feed(table_id)
        self._subscriber.subscribe(table_id, feed.on_published)
        gevent.spawn(self._follow_commits, feed)
        return feed

    def _follow_commits(self, feed: Feed) -> None:
        """Follow other workers' commits, and wake for this table's bots and clocks."""
        next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
        while feed.viewers:
            feed.needs_refresh.clear()
            feed.refresh_at = sys.maxsize  # A commit during the read may be due at any time.
            pause = self._refresh(feed)
            if time.monotonic() >= next_heartbeat:
                next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
                feed.heartbeats += 1
                feed.wake_viewers()
                if feed.spectators:
                    self._count_spectators(feed)
            pause = max(0.001, min(pause, next_heartbeat - time.monotonic()))
            feed.refresh_at = self._now_ms() + int(pause * 1000)
            feed.needs_refresh.wait(pause)

    def _refresh(self, feed: Feed) -> float:
        """Returns how many seconds may pass before the next refresh."""
        latest = feed.latest
        commit = latest.cursor if latest else ""
        try:
            cursor, limit = (Cursor.at(commit), PAGE) if commit else (Cursor(), 0)
            update = self._pipeline.read(
                feed.table_id, cursor, limit, next(iter(feed.viewers)).address
            )
        except UnavailableError:
            return RETRY_SECONDS
        except TABLE_GONE:
            feed.table_is_gone = True
            feed.wake_viewers()
            return HEARTBEAT_SECONDS
        feed.table_is_gone = False
        is_news = not latest or (update.cursor, update.connected) != (commit, latest.connected)
        if feed.latest is latest and is_news:
            feed.publish(commit, update)
        elif feed.latest is not latest:
            return 0  # A commit on this worker crossed with the read.
        if update.more:
            return 0
        table = update.table
        leases = self.presence.keep(table, feed.seats)
        wake_at = min(table.due or table.expires_at, table.expires_at, *leases)
        return max(wake_at - self._now_ms(), SHORTEST_PAUSE_MS) / 1000

    def _count_spectators(self, feed: Feed) -> int:
        """Those on every worker, or on this one while Redis takes no writes."""
        count = feed.spectators
        with contextlib.suppress(UnavailableError):
            seconds = 3 * HEARTBEAT_SECONDS
            return self._counters.lease_spectators(feed.table_id, self._worker, count, seconds)
        return count
