"""Finding tables by game, status, user, code, id and wait, and the index's lines for that."""

import contextlib
import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import get_args

from gevent.pool import Pool
from msgspec import Struct

from service.operator import waits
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

# Given a cursor and a count, the positions that follow it.
FindPositions = Callable[[str, int], list[str]]


class Filter(Struct, frozen=True):
    user_id: str | None = None
    game: str | None = None
    status: Status | None = None
    former: bool = False
    code: str | None = None
    short_id: str | None = None
    waiting_by: int | None = None  # Only tables that were waiting by this time, and still are.

    def admits(self, table: AnyTable) -> bool:
        find_seat = table.last_seat_of_user if self.former else table.seat_of_user
        return (
            self.game in (None, table.game)
            and self.status in (None, table.status)
            and (self.user_id is None or find_seat(self.user_id) is not None)
            and table.id.startswith(self.short_id or "")
            and (self.waiting_by is None or _has_waited(table, self.waiting_by))
        )


def _has_waited(table: AnyTable, since: int) -> bool:
    return table.status != "finished" and waits.waiting_since(table) <= since


def _position(table: AnyTable) -> str:
    """Sorts by age. It is also the cursor of the page that ends with this table."""
    return f"{table.created_at:013}-{table.id}"


def _is_at(table: AnyTable, position: str) -> bool:
    return _position(table) == position


def _positions_among(tables: list[AnyTable], before: str, most: int) -> list[str]:
    positions = sorted(map(_position, tables), reverse=True)
    return [at for at in positions if not before or at < before][:most]


def _user_prefix(user_id: str) -> str:
    return f"user {hashlib.blake2b(user_id.encode(), digest_size=16).hexdigest()} "


def _status_line(table: AnyTable) -> str:
    """With the game's number no line is ever true twice, so removing an old one is always safe."""
    return f"status {table.game}:{table.status} {_position(table)} {table.game_number}"


def lines_of(table: AnyTable) -> set[str]:
    users = (_user_prefix(user) + _position(table) for user in table.users())
    return {_status_line(table), waits.line_of(table), *users}


def _position_in(line: str) -> str:
    return line.split()[2]


def _tables_in(lines: list[str]) -> int:
    return len(set(map(_position_in, lines)))


def _table_id_at(position: str) -> str:
    return position.partition("-")[2]


class IndexWriter(Observer):
    def __init__(self, index: Index, noted: waits.Waits) -> None:
        self._index, self._waits = index, noted

    def before_commit(self, before: AnyTable, update: TableUpdate) -> Sequence[bytes]:
        table = update.table
        if not before.history or _stage(before) != _stage(table) or _has_new_user(before, table):
            self._index.add(table.id, table.expires_at, list(lines_of(table)))
        return ()

    def after_commit(self, before: AnyTable, update: TableUpdate) -> None:
        if not before.history:
            return
        if _stage(before) != _stage(update.table):
            waited = waits.prefix_of(before.game, before.status)
            # The commit has succeeded, and a line that stays behind is only skipped.
            with contextlib.suppress(UnavailableError):
                self._index.remove(before.id, _status_line(before), waited)
        elif before.waiting_since != update.table.waiting_since:
            self._waits.note(update.table)


class Search:
    def __init__(
        self, pipeline: Pipeline, index: Index, noted: waits.Waits, now_ms: Callable[[], int]
    ) -> None:
        self._pipeline, self._index, self._waits, self.now_ms = pipeline, index, noted, now_ms

    def page(self, wanted: Filter, cursor: str, limit: int) -> tuple[list[AnyTable], str | None]:
        """The tables, and the cursor of the next page if there may be one."""
        tables: dict[str, AnyTable] = {}
        find, is_at = self._order_for(wanted)
        for _ in range(max(1, MOST_LOOKED_AT // limit)):
            positions = find(cursor, limit + 1)
            batch = positions[:limit]
            for cursor, table in zip(batch, self._read_all(map(_table_id_at, batch)), strict=True):
                if table and is_at(table, cursor) and wanted.admits(table):
                    tables[table.id] = table
                if len(tables) == limit:
                    return list(tables.values()), None if cursor == positions[-1] else cursor
            if len(positions) <= limit:
                return list(tables.values()), None
        return list(tables.values()), cursor

    def count_in_play(self, game: str) -> int:
        return self._index.count_lines(f"status {game}:playing ")

    def count_active_and_idle(self, idle_seconds: int) -> tuple[int, int]:
        """Of the games that have been dealt and haven't ended."""
        prefixes = [waits.prefix_of(game, "playing") for game in self._pipeline.games]
        idle_rank = waits.rank_of(self.now_ms() - idle_seconds * 1000)
        active = sum(self._index.count_lines(prefix, idle_rank) for prefix in prefixes)
        return active, max(0, sum(map(self._index.count_lines, prefixes)) - active)

    def every_table_of(self, user_id: str) -> Iterator[tuple[str, str]]:
        """The id and the line of each table that has ever seated the user."""
        prefix, cursor = _user_prefix(user_id), ""
        while positions := self._positions([prefix], cursor, 100):
            yield from ((_table_id_at(position), prefix + position) for position in positions)
            cursor = positions[-1]

    def _order_for(self, wanted: Filter) -> tuple[FindPositions, Callable[[AnyTable, str], bool]]:
        """How to get the next positions, and to tell whether a table belongs at one."""
        games = [wanted.game] if wanted.game else self._pipeline.games
        statuses = [wanted.status] if wanted.status else get_args(Status)
        if wanted.code or wanted.short_id:
            return partial(_positions_among, self._named_by(wanted)), _is_at
        if wanted.user_id is not None:
            return partial(self._positions, [_user_prefix(wanted.user_id)]), _is_at
        if wanted.waiting_by is None:
            prefixes = [f"status {game}:{status} " for game in games for status in statuses]
            return partial(self._positions, prefixes), _is_at
        prefixes = [waits.prefix_of(g, s) for g in games for s in statuses if s != "finished"]
        return partial(self._waiting, prefixes, wanted.waiting_by), self._mend_wait

    def _named_by(self, wanted: Filter) -> list[AnyTable]:
        if wanted.code:
            ids = list(filter(None, [self._pipeline.codes.find(wanted.code)]))
        else:
            ids = self._index.ids_beginning(wanted.short_id or "")
        return list(filter(None, self._read_all(ids)))

    def _waiting(self, prefixes: list[str], since: int, before: str, most: int) -> list[str]:
        return [at for at in self._positions(prefixes, before, most) if at > waits.rank_of(since)]

    def _mend_wait(self, table: AnyTable, position: str) -> bool:
        """A line that lags still stands for its table. Its worker may have died, so it is noted."""
        if waits.position_of(table) != position:
            self._waits.note(table)
        return True

    def _positions(self, prefixes: list[str], before: str, most: int) -> list[str]:
        # A table can have any number of outdated lines, so `most` lines may name too few tables.
        asked = most
        while True:
            found = self._index.find(prefixes, before, asked)
            positions = [_position_in(line) for lines in found for line in lines]
            if all(len(lines) < asked or _tables_in(lines) >= most for lines in found):
                return sorted(set(positions), reverse=True)[:most]
            asked *= 2

    def _read_all(self, table_ids: Iterable[str]) -> list[AnyTable | None]:
        """Together, so that they share round trips. Failures are raised here, not in the pool."""

        def read(table_id: str) -> AnyTable | UnavailableError | None:
            try:
                return self._pipeline.stored(table_id)
            except TABLE_GONE:
                return None
            except UnavailableError as error:
                return error

        tables = []
        for found in Pool(READS_AT_ONCE).map(read, table_ids):
            if isinstance(found, UnavailableError):
                raise found
            tables.append(found)
        return tables


def _has_new_user(before: AnyTable, table: AnyTable) -> bool:
    return before.arrivals != table.arrivals and before.users() != table.users()


def _stage(table: AnyTable) -> tuple[int, Status]:
    return table.game_number, table.status
