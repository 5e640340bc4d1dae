"""The host's actions."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Self

from msgspec.structs import replace

from service.engine.errors import (
    CONFLICTING_OPTIONS,
    NOT_ENOUGH_PLAYERS,
    UNKNOWN_PLAYER,
    WRONG_PHASE,
    Refusal,
    RefusedError,
    refuse_if,
)
from service.engine.game import AnyGame, BotLevel
from service.engine.language import phrase, plural
from service.engine.shapes import PlayerId, doc
from service.engine.text import isolated
from service.engine.wording import Label
from service.tables.actions import seats
from service.tables.actions.draft import Draft, TableAction
from service.tables.model import events, fixed
from service.tables.model.names import Name
from service.tables.model.results import Tally
from service.tables.model.settings import TableSettings, never_stuck
from service.tables.model.table import OPERATOR, AnyTable, Player, Status, without
from service.tables.refusals import (
    DECK_MISMATCH,
    FIXED_BY_OPERATOR,
    INVALID_PLAYER,
    MANAGED_TABLE,
    MUTED,
    NAME_TAKEN,
    NO_CHANGE,
    NOT_HOST,
    TABLE_FULL,
)

NOT_WHILE = {
    "lobby": WRONG_PHASE.saying("The game hasn't started."),
    "playing": WRONG_PHASE.saying("The game is under way."),
    "finished": WRONG_PHASE.saying("The game is over."),
}
_ONLY_STANDING_IN = INVALID_PLAYER.saying("You only stand in for that player, who is the host.")
_NOT_AWAITED = INVALID_PLAYER.saying("The table isn't waiting on that player.")
_OPTIONS_ARE_SETTLED = WRONG_PHASE.saying("Options can be changed only in the lobby.", "options")
LISTED_LEAVERS = 4


def _only_the_host(table: AnyTable) -> Refusal:
    if table.host is None:
        return NOT_HOST.saying("Only the organiser may do that.")
    host = isolated(table.players[table.host].name)
    return NOT_HOST.saying(phrase("Only the host, {name}, may do that.", name=host))


class HostAction(TableAction, frozen=True):
    only_while: ClassVar[Status | None] = None
    refusals: ClassVar[tuple[Refusal, ...]] = (NOT_HOST, WRONG_PHASE)

    @classmethod
    def barred(cls, state: Draft, seat: PlayerId) -> Refusal | None:
        if cls.only_while not in (None, state.table.status):
            return NOT_WHILE[state.table.status]
        return None if seat in (state.table.host, OPERATOR) else _only_the_host(state.table)


class HostActionOnPlayer(HostAction, frozen=True):
    refusals: ClassVar[tuple[Refusal, ...]] = (NOT_HOST, UNKNOWN_PLAYER, INVALID_PLAYER)
    example = {"player_id": "p2"}
    spares_lender: ClassVar[bool] = False  # Whether a stand-in can't do it to the host.
    reaches_leavers: ClassVar[bool] = False

    player_id: PlayerId

    @classmethod
    def candidates(cls, state: Draft, seat: PlayerId) -> Iterable[Self]:
        """Of those who have left, only the latest few are listed."""
        players = [player for player in state.table.players.values() if not player.left]
        if cls.reaches_leavers:
            players += [p for p in state.table.everyone() if p.left][-LISTED_LEAVERS:]
        return [cls(player.id) for player in players if player.id != seat]

    def flaw(self, state: Draft, seat: PlayerId) -> Refusal | None:
        player = state.table.anyone(self.player_id)
        if player is None or (player.left and not self.reaches_leavers):
            return UNKNOWN_PLAYER
        if player.id == seat or not self.suits(player):
            return INVALID_PLAYER
        if self.spares_lender and player.id == state.table.lender and seat != OPERATOR:
            return _ONLY_STANDING_IN
        return self.flaw_for(player, state, seat)

    def flaw_for(self, player: Player, state: Draft, seat: PlayerId) -> Refusal | None:
        return None

    def suits(self, player: Player) -> bool:
        return True


class Deal(HostAction, frozen=True, tag="deal"):
    """In the lobby, the host's deal starts the game."""

    label = Label("Deal")
    only_while = "lobby"
    takes_turn = True
    refusals = (*HostAction.refusals, NOT_ENOUGH_PLAYERS, DECK_MISMATCH)

    def flaw(self, state: Draft, seat: PlayerId) -> Refusal | None:
        table, game = state.table, state.game
        fewest = game.fewest_players(table.options)
        if len(table.players) < fewest or not table.people():
            return NOT_ENOUGH_PLAYERS.saying(
                plural(
                    "The game needs {count} player.",
                    "The game needs {count} players. Add more, or bots.",
                    fewest,
                )
            )
        for deck in table.practice.decks if table.practice else ():
            if flaw := game.deck_flaw(deck, table.options, len(table.players)):
                return DECK_MISMATCH.saying(phrase("A practice deck doesn't fit. {why}", why=flaw))
        return None

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        draft.start_game(seat)


class End(HostAction, frozen=True, tag="end"):
    """End the game where it stands."""

    label = Label("End the game")
    only_while = "playing"
    drastic = True

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        draft.finish("ended", seat)


class Rematch(HostAction, frozen=True, tag="rematch"):
    """Go back to the lobby with the same seats, tokens and code, and fresh tallies."""

    label = Label("Rematch")
    only_while = "finished"

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        for player in draft.table.everyone():
            draft.change_player(player.id, tally=Tally(), timeouts=0)
        draft.change(status="lobby", state=None, result=None, waiting_since=draft.now)
        draft.change(game_number=draft.table.game_number + 1, unattended_moves=0, rounds={})
        draft.change(attendance={}, rounds_ended=0, kept_notes={})
        draft.announce(events.RematchCalled(seat))


def changed_options(
    game: AnyGame, options: Any, changes: Mapping[str, Any], settings: TableSettings
) -> Any:
    try:
        return game.change_options(options, changes)
    except RefusedError as error:
        raise RefusedError(error.refusal.worded(clean=settings.wording == "clean")) from None


def fix(draft: Draft, seat: PlayerId, given: fixed.Fixed) -> None:
    """What the operator gives is no longer the host's to change."""
    if seat == OPERATOR and draft.table.has_a_host:
        draft.change(fixed=draft.table.fixed | given)


def loosening(
    table: AnyTable, seat: PlayerId, options: Any, settings: TableSettings
) -> Refusal | None:
    if seat == OPERATOR:
        return None
    refusal = fixed.loosening(table.fixed, "options", table.options, options)
    return refusal or fixed.loosening(table.fixed, "settings", table.settings, settings)


class SetOptions(HostAction, frozen=True, tag="set_options"):
    """Change options or settings in the lobby. Whatever is left out stays as it is. The operator
    can change settings later too, and a new `turn_seconds` then starts the turn's time afresh."""

    label = Label("Change the options")
    only_while = "lobby"
    refusals = (*HostAction.refusals, CONFLICTING_OPTIONS, TABLE_FULL, FIXED_BY_OPERATOR)
    example = {"settings": {"turn_seconds": 30}}

    options: Annotated[dict[str, Any], doc("Changes to the game's options.")] = {}
    settings: Annotated[dict[str, Any], doc("Changes to the table's settings.")] = {}

    @classmethod
    def barred(cls, state: Draft, seat: PlayerId) -> Refusal | None:
        return None if seat == OPERATOR else super().barred(state, seat)

    def flaw(self, state: Draft, seat: PlayerId) -> Refusal | None:
        is_too_late = self.options and state.table.status != "lobby"
        return _OPTIONS_ARE_SETTLED if is_too_late else None

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        settings = replace(draft.table.settings, **self.settings)
        settings = never_stuck(settings, draft.table.has_a_host, among=self.settings)
        options = changed_options(draft.game, draft.table.options, self.options, settings)
        refuse_if(loosening(draft.table, seat, options, settings))
        refuse_if(seats.too_many(draft, options, newcomers=0))
        fix(draft, seat, fixed.by_call(draft.game, self.options, self.settings))
        if settings.turn_seconds != draft.table.settings.turn_seconds:
            draft.change(clock=None, deadlines={})
        if not settings.reveal:
            draft.change(rounds={})  # Or a round that ended unnoted would run on into the next.
        draft.change(options=options, settings=settings)
        draft.announce(events.OptionsChanged(seat))


class AddBot(HostAction, frozen=True, tag="add_bot"):
    """Seat a bot. During play it arrives like any late joiner."""

    label = Label("Add a bot")
    refusals = (NOT_HOST, TABLE_FULL, NAME_TAKEN, MANAGED_TABLE, MUTED)

    name: Name = ""
    level: Annotated[BotLevel, doc("Unset, it plays at the table's `bot_level`.")] | None = None

    def flaw(self, state: Draft, seat: PlayerId) -> Refusal | None:
        table = state.table
        if self.name and table.is_muted(seat):
            return replace(MUTED, field="name")
        if table.managed and seat != OPERATOR:
            if self.name:
                return MANAGED_TABLE.saying("Only the organiser can name a bot here.", "name")
            # Bots that came and went would make the table forget people, and what they were told.
            if len(table.former) + len(table.players) >= seats.KEPT_FORMER_NAMES:
                return TABLE_FULL
        return seats.no_room(state)

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        draft.change_player(seats.add_player(draft, self.name, bot=True), level=self.level)


def _holding_up(draft: Draft) -> tuple[PlayerId, ...]:
    host = draft.table.host
    return draft.waiting_on() or ((host,) if host else ())


class MarkAway(HostActionOnPlayer, frozen=True, tag="mark_away"):
    """Let a bot hold the seat of a silent player whom the table waits on, until they come back."""

    label = Label("Mark as away")

    @classmethod
    def candidates(cls, state: Draft, seat: PlayerId) -> Iterable[Self]:
        return map(cls, _holding_up(state))

    def suits(self, player: Player) -> bool:
        return player.present

    def flaw_for(self, player: Player, state: Draft, seat: PlayerId) -> Refusal | None:
        return None if player.id in _holding_up(state) else _NOT_AWAITED

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        seats.set_away(draft, self.player_id, True, "marked")


class TransferHost(HostActionOnPlayer, frozen=True, tag="transfer_host"):
    """Hand hosting to another person who is present. A stand-in hands on only the loan."""

    label = Label("Make host")
    drastic = True
    refusals = (*HostActionOnPlayer.refusals, MANAGED_TABLE)

    @classmethod
    def barred(cls, state: Draft, seat: PlayerId) -> Refusal | None:
        return super().barred(state, seat) or (None if state.table.has_a_host else MANAGED_TABLE)

    def suits(self, player: Player) -> bool:
        return player.present

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        if seat == OPERATOR:
            draft.change(lender=None)
        draft.change_host(self.player_id)


class Lock(HostAction, frozen=True, tag="lock"):
    """Let nobody else join. Only the operator can lift its own lock."""

    label = Label("Lock the table")
    refusals = (NOT_HOST, NO_CHANGE)

    def flaw(self, state: Draft, seat: PlayerId) -> Refusal | None:
        table = state.table
        takes_over = seat == OPERATOR and table.has_a_host and fixed.LOCK not in table.fixed
        return NO_CHANGE if table.locked and not takes_over else None

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        draft.change(locked=True)
        fix(draft, seat, {fixed.LOCK: None})
        draft.announce(events.LockChanged(seat, True))


class Unlock(HostAction, frozen=True, tag="unlock"):
    """Let people join again."""

    label = Label("Unlock the table")
    refusals = (NOT_HOST, NO_CHANGE, FIXED_BY_OPERATOR)

    def flaw(self, state: Draft, seat: PlayerId) -> Refusal | None:
        if not state.table.locked:
            return NO_CHANGE
        return FIXED_BY_OPERATOR if seat != OPERATOR and fixed.LOCK in state.table.fixed else None

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        draft.change(locked=False, fixed=without(draft.table.fixed, fixed.LOCK))
        draft.announce(events.LockChanged(seat, False))
