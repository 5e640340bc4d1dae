"""The steps of every write: load, authenticate, apply, let bots and clocks act, commit.

A worker keeps copies of recent tables, which saves a move its read. That is safe because a
commit checks the commit that it builds on, and reads and refusals confirm the copy with Redis.
"""

import secrets
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

import gevent
import msgspec
from cachetools import LRUCache
from gevent.lock import Semaphore
from msgspec import Struct
from msgspec.structs import replace

from service.engine.errors import RefusedError
from service.engine.game import AnyGame
from service.engine.shapes import PlayerId
from service.storage.clock import LATEST_COMMIT_MS, MOST_BEHIND_MS
from service.storage.codes import Codes
from service.storage.errors import RateLimitedError, StaleReadError, UnavailableError
from service.storage.store import (
    NONCE_LENGTH,
    Checks,
    Committed,
    Conflict,
    Removal,
    Repeated,
    Store,
    Write,
)
from service.tables.actions import dispatch
from service.tables.actions.draft import Draft
from service.tables.model import codec, tokens
from service.tables.model.table import AnyTable, LogEntry
from service.tables.pipeline.commands import Command, Sender
from service.tables.pipeline.limits import WriteLimits
from service.tables.refusals import ALREADY_APPLIED, KEY_REUSED
from service.tables.viewing.feeds import Feeds
from service.tables.viewing.render import Cursor, TableUpdate

# The copies are bounded by their stored size. A small one counts as a usual one.
CACHED_TABLES = 4_096
USUAL_TABLE_BYTES = 2_000
# What Redis needs for a table's keys, beside their contents.
NEW_TABLE_BYTES = 1_000
# How many of those who left last can still retry their `leave`.
SPARED_FORMER_SEATS = 4
# A table that expires in play is kept this much longer, so that even after an outage it is ended.
TIME_TO_END_MS = 7 * 86_400_000
MOST_ATTEMPTS = 100
QUEUE_SECONDS = 3


class Observer:
    """Is told of each commit, with the table as it was before."""

    def before_commit(self, before: AnyTable, update: TableUpdate) -> Sequence[bytes]:
        """The commit may yet fail. Returns the webhooks that it owes."""
        return ()

    def after_commit(self, before: AnyTable, update: TableUpdate) -> None:
        """The commit has succeeded."""


class Reply(Struct, frozen=True):
    body: bytes
    replayed: bool = False


class _Copy(Struct, frozen=True):
    table: AnyTable
    size: int


class Pipeline:
    def __init__(
        self,
        games: Mapping[str, AnyGame],
        store: Store,
        codes: Codes,
        limits: WriteLimits,
        feeds: Feeds,
        observers: Sequence[Observer],
        lifetime_ms: int,
    ) -> None:
        self.games, self.codes = games, codes
        self._store, self._limits, self._feeds = store, limits, feeds
        self._observers, self._lifetime_ms = observers, lifetime_ms
        self._decoder = codec.Decoder(games.values())
        self._copies: LRUCache[str, _Copy] = LRUCache(
            CACHED_TABLES * USUAL_TABLE_BYTES, lambda copy: max(copy.size, USUAL_TABLE_BYTES)
        )
        self._queue_at = lru_cache(CACHED_TABLES)(lambda table_id: Semaphore())

    def run(self, table: AnyTable, command: Command) -> Reply:
        """Tries the command on this worker's copy, and again whenever that proves out of date."""
        # Requests to one table queue within a worker, so that only workers race each other.
        queue = self._queue_at(table.id)
        if not queue.acquire(timeout=QUEUE_SECONDS):
            raise UnavailableError("a table's requests queued for too long")
        try:
            copy = (table.history and self._copies.get(table.id)) or _Copy(table, 0)
            caught_up = False
            for attempt in range(MOST_ATTEMPTS):
                if copy.table.is_queue_lobby and copy.table.history:
                    # Who stays in it follows from who is connected, which no commit checks.
                    copy = _Copy(self.stored(table.id), copy.size)
                # What is due comes first, in a commit of its own, as if someone had been watching.
                catching_up = not caught_up and copy.table.is_due(self._store.clock.now_ms())
                next_up = command.only_what_is_due() if catching_up else command
                # After the first attempt the clock has just been set by Redis.
                most_behind_ms = LATEST_COMMIT_MS if attempt else MOST_BEHIND_MS
                match self._attempt(copy, next_up, most_behind_ms):
                    case Reply() if catching_up:
                        copy, caught_up = self._copies.get(table.id, copy), True
                    case Reply() as reply:
                        return reply
                    case Repeated(kept):
                        return _replayed(kept, command)
                    case Conflict(data) if data and not table.history:
                        raise RefusedError(ALREADY_APPLIED)
                    case Conflict(data, presence) if data:
                        copy = self._keep_copy(self._decoder.table(data), len(data), presence)
            raise UnavailableError("a commit lost too many races")
        finally:
            queue.release()

    def _attempt(
        self, copy: _Copy, command: Command, most_behind_ms: int
    ) -> Reply | Repeated | Conflict:
        table, token = copy.table, command.sender.token
        draft = Draft(self.games[table.game], table, self._store.clock.now_ms())
        draft.find_entry = partial(self._entry_as_of, table)
        checks = Checks(table.history, command.request_key(), draft.now, most_behind_ms)
        try:
            if seat := token and tokens.seat_of(table, tokens.digest(token)):
                command.sender.log["seat"] = seat
                checks = replace(checks, seen=_people_among(table, [seat]))
            checks = self._limits.counted(checks, seat, command)
            self._limits.check(table.id, checks.counter, command)
            seats = command.apply(draft, seat)
        except (RefusedError, RateLimitedError, StaleReadError):
            # The refusal stands unless the copy was stale, or this is a retry of what worked.
            if isinstance(outcome := self._commit(table.id, checks, None), Committed):
                raise
            return outcome
        checks = replace(checks, seen=_people_among(draft.table, seats))
        leases = {seat: ends for seat, ends in table.presence.items() if ends > draft.now}
        draft.change(presence=dict.fromkeys(checks.seen, draft.now) | leases)
        dispatch.follow_up(draft, let_others_run)
        return self._save(copy, draft, command, checks, seats) if draft.events else Reply(b"")

    def _entry_as_of(self, table: AnyTable, seq: int) -> LogEntry | None:
        """During a failover, the read and the commit can reach different servers."""
        found = self.read_stored(table.id, Cursor(seq - 1), 1)
        if found.table.history != table.history:
            raise StaleReadError("a read reached a master that has been replaced")
        return next(iter(found.log), None)

    def _save(
        self, copy: _Copy, draft: Draft, command: Command, checks: Checks, seats: Sequence[PlayerId]
    ) -> Reply | Repeated | Conflict:
        lifetime_ms = self._lifetime_ms + draft.table.ms_to_outlive(draft.now)
        self._renew_code(draft, lifetime_ms, command.even_when_full)
        nonce = secrets.token_urlsafe(NONCE_LENGTH)[:NONCE_LENGTH]
        before, update = copy.table, as_commit(draft, nonce, draft.now + lifetime_ms)
        reply, data = command.reply(update, seats), codec.encode_table(update.table)
        write = Write(
            commit=update.table.history,
            data=data,
            entries=[codec.encode_entry(entry) for entry in update.log],
            lifetime_ms=lifetime_ms + (TIME_TO_END_MS if update.table.owes_a_result else 0),
            reply=command.fingerprint() + reply if checks.request_key else b"",
            replied_to=seats[0] if seats else "",
            forgotten_seats=_forgotten_seats(before, update.table),
            first_kept_seq=update.table.first_kept_seq,
            webhooks=[owed for o in self._observers for owed in o.before_commit(before, update)],
            removal=self._removal(draft),
            even_when_full=command.even_when_full,
        )
        with self._feeds.expecting(update):
            if not isinstance(outcome := self._commit(before.id, checks, write), Committed):
                return outcome
            if outcome.presence.keys() != update.table.presence.keys():
                # Another worker has changed a lease. The kept reply stays as it was.
                update = update.with_presence(outcome.presence)
                reply = command.reply(update, seats)
            self._feeds.publish(before.history, update)
        self._keep_copy(update.table, len(data), outcome.presence)
        if before.code != update.table.code:
            self.codes.retire(before.code, before.id)
        growth = max(0, len(data) - copy.size) + (0 if before.history else NEW_TABLE_BYTES)
        self._limits.charge(command.sender.address, outcome.size + growth)
        for observer in self._observers:
            observer.after_commit(before, update)
        return Reply(reply)

    def _commit(
        self, table_id: str, checks: Checks, write: Write | None
    ) -> Committed | Repeated | Conflict:
        try:
            outcome = self._store.commit(table_id, checks, write)
        except RateLimitedError as error:
            self._limits.pause(table_id, checks.counter, error.wait_ms)
            raise
        if isinstance(outcome, Committed) and outcome.wait_ms:
            self._limits.pause(table_id, checks.counter, outcome.wait_ms)
        return outcome

    def _removal(self, draft: Draft) -> Removal | None:
        """Only the replies that hold removed words go, so that other retries still work."""
        if not draft.removed_texts:
            return None
        words = [msgspec.json.encode(text) for text in draft.removed_texts]
        replies = self._store.replies_holding(draft.table.id, words)
        return Removal(codec.without_words(draft.silenced), replies)

    def _renew_code(self, draft: Draft, lifetime_ms: int, even_when_full: bool) -> None:
        """A code's key outlives its table, so that it needs renewing only now and then."""
        if draft.table.code and draft.table.code_expires_at < draft.now + lifetime_ms:
            while not self.codes.claim(
                draft.table.code, draft.table.id, 2 * lifetime_ms, even_when_full
            ):
                draft.change(code=tokens.readable_code(tokens.new_secret()))
            draft.change(code_expires_at=draft.now + 2 * lifetime_ms)

    def claim_code(self, code: str, table_id: str) -> bool:
        return self.codes.claim(code, table_id, 2 * self._lifetime_ms)

    def lease(
        self, table_id: str, seats: Sequence[PlayerId], lease_ms: int, may_shorten: bool
    ) -> dict[PlayerId, int]:
        """As `Store.lease`, so that this worker's copy knows of it."""
        presence = self._store.lease(table_id, seats, lease_ms, may_shorten)
        if copy := self._copies.get(table_id):
            self._keep_copy(copy.table, copy.size, presence)
        return presence

    def cached(self, table_id: str) -> AnyTable:
        """The table, perhaps out of date."""
        copy = self._copies.get(table_id)
        return copy.table if copy else self.stored(table_id)

    def stored(self, table_id: str) -> AnyTable:
        """The table as Redis has it, even if something is due."""
        return self.read_stored(table_id, Cursor(), 0).table

    def read(self, table_id: str, cursor: Cursor, limit: int, address: str) -> TableUpdate:
        """The table as it is now, once whatever is due has happened. `address` pays for that."""
        update = self.read_stored(table_id, cursor, limit)
        if update.table.is_due(self._store.clock.now_ms()):
            self.run(update.table, Command(sender=Sender(address=address)))
            update = self.read_stored(table_id, cursor, limit)
        return update.within_page_size()

    def read_stored(self, table_id: str, cursor: Cursor, limit: int) -> TableUpdate:
        """As `stored`, with the events after the cursor."""
        copy = self._copies.get(table_id)
        have = copy.table.history if copy else ""
        found = self._store.read(table_id, have, cursor.after, limit, cursor.history)
        if found.data or not copy:
            copy = self._keep_copy(self._decoder.table(found.data), len(found.data), found.presence)
        elif found.presence != copy.table.presence:
            copy = self._keep_copy(copy.table, copy.size, found.presence)
        log = self._decoder.log(copy.table.game, found.after, found.entries)
        return TableUpdate(self.games[copy.table.game], copy.table, log, found.reset)

    def _keep_copy(self, table: AnyTable, size: int, presence: dict[PlayerId, int]) -> _Copy:
        copy = self._copies[table.id] = _Copy(replace(table, presence=presence), size)
        return copy


def as_commit(draft: Draft, nonce: str, expires_at: int) -> TableUpdate:
    """The draft as one commit: its events numbered, and its table given the commit's id."""
    table = draft.table
    log = [LogEntry(seq, nonce, draft.now, e) for seq, e in enumerate(draft.events, table.seq + 1)]
    seq = table.seq + len(log)
    table = replace(
        table, version=table.version + 1, seq=seq, history=f"{seq}-{nonce}", expires_at=expires_at
    )
    return TableUpdate(draft.game, table, log, round_standings=draft.round_standings)


def _replayed(kept: bytes, command: Command) -> Reply:
    if not kept:
        raise RefusedError(ALREADY_APPLIED)
    if not kept.startswith(fingerprint := command.fingerprint()):
        raise RefusedError(KEY_REUSED)
    return Reply(kept.removeprefix(fingerprint), replayed=True)


def let_others_run() -> None:
    # A real wait: after sleep(0) gevent would resume this request without polling any socket.
    gevent.sleep(0.0001)


def _people_among(table: AnyTable, seats: Sequence[PlayerId]) -> list[PlayerId]:
    return [seat for seat in seats if seat in table.players]


def _forgotten_seats(before: AnyTable, after: AnyTable) -> list[PlayerId]:
    spared = list(after.former)[-SPARED_FORMER_SEATS:]
    candidates = (*list(before.former)[-SPARED_FORMER_SEATS:], *before.players)
    return [seat for seat in candidates if seat not in after.players and seat not in spared]
