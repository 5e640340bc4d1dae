"""Players' reports of each other, until the operator dismisses them or they grow too old.

A sorted set of lines finds them: "all <position>", and "<a user's digest> <position>" for both of a
report's users.
"""

import hashlib
from collections.abc import Iterator

from msgspec import Struct

from service.storage.connection import Database, Script
from service.storage.documents import Command, Documents

MOST_REPORTS = 5_000
LIFETIME_MS = 30 * 86_400_000

_EXPIRIES, _REPORTS, _LINES = (
    f"lastcall:{{reports}}:{part}" for part in ("expiries", "bodies", "lines")
)
_FIND = Script("""
local found = {}
local last, first = '(' .. ARGV[1] .. ARGV[2], '[' .. ARGV[1]
for _, line in ipairs(redis.call('ZREVRANGEBYLEX', KEYS[2], last, first, 'LIMIT', 0, ARGV[3])) do
  found[#found + 1] = redis.call('HGET', KEYS[1], string.match(line, '%x+$'))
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


class ReportStore(Documents[Report]):
    """As a schedule, it names each report once it is too old."""

    def __init__(self, database: Database) -> None:
        super().__init__(database, Report, _REPORTS, _EXPIRIES)

    def add(self, report: Report) -> Report:
        """Returns the one that is kept, which is an earlier one if that has the same id."""
        kept = self.change([report.id], lambda earlier: earlier or {report.id: report})
        for oldest in self._database.read("ZRANGE", _EXPIRIES, 0, -MOST_REPORTS - 1):
            self.remove(oldest.decode())
        return kept[report.id]

    def newest(self, before: str, most: int) -> list[Report]:
        return self._find("all ", before or "~", most)

    def naming(self, user_id: str) -> list[Report]:
        """Those by the user, and those about them."""
        return self._find(_prefix(user_id), "~", MOST_REPORTS)

    def _find(self, prefix: str, before: str, most: int) -> list[Report]:
        found = self._database.run(_FIND, [_REPORTS, _LINES], [prefix, before, most])
        return [self._decoded(each) for each in found]

    def _index(self, report: Report) -> Iterator[Command]:
        yield "ZADD", _EXPIRIES, str(report.created_at + LIFETIME_MS), report.id
        yield from (("ZADD", _LINES, "0", line) for line in _lines(report))

    def _unindex(self, report: Report) -> Iterator[Command]:
        yield "ZREM", _EXPIRIES, report.id
        yield "ZREM", _LINES, *_lines(report)


def _prefix(user_id: str) -> str:
    return hashlib.blake2b(user_id.encode(), digest_size=16).hexdigest() + " "


def _lines(report: Report) -> list[str]:
    users = [party.user_id for party in report.parties if party.user_id]
    return [prefix + report.position for prefix in ("all ", *map(_prefix, users))]
