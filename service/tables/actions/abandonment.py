"""Ending a game that everyone has left, or that nobody is playing any more."""

from collections.abc import Callable

from service.tables.actions import clocks
from service.tables.actions.draft import Draft


def end_if_deserted(draft: Draft, let_others_run: Callable[[], object]) -> None:
    """It is played out if the bots can finish it with no deal, and someone left at no cost to it.

    Otherwise a loser could quit after the winner has, and be placed above them.
    """
    if draft.table.status != "playing" or draft.table.people():
        return
    if _bots_finish(Draft(draft.game, draft.table, draft.now), let_others_run):
        _bots_finish(draft, let_others_run)
    if draft.table.status == "playing":
        draft.finish("deserted")


def _bots_finish(draft: Draft, let_others_run: Callable[[], object]) -> bool:
    deals = draft.table.deals
    while draft.table.deals == deals and clocks.play_a_bots_turn(draft):
        let_others_run()
    table = draft.table
    if not table.result or table.deals != deals:
        return False
    people = {player.id for player in table.everyone() if not player.bot}
    return any(each.player_id in people and not each.left for each in table.result.standings)


def follow_up(draft: Draft) -> None:
    """Only a person's turn starts the wait afresh, so coming back for a moment gains no time."""
    if (seconds := _seconds_to_wait(draft)) is None:
        if draft.table.abandon_at:
            draft.change(abandon_at=None)
        return
    idle_since = draft.table.idle_since or draft.now
    draft.change(idle_since=idle_since, abandon_at=(abandon_at := idle_since + seconds * 1000))
    if abandon_at <= draft.now:
        draft.finish("abandoned")


def _seconds_to_wait(draft: Draft) -> int | None:
    table, settings = draft.table, draft.table.settings
    if table.status != "playing" or settings.abandon_seconds is None:
        return None
    if not any(player.present for player in table.players.values()):
        return settings.abandon_seconds
    # A game that lacks players waits on nobody, so no clock would ever find its people silent.
    if settings.turn_seconds and not draft.waiting_on():
        return clocks.TIMEOUTS_BEFORE_AWAY * settings.turn_seconds + settings.abandon_seconds
    return None
