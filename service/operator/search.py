"""Finding tables by game, status and user, newest first, and the index's lines for that."""

import contextlib
import hashlib
from collections.abc import Iterator, Sequence
from typing import get_args

from gevent.pool import Pool
from msgspec import Struct

from service.storage.errors import UnavailableError
from service.storage.index import Index
from service.tables.model.table import AnyTable, Status
from service.tables.pipeline.pipeline import Observer, Pipeline
from service.tables.viewing.feeds import TABLE_GONE
from service.tables.viewing.render import TableUpdate

# A page that has looked at this many lines ends there, short, with a cursor.
MOST_LOOKED_AT = 1_000
READS_AT_ONCE = 50
CURSOR_PATTERN = r"^[0-9]{13}-[0-9a-f]{24}$"


class Filter(Struct, frozen=True):
    user_id: str | None = None
    game: str | None = None
    status: Status | None = None
    former: bool = False

    def admits(self, table: AnyTable) -> bool:
        find_seat = table.last_seat_of_user if self.former else table.seat_of_user
        return (
            self.game in (None, table.game)
            and self.status in (None, table.status)
            and (self.user_id is None or find_seat(self.user_id) is not None)
        )


def _position(table: AnyTable) -> str:
    """Sorts by age. It is also the cursor of the page that ends with this table."""
    return f"{table.created_at:013}-{table.id}"


def _user_prefix(user_id: str) -> str:
    return f"user {hashlib.blake2b(user_id.encode(), digest_size=16).hexdigest()} "


def _status_line(table: AnyTable) -> str:
    """With the game's number no line is ever true twice, so removing an old one is always safe."""
    return f"status {table.game}:{table.status} {_position(table)} {table.game_number}"


def lines_of(table: AnyTable) -> set[str]:
    return {_status_line(table), *(_user_prefix(user) + _position(table) for user in table.users())}


def _position_in(line: str) -> str:
    return line.split()[2]


def _tables_in(lines: list[str]) -> int:
    return len(set(map(_position_in, lines)))


def _table_id_at(position: str) -> str:
    return position.partition("-")[2]


class IndexWriter(Observer):
    def __init__(self, index: Index) -> None:
        self._index = index

    def before_commit(self, before: AnyTable, update: TableUpdate) -> Sequence[bytes]:
        table = update.table
        if not before.history or _stage(before) != _stage(table) or _has_new_user(before, table):
            self._index.add(table.id, table.expires_at, list(lines_of(table)))
        return ()

    def after_commit(self, before: AnyTable, update: TableUpdate) -> None:
        if before.history and _stage(before) != _stage(update.table):
            # The commit has succeeded, and a line that stays behind is only skipped.
            with contextlib.suppress(UnavailableError):
                self._index.remove(before.id, _status_line(before))


class Search:
    def __init__(self, pipeline: Pipeline, index: Index) -> None:
        self._pipeline, self._index = pipeline, index

    def page(self, wanted: Filter, cursor: str, limit: int) -> tuple[list[AnyTable], str | None]:
        """The tables, and the cursor of the next page if there may be one."""
        tables: list[AnyTable] = []
        for _ in range(max(1, MOST_LOOKED_AT // limit)):
            positions = self._positions(self._prefixes(wanted), cursor, limit + 1)
            batch = positions[:limit]
            for cursor, table in zip(batch, self._read_all(batch), strict=True):
                if table and wanted.admits(table) and _position(table) == cursor:
                    tables.append(table)
                if len(tables) == limit:
                    return tables, None if cursor == positions[-1] else cursor
            if len(positions) <= limit:
                return tables, None
        return tables, cursor

    def count_in_play(self, game: str) -> int:
        return self._index.count_lines(f"status {game}:playing ")

    def every_table_of(self, user_id: str) -> Iterator[tuple[str, str]]:
        """The id and the line of each table that has ever seated the user."""
        prefix, cursor = _user_prefix(user_id), ""
        while positions := self._positions([prefix], cursor, 100):
            yield from ((_table_id_at(position), prefix + position) for position in positions)
            cursor = positions[-1]

    def _prefixes(self, wanted: Filter) -> list[str]:
        if wanted.user_id is not None:
            return [_user_prefix(wanted.user_id)]
        return [
            f"status {game}:{status} "
            for game in ([wanted.game] if wanted.game else self._pipeline.games)
            for status in ([wanted.status] if wanted.status else get_args(Status))
        ]

    def _positions(self, prefixes: list[str], before: str, most: int) -> list[str]:
        # A table can have any number of outdated lines, so `most` lines may name too few tables.
        asked = most
        while True:
            found = self._index.find(prefixes, before, asked)
            positions = [_position_in(line) for lines in found for line in lines]
            if all(len(lines) < asked or _tables_in(lines) >= most for lines in found):
                return sorted(set(positions), reverse=True)[:most]
            asked *= 2

    def _read_all(self, positions: list[str]) -> list[AnyTable | None]:
        """Together, so that they share round trips. Failures are raised here, not in the pool."""

        def read(position: str) -> AnyTable | UnavailableError | None:
            try:
                return self._pipeline.stored(_table_id_at(position))
            except TABLE_GONE:
                return None
            except UnavailableError as error:
                return error

        tables = []
        for found in Pool(READS_AT_ONCE).map(read, positions):
            if isinstance(found, UnavailableError):
                raise found
            tables.append(found)
        return tables


def _has_new_user(before: AnyTable, table: AnyTable) -> bool:
    return before.arrivals != table.arrivals and before.users() != table.users()


def _stage(table: AnyTable) -> tuple[int, Status]:
    return table.game_number, table.status
