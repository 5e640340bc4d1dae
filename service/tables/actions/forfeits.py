"""Caps, opt-outs and points: the one place where any game's forfeits are softened and counted."""

from msgspec.structs import replace

from service.engine.events import Drank, Forfeit
from service.engine.shapes import PlayerId
from service.tables.model.table import AnyTable, ForfeitKind, Player


def softened(forfeit: Forfeit, table: AnyTable) -> Forfeit:
    settings = table.settings
    if isinstance(forfeit, Drank):
        if _spared(table, "alcohol", forfeit.player_id):
            return replace(forfeit, shots=0, sips=0, points=forfeit.shots + forfeit.sips)
        shots = _capped(forfeit.shots, settings.max_shots_per_turn)
        return replace(forfeit, shots=shots, points=forfeit.shots - shots)
    spared = any(_spared(table, "contact", s) for s in (forfeit.player_id, forfeit.target_id))
    punches = _capped(forfeit.punches, 0 if spared else settings.max_punches_per_turn)
    return replace(forfeit, punches=punches, points=forfeit.punches - punches)


def tallied(forfeit: Forfeit, table: AnyTable) -> dict[PlayerId, Player]:
    players = dict(table.players)

    def add(seat: PlayerId, **amounts: int) -> None:
        tally = players[seat].tally
        totals = {name: getattr(tally, name) + amount for name, amount in amounts.items()}
        players[seat] = replace(players[seat], tally=replace(tally, **totals))

    if isinstance(forfeit, Drank):
        add(forfeit.player_id, shots=forfeit.shots, sips=forfeit.sips, points=forfeit.points)
    else:
        add(forfeit.player_id, punches_given=forfeit.punches)
        add(forfeit.target_id, punches_taken=forfeit.punches, points=forfeit.points)
    return players


def _spared(table: AnyTable, kind: ForfeitKind, seat: PlayerId) -> bool:
    """Someone who has left drinks nothing and is hit by nobody, though a bot plays their seat."""
    player = table.players[seat]
    return table.settings.forfeits == "points" or player.left or kind in player.opted_out


def _capped(amount: int, cap: int | None) -> int:
    return amount if cap is None else min(amount, cap)
