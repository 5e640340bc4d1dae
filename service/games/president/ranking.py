"""The end of a round: who gets which title, and who sits where for the next deal."""

from msgspec.structs import replace

from service.engine.actions import Scene
from service.engine.game import Roster
from service.games.president import events, party_events
from service.games.president.state import Score, Seats, State, Title, Trick, excluding

WINS_FOR_A_RULE = 3


def titles_for(players: int) -> list[Title]:
    if players >= 4:
        normals: list[Title] = ["normal"] * (players - 4)
        return ["president", "vice_president", *normals, "vice_last", "last"]
    small: list[list[Title]] = [["president"], ["president", "last"]]
    return small[players - 1] if players < 3 else ["president", "normal", "last"]


def end_round(state: State, scene: Scene) -> State:
    round_ = state.round
    bankrupt = (round_.bankrupt,) if round_.bankrupt else ()
    order = finished = tuple(dict.fromkeys((*round_.finished, *state.holders(), *bankrupt)))
    # The first to offend ends lowest, and a caught cheat below all others.
    for offender in (*reversed(round_.out_on_two), *bankrupt, *reversed(round_.caught)):
        order = (*excluding(order, offender), offender)
    state = _seat_in_order(state, order)
    scene.announce(events.RoundEnded(state.round.number, _standings(state)))
    state = _count_streak(_add_scores(close_round(state)), scene)
    state = replace(state, round=replace(state.round, finished=finished))
    if _was_the_last_round(state):
        return replace(state, phase="finished")
    return _reseat(state, scene)


def _was_the_last_round(state: State) -> bool:
    target = state.options.target_score
    reached = target is not None and state.scores[0].score >= target
    return reached or state.round.number == state.options.max_rounds


def close_round(state: State) -> State:
    closed = replace(state.round, meeting=(), sweep_open=False, reversed=False, gifts=())
    closed = replace(closed, bankrupt=None, discards=closed.discards + state.trick.pile)
    return replace(state, phase="dealing", next_up=None, trick=Trick(), round=closed)


def change_roster(state: State, roster: Roster, scene: Scene) -> State:
    meeting = tuple(seat for seat in state.round.meeting if roster.has_present(seat))
    state = replace(state, roster=roster, round=replace(state.round, meeting=meeting))
    return _reseat(state, scene) if state.phase == "dealing" else state


def _add_scores(state: State) -> State:
    scores = {score.player_id: score for score in state.all_scores()}
    for outranked, seat in enumerate(reversed(state.seats)):
        old, title = scores[seat], state.titles[seat]
        titles = old.titles | {title: old.titles.get(title, 0) + 1}
        scores[seat] = Score(seat, old.score + outranked, titles)
    return replace(state, scores=tuple(sorted(scores.values(), key=lambda score: -score.score)))


def _count_streak(state: State, scene: Scene) -> State:
    winner = state.seats[0]
    streak = state.streak + 1 if winner == state.champion else 1
    state = replace(state, champion=winner, streak=streak)
    if not (state.options.party_rules and scene.notes) or streak % WINS_FOR_A_RULE:
        return state
    scene.announce(party_events.RuleEarned(winner, streak))
    return replace(state, rules_earned=(*state.rules_earned, winner))


def _reseat(state: State, scene: Scene) -> State:
    """Drop those who left. Newcomers sit lowest, or leaving and coming back would be a way up."""
    staying = tuple(seat for seat in state.seats if seat in state.roster.players)
    order = (*staying, *excluding(state.roster.players, *staying))
    if not order or order == state.seats:
        return state
    state = _seat_in_order(_forget(state, excluding(state.seats, *order)), order)
    scene.announce(events.Reseated(_standings(state)))
    return state


def _forget(state: State, departed: Seats) -> State:
    """The table no longer lists them, so a frontend couldn't put names to their ids."""
    round_ = replace(
        state.round,
        finished=excluding(state.round.finished, *departed),
        out_on_two=excluding(state.round.out_on_two, *departed),
        caught=excluding(state.round.caught, *departed),
        toasts=excluding(state.round.toasts, *departed),
    )
    if round_.last_play and round_.last_play.player_id in departed:
        round_ = replace(round_, last_play=replace(round_.last_play, player_id=None))
    return replace(state, round=round_)


def _seat_in_order(state: State, order: Seats) -> State:
    return replace(
        state,
        seats=order,
        titles=dict(zip(order, titles_for(len(order)), strict=True)),
        hands={seat: state.hands.get(seat, ()) for seat in order},
        refills=tuple(seat for seat in state.refills if seat in order[:-1]),
        rules_earned=tuple(seat for seat in state.rules_earned if seat in order),
    )


def _standings(state: State) -> events.Standings:
    return tuple(events.Standing(seat, state.titles[seat]) for seat in state.seats)
