"""A managed table that deals by itself, and seats bots where people are missing."""

from service.engine.game import seat_limit
from service.tables.actions import seats
from service.tables.actions.draft import Draft
from service.tables.model.table import OPERATOR


def follow_up(draft: Draft) -> None:
    for seat in draft.table.no_shows():
        seats.remove_player(draft, seat)
    table, game = draft.table, draft.game
    if not (table.managed and (auto_deal := table.managed.auto_deal)):
        return
    fewest = game.fewest_players(table.options)
    deal_at = None
    if table.status == "lobby" and any(player.present for player in table.players.values()):
        wanted = min(max(auto_deal.seats or 0, fewest), seat_limit(game, table.options))
        deal_at = table.auto_deal_at or draft.now + auto_deal.wait_seconds * 1000
        if deal_at <= draft.now or len(table.roster().players) >= wanted:
            _fill_with_bots(draft, wanted)
            draft.start_game(OPERATOR)
            deal_at = None
    draft.change(auto_deal_at=deal_at)


def replace_leavers(draft: Draft) -> bool:
    """With no host to do it, the next deal would wait for ever. Returns whether any were."""
    table = draft.table
    fills_seats = table.managed and (table.managed.auto_deal or not table.managed.hosted)
    if fills_seats and table.status == "playing" and not draft.waiting_on():
        _fill_with_bots(draft, draft.game.fewest_players(table.options))
    return draft.table is not table


def _fill_with_bots(draft: Draft, wanted: int) -> None:
    for _ in range(wanted - len(draft.table.roster().players)):
        seats.add_player(draft, None, bot=True)
