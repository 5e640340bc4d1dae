"""The table manners that make somebody drink: orders, slow sweeps, punishments and meetings."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from service.engine.actions import Scene
from service.engine.errors import UNKNOWN_PLAYER, WRONG_PHASE, Refusal
from service.engine.events import Drank
from service.engine.shapes import PlayerId, Text
from service.engine.wording import Label, Voice
from service.games.president import party_events
from service.games.president.party import Manner, OwnDrinkManner, a_sip
from service.games.president.refusals import (
    ALREADY_DONE,
    NO_PARTY_RULES,
    NO_RANKS_YET,
    NOT_EARNED,
    NOT_IN_MEETING,
    OUTRANKED,
    PLAYER_OUT,
    WAIT_FOR_RANK_ABOVE,
    WRONG_RANK,
)
from service.games.president.state import TITLES, State, Title

_MAY_ORDER: dict[Title, tuple[Title, ...]] = {
    "president": TITLES,
    "vice_president": TITLES[1:],
    "normal": TITLES[2:],
    "vice_last": TITLES[3:],
    "last": (),
}
_BETWEEN_ROUNDS = WRONG_PHASE.saying("There are no orders between rounds.")
_ONLY_PRESIDENT = WRONG_RANK.saying("Only the highest rank may do that.")
_NO_SWEEP = WRONG_PHASE.saying("A slow sweep is called once, between a trick and the next lead.")
_NO_PUNISHMENT = NOT_EARNED.saying("That needs a round whose first lead came with no tribute.")
_MEETING_ON = ALREADY_DONE.saying("A board meeting is going on already.")


def _cannot_order(state: State, seat: PlayerId) -> Refusal | None:
    if not state.titles:
        return NO_RANKS_YET
    if not state.in_round:
        return _BETWEEN_ROUNDS
    if not state.hands[seat] and state.options.once_out != "cannot_be_ordered":
        return PLAYER_OUT
    return None


def _takes_orders(state: State, seat: PlayerId) -> bool:
    return bool(state.hands[seat]) or state.options.once_out == "cannot_order"


def may_punish(state: State) -> bool:
    round_ = state.round
    untoasted = bool(state.titles) and round_.led and not round_.toasts
    return untoasted and state.in_play and not round_.punished


class OrderDrink(Manner, frozen=True, tag="order_drink"):
    """Order a player whom your rank commands to take a sip, with an optional reason."""

    label = Label("Order a drink", points="Give a point")
    refusals = (NO_PARTY_RULES, NO_RANKS_YET, WRONG_PHASE, PLAYER_OUT, UNKNOWN_PLAYER, OUTRANKED)
    example = {"player_id": "p2", "text": "For talking back"}

    player_id: PlayerId
    text: Text = ""

    @classmethod
    def out_of_place(cls, state: State, seat: PlayerId) -> Refusal | None:
        return _cannot_order(state, seat)

    @classmethod
    def candidates(cls, state: State, seat: PlayerId) -> Iterable[Self]:
        ranks = _MAY_ORDER[state.titles[seat]]
        return [cls(other) for other in state.seats if state.titles[other] in ranks]

    def own_label(self, voice: Voice) -> str:
        return voice.say(self.label.worded(voice.clean, not a_sip(self.player_id, voice).sips))

    def flaw(self, state: State, seat: PlayerId) -> Refusal | None:
        own, theirs = state.titles[seat], state.titles.get(self.player_id)
        if theirs is None:
            return UNKNOWN_PLAYER
        if theirs not in _MAY_ORDER[own] or (own == "normal" and self.player_id == seat):
            return OUTRANKED
        return None if _takes_orders(state, self.player_id) else PLAYER_OUT

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        scene.announce(Drank(self.player_id, "order", sips=1, by=seat, note=self.text or None))
        return state


def _sweeper(state: State) -> PlayerId:
    last = state.titled("last")
    assert last is not None
    return last


class SlowSweep(Manner, frozen=True, tag="slow_sweep"):
    """Complain that the sweep was slow, however fast it was. `last` takes a sip."""

    label = Label("Too slow!")
    refusals = (NO_PARTY_RULES, NO_RANKS_YET, WRONG_PHASE, PLAYER_OUT, WRONG_RANK)

    @classmethod
    def out_of_place(cls, state: State, seat: PlayerId) -> Refusal | None:
        if not state.round.sweep_open:
            return _NO_SWEEP if state.titles else NO_RANKS_YET
        if state.titles[seat] == "last":
            return WRONG_RANK
        return _cannot_order(state, seat) if _takes_orders(state, _sweeper(state)) else PLAYER_OUT

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        scene.announce(Drank(_sweeper(state), "slow_sweep", sips=1, by=seat))
        return replace(state, round=replace(state.round, sweep_open=False))


class Punish(Manner, frozen=True, tag="punish"):
    """As a President whom nobody toasted, make one player take a sip, with optional text."""

    label = Label("Punish")
    refusals = (NO_PARTY_RULES, WRONG_RANK, NOT_EARNED, UNKNOWN_PLAYER)
    example = {"player_id": "p2", "text": "Manners, please"}

    player_id: PlayerId
    text: Text = ""

    @classmethod
    def out_of_place(cls, state: State, seat: PlayerId) -> Refusal | None:
        if state.titles.get(seat) != "president":
            return _ONLY_PRESIDENT
        return None if may_punish(state) else _NO_PUNISHMENT

    @classmethod
    def candidates(cls, state: State, seat: PlayerId) -> Iterable[Self]:
        return map(cls, state.seats)

    def flaw(self, state: State, seat: PlayerId) -> Refusal | None:
        return None if self.player_id in state.titles else UNKNOWN_PLAYER

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        scene.announce(Drank(self.player_id, "punish", sips=1, by=seat, note=self.text or None))
        return replace(state, round=replace(state.round, punished=True))


class CallMeeting(Manner, frozen=True, tag="call_meeting"):
    """As President, call a board meeting: all drink, and stop one by one from the top rank."""

    label = Label("Board meeting")
    refusals = (NO_PARTY_RULES, WRONG_RANK, WRONG_PHASE, PLAYER_OUT, ALREADY_DONE)

    @classmethod
    def out_of_place(cls, state: State, seat: PlayerId) -> Refusal | None:
        if state.titles.get(seat) != "president":
            return _ONLY_PRESIDENT
        if not state.in_play:
            return WRONG_PHASE
        return _MEETING_ON if state.round.meeting else _cannot_order(state, seat)

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        by_rank = sorted(state.seats, key=lambda member: TITLES.index(state.titles[member]))
        order = tuple(m for m in by_rank if state.roster.has_present(m) and _takes_orders(state, m))
        scene.announce(party_events.MeetingCalled(seat, order))
        for member in order:
            scene.announce(Drank(member, "meeting", sips=1))
        return replace(state, round=replace(state.round, meeting=order))


class StopDrinking(OwnDrinkManner, frozen=True, tag="stop_drinking"):
    """Leave the board meeting, once everyone ranked above you has."""

    label = Label("Stop drinking", points="Leave the meeting")
    refusals = (NO_PARTY_RULES, NOT_IN_MEETING, WAIT_FOR_RANK_ABOVE)

    @classmethod
    def out_of_place(cls, state: State, seat: PlayerId) -> Refusal | None:
        if seat not in state.round.meeting:
            return NOT_IN_MEETING
        return None if seat == state.round.meeting[0] else WAIT_FOR_RANK_ABOVE

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        scene.announce(party_events.MeetingLeft(seat))
        return replace(state, round=replace(state.round, meeting=state.round.meeting[1:]))
