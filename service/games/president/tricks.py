"""Playing, passing, and how a trick ends."""

from collections.abc import Iterable
from itertools import islice
from typing import Annotated, Self

from msgspec.structs import replace

from service.engine.actions import Move, Scene
from service.engine.cards import Cards
from service.engine.errors import NOT_YOUR_TURN, WRONG_PHASE, Refusal
from service.engine.shapes import PlayerId, doc
from service.engine.wording import Label
from service.games.president import events, ranking
from service.games.president.demand import demand_of
from service.games.president.effects import lay_down
from service.games.president.following import why_not
from service.games.president.party import make_sip
from service.games.president.refusals import (
    CARDS_NOT_HELD,
    MIXED_RANKS,
    MUST_LEAD,
    MUST_OPEN,
    TOO_LOW,
    WRONG_CARD_COUNT,
    WRONG_KIND,
    WRONG_RANK,
    WRONG_SUIT,
    unheld,
)
from service.games.president.state import State, Trick

# Only a freak hand has more, such as ten of a suit with two wild jokers. The rest can be posted.
MOST_LISTED = 500

_NO_SET_OR_RUN = MIXED_RANKS.saying("Play cards of one rank, or three or more of a suit in a row.")
_NOT_NOW = {
    "dealing": WRONG_PHASE.saying("Wait for the next deal."),
    "exchange": WRONG_PHASE.saying("Wait until the cards are exchanged."),
    "sweeping": WRONG_PHASE.saying("Wait until the pile is swept."),
    "finished": WRONG_PHASE,
}
_NOTHING_TO_SWEEP = WRONG_PHASE.saying("There is no finished trick to sweep.")
_NOT_THE_SWEEPER = WRONG_RANK.saying("The lowest rank sweeps.")
_OUT = NOT_YOUR_TURN.saying("You are out of cards until the next deal.")
_SKIPPED = NOT_YOUR_TURN.saying("You were skipped, because an equal rank was played.")
_SKIPPED_AND_LOCKED_OUT = NOT_YOUR_TURN.saying(
    "You were skipped, so you sit out the rest of this trick."
)
_LOCKED_OUT = NOT_YOUR_TURN.saying("You passed, so you sit out the rest of this trick.")


def _not_your_turn(state: State, seat: PlayerId) -> Refusal | None:
    if state.phase != "playing":
        return _NOT_NOW[state.phase]
    if seat == state.next_up:
        return None
    locks_out = state.options.pass_locks_out
    if seat in state.trick.skipped:
        return _SKIPPED_AND_LOCKED_OUT if locks_out else _SKIPPED
    if seat in state.trick.passed and locks_out:
        return _LOCKED_OUT
    return NOT_YOUR_TURN if state.hands[seat] else _OUT


class Play(Move[State], frozen=True, tag="play"):
    """Lead any set of one rank, or follow with as many cards of a higher rank.

    House rules add other plays, such as runs.
    """

    label = Label("Play")
    takes_turn = True
    refusals = (
        *(WRONG_PHASE, NOT_YOUR_TURN, CARDS_NOT_HELD, MIXED_RANKS, WRONG_CARD_COUNT, TOO_LOW),
        *(WRONG_KIND, WRONG_SUIT, MUST_OPEN),
    )
    example = {"cards": ["7C", "7H"]}

    cards: Annotated[Cards, doc("Cards from your hand, in any order.", min_length=1, max_length=32)]

    @classmethod
    def barred(cls, state: State, seat: PlayerId) -> Refusal | None:
        return _not_your_turn(state, seat)

    @classmethod
    def candidates(cls, state: State, seat: PlayerId) -> Iterable[Self]:
        plays = demand_of(state).plays_in(state.hands[seat])
        return [cls(play.cards) for play in islice(plays, MOST_LISTED)]

    def flaw(self, state: State, seat: PlayerId) -> Refusal | None:
        if refusal := unheld(state, seat, self.cards):
            return refusal
        demand = demand_of(state)
        play = demand.read(self.cards)
        if play is None:
            return _NO_SET_OR_RUN if state.options.runs else MIXED_RANKS
        return None if demand.allows(play) else why_not(play, demand, state.hands[seat])

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        demand = demand_of(state)
        play = demand.read(self.cards)
        assert play is not None
        state = lay_down(state, seat, play, demand, scene)
        if len(state.holders()) <= 1:
            return ranking.end_round(state, scene)
        if demand.wins_trick(play):
            return _end_trick(state, scene)
        if demand.skips(play) and (contenders := _contenders(state)):
            skipped = state.next_among(contenders, seat)
            scene.announce(events.Skipped(skipped))
            return _sit_out(state, skipped, "skip", scene)
        return _move_on(state, seat, scene)


class Pass(Move[State], frozen=True, tag="pass"):
    """Play nothing this turn, and take a sip for it."""

    label = Label("Pass")
    takes_turn = True
    refusals = (WRONG_PHASE, NOT_YOUR_TURN, MUST_LEAD)

    @classmethod
    def barred(cls, state: State, seat: PlayerId) -> Refusal | None:
        return _not_your_turn(state, seat) or (None if state.trick.top else MUST_LEAD)

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        scene.announce(events.Passed(seat))
        return _sit_out(state, seat, "pass", scene)


class Sweep(Move[State], frozen=True, tag="sweep"):
    """As `last`, clear a finished trick. Needed only with `sweep: manual`."""

    label = Label("Sweep")
    takes_turn = True
    refusals = (WRONG_PHASE, WRONG_RANK)

    @classmethod
    def barred(cls, state: State, seat: PlayerId) -> Refusal | None:
        if state.phase != "sweeping":
            return _NOTHING_TO_SWEEP
        return None if state.titles[seat] == "last" else _NOT_THE_SWEEPER

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        return _sweep(state, scene)


def _sit_out(state: State, seat: PlayerId, reason: str, scene: Scene) -> State:
    make_sip(state, [seat], reason, scene)
    trick = replace(state.trick, passed=(*state.trick.passed, seat))
    if reason == "skip":
        trick = replace(trick, skipped=(*trick.skipped, seat))
    return _move_on(replace(state, trick=trick), seat, scene)


def _contenders(state: State) -> list[PlayerId]:
    """Who can still answer the play on top."""
    trick = state.trick
    return [s for s in state.holders() if s != trick.top_player and s not in trick.passed]


def _move_on(state: State, seat: PlayerId, scene: Scene) -> State:
    if contenders := _contenders(state):
        return replace(state, next_up=state.next_among(contenders, seat))
    return _end_trick(state, scene)


def _end_trick(state: State, scene: Scene) -> State:
    winner = state.trick.top_player
    assert winner is not None
    leader = winner if state.hands[winner] else state.next_among(state.holders(), winner)
    scene.announce(events.TrickEnded(winner, leader))
    round_ = replace(state.round, sweep_open=state.has_manners)
    state = replace(state, next_up=leader, round=round_)
    if state.has_manners and state.options.sweep == "manual":
        return replace(state, phase="sweeping", trick=Trick(pile=state.trick.pile))
    return _sweep(state, scene)


def _sweep(state: State, scene: Scene) -> State:
    if state.has_manners and (sweeper := state.titled("last")):
        scene.announce(events.Swept(sweeper))
    round_ = replace(state.round, discards=state.round.discards + state.trick.pile)
    return replace(state, phase="playing", trick=Trick(), round=round_)
