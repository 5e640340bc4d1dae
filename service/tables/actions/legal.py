"""Listing the actions that a seat may take."""

from typing import Any

from msgspec.structs import replace

from service.engine.actions import Action, legal_among
from service.engine.shapes import PlayerId
from service.tables.actions import dispatch
from service.tables.actions.draft import Draft
from service.tables.actions.moderation import cannot_type
from service.tables.model.table import OPERATOR


def legal_actions(draft: Draft, seat: PlayerId) -> list[Action[Any]]:
    """The game's moves, and then the table's own actions."""
    table = draft.table
    if seat == OPERATOR:
        actions = legal_among(dispatch.HOST_ACTIONS, draft, seat)
    else:
        can_move = not dispatch.cannot_move(draft, seat)
        moves = draft.game.legal_actions(table.state, seat) if can_move else []
        kinds = dispatch.TABLE_ACTIONS if seat == table.host else dispatch.GUEST_ACTIONS
        actions = [*moves, *legal_among(kinds, draft, seat)]
    return [
        replace(action, turn=table.turn) if action.takes_turn else action
        for action in actions
        if not (action.typed_fields and cannot_type(table, seat, action))
    ]
