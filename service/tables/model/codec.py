"""The stored form of a table (JSON) and of a log entry (a nonce, then MessagePack)."""

import operator
import re
from collections.abc import Iterable
from functools import reduce
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from service.engine.game import AnyGame
from service.storage.errors import DamagedTableError, NewerFormatError
from service.storage.store import FORMAT, NONCE_LENGTH
from service.tables.model import migrations
from service.tables.model.events import TABLE_EVENTS
from service.tables.model.table import AnyTable, LogEntry, Table

# How msgspec refuses a choice that has been added since, or a value beyond an older bound.
_UNKNOWN_VALUE = re.compile(r"Invalid enum value|Expected `\w+` (of length )?[<>]=? ")


class _Heading(Struct):
    game: str
    format: int = 0


class _EventType(Struct, array_like=True):
    tag: str


def stored_types(game: AnyGame) -> tuple[Any, Any]:
    """The types of this game's tables and of their log entries."""
    generic: Any = Table
    pair: Any = tuple
    events = reduce(operator.or_, (*TABLE_EVENTS, *game.events))
    return generic[game.options_type, game.state_type], pair[int, events]


def encode_table(table: AnyTable) -> bytes:
    return msgspec.json.encode(replace(table, presence={}))


def encode_entry(entry: LogEntry) -> bytes:
    return entry.nonce.encode() + msgspec.msgpack.encode((entry.at, entry.event))


def without_words(entries: Iterable[LogEntry]) -> dict[int, bytes]:
    """By `seq`, what is stored in place of entries whose typed words are erased."""
    return {entry.seq: encode_entry(entry.without_words()) for entry in entries}


class Decoder:
    """Raises NewerFormatError for a game, field, value or event that it doesn't know.

    Fields are stored only while they differ from their defaults. So during a deploy the older
    release refuses just those tables that use something new, and never erases what it can't read.
    """

    def __init__(self, games: Iterable[AnyGame]) -> None:
        self._games: dict[str, AnyGame] = {}
        self._tables: dict[str, msgspec.json.Decoder[AnyTable]] = {}
        self._entries: dict[str, msgspec.msgpack.Decoder[Any]] = {}
        self._tags: dict[str, set[object]] = {}
        for game in games:
            table, entry = stored_types(game)
            self._games[game.name] = game
            self._tables[game.name] = msgspec.json.Decoder(table)
            self._entries[game.name] = msgspec.msgpack.Decoder(entry)
            kinds = (*TABLE_EVENTS, *game.events)
            self._tags[game.name] = {kind.__struct_config__.tag for kind in kinds}

    def table(self, data: bytes) -> AnyTable:
        try:
            heading = msgspec.json.decode(data, type=_Heading)
            if heading.game not in self._tables:
                raise NewerFormatError
            if is_older := heading.format < FORMAT:
                data = msgspec.json.encode(migrations.before_decoding(msgspec.json.decode(data)))
            table = self._tables[heading.game].decode(data)
        except (ValueError, KeyError) as error:
            if _UNKNOWN_VALUE.match(str(error)):
                raise NewerFormatError from error
            raise DamagedTableError from error
        if encode_table(table) != data and _has_lost_fields(msgspec.json.decode(data), table):
            raise NewerFormatError
        return migrations.after_decoding(self._games[table.game], table) if is_older else table

    def log(self, game: str, after: int, entries: list[bytes]) -> list[LogEntry]:
        try:
            return [self._entry(game, seq, raw) for seq, raw in enumerate(entries, after + 1)]
        except ValueError as error:
            raise DamagedTableError from error

    def _entry(self, game: str, seq: int, raw: bytes) -> LogEntry:
        nonce, packed = raw[:NONCE_LENGTH].decode("ascii"), raw[NONCE_LENGTH:]
        try:
            return LogEntry(seq, nonce, *self._entries[game].decode(packed))
        except msgspec.ValidationError:
            _, event = msgspec.msgpack.decode(packed, type=tuple[int, _EventType])
            if event.tag not in self._tags[game]:
                raise NewerFormatError from None
            raise


def _has_lost_fields(stored: Any, decoded: Any) -> bool:
    """Whether decoding skipped a stored field, which the next write would then erase."""
    if isinstance(decoded, Struct) and isinstance(stored, dict):
        names = dict(zip(decoded.__struct_encode_fields__, decoded.__struct_fields__, strict=True))
        return any(
            key not in names or _has_lost_fields(value, getattr(decoded, names[key]))
            for key, value in stored.items()
            if key != decoded.__struct_config__.tag_field
        )
    if isinstance(decoded, dict):
        return any(map(_has_lost_fields, stored.values(), decoded.values()))
    return isinstance(decoded, list | tuple) and any(map(_has_lost_fields, stored, decoded))
