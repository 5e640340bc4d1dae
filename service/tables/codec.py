"""The stored form of a table (JSON) and of a log entry (a nonce, then MessagePack)."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import Any

import msgspec
from msgspec import Struct

from service.engine.game import AnyGame
from service.storage.errors import DamagedTableError, NewerFormatError
from service.storage.store import NONCE_LENGTH
from service.tables.events import TABLE_EVENTS
from service.tables.model import AnyTable, Table
from service.tables.render import Logged


class _GameName(Struct):
    game: str


def encode_table(table: AnyTable) -> bytes:
    return msgspec.json.encode(table)


def encode_entry(logged: Logged) -> bytes:
    return logged.nonce.encode() + msgspec.msgpack.encode((logged.at, logged.event))


class Decoder:
    def __init__(self, games: Iterable[AnyGame]) -> None:
        self._tables: dict[str, msgspec.json.Decoder[AnyTable]] = {}
        self._entries: dict[str, msgspec.msgpack.Decoder[Any]] = {}
        generic: Any = Table
        for game in games:
            event: Any = reduce(operator.or_, (*TABLE_EVENTS, *game.events))
            table = generic[game.options_type, game.state_type]
            self._tables[game.name] = msgspec.json.Decoder(table)
            self._entries[game.name] = msgspec.msgpack.Decoder(tuple[int, event])

    def table(self, data: bytes) -> AnyTable:
        try:
            game = msgspec.json.decode(data, type=_GameName).game
            if game not in self._tables:
                raise NewerFormatError
            return self._tables[game].decode(data)
        except ValueError as error:
            raise DamagedTableError from error

    def log(self, game: str, after: int, entries: list[bytes]) -> list[Logged]:
        decode = self._entries[game].decode
        try:
            return [
                Logged(seq, entry[:NONCE_LENGTH].decode("ascii"), *decode(entry[NONCE_LENGTH:]))
                for seq, entry in enumerate(entries, after + 1)
            ]
        except ValueError as error:
            raise DamagedTableError from error
