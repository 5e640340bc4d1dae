"""The one path of every write: load, authenticate, apply, let bots and clocks act, commit.

A worker keeps copies of recent tables, which saves a move its read. That is safe because a
commit checks the commit that it builds on, and reads and refusals confirm the copy with Redis.
"""

import secrets
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from weakref import WeakValueDictionary

from gevent.lock import Semaphore
from msgspec import Struct

from service.engine.errors import RefusedError
from service.engine.game import AnyGame
from service.engine.shapes import PlayerId
from service.storage.codes import Codes
from service.storage.errors import UnavailableError
from service.storage.store import FROM_OLDEST, NONCE_LENGTH, Behind, Guard, Repeated, Store, Write
from service.tables import codec, commands, tokens
from service.tables.draft import Draft
from service.tables.errors import ALREADY_APPLIED, KEY_REUSED
from service.tables.model import AnyTable
from service.tables.render import News, sealed

CACHED_TABLES = 4_096
MOST_ATTEMPTS = 100
QUEUE_SECONDS = 3


class Command(Struct, frozen=True):
    # Changes the draft for the bearer's seat, if there is one, or raises RefusedError.
    apply: Callable[[Draft, PlayerId], object]
    reply: Callable[[News, PlayerId], bytes]
    token: str = ""
    request_key: bytes = b""
    fingerprint: bytes = b""  # Tells a retry from another request with the same key.


class Outcome(Struct, frozen=True):
    reply: bytes
    replayed: bool = False


class Cursor(Struct, frozen=True):
    after: int = FROM_OLDEST
    history: str = ""


_SETTLE = Command(lambda draft, seat: None, lambda news, seat: b"")


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Pipeline:
    def __init__(
        self,
        games: Mapping[str, AnyGame],
        store: Store,
        codes: Codes,
        lifetime_ms: int,
        actions_per_seat: int,
    ) -> None:
        self.games = games
        # For this worker's viewers: a commit is about to be tried; it worked, or perhaps didn't.
        self.before_commit: Callable[[News], None] = lambda news: None
        self.after_commit: Callable[[str, News, bool], None] = lambda base, news, sure: None
        self._store = store
        self._codes = codes
        self._lifetime_ms = lifetime_ms
        self._actions_per_seat = actions_per_seat
        self._decoder = codec.Decoder(games.values())
        self._copies: OrderedDict[str, AnyTable] = OrderedDict()
        self._queues: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()

    def recent(self, table_id: str) -> AnyTable:
        """The table, perhaps out of date."""
        return self._copies.get(table_id) or self._read(table_id, Cursor(), 0).table

    def read(self, table_id: str, cursor: Cursor, limit: int) -> News:
        """The table as it is now, once whatever is due has happened."""
        news = self._read(table_id, cursor, limit)
        if (due := news.table.due) is None or due > now_ms():
            return news
        self.run(news.table, _SETTLE)
        return self._read(table_id, cursor, limit)

    def run(self, table: AnyTable, command: Command) -> Outcome:
        # Requests to one table queue within a worker, so that only workers race each other.
        queue = self._queues.setdefault(table.id, Semaphore())
        if not queue.acquire(timeout=QUEUE_SECONDS):
            raise UnavailableError("a table's requests queued for too long")
        try:
            if table.history:
                table = self._copies.get(table.id, table)
            for _ in range(MOST_ATTEMPTS):
                outcome = self._attempt(table, command)
                if isinstance(outcome, Outcome):
                    return outcome
                if not table.history:
                    raise RefusedError(ALREADY_APPLIED)
                table = self._remember(self._decoder.table(outcome.data))
            raise UnavailableError("a commit lost too many races")
        finally:
            queue.release()

    def _attempt(self, table: AnyTable, command: Command) -> Outcome | Behind:
        draft, seat = Draft(self.games[table.game], table, now_ms()), ""
        try:
            if command.token:
                seat = tokens.seat_of(table, tokens.digest(command.token))
            command.apply(draft, seat)
        except RefusedError:
            # Unless the copy was stale, or this is a retry of something that worked.
            if other := self._commit(table, command, seat, None):
                return other
            raise
        commands.conclude(draft)
        if not draft.events:
            return Outcome(b"")
        news = self._seal(draft)
        reply = command.reply(news, seat)
        entries = [codec.encode_entry(logged) for logged in news.log]
        data, kept = codec.encode_table(news.table), command.fingerprint + reply
        write = Write(news.table.history, data, entries, kept, self._lifetime_ms)
        committed = False
        self.before_commit(news)
        try:
            if other := self._commit(table, command, seat, write):
                return other
            committed = True
            self._remember(news.table)
            return Outcome(reply)
        finally:
            self.after_commit(table.history, news, committed)

    def _seal(self, draft: Draft) -> News:
        """Give the draft its numbers, its commit id and a new lease of life."""
        table, now = draft.table, draft.now
        if table.code_expires_at < now + self._lifetime_ms:
            # A code's key outlives its table, so that it needs renewing only now and then.
            self.claim_code(table.code, table.id)
            draft.change(code_expires_at=now + 2 * self._lifetime_ms)
        nonce = secrets.token_urlsafe(NONCE_LENGTH)[:NONCE_LENGTH]
        return sealed(draft, nonce, expires_at=now + self._lifetime_ms)

    def claim_code(self, code: str, table_id: str) -> bool:
        return self._codes.claim(code, table_id, 2 * self._lifetime_ms)

    def _commit(
        self, table: AnyTable, command: Command, seat: PlayerId, write: Write | None
    ) -> Outcome | Behind | None:
        rate_limit = self._actions_per_seat if seat else 0
        guard = Guard(table.history, command.request_key, seat, rate_limit)
        found = self._store.commit(table.id, guard, write)
        if not isinstance(found, Repeated):
            return found
        if not found.reply:
            raise RefusedError(ALREADY_APPLIED)
        if not found.reply.startswith(command.fingerprint):
            raise RefusedError(KEY_REUSED)
        return Outcome(found.reply.removeprefix(command.fingerprint), replayed=True)

    def _read(self, table_id: str, cursor: Cursor, limit: int) -> News:
        copy = self._copies.get(table_id)
        have = copy.history if copy else ""
        found = self._store.read(table_id, have, cursor.after, limit, cursor.history)
        table = copy if copy and not found.data else self._remember(self._decoder.table(found.data))
        log = self._decoder.log(table.game, found.after, found.entries)
        return News(self.games[table.game], table, log, found.reset)

    def _remember(self, table: AnyTable) -> AnyTable:
        self._copies[table.id] = table
        self._copies.move_to_end(table.id)
        if len(self._copies) > CACHED_TABLES:
            self._copies.popitem(last=False)
        return table
