"""Each practice scene as its first player sees it, made without a server: a frontend's fixtures."""

from collections.abc import Iterable
from typing import Any

import msgspec

from service.engine.game import AnyGame
from service.tables.actions import arrivals, dispatch, scenes
from service.tables.actions.draft import Draft
from service.tables.model.settings import Practice
from service.tables.pipeline.pipeline import as_commit
from service.tables.viewing.voices import Style

LATEST_EVENTS = 30

# Fixed, so that every build gives the same data.
_NOW, _WEEK = 1_800_000_000_000, 7 * 86_400_000
_ID, _CODE, _NONCE = "5f2b8c1d9e7a4036b1c8d2ef", "K7MXQ4", "fixtures"


def scene_tables(games: Iterable[AnyGame]) -> bytes:
    """JSON: by game and then by scene, a `table` and its latest `events`."""
    return msgspec.json.encode(
        {game.name: {name: _seen(game, name) for name in scenes.scenes_of(game)} for game in games}
    )


def _seen(game: AnyGame, scene: str) -> dict[str, Any]:
    setup = arrivals.Setup(game, ("Ann",), practice=Practice(scene=scene))
    draft = Draft(game, arrivals.blank_table(setup, _ID, _CODE), _NOW)
    seat = arrivals.founding(draft.table, setup)(draft)[0]
    dispatch.follow_up(draft)
    draft.change(presence=dict.fromkeys(draft.table.players, _NOW))
    update = as_commit(draft, _NONCE, _NOW + _WEEK).styled(Style(with_guide=True, with_board=True))
    return {"table": update.table_for(seat), "events": update.events_for(seat)[-LATEST_EVENTS:]}
