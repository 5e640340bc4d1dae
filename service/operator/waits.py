"""The index's line that says since when each table has waited.

Every turn changes it, and a move must not pay for that. So a worker only notes its moves, and
rewrites their lines together a few seconds later. Whoever reads a line checks it against its table.
"""

from service.operator import background
from service.storage.errors import UnavailableError
from service.storage.index import WAITING, Index
from service.tables.model.table import AnyTable, Status

WRITE_SECONDS = 5
WRITTEN_AT_ONCE = 200
_END_OF_TIME = 10**13 - 1


def waiting_since(table: AnyTable) -> int:
    """Before its first turn, and until its first since release 2.0.0, a table has only its age."""
    return table.waiting_since or table.created_at


def rank_of(since: int) -> str:
    """The longest wait sorts last, since the index is read backwards."""
    return f"{_END_OF_TIME - since:013}"


def prefix_of(game: str, status: Status) -> str:
    return f"{WAITING}{game}:{status} "


def position_of(table: AnyTable) -> str:
    return f"{rank_of(waiting_since(table))}-{table.id}"


def line_of(table: AnyTable) -> str:
    return prefix_of(table.game, table.status) + position_of(table)


class Waits:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._noted: dict[str, str] = {}

    def start(self) -> None:
        background.repeat(self.write_noted, after_failure=WRITE_SECONDS)

    def note(self, table: AnyTable) -> None:
        self._noted[table.id] = line_of(table)

    def write_noted(self) -> float:
        while self._noted:
            count = min(len(self._noted), WRITTEN_AT_ONCE)
            lines = dict(self._noted.popitem() for _ in range(count))
            try:
                self._index.replace_waiting(list(lines.values()))
            except UnavailableError:
                self._noted = lines | self._noted
                raise
            if count < WRITTEN_AT_ONCE:
                break
        return WRITE_SECONDS
