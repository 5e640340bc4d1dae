"""Who is placed where. No way of leaving, idling or kicking may improve a player's own place."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from service.engine.game import AnyGame
from service.engine.shapes import PlayerId
from service.tables.model.results import Departure, FinalStanding, Reason, Result, Tally
from service.tables.model.table import AnyTable


def result_of(game: AnyGame, table: AnyTable, reason: Reason) -> Result:
    scores, sign = _scores(game, table)
    turns = {seat: table.attendance_of(seat).in_game for seat in scores}
    standings = _placed(table, scores, sign, turns, ended_early=reason != "played_out")
    return judged(table, standings, reason)


def judged(table: AnyTable, standings: Sequence[FinalStanding], reason: Reason) -> Result:
    """The result, with what a leaderboard needs to know."""
    played_out = reason == "played_out"
    return Result(
        tuple(replace(each, won=played_out and leads(each)) for each in standings),
        reason,
        rounds=table.rounds_ended or int(played_out),
        counts=not table.has_a_host and reason != "ended",
    )


def round_standings(table: AnyTable, order: Sequence[PlayerId]) -> list[FinalStanding]:
    """For a round that is ending. Each score is only the place in which the cards fell."""
    turns = {seat: table.attendance_of(seat).in_round for seat in order}
    fell = {seat: place for place, seat in enumerate(order, 1)}
    standings = _placed(table, fell, 1, turns, ended_early=False)
    return [replace(each, won=leads(each)) for each in standings]


def leads(standing: FinalStanding) -> bool:
    return standing.place == 1 and not (standing.left or standing.absent)


def how_they_went(table: AnyTable, seat: PlayerId) -> Departure:
    player = table.anyone(seat)
    return "removed" if player and player.removed_by else "left"


def _placed(
    table: AnyTable,
    scores: Mapping[PlayerId, int],
    sign: int,
    turns: Mapping[PlayerId, int],
    ended_early: bool,
) -> list[FinalStanding]:
    def has_gone(seat: PlayerId) -> bool:
        return table.attendance_of(seat).missed or (ended_early and table.has_left(seat))

    def is_absent(seat: PlayerId) -> bool:
        return turns[seat] < 0 or table.attendance_of(seat).unseen

    def rank(seat: PlayerId) -> tuple[int, ...]:
        if has_gone(seat) and (left_at := table.attendance_of(seat).left_at):
            return 2, -left_at, sign * scores[seat]
        return is_absent(seat), 0, sign * scores[seat]

    order = sorted(map(rank, scores))
    return [
        FinalStanding(
            seat,
            place=order.index(rank(seat)) + 1,
            score=scores[seat],
            left=has_gone(seat),
            absent=is_absent(seat),
            departure=how_they_went(table, seat) if has_gone(seat) else None,
        )
        for seat in sorted(scores, key=rank)
    ]


def _scores(game: AnyGame, table: AnyTable) -> tuple[dict[PlayerId, int], int]:
    """Of everyone who was dealt in, even if the game has dropped them. With -1, high is good."""
    own = game.final_scores(table.state)
    seats = [*(game.seated(table.state) if own is None else own), *table.attendance]
    known = filter(None, map(table.anyone, seats))
    dealt_in = [player for player in known if not table.attendance_of(player.id).undealt]
    if own is not None:
        return {player.id: own.get(player.id, 0) for player in dealt_in}, -1
    return {player.id: _taken(player.tally) for player in dealt_in}, 1


def _taken(tally: Tally) -> int:
    """Caps and opt-outs turn forfeits into as many points, so they change nobody's place."""
    return tally.shots + tally.sips + tally.punches_taken + tally.points
