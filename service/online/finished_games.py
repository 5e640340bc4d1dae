"""How a queue's finished game reaches the ratings: in its table's outbox, as a webhook would."""

import msgspec
from msgspec import Struct

from service.online.ratings import Finisher, Ratings
from service.tables.model.table import AnyTable
from service.tables.viewing.render import TableUpdate

# A webhook begins with a brace.
_MARK = b"finished "


class _FinishedGame(Struct):
    id: str
    queue: str
    finishers: list[Finisher]


class FinishedGames:
    def __init__(self, ratings: Ratings) -> None:
        self._ratings = ratings

    def owed(self, before: AnyTable, update: TableUpdate) -> list[bytes]:
        table, result = update.table, update.table.result
        if before.result or not (table.queue and result and result.counts):
            return []
        finishers = [
            Finisher(player.user_id, standing.place, standing.won, player.network)
            for standing in result.standings
            if (player := table.anyone(standing.player_id)) and player.user_id
        ]
        game = _FinishedGame(f"{table.id[:8]}:{table.history}", table.queue, finishers)
        return [_MARK + msgspec.json.encode(game)] if finishers else []

    def is_own(self, entry: bytes) -> bool:
        return entry.startswith(_MARK)

    def settle(self, entry: bytes) -> None:
        game = msgspec.json.decode(entry.removeprefix(_MARK), type=_FinishedGame)
        self._ratings.count_game(game.id, game.queue, game.finishers)
