"""Every action that a table has, and applying the one that a seat sends."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from service.engine.actions import Action, Move
from service.engine.errors import NOT_PLAYING, Refusal, RefusedError, refuse_if
from service.engine.game import AnyGame
from service.engine.shapes import PlayerId
from service.tables.actions import (
    abandonment,
    auto_deal,
    chat,
    claims,
    clocks,
    hosting,
    moderation,
    recovery,
    seats,
)
from service.tables.actions.draft import Draft, TableAction
from service.tables.model.table import OPERATOR
from service.tables.refusals import AWAY, STALE_TURN

# In the order that they are listed: whatever moves the game on comes first.
STEADY_ACTIONS: tuple[type[TableAction], ...] = (
    *(hosting.Deal, hosting.Rematch, recovery.VetoRecovery, claims.KeepHost, seats.ComeBack),
    *(hosting.AddBot, hosting.SetOptions, seats.OptOut, seats.OptIn, hosting.Lock, hosting.Unlock),
    *(seats.StepAway, claims.ClaimHost, hosting.TransferHost, recovery.OfferRecovery),
    *(chat.Say, moderation.Mute, moderation.Unmute, moderation.RemoveMessage),
    *(moderation.RemoveName, moderation.SetChat, moderation.NewCode, moderation.Kick, hosting.End),
)
# Only these may look at the game's state. The others aren't listed afresh after a move.
FOLLOWING_PLAY: tuple[type[TableAction], ...] = (hosting.MarkAway, seats.Leave)
TABLE_ACTIONS = (*STEADY_ACTIONS, *FOLLOWING_PLAY)
HOST_ACTIONS = tuple(kind for kind in TABLE_ACTIONS if issubclass(kind, hosting.HostAction))


@cache
def action_kinds(game: AnyGame) -> Mapping[str, type[Action[Any]]]:
    """By wire name. A game's own `deal` stands in for the lobby's, which `act` restores."""
    kinds: tuple[type[Action[Any]], ...] = (*TABLE_ACTIONS, *game.moves)
    return {kind.type_name(): kind for kind in kinds}


def act(draft: Draft, seat: PlayerId, action: Action[Any]) -> None:
    table = draft.table
    if table.status == "lobby" and action.type_name() == hosting.Deal.type_name():
        action = hosting.Deal(turn=action.turn)
    if action.takes_turn and action.turn not in (None, table.turn):
        raise RefusedError(STALE_TURN)
    if isinstance(action, Move):
        refuse_if(cannot_move(draft, seat) or action.refusal(table.state, seat))
        refuse_if(moderation.cannot_type(table, seat, action))
        draft.play(action, seat, by_person=True)
    else:
        assert isinstance(action, TableAction)
        refuse_if(action.refusal(draft, seat) or moderation.cannot_type(table, seat, action))
        action.apply(draft, seat)
    # Whoever acts is at the table, with their phone.
    recovery.veto(draft, seat)
    if seat == table.host:
        claims.cancel(draft)
    if (
        action.takes_turn
        and seat != OPERATOR
        and (table.players[seat].timeouts or table.idle_since)
    ):
        draft.change_player(seat, timeouts=0)
        draft.change(idle_since=None)


def follow_up(draft: Draft, let_others_run: Callable[[], object] = lambda: None) -> None:
    """What follows every change: bots and clocks act, claims run out, and departed seats go."""
    if draft.table.unattended_moves and any(p.present for p in draft.table.players.values()):
        draft.change(unattended_moves=0)
    abandonment.end_if_deserted(draft, let_others_run)
    claims.follow_up(draft)
    auto_deal.follow_up(draft)
    clocks.play_due_moves(draft, let_others_run)
    if auto_deal.replace_leavers(draft):
        clocks.play_due_moves(draft, let_others_run)
    abandonment.follow_up(draft)
    recovery.drop_lapsed(draft)
    seats.drop_departed(draft)


def cannot_move(draft: Draft, seat: PlayerId) -> Refusal | None:
    if draft.table.status != "playing":
        return hosting.NOT_WHILE[draft.table.status]
    if not draft.is_playing(seat):
        return NOT_PLAYING
    return AWAY if draft.table.players[seat].away else None
