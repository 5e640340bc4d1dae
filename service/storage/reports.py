"""Players' reports of each other, until the operator dismisses them or they grow too old.

A sorted set of lines finds them: "all <position>", and "<a user's digest> <position>" for both of a
report's users. One script writes a report with its lines, and only if it is still as it was read.
"""

import hashlib
from collections.abc import Callable

import msgspec
from msgspec import Struct

from service.storage.connection import Database, Script
from service.storage.errors import UnavailableError
from service.storage.schedule import Schedule

MOST_REPORTS = 5_000
LIFETIME_MS = 30 * 86_400_000
LEASE_MS = 30_000
MOST_ATTEMPTS = 100

_EXPIRIES, _REPORTS, _LINES = (
    f"lastcall:{{reports}}:{part}" for part in ("expiries", "bodies", "lines")
)
# A full Redis takes no new report, but lets the others be changed, which begins with a removal.
_SWAP = Script("""
if (redis.call('HGET', KEYS[2], ARGV[1]) or '') ~= ARGV[2] then return 0 end
for _, command in ipairs(cjson.decode(ARGV[3])) do redis.call(unpack(command)) end
return 1
""")
_FIND = Script("""
local found = {}
local last, first = '(' .. ARGV[1] .. ARGV[2], '[' .. ARGV[1]
for _, line in ipairs(redis.call('ZREVRANGEBYLEX', KEYS[3], last, first, 'LIMIT', 0, ARGV[3])) do
  found[#found + 1] = redis.call('HGET', KEYS[2], string.match(line, '%x+$'))
end
return found
""").as_read()


class Party(Struct, frozen=True, forbid_unknown_fields=True):
    player_id: str
    name: str
    user_id: str | None


class Report(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    created_at: int
    table_id: str
    reporter: Party
    reported: Party
    words: dict[int, str]  # By `seq`.
    owes_webhook: bool = False

    @property
    def parties(self) -> tuple[Party, Party]:
        return self.reporter, self.reported

    @property
    def position(self) -> str:
        """Sorts by age. It is also the cursor of the page that ends with this report."""
        return f"{self.created_at:013}-{self.id}"


class ReportStore(Schedule):
    """As a schedule, it names each report once it is too old."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, [_EXPIRIES, _REPORTS, _LINES], LEASE_MS)

    def get(self, report_id: str) -> Report | None:
        stored = self._database.read("HGET", _REPORTS, report_id)
        return _decoded(stored) if stored else None

    def add(self, report: Report) -> Report:
        """Returns the one that is kept, which is an earlier one if that has the same id."""
        kept = self._swap(report.id, lambda earlier: earlier or report) or report
        for oldest in self._database.read("ZRANGE", _EXPIRIES, 0, -MOST_REPORTS - 1):
            self.remove(oldest.decode())
        return kept

    def change(self, report_id: str, change: Callable[[Report], Report]) -> None:
        """Does nothing if there is no such report."""
        self._swap(report_id, lambda report: report and change(report))

    def remove(self, report_id: str) -> None:
        self._swap(report_id, lambda report: None)

    def newest(self, before: str, most: int) -> list[Report]:
        return [_decoded(each) for each in self._run(_FIND, "all ", before or "~", most)]

    def naming(self, user_id: str) -> list[Report]:
        """Those by the user, and those about them."""
        return [_decoded(each) for each in self._run(_FIND, _prefix(user_id), "~", MOST_REPORTS)]

    def _swap(
        self, report_id: str, change: Callable[[Report | None], Report | None]
    ) -> Report | None:
        """Returns the report as it was before."""
        for _ in range(MOST_ATTEMPTS):
            stored = self._database.read("HGET", _REPORTS, report_id) or b""
            before = _decoded(stored) if stored else None
            if (after := change(before)) == before:
                return before
            if self._run(_SWAP, report_id, stored, msgspec.json.encode(_writes(before, after))):
                return before
        raise UnavailableError("a change to a report lost too many races")


def _prefix(user_id: str) -> str:
    return hashlib.blake2b(user_id.encode(), digest_size=16).hexdigest() + " "


def _lines(report: Report) -> list[str]:
    users = [party.user_id for party in report.parties if party.user_id]
    return [prefix + report.position for prefix in ("all ", *map(_prefix, users))]


def _decoded(stored: bytes) -> Report:
    try:
        return msgspec.json.decode(stored, type=Report)
    except msgspec.ValidationError:
        raise UnavailableError("a report was stored by a newer release") from None


def _writes(before: Report | None, after: Report | None) -> list[tuple[str, ...]]:
    """The commands that turn one into the other."""
    commands: list[tuple[str, ...]] = []
    if before:
        commands += [("HDEL", _REPORTS, before.id), ("ZREM", _EXPIRIES, before.id)]
        commands.append(("ZREM", _LINES, *_lines(before)))
    if after:
        commands.append(("HSET", _REPORTS, after.id, msgspec.json.encode(after).decode()))
        commands.append(("ZADD", _EXPIRIES, str(after.created_at + LIFETIME_MS), after.id))
        commands += [("ZADD", _LINES, "0", line) for line in _lines(after)]
    return commands
