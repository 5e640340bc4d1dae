"""What laying down a play does: to the pile, to the order of the cards, and to who is still in."""

from msgspec.structs import replace

from service.engine.actions import Scene
from service.engine.cards import without
from service.engine.shapes import PlayerId
from service.games.president import events
from service.games.president.combinations import Combination
from service.games.president.demand import Demand
from service.games.president.party import make_sip
from service.games.president.state import LastPlay, Round, State


def lay_down(
    state: State, seat: PlayerId, play: Combination, demand: Demand, scene: Scene
) -> State:
    scene.announce(events.Played(seat, play.cards))
    trick = replace(state.trick, pile=state.trick.pile + play.cards, top_player=seat)
    if not state.options.pass_locks_out:
        trick = replace(trick, passed=(), skipped=())
    state = replace(state, trick=trick, round=_note_play(state, seat, play))
    if demand.is_social(play):
        scene.announce(events.SocialPlayed(seat))
        make_sip(state, state.holders(), "social", scene)
        state = replace(state, trick=replace(trick, social_card=play.cards[0]))
    else:
        state = _turn_the_order(_top_the_pile(state, play, demand, scene), play, demand, scene)
    if rule := demand.cutting_rule(play):
        scene.announce(events.TrickCut(seat, rule))
    state = replace(state, hands=state.hands | {seat: without(state.hands[seat], play.cards)})
    return state if state.hands[seat] else _go_out(state, seat, play, scene)


def _note_play(state: State, seat: PlayerId, play: Combination) -> Round:
    round_, first = state.round, len(state.round.discards) + len(state.trick.pile)
    own = (*round_.places.get(seat, ()), *range(first, first + play.size))
    last_play, places = LastPlay(seat, play.cards), round_.places | {seat: own}
    return replace(round_, led=True, sweep_open=False, last_play=last_play, places=places)


def _top_the_pile(state: State, play: Combination, demand: Demand, scene: Scene) -> State:
    same_rank, suits = demand.same_rank_after(play), demand.lock_after(play)
    if same_rank - play.size < 3 <= same_rank:
        make_sip(state, state.holders(), "three_of_a_kind", scene)
    if suits != demand.locked_suits:
        scene.announce(events.SuitsLocked(suits))
    trick = replace(state.trick, top=play.cards, top_kind=play.kind, social_card=None)
    return replace(state, trick=replace(trick, same_rank=same_rank, locked_suits=suits))


def _turn_the_order(state: State, play: Combination, demand: Demand, scene: Scene) -> State:
    if play.starts_revolution(state.options):
        state = replace(state, round=replace(state.round, reversed=not state.round.reversed))
        if state.trick.jack_back and not (demand.wins_trick(play) or demand.turns_back(play)):
            scene.announce(events.Revolution(state.reversed, jack_back=True))
        else:
            scene.announce(events.Revolution(state.round.reversed))
    if demand.turns_back(play):
        state = replace(state, trick=replace(state.trick, jack_back=not state.trick.jack_back))
        scene.announce(events.JackBack(state.reversed))
    return state


def _go_out(state: State, seat: PlayerId, play: Combination, scene: Scene) -> State:
    demoted = state.options.no_finish_on_two and play.has_two_or_joker
    finished = (*state.round.finished, seat)
    out_on_two = (*state.round.out_on_two, seat) if demoted else state.round.out_on_two
    scene.announce(events.WentOut(seat, len(finished), demoted))
    state = replace(state, round=replace(state.round, finished=finished, out_on_two=out_on_two))
    is_first_out = not demoted and len(finished) - len(out_on_two) == 1
    # The first seat is the President's at the deal, whoever has touched the pile since.
    if state.options.bankruptcy and state.titles and is_first_out and seat != state.seats[0]:
        return _go_bankrupt(state, state.seats[0], scene)
    return state


def _go_bankrupt(state: State, president: PlayerId, scene: Scene) -> State:
    scene.announce(events.WentBankrupt(president))
    round_ = replace(state.round, bankrupt=president, set_aside=state.hands[president])
    return replace(state, hands=state.hands | {president: ()}, round=round_)
