"""A table in memory, on a simulated clock: the service's write path, less Redis and HTTP."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from service.engine.actions import Action
from service.engine.cards import Cards
from service.engine.game import AnyGame
from service.engine.shapes import PlayerId
from service.tables.actions import arrivals, dispatch
from service.tables.actions.draft import Draft
from service.tables.actions.legal import legal_actions
from service.tables.model.settings import Practice, TableSettings
from service.tables.model.table import LogEntry, Managed
from service.tables.pipeline import pipeline
from service.tables.viewing.render import TableUpdate

Result = TypeVar("Result")

_START = 1_800_000_000_000
_NONCE = "tabletop"


class Tabletop:
    def __init__(
        self,
        game: AnyGame,
        names: Iterable[str],
        bots: int = 0,
        options: Mapping[str, Any] | None = None,
        settings: Mapping[str, Any] | None = None,
        seed: int = 1,
        decks: tuple[Cards, ...] = (),
        managed: Managed | None = None,
        scene: str | None = None,
    ) -> None:
        self.game, self.now, self.kinds = game, _START, dispatch.action_kinds(game)
        self.log: list[LogEntry] = []  # The events of the latest commit.
        self._notes: dict[int, LogEntry] = {}
        chosen, practice = TableSettings(**settings or {}), Practice(seed, decks, scene)
        setup = arrivals.Setup(game, tuple(names), bots, options or {}, chosen, practice)
        if managed:
            setup = replace(setup, managed=managed, user_ids=setup.players)
        self.table = arrivals.blank_table(setup, "0" * 24, "K7MXQ4")
        self.run(arrivals.founding(self.table, setup))

    def draft(self) -> Draft:
        return Draft(self.game, self.table, self.now)

    def run(self, change: Callable[[Draft], Result]) -> Result:
        draft = self.draft()
        draft.find_entry = self._notes.get
        result = change(draft)
        dispatch.follow_up(draft)
        # As in the service, a change with no events is never saved.
        if draft.events:
            news = as_commit(draft)
            self.table, self.log = news.table, news.log
            self._notes |= {entry.seq: entry for entry in news.log if entry.event.typed_words()}
            for entry in draft.silenced:
                del self._notes[entry.seq]
        return result

    def action(self, /, type: str, **fields: Any) -> Action[Any]:
        action: Action[Any] = msgspec.convert(fields, self.kinds[type])
        return action

    def post(self, seat: PlayerId, /, type: str, **fields: Any) -> None:
        self._catch_up()
        self.run(lambda draft: dispatch.act(draft, seat, self.action(type, **fields)))

    def join(self, name: str) -> PlayerId:
        self._catch_up()
        return self.run(lambda draft: arrivals.join(draft, draft.table.code, name))

    def wait(self, milliseconds: int) -> None:
        self.now += milliseconds
        self.run(lambda draft: None)

    def _catch_up(self) -> None:
        if self.table.is_due(self.now):
            self.wait(0)

    def legal_actions(self, seat: PlayerId) -> Any:
        """As a client gets them, ready for `post(seat, **action)`."""
        return as_sent(legal_actions(self.draft(), seat))

    def update(self) -> TableUpdate:
        return TableUpdate(self.game, self.table, self.log)


def as_sent(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def as_commit(draft: Draft) -> TableUpdate:
    return pipeline.as_commit(draft, _NONCE, draft.table.expires_at)
