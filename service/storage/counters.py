"""Counts that every instance shares, for limits and readiness."""

import contextlib

from service.storage.connection import Database, Script
from service.storage.errors import RateLimitedError, UnavailableError
from service.storage.store import table_key

WINDOW_MS = 60_000

_SPEND = Script("""
local used = redis.call('INCR', KEYS[1])
if used == 1 then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
if used <= tonumber(ARGV[1]) then return 0 end
return math.max(1, redis.call('PTTL', KEYS[1]))
""")
_REFUND = Script("if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('DECR', KEYS[1]) end")
# Each worker leases its count of a table's spectators, so that a killed worker's count lapses.
_VIEWERS = Script("""
local worker, count, lease = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local now, total = tonumber(redis.call('TIME')[1]), count
local leases = redis.call('HGETALL', KEYS[1])
for at = 1, #leases, 2 do
  local held, ends = string.match(leases[at + 1], '(%d+) (%d+)')
  if leases[at] == worker or tonumber(ends) < now then
    redis.call('HDEL', KEYS[1], leases[at])
  else
    total = total + held
  end
end
if count > 0 then
  redis.call('HSET', KEYS[1], worker, count .. ' ' .. (now + lease))
  redis.call('EXPIRE', KEYS[1], lease)
end
return total
""")
# The key lives for as long as it takes to work off the debt.
_OWE = Script("""
local debt = math.max(0, redis.call('PTTL', KEYS[1])) + ARGV[1]
redis.call('SET', KEYS[1], '', 'PX', debt)
return debt
""")
_PROBE = Script("return redis.call('SET', KEYS[1], 1, 'EX', 60)")


class Counters:
    def __init__(self, database: Database) -> None:
        self._database = database

    def spend(self, name: str, most: int, window_ms: int = WINDOW_MS) -> None:
        """Count one use against a limit, unless that is 0."""
        if most and (
            wait_ms := self._database.run(_SPEND, [f"lastcall:rate:{name}"], [most, window_ms])
        ):
            raise RateLimitedError(wait_ms)

    def refund(self, name: str) -> None:
        # The request has succeeded by now, and must not fail for this.
        with contextlib.suppress(UnavailableError):
            self._database.run(_REFUND, [f"lastcall:rate:{name}"], [])

    def add_debt(self, name: str, milliseconds: int) -> int:
        """Add to a debt that shrinks as time passes, and return all that is owed."""
        return int(self._database.run(_OWE, [f"lastcall:rate:{name}"], [max(1, milliseconds)]))

    def lease_spectators(self, table_id: str, worker: str, count: int, seconds: int) -> int:
        """Record this worker's spectators of a table, and return every worker's together."""
        key = table_key(table_id) + ":viewers"
        return int(self._database.run(_VIEWERS, [key], [worker, count, seconds]))

    def probe(self) -> None:
        """A write, since a full or read-only Redis still answers PING."""
        self._database.run(_PROBE, ["lastcall:ready"], [])
