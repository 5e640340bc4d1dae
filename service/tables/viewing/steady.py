"""What a move leaves as it was: the table's own actions, the voices and the words on buttons.

They are worked out from the table less all that a move changes, and kept until that rest differs.
So they can't be out of date, since whatever they were made from has been compared.
"""

from typing import Any

import msgspec
from cachetools import LRUCache
from msgspec.structs import asdict, replace

from service.engine.actions import Action
from service.engine.game import AnyGame
from service.engine.language import Language
from service.engine.shapes import PlayerId
from service.tables.actions.draft import Draft
from service.tables.actions.legal import steady_actions
from service.tables.model.results import Tally
from service.tables.model.table import AnyTable
from service.tables.viewing.buttons import ButtonWords
from service.tables.viewing.voices import voices_of

# What is kept of a table grows with its players, former players and made rules.
KEPT_PLAYERS = 12_000

_NO_TALLY = Tally()
_COUNTS = ("version", "seq", "expires_at", "unattended_moves", "waiting_since")
_BLANKS: dict[str, Any] = {
    **dict.fromkeys(_COUNTS, 0),
    **dict.fromkeys(("state", "clock", "bots_due", "manners_due")),
    "history": "",
    "deadlines": {},
    "attendance": {},
    "presence": {},
}


class Steady:
    def __init__(self, game: AnyGame, table: AnyTable) -> None:
        self.game, self.table = game, table
        self.options: Any = msgspec.Raw(msgspec.json.encode(asdict(table.options)))
        self.settings: Any = msgspec.Raw(msgspec.json.encode(asdict(table.settings)))
        self._actions: dict[PlayerId, list[Action[Any]]] = {}
        self._words: dict[Language, ButtonWords] = {}

    def actions_of(self, seat: PlayerId) -> list[Action[Any]]:
        if seat not in self._actions:
            self._actions[seat] = steady_actions(Draft(self.game, self.table, now=0), seat)
        return self._actions[seat]

    def words_in(self, language: Language) -> ButtonWords:
        if language not in self._words:
            self._words[language] = ButtonWords(voices_of(self.game, self.table, language))
        return self._words[language]


def _weight(steady: Steady) -> int:
    return 1 + len(steady.table.everyone()) + len(steady.table.kept_notes)


_kept: LRUCache[str, Steady] = LRUCache(KEPT_PLAYERS, _weight)


def steady_for(game: AnyGame, table: AnyTable) -> Steady:
    players = {s: replace(p, tally=_NO_TALLY, timeouts=0) for s, p in table.players.items()}
    # The lobby's deal is listed with its turn.
    turn = 0 if table.status == "playing" else table.turn
    rest = replace(table, players=players, turn=turn, **_BLANKS)
    steady = _kept.get(table.id)
    if steady is None or steady.game is not game or steady.table != rest:
        steady = _kept[table.id] = Steady(game, rest)
    return steady
