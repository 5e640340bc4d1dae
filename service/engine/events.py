"""Events, and those that every game shares: forfeits, and the record of a deal."""

from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from service.engine.cards import Cards
from service.engine.language import plural
from service.engine.shapes import Note, PlayerId, doc
from service.engine.wording import Voice

Prominence = Literal["feed", "announce", "personal"]


class RoundResult(Struct, frozen=True):
    round: int
    order: tuple[PlayerId, ...]  # The winner first.


class Event(Struct, frozen=True, array_like=True, tag_field="type"):
    """Something that happened. The log stores fields by position: add new ones last, with a
    default."""

    private: ClassVar[tuple[str, ...]] = ()
    # With "announce", everyone should have time to read it. The end of a round always is so.
    prominence: ClassVar[Literal["feed", "announce"]] = "feed"

    def insiders(self) -> tuple[PlayerId, ...]:
        """Who may see the `private` fields. For everyone else they are None, also in `tell`."""
        return ()

    def personal_to(self) -> tuple[PlayerId, ...]:
        """Who must not miss it."""
        return self.insiders()

    def is_announcement(self) -> bool:
        return self.prominence == "announce" or self.round_result() is not None

    def tell(self, voice: Voice) -> str:
        raise NotImplementedError

    def typed_words(self) -> str | None:
        """What a player typed, which an event keeps in a field called `note`."""
        note = getattr(self, "note", None)
        return note if isinstance(note, str) else None

    def note_author(self) -> PlayerId | None:
        """Who typed the `note`, if there is one. It is erased with them."""
        return getattr(self, "player_id", None)

    def round_result(self) -> "RoundResult | None":
        """For the event that ends a round, in a game that has several."""
        return None


Points = Annotated[int, doc("What was capped or opted out of, counted as points instead.", ge=0)]


def _amount(voice: Voice, points: int, shots: int = 0, sips: int = 0, punches: int = 0) -> str:
    if voice.points:  # The log can hold an earlier game, played for drinks.
        points, shots, sips, punches = points + shots + sips + punches, 0, 0, 0
    parts = []
    if shots:
        parts.append(plural("{count} shot", "{count} shots", shots))
    if sips:
        parts.append(plural("{count} sip", "{count} sips", sips))
    if punches:
        parts.append(plural("{count} punch", "{count} punches", punches))
    if points or not parts:
        parts.append(plural("{count} point", "{count} points", points))
    return voice.listed([voice.say(part) for part in parts])


class Drank(Event, frozen=True, tag="drank"):
    """A player drinks, or takes points instead. It is counted in their tally."""

    player_id: PlayerId
    reason: Annotated[str, doc("Why. The catalogue's labels word it as `reason.<reason>`.")]
    sips: Annotated[int, doc("Sips taken.", ge=0)] = 0
    shots: Annotated[int, doc("Shots of beer taken.", ge=0)] = 0
    points: Points = 0
    by: Annotated[PlayerId | None, doc("Who ordered it, if anyone.")] = None
    note: Note = None

    def note_author(self) -> PlayerId | None:
        return self.by

    def amount(self, voice: Voice) -> str:
        return _amount(voice, self.points, shots=self.shots, sips=self.sips)

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id,)

    def tell(self, voice: Voice) -> str:
        name, by = voice.name(self.player_id), voice.name(self.by) if self.by else ""
        if sentence := voice.forfeit_sentences.get(self.reason):
            told = voice.say(sentence, name=name, amount=self.amount(voice), by=by)
        else:
            why = f"{voice.label(f'reason.{self.reason}')} {by}".strip()
            told = voice.say(
                "{name} takes {amount} {reason}.", name=name, amount=self.amount(voice), reason=why
            )
        return voice.quoting(told, self.note)


class Punched(Event, frozen=True, tag="punched"):
    """A player punches another's arm, or hands them points instead. It is counted in tallies."""

    player_id: PlayerId
    target_id: Annotated[PlayerId, doc("Who takes the punches or the points.")]
    punches: Annotated[int, doc("Punches given.", ge=0)]
    points: Points = 0

    def amount(self, voice: Voice) -> str:
        return _amount(voice, self.points, punches=self.punches)

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.target_id,)

    def tell(self, voice: Voice) -> str:
        name, target = voice.name(self.player_id), voice.name(self.target_id)
        return voice.say(
            "{name} gives {target} {amount}.", name=name, target=target, amount=self.amount(voice)
        )


class Hand(Struct, frozen=True):
    """The cards that one player was dealt."""

    player_id: PlayerId
    cards: Cards


class DealRecorded(Event, frozen=True, tag="deal_recorded"):
    """With `reveal`, a deal is noted for its round's replay. Only a replay shows the cards."""

    private = ("hands", "piles", "centre")

    round: int
    hands: tuple[Hand, ...] | None = ()
    piles: tuple[Cards, ...] | None = ()
    centre: Cards | None = ()

    def tell(self, voice: Voice) -> str:
        return voice.say("The cards will be shown once this round is over.")


Forfeit = Drank | Punched
