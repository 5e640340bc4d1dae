"""What happens at a table, whatever its game."""

from typing import Annotated, Literal

from service.engine.events import DealRecorded, Drank, Event, Punched
from service.engine.language import phrase
from service.engine.shapes import Note, PlayerId, doc
from service.engine.text import isolated
from service.engine.wording import Voice
from service.tables.model.table import ForfeitKind

Host = Annotated[PlayerId, doc("The host's id, or `operator` if the service's operator did it.")]


class Joined(Event, frozen=True, tag="joined"):
    """A person or a bot takes a seat."""

    player_id: PlayerId
    bot: bool

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} joins the table.", name=voice.name(self.player_id))


class Left(Event, frozen=True, omit_defaults=True, tag="left"):
    """A player leaves for good. In play, a bot holds the seat until the game can drop it."""

    player_id: PlayerId
    kicked: bool
    by_operator: Annotated[bool, doc("Whether the operator, not a host, removed them.")] = False

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id,) if self.kicked else ()

    def tell(self, voice: Voice) -> str:
        if self.by_operator:
            return voice.say("{name} is removed by the organiser.", name=voice.name(self.player_id))
        if self.kicked:
            return voice.say("{name} is removed by the host.", name=voice.name(self.player_id))
        return voice.say("{name} leaves the table.", name=voice.name(self.player_id))


AwayCause = Literal["clock", "marked"]


class SteppedAway(Event, frozen=True, tag="stepped_away"):
    """A bot holds a player's seat until they come back."""

    player_id: PlayerId
    cause: Annotated[
        AwayCause | None,
        doc("Null if they chose it. `marked` is by `mark_away`, or by a guest's claim to host."),
    ] = None

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id,)

    def tell(self, voice: Voice) -> str:
        return voice.say(
            "{name} is away, and a bot holds the seat.", name=voice.name(self.player_id)
        )


class CameBack(Event, frozen=True, tag="came_back"):
    """A player takes their seat back from the bot."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} is back.", name=voice.name(self.player_id))


class TimedOut(Event, frozen=True, tag="timed_out"):
    """A player's clock runs out. The move that the server makes for them follows."""

    player_id: PlayerId

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id,)

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} runs out of time.", name=voice.name(self.player_id))


_OPT_OUTS = {
    ("alcohol", True): phrase("{name} opts out of alcohol."),
    ("alcohol", False): phrase("{name} opts back in to alcohol."),
    ("contact", True): phrase("{name} opts out of contact."),
    ("contact", False): phrase("{name} opts back in to contact."),
}


class OptOutChanged(Event, frozen=True, tag="opt_out_changed"):
    """A player opts out of a kind of forfeit, or back in."""

    player_id: PlayerId
    of: ForfeitKind
    opted_out: bool

    def tell(self, voice: Voice) -> str:
        if voice.points:
            return voice.say("{name} changes a preference.", name=voice.name(self.player_id))
        return voice.say(_OPT_OUTS[self.of, self.opted_out], name=voice.name(self.player_id))


class HostChanged(Event, frozen=True, tag="host_changed"):
    """Someone else hosts."""

    player_id: PlayerId

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id,)

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} is now the host.", name=voice.name(self.player_id))


class OptionsChanged(Event, frozen=True, tag="options_changed"):
    """The host changes the options or the settings."""

    player_id: Host

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} changes the options.", name=voice.name(self.player_id))


class LockChanged(Event, frozen=True, tag="lock_changed"):
    """The host locks or unlocks the table."""

    player_id: Host
    locked: bool

    def tell(self, voice: Voice) -> str:
        if self.locked:
            return voice.say("{name} locks the table.", name=voice.name(self.player_id))
        return voice.say("{name} unlocks the table.", name=voice.name(self.player_id))


class GameEnded(Event, frozen=True, tag="game_ended"):
    """The game is over."""

    prominence = "announce"

    player_id: Annotated[PlayerId | None, doc("The host, if a host ended it.")]

    def tell(self, voice: Voice) -> str:
        if self.player_id:
            return voice.say("{name} ends the game.", name=voice.name(self.player_id))
        return voice.say("The game is over.")


class RematchCalled(Event, frozen=True, tag="rematch_called"):
    """The table is back in its lobby, with the same seats and fresh tallies."""

    prominence = "announce"

    player_id: Host

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} calls a rematch.", name=voice.name(self.player_id))


_RECOVERY_STEPS = {
    "offered": phrase("The host is moving {name}'s seat to a new device. Its holder can say no."),
    "vetoed": phrase("{name} is still here, and keeps the seat."),
    "used": phrase("{name}'s seat has moved to a new device."),
}


class SeatRecovery(Event, frozen=True, tag="seat_recovery"):
    """A step in giving a seat back to a player who lost their device."""

    player_id: PlayerId
    step: Literal["offered", "vetoed", "used"]
    tokens_kept: Annotated[bool, doc("Whether the seat's other devices go on working.")] = False

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id,)

    def tell(self, voice: Voice) -> str:
        if self.tokens_kept:
            return voice.say("{name} opens another device.", name=voice.name(self.player_id))
        return voice.say(_RECOVERY_STEPS[self.step], name=voice.name(self.player_id))


_CLAIM_STEPS = {
    "made": phrase("{name} asks to take over as host. Any action by the host cancels this."),
    "cancelled": phrase("{name}'s request to take over as host is cancelled."),
    "allowed_again": phrase("{name} may ask to take over as host again."),
}


class HostClaimed(Event, frozen=True, tag="host_claim"):
    """A step in a guest's claim to host. One that succeeds ends in `host_changed`."""

    prominence = "announce"

    player_id: Annotated[PlayerId, doc("The guest.")]
    step: Literal["made", "cancelled", "allowed_again"]

    def tell(self, voice: Voice) -> str:
        return voice.say(_CLAIM_STEPS[self.step], name=voice.name(self.player_id))


class ChatMessage(Event, frozen=True, tag="chat_message"):
    """A player says something to the table."""

    player_id: PlayerId
    note: Note

    def tell(self, voice: Voice) -> str:
        if not self.note:
            return voice.say("A message from {name} isn't shown.", name=voice.name(self.player_id))
        return voice.say(
            "{name} says: “{note}”", name=voice.name(self.player_id), note=isolated(self.note)
        )


class MessageRemoved(Event, frozen=True, tag="message_removed"):
    """The typed words of an earlier event are removed. Drop any copy that you hold."""

    player_id: Host
    removed_seq: Annotated[int, doc("The `seq` of that event.", ge=1)]

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} removes a message.", name=voice.name(self.player_id))


class MuteChanged(Event, frozen=True, tag="mute_changed"):
    """A player is muted, or may type again."""

    player_id: PlayerId
    muted: bool

    def personal_to(self) -> tuple[PlayerId, ...]:
        return (self.player_id,)

    def tell(self, voice: Voice) -> str:
        if self.muted:
            return voice.say("{name} is muted.", name=voice.name(self.player_id))
        return voice.say("{name} is no longer muted.", name=voice.name(self.player_id))


class ChatChanged(Event, frozen=True, tag="chat_changed"):
    """The host switches chat on or off."""

    player_id: Host
    on: bool

    def tell(self, voice: Voice) -> str:
        if self.on:
            return voice.say("{name} switches chat on.", name=voice.name(self.player_id))
        return voice.say("{name} switches chat off.", name=voice.name(self.player_id))


class CodeChanged(Event, frozen=True, tag="code_changed"):
    """The host replaces the join code. The table has the new one."""

    player_id: Host

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} replaces the join code.", name=voice.name(self.player_id))


class PlayerErased(Event, frozen=True, tag="player_erased"):
    """At a managed table, a player's name and words are erased. Drop any copy that you hold."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say("A former player's name is erased.")


class NameRemoved(Event, frozen=True, tag="name_removed"):
    """A player's name is replaced, in past events too. Drop any copy that you hold."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say("A name is removed, and is now {name}.", name=voice.name(self.player_id))


class ScreenAdded(Event, frozen=True, tag="screen_added"):
    """The host makes a token for a TV. Any earlier one stops working."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} connects a screen.", name=voice.name(self.player_id))


class SilentMove(Event, frozen=True, tag="silent_move"):
    """A player makes a move for which the game has no event. Only plug-in games cause this."""

    player_id: PlayerId

    def tell(self, voice: Voice) -> str:
        return voice.say("{name} makes a move.", name=voice.name(self.player_id))


TABLE_EVENTS: tuple[type[Event], ...] = (
    *(Drank, Punched, Joined, Left, SteppedAway, CameBack, TimedOut, OptOutChanged),
    *(HostChanged, OptionsChanged, LockChanged, GameEnded, RematchCalled, SeatRecovery, SilentMove),
    *(HostClaimed, PlayerErased, ChatMessage, DealRecorded),
    *(MessageRemoved, MuteChanged, ChatChanged, CodeChanged, NameRemoved, ScreenAdded),
)
