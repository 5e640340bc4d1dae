"""Which table is each queue's open lobby. It is named here first, and made by whoever joins it."""

import contextlib

from service.storage.connection import Database, Script
from service.storage.errors import UnavailableError

_OPEN = Script("""
local id = redis.call('HGET', KEYS[1], 'id')
if not id or id == ARGV[1] then
  id = ARGV[2]
  redis.call('HSET', KEYS[1], 'id', id, 'made', 0)
end
redis.call('PEXPIRE', KEYS[1], ARGV[3])
return id
""")
_MARK_MADE = Script("""
if redis.call('HGET', KEYS[1], 'id') == ARGV[1] then redis.call('HSET', KEYS[1], 'made', 1) end
""")


class Lobbies:
    def __init__(self, database: Database) -> None:
        self._database = database

    def open(self, queue: str, closed_id: str, new_id: str, lifetime_ms: int) -> str:
        """The open lobby's id. It becomes `new_id` if there is none, or if it was `closed_id`."""
        found: bytes = self._database.run(_OPEN, [_key(queue)], [closed_id, new_id, lifetime_ms])
        return found.decode()

    def find(self, queue: str) -> tuple[str, bool]:
        """The latest lobby's id, which may be empty, and whether its table is known to be made."""
        table_id, made = self._database.read("HMGET", _key(queue), "id", "made")
        return (table_id or b"").decode(), made == b"1"

    def mark_made(self, queue: str, table_id: str) -> None:
        """So that a lobby which the operator deletes isn't made again."""
        # The request has succeeded by now, and must not fail for this.
        with contextlib.suppress(UnavailableError):
            self._database.run(_MARK_MADE, [_key(queue)], [table_id])


def _key(queue: str) -> str:
    return f"lastcall:queue:{queue}"
