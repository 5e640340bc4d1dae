"""Stopping abuse: who may type, and what a host or the operator can do about it."""

from collections.abc import Iterable
from functools import cache
from itertools import count
from typing import Annotated, Any, ClassVar, Self

from msgspec.structs import replace

from service.engine.actions import Action
from service.engine.errors import Refusal, RefusedError
from service.engine.reflection import fields_of, peel
from service.engine.shapes import MAX_TEXT, PlayerId, doc, read_text
from service.engine.text import isolated
from service.engine.wording import Label, Voice
from service.tables.actions import seats
from service.tables.actions.chat import Say
from service.tables.actions.draft import Draft
from service.tables.actions.hosting import (
    HostAction,
    HostActionOnPlayer,
    fix,
    loosening,
)
from service.tables.model import events, fixed, tokens
from service.tables.model.migrations import HIGHEST_SEQ
from service.tables.model.names import name_key
from service.tables.model.table import OPERATOR, AnyTable, KeptNote, Player, without
from service.tables.refusals import (
    FIXED_BY_OPERATOR,
    MANAGED_TABLE,
    MODERATION_OFF,
    MUTED,
    NO_CHANGE,
    NOT_HOST,
    NOTES_OFF,
    UNKNOWN_MESSAGE,
)


@cache
def text_fields(kind: type[Action[Any]]) -> tuple[str, ...]:
    """Those that take a player's own words."""
    return tuple(
        field.name
        for field in fields_of(kind)
        if field.name == "text" or peel(field.type).extra.get("read") is read_text
    )


def has_text(action: Any) -> bool:
    """Whether the player has typed something for this action, or will have to."""
    if not isinstance(action, Action):
        return False
    return any(getattr(action, n) or n in action.typed_fields for n in text_fields(type(action)))


def cannot_type(table: AnyTable, seat: PlayerId, action: Action[Any]) -> Refusal | None:
    if table.is_muted(seat):
        return MUTED if has_text(action) else None
    may_type = table.settings.notes or isinstance(action, Say)
    return None if may_type or not has_text(action) else NOTES_OFF


class ModeratorAction(HostAction, frozen=True):
    refusals: ClassVar[tuple[Refusal, ...]] = (NOT_HOST, MODERATION_OFF)

    @classmethod
    def barred(cls, state: Draft, seat: PlayerId) -> Refusal | None:
        refusal = super().barred(state, seat)
        may_moderate = seat == OPERATOR or state.table.settings.moderation
        return refusal or (None if may_moderate else MODERATION_OFF)


class _Sanction(HostActionOnPlayer, frozen=True):
    """It reaches those who have left too, or leaving for a moment would dodge it."""

    refusals: ClassVar[tuple[Refusal, ...]] = (*HostActionOnPlayer.refusals, NO_CHANGE)
    spares_lender = reaches_leavers = True


def _replace_code(draft: Draft, seat: PlayerId) -> None:
    # The pipeline claims a code that has run out.
    draft.change(code=tokens.readable_code(tokens.new_secret()), code_expires_at=0)
    draft.announce(events.CodeChanged(seat))


def _keep_out(draft: Draft, seat: PlayerId, offender: PlayerId) -> None:
    """At an open table, whoever knows the code can join again under another name."""
    player = draft.table.anyone(offender)
    if player and not (player.bot or draft.table.managed):
        _replace_code(draft, seat)


class Kick(_Sanction, frozen=True, tag="kick"):
    """Remove a player or a bot. Their tokens stop working, their streams end, and an open table
    gets a new code."""

    label = Label("Remove")
    drastic = True

    def flaw_for(self, player: Player, state: Draft, seat: PlayerId) -> Refusal | None:
        return NO_CHANGE if player.removed_by else None

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        seats.remove_player(draft, self.player_id, by=seat)
        _keep_out(draft, seat, self.player_id)


class _MuteChange(_Sanction, ModeratorAction, frozen=True):
    refusals = (*_Sanction.refusals, MODERATION_OFF, FIXED_BY_OPERATOR)

    def suits(self, player: Player) -> bool:
        return not player.bot

    def set_muted_by(self, draft: Draft, seat: PlayerId | None) -> None:
        draft.change_player(self.player_id, muted_by=seat)
        draft.mention(events.MuteChanged(self.player_id, seat is not None), self.player_id)
        seats.find_host(draft)


class Mute(_MuteChange, frozen=True, tag="mute"):
    """Refuse whatever this player types, in chat and with moves. They can still play. An open
    table gets a new code, which they aren't shown."""

    label = Label("Mute")

    def flaw_for(self, player: Player, state: Draft, seat: PlayerId) -> Refusal | None:
        takes_over = seat == OPERATOR != player.muted_by
        return NO_CHANGE if player.muted_by and not takes_over else None

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        self.set_muted_by(draft, seat)
        _keep_out(draft, seat, self.player_id)


class Unmute(_MuteChange, frozen=True, tag="unmute"):
    """Let a muted player type again. Only the operator can lift its own mute."""

    label = Label("Unmute")

    def flaw_for(self, player: Player, state: Draft, seat: PlayerId) -> Refusal | None:
        if player.muted_by is None:
            return NO_CHANGE
        return FIXED_BY_OPERATOR if player.muted_by == OPERATOR != seat else None

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        self.set_muted_by(draft, None)


class RemoveName(_Sanction, ModeratorAction, frozen=True, tag="remove_name"):
    """Call a player "Player 3" or the like from now on, in past events too."""

    label = Label("Remove the name")
    drastic = True
    refusals = (*_Sanction.refusals, MODERATION_OFF)

    def flaw_for(self, player: Player, state: Draft, seat: PlayerId) -> Refusal | None:
        return NO_CHANGE if player.alias or player.erased else None

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        names = {player.id: player.name for player in draft.table.everyone()}
        draft.removed_texts.append(names.pop(self.player_id))
        taken = set(map(name_key, names.values()))
        alias = next(n for n in count(int(self.player_id[1:])) if f"player {n}" not in taken)
        draft.change_player(self.player_id, name=f"Player {alias}", alias=alias)
        draft.mention(events.NameRemoved(self.player_id), self.player_id)


class RemoveMessage(ModeratorAction, frozen=True, tag="remove_message"):
    """Take a player's typed words out of the table for good. The latest ten messages and every made
    rule are listed, and any earlier message can be removed too."""

    label = Label("Remove a message")
    drastic = True
    refusals = (*ModeratorAction.refusals, UNKNOWN_MESSAGE)
    example = {"seq": 12}

    seq: Annotated[int, doc("The `seq` of the event that has the words.", ge=1, le=HIGHEST_SEQ)]
    words: Annotated[
        str,
        doc(
            "Listed for a made rule, which outlasts its event. Ignored in a request.",
            max_length=MAX_TEXT,
        ),
    ] = ""

    @classmethod
    def candidates(cls, state: Draft, seat: PlayerId) -> Iterable[Self]:
        kept = {seq: note.words for seq, note in state.table.kept_notes.items()}
        listed = dict.fromkeys(reversed(state.table.messages), "") | kept
        return [cls(seq, words) for seq, words in listed.items()]

    def choice_words(self, voice: Voice) -> str | None:
        return isolated(self.words) or None

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        table, entry = draft.table, draft.find_entry(self.seq)
        note = table.kept_notes.get(self.seq)
        if entry and (words := entry.event.typed_words()):
            draft.silenced.append(entry)
            draft.removed_texts.append(words)
            if not isinstance(entry.event, events.ChatMessage):
                note = KeptNote(entry.event.note_author() or "", words)
        elif not (note or self.seq in table.messages):
            raise RefusedError(UNKNOWN_MESSAGE)
        if note and table.state:
            draft.removed_texts.append(note.words)
            draft.change(state=draft.game.remove_note(table.state, note.player_id, note.words))
            draft.forget_removed_notes()
        draft.change(messages=without(draft.table.messages, self.seq))
        draft.announce(events.MessageRemoved(seat, self.seq))


class SetChat(ModeratorAction, frozen=True, tag="set_chat"):
    """Switch chat on or off, also during play."""

    label = Label("Switch chat")
    refusals = (*ModeratorAction.refusals, NO_CHANGE, FIXED_BY_OPERATOR)
    example = {"on": False}

    on: Annotated[bool, doc("What `settings.chat` becomes.")]

    @classmethod
    def candidates(cls, state: Draft, seat: PlayerId) -> Iterable[Self]:
        return (cls(not state.table.settings.chat),)

    def own_label(self, voice: Voice) -> str:
        return voice.say("Switch chat on") if self.on else voice.say("Switch chat off")

    def choice_words(self, voice: Voice) -> str:
        return ""

    def flaw(self, state: Draft, seat: PlayerId) -> Refusal | None:
        table = state.table
        if self.on == table.settings.chat:
            return NO_CHANGE
        return loosening(table, seat, table.options, replace(table.settings, chat=self.on))

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        draft.change(settings=replace(draft.table.settings, chat=self.on))
        fix(draft, seat, fixed.by_call(draft.game, {}, {"chat": self.on}))
        draft.announce(events.ChatChanged(seat, self.on))


class NewCode(ModeratorAction, frozen=True, tag="new_code"):
    """Replace the join code, so that nobody can join with the old one."""

    label = Label("New join code")
    drastic = True
    refusals = (*ModeratorAction.refusals, MANAGED_TABLE)

    def flaw(self, state: Draft, seat: PlayerId) -> Refusal | None:
        return None if state.table.code else MANAGED_TABLE

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        _replace_code(draft, seat)
