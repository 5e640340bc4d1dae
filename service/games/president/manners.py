"""The other table manners: touching the pile, refills, the toast and made rules."""

from collections.abc import Iterable
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from service.engine.actions import Scene
from service.engine.errors import WRONG_PHASE, Refusal
from service.engine.shapes import PlayerId, Text
from service.engine.wording import Label, Voice
from service.games.president import party_events
from service.games.president.party import Manner, OwnDrinkManner
from service.games.president.refusals import (
    ALREADY_DONE,
    MAX_RULES,
    NO_PARTY_RULES,
    NO_RANKS_YET,
    NO_REQUEST,
    NOT_EARNED,
    TOO_MANY_RULES,
    WRONG_RANK,
)
from service.games.president.state import MadeRule, State, Title, excluding
from service.games.president.titles import has_a_tycoon

_TOO_LATE = WRONG_PHASE.saying("That is done between the deal and the first lead.")
_TOAST_THE_TYCOON = Label("Toast the Tycoon", points="Salute the Tycoon")
_NO_STREAK = NOT_EARNED.saying("Win three rounds in a row to make a rule.")


def _open_to_all_but(title: Title, state: State, seat: PlayerId) -> Refusal | None:
    if not state.titles:
        return NO_RANKS_YET
    return WRONG_RANK if state.titles[seat] == title else None


def toast_is_open(state: State) -> bool:
    return not state.round.led and state.in_round and state.has_manners


class TouchPile(Manner, frozen=True, tag="touch_pile"):
    """Own up to touching the pile: you swap titles with `last` at once."""

    label = Label("Touch the pile")
    drastic = True
    refusals = (NO_PARTY_RULES, NO_RANKS_YET, WRONG_RANK, WRONG_PHASE)

    @classmethod
    def out_of_place(cls, state: State, seat: PlayerId) -> Refusal | None:
        return _open_to_all_but("last", state, seat) if state.in_play else WRONG_PHASE

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        last, title = state.titled("last"), state.titles[seat]
        assert last is not None
        scene.announce(party_events.PileTouched(seat, last, title))
        titles = state.titles | {seat: "last", last: title}
        return replace(state, titles=titles, refills=excluding(state.refills, seat))


class RequestRefill(OwnDrinkManner, frozen=True, tag="request_refill"):
    """Ask `last` for a refill."""

    label = Label("Ask for a refill", points="Ask for a snack")
    refusals = (NO_PARTY_RULES, NO_RANKS_YET, WRONG_RANK, ALREADY_DONE)

    @classmethod
    def out_of_place(cls, state: State, seat: PlayerId) -> Refusal | None:
        return ALREADY_DONE if seat in state.refills else _open_to_all_but("last", state, seat)

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        scene.announce(party_events.RefillRequested(seat))
        return replace(state, refills=(*state.refills, seat))


class Refill(Manner, frozen=True, tag="refill"):
    """As `last`, answer a request for a refill, or refill the President unasked."""

    label = Label("Refill", points="Bring a snack")
    refusals = (NO_PARTY_RULES, NO_RANKS_YET, WRONG_RANK, NO_REQUEST)
    example = {"player_id": "p1"}

    player_id: PlayerId

    @classmethod
    def out_of_place(cls, state: State, seat: PlayerId) -> Refusal | None:
        if not state.titles:
            return NO_RANKS_YET
        return None if state.titles[seat] == "last" else WRONG_RANK

    @classmethod
    def candidates(cls, state: State, seat: PlayerId) -> Iterable[Self]:
        return map(cls, state.seats)

    def flaw(self, state: State, seat: PlayerId) -> Refusal | None:
        wanted = self.player_id in state.refills or state.titles.get(self.player_id) == "president"
        return None if wanted else NO_REQUEST

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        scene.announce(party_events.Refilled(seat, self.player_id))
        return replace(state, refills=excluding(state.refills, self.player_id))


class Toast(OwnDrinkManner, frozen=True, tag="toast"):
    """Toast the President before the first lead, with optional text."""

    label = Label("Toast the President", points="Salute the President")
    refusals = (NO_PARTY_RULES, NO_RANKS_YET, WRONG_PHASE, WRONG_RANK, ALREADY_DONE)
    example = {"text": "Long may she reign"}

    text: Text = ""

    @classmethod
    def label_in(cls, voice: Voice) -> Label:
        return _TOAST_THE_TYCOON if has_a_tycoon(voice) else cls.label

    @classmethod
    def out_of_place(cls, state: State, seat: PlayerId) -> Refusal | None:
        if not toast_is_open(state):
            return _TOO_LATE if state.titles else NO_RANKS_YET
        if seat in state.round.toasts:
            return ALREADY_DONE
        return _open_to_all_but("president", state, seat)

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        scene.announce(party_events.Toasted(seat, self.text or None, state.titled("president")))
        return replace(state, round=replace(state.round, toasts=(*state.round.toasts, seat)))


class MakeRule(Manner, frozen=True, tag="make_rule"):
    """Make the rule that three wins in a row earned you."""

    label = Label("Make a rule")
    typed_fields = ("text",)
    refusals = (NO_PARTY_RULES, NOT_EARNED, TOO_MANY_RULES)
    example = {"text": "No first names"}

    text: Annotated[Text, Meta(min_length=1)] = ""

    @classmethod
    def out_of_place(cls, state: State, seat: PlayerId) -> Refusal | None:
        if seat not in state.rules_earned:
            return _NO_STREAK
        return TOO_MANY_RULES if len(state.rules) >= MAX_RULES else None

    @classmethod
    def candidates(cls, state: State, seat: PlayerId) -> Iterable[Self]:
        return (cls(needs=("text",)),)

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        scene.announce(party_events.RuleMade(seat, self.text))
        earned = list(state.rules_earned)
        earned.remove(seat)
        rules = (*state.rules, MadeRule(seat, self.text))
        return replace(state, rules=rules, rules_earned=tuple(earned))
