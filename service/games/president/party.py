"""What `party_rules` adds to the cards: sips, and the moves that are table manners."""

from collections.abc import Iterable

from service.engine.actions import Move, Scene
from service.engine.errors import Refusal
from service.engine.events import Drank
from service.engine.shapes import PlayerId
from service.engine.wording import Label, Voice
from service.games.president.refusals import NO_PARTY_RULES
from service.games.president.state import State


def make_sip(state: State, seats: Iterable[PlayerId], reason: str, scene: Scene) -> None:
    for seat in seats if state.options.party_rules else ():
        scene.announce(Drank(seat, reason, sips=1))


def a_sip(seat: PlayerId, voice: Voice) -> Drank:
    """What a sip really is for this seat."""
    softened: Drank = voice.soften(Drank(seat, "pass", sips=1))
    return softened


class Manner(Move[State], frozen=True):
    """A move that a plain card game doesn't have."""

    @classmethod
    def barred(cls, state: State, seat: PlayerId) -> Refusal | None:
        return cls.out_of_place(state, seat) if state.options.party_rules else NO_PARTY_RULES

    @classmethod
    def out_of_place(cls, state: State, seat: PlayerId) -> Refusal | None:
        """Why this seat can't do it now, at a table that has manners."""
        raise NotImplementedError


class OwnDrinkManner(Manner, frozen=True):
    """One that speaks of the player's own drink, unless they have opted out."""

    @classmethod
    def button_words(cls, state: State, seat: PlayerId, voice: Voice) -> str:
        return voice.say(cls.label_in(voice).worded(voice.clean, not a_sip(seat, voice).sips))

    @classmethod
    def label_in(cls, voice: Voice) -> Label:
        return cls.label
