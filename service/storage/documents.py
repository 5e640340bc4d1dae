"""A hash of JSON documents by id, with the indexes and the schedule that follow from them.

A change is worked out in Python, and written only if its documents are still as they were read.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

import msgspec

from service.storage.connection import Database, Script
from service.storage.errors import UnavailableError
from service.storage.schedule import Schedule
from service.storage.store import OUTBOX_LIFETIME_MS

LEASE_MS = 30_000
MOST_ATTEMPTS = 100

Document = TypeVar("Document")
Command = tuple[str, ...]

# A full Redis takes no new document. The others can still be changed and deleted, since it refuses
# only a script's first write, and their commands begin with a removal.
_SWAP = Script(f"""
local expected, commands, done = cjson.decode(ARGV[1]), cjson.decode(ARGV[2]), ARGV[3]
if done ~= '' and redis.call('EXISTS', done) == 1 then return 1 end
for id, data in pairs(expected) do
  if (redis.call('HGET', KEYS[1], id) or '') ~= data then return 0 end
end
for _, command in ipairs(commands) do redis.call(unpack(command)) end
if done ~= '' then redis.call('SET', done, '', 'PX', {OUTBOX_LIFETIME_MS}) end
return 1
""")


class Documents(Schedule, ABC, Generic[Document]):
    """As a schedule, it names each document when it expires. All its keys share a hash tag."""

    def __init__(self, database: Database, shape: type[Document], key: str, expiries: str) -> None:
        super().__init__(database, [expiries], LEASE_MS)
        self._shape, self._key = shape, key

    def get(self, ids: Sequence[str]) -> Mapping[str, Document]:
        """By id. Whichever is missing doesn't exist."""
        return self._existing(self._stored(ids))

    def change(
        self,
        ids: Sequence[str],
        change: Callable[[Mapping[str, Document]], Mapping[str, Document]],
        once: str = "",
    ) -> Mapping[str, Document]:
        """Returns the documents as they became.

        `change` may be given its own result, if a reply is lost. One that mustn't be applied
        twice needs a name, `once`, which is remembered for as long as an outbox lasts.
        """
        done = once and f"{self._key}:done:{once}"
        for _ in range(MOST_ATTEMPTS):
            stored = self._stored(ids)
            before = self._existing(stored)
            if (after := change(before)) == before:
                return after
            commands = [
                each for id_ in ids for each in self._writes(id_, before.get(id_), after.get(id_))
            ]
            keys = dict.fromkeys([self._key, *(each[1] for each in commands), done or self._key])
            plan = map(msgspec.json.encode, (stored, commands))
            if self._database.run(_SWAP, list(keys), [*plan, done]):
                return after
        raise UnavailableError(f"a change to a {self._shape.__name__} lost too many races")

    def change_one(
        self, id_: str, change: Callable[[Document], Document | None]
    ) -> Document | None:
        """Does nothing if there is no such document. A change that returns None deletes it."""

        def change_all(found: Mapping[str, Document]) -> Mapping[str, Document]:
            changed = change(found[id_]) if found else None
            return {id_: changed} if changed else {}

        return self.change([id_], change_all).get(id_)

    def remove(self, id_: str) -> None:
        self.change_one(id_, lambda document: None)

    @abstractmethod
    def _index(self, document: Document) -> Iterable[Command]:
        """The commands that enter a document in the schedule and the indexes."""

    @abstractmethod
    def _unindex(self, document: Document) -> Iterable[Command]:
        """Those that take it out again."""

    def _writes(self, id_: str, before: Document | None, after: Document | None) -> list[Command]:
        commands: list[Command] = []
        if before:
            commands += [("HDEL", self._key, id_), *self._unindex(before)]
        if after:
            data = msgspec.json.encode(after).decode()
            commands += [("HSET", self._key, id_, data), *self._index(after)]
        return commands

    def _stored(self, ids: Sequence[str]) -> dict[str, str]:
        """Empty for one that doesn't exist."""
        found = self._database.read("HMGET", self._key, *ids)
        return {id_: (data or b"").decode() for id_, data in zip(ids, found, strict=True)}

    def _existing(self, stored: Mapping[str, str]) -> Mapping[str, Document]:
        return {id_: self._decoded(data) for id_, data in stored.items() if data}

    def _decoded(self, data: bytes | str) -> Document:
        try:
            return msgspec.json.decode(data, type=self._shape)
        except msgspec.ValidationError:
            # Writing it back would erase what this release doesn't know.
            kind = self._shape.__name__
            raise UnavailableError(f"a {kind} was stored by a newer release") from None
