"""Listing the actions that a seat may take."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from service.engine.actions import Action, legal_among
from service.engine.shapes import PlayerId
from service.tables.actions import dispatch
from service.tables.actions.draft import Draft
from service.tables.actions.moderation import cannot_type
from service.tables.model.table import OPERATOR


def legal_actions(
    draft: Draft, seat: PlayerId, steady: Sequence[Action[Any]] | None = None
) -> list[Action[Any]]:
    """The game's moves, and then the table's own actions, of which `steady` may be known."""
    can_move = seat != OPERATOR and not dispatch.cannot_move(draft, seat)
    moves = draft.game.legal_actions(draft.table.state, seat) if can_move else []
    return [
        *_ready(moves, draft, seat),
        *(steady_actions(draft, seat) if steady is None else steady),
        *legal_among(_open_to(seat, draft, dispatch.FOLLOWING_PLAY), draft, seat),
    ]


def steady_actions(draft: Draft, seat: PlayerId) -> list[Action[Any]]:
    """Those of the table's actions that don't depend on the game's state."""
    kinds = _open_to(seat, draft, dispatch.STEADY_ACTIONS)
    return _ready(legal_among(kinds, draft, seat), draft, seat)


def _open_to(seat: PlayerId, draft: Draft, kinds: Sequence[Any]) -> Sequence[Any]:
    if seat == draft.table.host:
        return kinds
    return [kind for kind in kinds if (kind in dispatch.HOST_ACTIONS) == (seat == OPERATOR)]


def _ready(actions: Iterable[Action[Any]], draft: Draft, seat: PlayerId) -> list[Action[Any]]:
    table = draft.table
    return [
        replace(action, turn=table.turn) if action.takes_turn else action
        for action in actions
        if not (action.typed_fields and cannot_type(table, seat, action))
    ]
