"""What happens under President's table manners."""

from typing import Annotated

from service.engine.events import Event
from service.engine.shapes import Note, PlayerId, doc
from service.engine.wording import Label, Voice
from service.games.president.state import Title
from service.games.president.titles import has_a_tycoon


class PileTouched(Event, frozen=True, tag="pile_touched"):
    """A player touches the pile, and swaps titles with the lowest rank."""

    prominence = "announce"

    player_id: PlayerId
    target_id: Annotated[PlayerId, doc("Who was `last` until now.")]
    rank: Annotated[Title, doc("The rank that they take over.")]

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id, self.target_id)

    def tell(self, voice: Voice) -> str:
        return voice.say(
            "{name} touches the pile and is now the {lowest_rank}. {target} rises to {rank}.",
            name=voice.name(self.player_id),
            target=voice.name(self.target_id),
            lowest_rank=voice.label("last"),
            rank=voice.label(self.rank),
        )


class RefillRequested(Event, frozen=True, tag="refill_requested"):
    """A player asks the lowest rank for a refill."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        if voice.points:
            return voice.say("{name} asks for a snack.", name=voice.name(self.player_id))
        return voice.say("{name} asks for a refill.", name=voice.name(self.player_id))


class Refilled(Event, frozen=True, tag="refilled"):
    """The lowest rank brings a refill."""

    player_id: PlayerId
    target_id: PlayerId

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.target_id,)

    def tell(self, voice: Voice) -> str:
        if voice.points:
            return voice.say(
                "{name} brings {target} a snack.",
                name=voice.name(self.player_id),
                target=voice.name(self.target_id),
            )
        return voice.say(
            "{name} brings {target} a refill.",
            name=voice.name(self.player_id),
            target=voice.name(self.target_id),
        )


class Toasted(Event, frozen=True, tag="toasted"):
    """A player toasts the President."""

    player_id: PlayerId
    note: Note
    target_id: Annotated[PlayerId | None, doc("The President. Null before release 1.2.0.")] = None

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.target_id,) if self.target_id else ()

    def tell(self, voice: Voice) -> str:
        if has_a_tycoon(voice):
            told = Label("{name} toasts the Tycoon.", points="{name} salutes the Tycoon.")
        else:
            told = Label("{name} toasts the President.", points="{name} salutes the President.")
        sentence = told.worded(voice.clean, voice.points)
        return voice.quoting(voice.say(sentence, name=voice.name(self.player_id)), self.note)


class MeetingCalled(Event, frozen=True, tag="meeting_called"):
    """The President calls a board meeting."""

    prominence = "announce"

    player_id: PlayerId
    order: Annotated[tuple[PlayerId, ...], doc("Who is in it, in the order that they may stop.")]

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} calls a board meeting.", name=voice.name(self.player_id))


class MeetingLeft(Event, frozen=True, tag="meeting_left"):
    """A player stops, which frees the next rank down."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} leaves the board meeting.", name=voice.name(self.player_id))


class RuleEarned(Event, frozen=True, tag="rule_earned"):
    """A run of wins earns a `make_rule`."""

    player_id: PlayerId
    streak: int

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id,)

    def tell(self, voice: Voice) -> str:
        return voice.say(
            "{name} has won {streak} in a row, and may make a rule.",
            name=voice.name(self.player_id),
            streak=self.streak,
        )


class RuleMade(Event, frozen=True, tag="rule_made"):
    """A player makes a rule."""

    prominence = "announce"

    player_id: PlayerId
    note: Note

    def tell(self, voice: Voice) -> str:
        told = voice.say("{name} makes a rule.", name=voice.name(self.player_id))
        return voice.quoting(told, self.note)


EVENTS = (
    *(PileTouched, RefillRequested, Refilled, Toasted),
    *(MeetingCalled, MeetingLeft, RuleEarned, RuleMade),
)
