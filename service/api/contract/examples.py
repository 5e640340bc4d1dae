"""Example replies, rendered from a real table so that they can't drift from the truth."""

from collections.abc import Sequence
from typing import Any

import msgspec

from service.api.reading.arguments import EXAMPLE_TABLE_ID
from service.engine.game import AnyGame
from service.tables.actions import arrivals, dispatch, hosting
from service.tables.actions.draft import Draft
from service.tables.actions.legal import legal_actions
from service.tables.model.settings import Practice, TableSettings
from service.tables.pipeline.pipeline import as_commit
from service.tables.viewing import views
from service.tables.viewing.catalogue import catalogue
from service.tables.viewing.render import TableUpdate

_NOW = 1_800_000_000_000
_NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")


def example_replies(games: Sequence[AnyGame]) -> dict[str, Any]:
    """By the name of their schema."""
    created = _created(games[0])
    host = created.table.host
    credentials = tuple(
        views.Credential(seat, player.name, f"lct_example-{seat}", f"lcs_example-{seat}")
        for seat, player in created.table.players.items()
        if not player.bot
    )
    dealt = _dealt(created)
    replies = {
        "Admission": views.Admission(created.table_for(host), credentials),
        "Catalogue": catalogue(games, TableSettings(), TableSettings()),
        "Table": dealt.table_for(host),
        "Update": msgspec.Raw(dealt.message_for(host)),
        "EventPage": dealt.page_for(host),
    }
    return {name: {"value": _as_json(reply)} for name, reply in replies.items()}


def example_move(game: AnyGame) -> Any:
    """The reply to the first move of a game."""
    draft = Draft(game, _dealt(_created(game)).table, _NOW)
    seat = draft.waiting_on()[0]
    dispatch.act(draft, seat, legal_actions(draft, seat)[0])
    return _as_json(msgspec.Raw(_committed(draft).message_for(seat)))


def _created(game: AnyGame) -> TableUpdate:
    fewest = game.fewest_players(game.options_type())
    players = _NAMES[: max(1, fewest)]
    setup = arrivals.Setup(game, players, max(0, fewest - len(players)), practice=Practice(seed=1))
    draft = Draft(game, arrivals.blank_table(setup, EXAMPLE_TABLE_ID, "K7MXQ4"), _NOW)
    draft.change(presence=dict.fromkeys(arrivals.seat_founders(draft, setup), _NOW))
    return _committed(draft)


def _dealt(created: TableUpdate) -> TableUpdate:
    draft = Draft(created.game, created.table, _NOW)
    dispatch.act(draft, next(iter(created.table.players)), hosting.Deal())
    return _committed(draft)


def _as_json(reply: Any) -> Any:
    return msgspec.json.decode(msgspec.json.encode(reply))


def _committed(draft: Draft) -> TableUpdate:
    return as_commit(draft, "Xk3v9QaZ", expires_at=_NOW + 7 * 86_400_000)
