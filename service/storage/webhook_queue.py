"""The webhooks that wait for delivery: when each is next tried, and what it says."""

from collections.abc import Iterator

from service.storage.connection import Database, Script
from service.storage.schedule import EVEN_WHEN_FULL, NOW, Schedule

_KEY = "lastcall:{webhooks}"
_RECEIVER_KEY = f"{_KEY}:receiver"

# KEYS[2] maps a name to "<seq> <webhook>". A name that is used again keeps the later one.
_ADD = Script(
    EVEN_WHEN_FULL
    + NOW
    + """
local name, seq, old = ARGV[1], ARGV[2], redis.call('HGET', KEYS[2], ARGV[1])
if old and tonumber(string.match(old, '^%d+')) >= tonumber(seq) then return end
redis.call('HSET', KEYS[2], name, seq .. ' ' .. ARGV[3])
redis.call('ZADD', KEYS[1], now, name)
"""
)
_GET = Script("return redis.call('HGET', KEYS[2], ARGV[1])").as_read()
# Each of these leaves alone a later webhook that has taken the name meanwhile.
_IF_SAME = """
local old = redis.call('HGET', KEYS[2], ARGV[1])
if old and string.match(old, '^%d+') ~= ARGV[2] then return end
"""
_REMOVE = Script(
    _IF_SAME + "redis.call('HDEL', KEYS[2], ARGV[1]) redis.call('ZREM', KEYS[1], ARGV[1])"
)
_POSTPONE = Script(
    EVEN_WHEN_FULL + _IF_SAME + "redis.call('ZADD', KEYS[1], 'XX', ARGV[3], ARGV[1])"
)
_REWRITE = Script(
    EVEN_WHEN_FULL
    + """
local seq, old = string.match(redis.call('HGET', KEYS[2], ARGV[1]) or '', '^(%d+ )(.*)')
if old == ARGV[2] then redis.call('HSET', KEYS[2], ARGV[1], seq .. ARGV[3]) end
"""
)
_HASTEN = Script(
    EVEN_WHEN_FULL
    + NOW
    + """
local late = redis.call('ZRANGEBYSCORE', KEYS[1], now + ARGV[1] + 1, '+inf', 'LIMIT', 0, 500)
for _, name in ipairs(late) do redis.call('ZADD', KEYS[1], now + math.random(ARGV[1]), name) end
return #late
"""
)
_PAUSE = Script(
    EVEN_WHEN_FULL
    + """
if redis.call('PTTL', KEYS[2]) < tonumber(ARGV[1]) then
  redis.call('SET', KEYS[2], '', 'PX', ARGV[1])
end
"""
)
_ANNOUNCE = Script(EVEN_WHEN_FULL + "redis.call('SET', KEYS[2], '', 'PX', ARGV[1])")
_COUNT_LATER = Script(
    NOW + "return redis.call('ZCOUNT', KEYS[1], now + ARGV[1] + 1, '+inf')"
).as_read()
_SCAN = Script("return redis.call('HSCAN', KEYS[2], ARGV[1], 'COUNT', 200)").as_read()


def _pause_key(receiver: str) -> str:
    return f"{_KEY}:paused:{receiver}"


class WebhookQueue(Schedule):
    def __init__(self, database: Database, lease_ms: int, delivers: bool) -> None:
        super().__init__(database, (_KEY, f"{_KEY}:bodies"), lease_ms)
        self._delivers = delivers

    def announce_receiver(self, milliseconds: int) -> None:
        """Tell the instances that have no webhook URL that another has."""
        self._database.run(_ANNOUNCE, (_KEY, _RECEIVER_KEY), [milliseconds])

    def has_receiver(self) -> bool:
        return self._delivers or bool(self._database.read("EXISTS", _RECEIVER_KEY))

    def add(self, name: str, seq: int, webhook: bytes) -> None:
        self._run(_ADD, name, seq, webhook)

    def get(self, name: str) -> bytes | None:
        found: bytes | None = self._run(_GET, name)
        return found and found.partition(b" ")[2]

    def remove(self, name: str, seq: int) -> None:
        self._run(_REMOVE, name, seq)

    def postpone(self, name: str, seq: int, until: int) -> None:
        self._run(_POSTPONE, name, seq, until)

    def count_put_off(self) -> int:
        """Those that wait for longer than a try takes."""
        return int(self._run(_COUNT_LATER, self._lease_ms))

    def hasten(self, milliseconds: int) -> None:
        """Spread those that would wait for longer than this over that time."""
        while self._run(_HASTEN, milliseconds):
            pass

    def pause(self, receiver: str, milliseconds: int) -> None:
        """It is kept by the receiver's name, so that a corrected address doesn't have to wait."""
        self._database.run(_PAUSE, (_KEY, _pause_key(receiver)), [milliseconds])

    def pause_left(self, receiver: str) -> int:
        return max(0, int(self._database.read("PTTL", _pause_key(receiver))))

    def rewrite(self, name: str, old: bytes, new: bytes) -> None:
        """Does nothing if the webhook is no longer `old`."""
        self._run(_REWRITE, name, old, new)

    def everything(self) -> Iterator[bytes]:
        cursor = b"0"
        while True:
            cursor, pairs = self._run(_SCAN, cursor)
            yield from (value.partition(b" ")[2] for value in pairs[1::2])
            if cursor == b"0":
                return
