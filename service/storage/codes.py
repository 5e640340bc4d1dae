"""Join codes. Each is a key of its own, since in a cluster it can't share its table's slot."""

import contextlib

from service.storage.connection import Database, Script
from service.storage.errors import UnavailableError

RETIRED_MS = 10 * 60_000

_CLAIM = Script("""
local owner = redis.call('GET', KEYS[1])
if owner and owner ~= ARGV[1] then return 0 end
-- After a removal, a full Redis takes the rest.
if not owner and ARGV[3] == '1' then redis.call('DEL', KEYS[1]) end
if not owner then redis.call('SET', KEYS[1], ARGV[1]) end
if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[2]) then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return 1
""")
_EXPIRE = Script(
    "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end"
)
_FIND = Script("return redis.call('GET', KEYS[1])").as_read()


class Codes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def claim(
        self, code: str, table_id: str, lifetime_ms: int, even_when_full: bool = False
    ) -> bool:
        """Take or renew a code, unless another table has it."""
        given = (table_id, lifetime_ms, int(even_when_full))
        return bool(self._database.run(_CLAIM, [f"lastcall:code:{code}"], given))

    def release(self, code: str, table_id: str) -> None:
        self._database.run(_EXPIRE, [f"lastcall:code:{code}"], [table_id, 0])

    def retire(self, code: str, table_id: str) -> None:
        """A replaced code admits nobody, but leads to its table a little longer, for retries."""
        # The request has succeeded by now, and must not fail for this.
        with contextlib.suppress(UnavailableError):
            self._database.run(_EXPIRE, [f"lastcall:code:{code}"], [table_id, RETIRED_MS])

    def find(self, code: str) -> str | None:
        table_id: bytes | None = self._database.run(_FIND, [f"lastcall:code:{code}"], [])
        return table_id.decode() if table_id else None
