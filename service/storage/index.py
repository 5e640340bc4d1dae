"""The operator's index of tables: one sorted set of lines, searched by how they begin.

Lines are written before the commit that makes them true, so a reader checks each against its table.
Each line has a twin, "of <table id> <line>", by which a table's lines are found again. The schedule
says when each table would expire, which is when its lines are checked and removed.
"""

from collections.abc import Sequence

from service.storage.connection import Database, Script
from service.storage.schedule import NOW, Schedule

LEASE_MS = 30_000
# These lines end with "<13 digits>-<table id>", whose digits get lower as time passes.
WAITING = "waiting "
MOST_LINES_SEARCHED = 1_000

# The keys expire too, in case no instance is left to tidy them.
_KEEP = (
    NOW
    + """
local lifetime = math.max(0, ARGV[3] - now) + ARGV[1]
for key = 1, 2 do
  if redis.call('PTTL', KEYS[key]) < lifetime then redis.call('PEXPIRE', KEYS[key], lifetime) end
end
"""
)
_ADD = Script(
    """
-- After this removal a full Redis takes the rest, so that a known table's users can be erased.
if redis.call('ZSCORE', KEYS[1], ARGV[2]) then redis.call('ZREM', KEYS[1], ARGV[2]) end
redis.call('ZADD', KEYS[1], ARGV[3], ARGV[2])
for at = 4, #ARGV do
  redis.call('ZADD', KEYS[2], 0, ARGV[at], 0, 'of ' .. ARGV[2] .. ' ' .. ARGV[at])
end
"""
    + _KEEP
)
_TWINS = """
local function twins_of(table_id, start)
  local prefix = 'of ' .. table_id .. ' ' .. start
  return redis.call('ZRANGEBYLEX', KEYS[2], '[' .. prefix, '(' .. prefix .. '~')
end
local function line_of(twin) return string.match(twin, '^of %x+ (.*)') end
local function remove_all(table_id, start)
  for _, twin in ipairs(twins_of(table_id, start)) do
    redis.call('ZREM', KEYS[2], twin, line_of(twin))
  end
end
"""
_REMOVE = Script(
    _TWINS
    + """
redis.call('ZREM', KEYS[2], ARGV[2], 'of ' .. ARGV[1] .. ' ' .. ARGV[2])
if ARGV[3] then remove_all(ARGV[1], ARGV[3]) end
"""
)
_REMOVE_TABLE = Script(_TWINS + "remove_all(ARGV[1], '') redis.call('ZREM', KEYS[1], ARGV[1])")
# A line that comes late finds none to replace, or a later one, which stays.
_REPLACE_WAITING = Script(
    _TWINS
    + """
for _, line in ipairs(ARGV) do
  local start, table_id = string.match(line, '^(.* )%d+%-(%x+)$')
  local latest = twins_of(table_id, start)[1]
  if latest then
    local kept = line_of(latest) < line and line_of(latest) or line
    remove_all(table_id, start)
    redis.call('ZADD', KEYS[2], 0, kept, 0, 'of ' .. table_id .. ' ' .. kept)
  end
end
"""
)
_FIND = Script("""
local found = {}
for at = 3, #ARGV do
  local last, first = '(' .. ARGV[at] .. ARGV[1], '[' .. ARGV[at]
  found[at - 2] = redis.call('ZREVRANGEBYLEX', KEYS[2], last, first, 'LIMIT', 0, ARGV[2])
end
return found
""").as_read()
_COUNT = Script(
    "return redis.call('ZLEXCOUNT', KEYS[2], '[' .. ARGV[1], '(' .. ARGV[1] .. ARGV[2])"
).as_read()
_CLAIM_SWEEP = Script("return redis.call('SET', KEYS[3], '', 'NX', 'PX', ARGV[1])")


class Index(Schedule):
    def __init__(self, database: Database, table_lifetime_ms: int) -> None:
        keys = [f"lastcall:{{index}}:{part}" for part in ("expiries", "lines", "swept")]
        super().__init__(database, keys, LEASE_MS)
        # A table can be changed just before it is checked, and then lives one more lifetime.
        self._spare_ms = table_lifetime_ms + LEASE_MS

    def add(self, table_id: str, expires_at: int, lines: Sequence[str]) -> None:
        self._run(_ADD, self._spare_ms, table_id, expires_at, *lines)

    def remove(self, table_id: str, line: str, and_all_beginning: str = "") -> None:
        self._run(_REMOVE, table_id, line, *filter(None, [and_all_beginning]))

    def remove_table(self, table_id: str) -> None:
        self._run(_REMOVE_TABLE, table_id)

    def has(self, table_id: str) -> bool:
        """Not if an earlier release indexed it, and so wrote no line for its wait."""
        return bool(self.count_lines(f"of {table_id} {WAITING}"))

    def replace_waiting(self, lines: Sequence[str]) -> None:
        self._run(_REPLACE_WAITING, *lines)

    def ids_beginning(self, start: str) -> list[str]:
        (twins,) = self.find([f"of {start}"], "", MOST_LINES_SEARCHED)
        return list(dict.fromkeys(twin.split()[1] for twin in twins))

    def find(self, prefixes: Sequence[str], before: str, most: int) -> list[list[str]]:
        """For each prefix, the last lines whose rest sorts before `before`."""
        found = self._run(_FIND, before or "~", most, *prefixes)
        return [[line.decode() for line in lines] for lines in found]

    def count_lines(self, prefix: str, before: str = "~") -> int:
        return int(self._run(_COUNT, prefix, before))

    def claim_sweep(self, milliseconds: int) -> bool:
        """True for one caller in each such span of time."""
        return bool(self._run(_CLAIM_SWEEP, milliseconds))
