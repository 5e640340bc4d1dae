"""A table in Redis: its keys, and the scripts that read and commit it."""

import contextlib
import hashlib
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import chain
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from service.storage import clock, errors, replies
from service.storage.batches import Argument
from service.storage.connection import REDIS_ERRORS, Database, Script

# A release refuses every table of a higher format. Raise it when the keys change their layout, or
# older tables need migrating. A release notices by itself a field or an event that it doesn't know.
FORMAT = 4
LOG_LENGTH = 10_000
LOG_BYTES = 1_000_000
READ_BYTES = 50_000
NONCE_LENGTH = 8
KEY_LENGTH = 10
KEPT_KEYS = 1_000
KEPT_REPLIES = 100
REPLY_BYTES = 500_000
SPARED_REPLIES = 3
RATE_WINDOW_MS = 10_000
SHARE_FOR_NEW_TABLES = 0.8
OUTBOX_LIFETIME_MS = 7 * 86_400_000
# A request keeps its seat connected for ten seconds. The slack saves most requests a write.
LEASE_SLACK_MS = 2_000
REQUEST_LEASE_MS = 10_000 + LEASE_SLACK_MS
FROM_OLDEST = -1

_FAILURES = {
    b"missing": errors.MissingTableError,
    b"damaged": errors.DamagedTableError,
    b"newer": errors.NewerFormatError,
    b"crowded": errors.NoRoomForTablesError,
}
_LUA_CONSTANTS = {
    "FORMAT": FORMAT,
    "LOG_LENGTH": LOG_LENGTH,
    "LOG_BYTES": LOG_BYTES,
    "READ_BYTES": READ_BYTES,
    "NONCE_LENGTH": NONCE_LENGTH,
    "KEY_LENGTH": KEY_LENGTH,
    "KEPT_KEYS": KEPT_KEYS,
    "KEPT_REPLIES": KEPT_REPLIES,
    "REPLY_BYTES": REPLY_BYTES,
    "SPARED_REPLIES": SPARED_REPLIES,
    "RATE_WINDOW_MS": RATE_WINDOW_MS,
    "SHARE_FOR_NEW_TABLES": SHARE_FOR_NEW_TABLES,
    "OUTBOX_LIFETIME_MS": OUTBOX_LIFETIME_MS,
    "LEASE_SLACK_MS": LEASE_SLACK_MS,
    "REQUEST_LEASE_MS": REQUEST_LEASE_MS,
    "MOST_AHEAD_MS": clock.MOST_AHEAD_MS,
}


def _table_script(*names: str) -> Script:
    constants = "".join(f"local {name} = {value}\n" for name, value in _LUA_CONSTANTS.items())
    folder = files(__package__) / "lua"
    return Script(constants + "".join((folder / name).read_text() for name in ("open.lua", *names)))


_READ_AND_WAIT = _table_script("presence.lua", "read.lua")
_COMMIT = _table_script("presence.lua", "retries.lua", "commit.lua")
# A lease that a failover loses is soon renewed, so it needn't wait for replicas.
_LEASE = _table_script("presence.lua", "lease.lua").as_read()
_READ = _READ_AND_WAIT.as_read()
_ERASE = _table_script("erase.lua")
# Without open.lua, so that a damaged table can be deleted too. Viewers are told to look again.
_DELETE = Script("""
local found = redis.call('DEL', unpack(KEYS))
redis.pcall('PUBLISH', KEYS[1], 'deleted')
return found
""")
# It waits for replicas, or a webhook could be queued on a new master that never got its move.
_READ_OUTBOX = Script("return redis.call('ZRANGE', KEYS[1], 0, 499)")
_CLEAR_OUTBOX = Script("return redis.call('ZREM', KEYS[1], unpack(ARGV))")
_READ_REPLIES = Script(
    "return {redis.call('LRANGE', KEYS[1], 0, -1), redis.call('HVALS', KEYS[2])}"
).as_read()
_PARTS = ("", ":log", ":keys", ":replies", ":spared")


def table_key(table_id: str) -> str:
    """The braces keep all of a table's keys in one cluster slot."""
    return f"lastcall:{{{table_id}}}"


def _checksum(data: bytes) -> str:
    return hashlib.sha1(data, usedforsecurity=False).hexdigest()


def _leases(text: bytes) -> dict[str, int]:
    """By seat, until when it is connected."""
    pairs = (lease.split("=") for lease in text.decode().split())
    return {seat: int(ends) for seat, ends in pairs}


class StoredPage(Struct, frozen=True):
    data: bytes  # Empty if the caller has this commit already.
    after: int
    entries: list[bytes]
    reset: bool
    presence: dict[str, int]


class Checks(Struct, frozen=True):
    """What a commit checks first."""

    base: str  # The commit that it builds on; empty for a new table.
    request_key: bytes
    assumed_time: int  # Redis must agree with it.
    most_behind_ms: int
    counter: str = ""  # Names the count of a seat's actions or messages.
    most: int = 0  # That count's limit. With 0, nothing is counted.
    seen: Sequence[str] = ()  # The seats that the request shows to be connected.


class Removal(Struct, frozen=True):
    """Typed words to take out of what is stored."""

    entries: Mapping[int, bytes]  # By `seq`, what replaces an entry of the log.
    replies: Sequence[str]  # The checksums of the kept replies to blank.

    def for_lua(self) -> dict[str, Any]:
        seqs, entries = [*self.entries], [*self.entries.values()]
        return {"erased_seqs": seqs, "erased_entries": entries, "erased_replies": self.replies}


class Write(Struct, frozen=True):
    commit: str
    data: bytes
    entries: Sequence[bytes]
    lifetime_ms: int
    reply: bytes
    replied_to: str  # The seat whose own latest replies this one joins.
    forgotten_seats: Sequence[str] = ()  # Those whose own replies are no longer spared.
    first_kept_seq: int = 0
    webhooks: Sequence[bytes] = ()  # Owed from the moment of the commit.
    removal: Removal | None = None
    even_when_full: bool = False


class Committed(Struct, frozen=True):
    """The preconditions held, and anything that there was to write is written."""

    wait_ms: int  # Until the seat may act again; 0 while it is within its limit.
    size: int  # The bytes of the events and the reply that were added.
    presence: dict[str, int]


class Conflict(Struct, frozen=True):
    """Another commit came first or, if `data` is empty, the change assumed the wrong time."""

    data: bytes
    presence: dict[str, int]


class Repeated(Struct, frozen=True):
    """The request key has been used. The reply is empty once it is too old to be kept."""

    reply: bytes


class Store:
    def __init__(self, database: Database) -> None:
        self.clock = clock.RedisClock()
        self._database = database

    def read(self, table_id: str, have: str, after: int, limit: int, history: str) -> StoredPage:
        given = {"have": have, "after": after, "limit": limit, "history": history}
        status, data, after, entries, leases = self._run(_READ, table_id, given)
        return StoredPage(data, after, entries, status == b"reset", _leases(leases))

    def confirm(self, table_id: str, history: str) -> None:
        """Raises UnavailableError unless the replicas have this commit, which a read may show
        before they do. For work that is dropped for good because of what was read."""
        if self._database.waits:
            given = {"have": history, "after": FROM_OLDEST, "limit": 0, "history": history}
            if self._run(_READ_AND_WAIT, table_id, given)[0] == b"reset":
                raise errors.UnavailableError("a failover undid the commit")

    def commit(
        self, table_id: str, checks: Checks, write: Write | None
    ) -> Committed | Conflict | Repeated:
        given, size = asdict(checks), 0
        if write:
            reply = write.reply and replies.pack(write.reply)
            given |= asdict(write) | {"checksum": _checksum(write.data), "reply": reply}
            if removal := given.pop("removal"):
                given |= removal.for_lua()
            size = len(reply) + sum(map(len, write.entries))
        more_keys = (f":rate:{checks.counter}", ":outbox")
        status, found, *leases = self._run(_COMMIT, table_id, given, *more_keys)
        if status == b"conflict":
            return Conflict(found, _leases(*leases))
        if status == b"repeated":
            return Repeated(found and replies.unpack(found))
        if status == b"limited":
            raise errors.RateLimitedError(found)
        return Committed(found, size, _leases(*leases))

    def lease(
        self, table_id: str, seats: Sequence[str], lease_ms: int, may_shorten: bool
    ) -> dict[str, int]:
        """Have these seats connected for this long. Returns every seat's lease."""
        given = {"seen": seats, "lease_ms": lease_ms, "may_shorten": may_shorten}
        return _leases(self._run(_LEASE, table_id, given)[1])

    def erase(self, table_id: str, entries: Mapping[int, bytes]) -> None:
        """Replace these entries of the log, and blank the kept replies, which copy them."""
        self._run(_ERASE, table_id, Removal(entries, ()).for_lua())

    def replies_holding(self, table_id: str, texts: Sequence[bytes]) -> list[str]:
        """The checksums of the kept replies that hold any of the texts."""
        keys, found = [table_key(table_id) + part for part in (":replies", ":spared")], []
        for kept in chain(*self._database.run(_READ_REPLIES, keys, [])):
            # Among them are seats' lists of keys, and replies that are blank already.
            with contextlib.suppress(errors.DamagedTableError):
                if any(text in replies.unpack(kept) for text in texts):
                    found.append(_checksum(kept))
        return found

    def delete(self, table_id: str) -> None:
        self._database.run(_DELETE, [table_key(table_id) + part for part in _PARTS], [])

    def read_outbox(self, table_id: str) -> list[bytes]:
        """The oldest of the webhooks that commits have left for the queue."""
        return list(self._database.run(_READ_OUTBOX, [table_key(table_id) + ":outbox"], []))

    def clear_outbox(self, table_id: str, webhooks: Sequence[bytes]) -> None:
        self._database.run(_CLEAR_OUTBOX, [table_key(table_id) + ":outbox"], webhooks)

    def all_table_ids(self) -> Iterator[str]:
        """By walking through every key, a little at a time."""
        try:
            for master in self._database.masters():
                for key in master.scan_iter(table_key("?" * 24), count=500):
                    yield key[-25:-1].decode()
        except REDIS_ERRORS as error:
            raise errors.UnavailableError(type(error).__name__) from error

    def _run(self, script: Script, table_id: str, given: Mapping[str, Any], *more_keys: str) -> Any:
        """The script finds each value as `given.<name>`."""
        keys = [table_key(table_id) + part for part in (*_PARTS, *more_keys)]
        arguments: list[Argument] = []
        for name, value in given.items():
            for item in value if isinstance(value, list | tuple) else (value,):
                arguments += (name, int(item) if isinstance(item, bool) else item)
        status, now, *found = self._database.run(script, keys, arguments)
        self.clock.set(now)
        if failure := _FAILURES.get(status):
            raise failure(status.decode())
        return status, *found
