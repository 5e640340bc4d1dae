"""Arrivals and departures, and the actions that each player takes on their own seat."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Self

from msgspec.structs import replace

from service.engine.errors import Refusal, RefusedError, refuse_if
from service.engine.game import seat_limit
from service.engine.language import phrase
from service.engine.shapes import PlayerId, doc
from service.engine.text import isolated
from service.engine.wording import Label, Voice
from service.tables.actions.draft import Draft, TableAction
from service.tables.model import events
from service.tables.model.names import bot_name, name_key
from service.tables.model.table import ForfeitKind, Player, without
from service.tables.refusals import NAME_TAKEN, NO_CHANGE, TABLE_FULL

KEPT_FORMER_NAMES = 100


def too_many(draft: Draft, options: Any, newcomers: int) -> Refusal | None:
    """Why the game, with these options, can't seat the table's players and this many more."""
    most = seat_limit(draft.game, options)
    if len(draft.table.roster().players) + newcomers <= most:
        return None
    return TABLE_FULL.saying(phrase("This table seats at most {most}.", most=most))


def no_room(draft: Draft) -> Refusal | None:
    return too_many(draft, draft.table.options, newcomers=1)


def add_player(draft: Draft, name: str | None, bot: bool = False) -> PlayerId:
    table = draft.table
    refuse_if(no_room(draft))
    name = name or bot_name(player.name for player in table.players.values())
    names = [player.name for player in table.players.values() if not player.left]
    # The operator tells its users apart by id.
    if not table.managed and name_key(name) in map(name_key, names):
        raise RefusedError(
            NAME_TAKEN.saying(
                phrase("Someone at this table is called {name} already.", name=isolated(name))
            )
        )
    draft.change(arrivals=table.arrivals + 1)
    return _seat(draft, Player(f"p{table.arrivals + 1}", name, bot=bot))


def readmit(draft: Draft, seat: PlayerId, name: str) -> PlayerId:
    """A user who comes back is the same player, so that leaving sheds no score and no mute."""
    table = draft.table
    assert table.managed
    refuse_if(no_room(draft))
    held = table.players.get(seat) or Player(seat, name, tally=table.attendance_of(seat).tally)
    draft.change(
        former_names=without(table.former_names, seat),
        last_mentions=without(table.last_mentions, seat),
        managed=replace(table.managed, removed=_excluding(table.managed.removed, seat)),
    )
    return _seat(draft, replace(held, name=name, left=False, away=False, timeouts=0))


def _seat(draft: Draft, player: Player) -> PlayerId:
    table, seat = draft.table, player.id
    if table.status == "playing" and seat not in table.attendance:
        draft.change_attendance(seat, undealt=not draft.is_playing(seat))
    draft.change(players=table.players | {seat: player})
    if table.host is None and table.has_a_host and not player.bot:
        draft.change(host=seat)
    if not player.bot and (until := table.claims.newcomers_paused_until) > draft.now:
        paused = table.claims.paused_until | {seat: until}
        draft.change(claims=replace(table.claims, paused_until=paused))
    draft.announce(events.Joined(seat, player.bot))
    roster_changed(draft)
    return seat


def remove_player(draft: Draft, seat: PlayerId, kicked: bool, by_operator: bool = False) -> None:
    table = draft.table
    draft.change_player(seat, left=True, away=True, token_digest="", earlier_digests=())
    if draft.is_playing(seat) or seat in table.attendance:
        draft.change_attendance(seat, left_at=table.attendance_of(seat).left_at or draft.next_seq)
    if kicked and table.managed:
        draft.change(managed=replace(table.managed, removed=(*table.managed.removed, seat)))
    draft.announce(events.Left(seat, kicked, by_operator))
    roster_changed(draft)


def set_away(draft: Draft, seat: PlayerId, away: bool) -> None:
    draft.change_player(seat, away=away, timeouts=0)
    draft.change(abandon_at=None)
    draft.announce(events.SteppedAway(seat) if away else events.CameBack(seat))
    roster_changed(draft)


def roster_changed(draft: Draft) -> None:
    if draft.table.has_a_host:
        _find_host(draft)
    if draft.table.status != "playing":
        return
    if not draft.table.people():
        draft.finish("deserted")
    else:
        state = draft.game.change_roster(draft.table.state, draft.table.roster(), draft.scene)
        draft.change(state=state)


def drop_departed(draft: Draft) -> None:
    """Forget those who have left, once the game no longer seats them."""
    table = draft.table
    departed = [player for player in table.players.values() if player.left]
    if not departed:
        return
    seated = () if table.state is None else draft.game.seated(table.state)
    dropped = {player.id: player.name for player in departed if player.id not in seated}
    if not dropped:
        return
    for seat in dropped.keys() & table.attendance:
        draft.change_attendance(seat, tally=table.players[seat].tally)
    draft.change(
        players={seat: player for seat, player in table.players.items() if seat not in dropped},
        former_names=table.former_names | dropped,
        last_mentions=table.last_mentions | dict.fromkeys(dropped, table.seq + len(draft.events)),
    )
    for seat in list(draft.table.former_names)[:-KEPT_FORMER_NAMES]:
        _forget(draft, seat)


def _forget(draft: Draft, seat: PlayerId) -> None:
    """The log is cut so that it names nobody unknown, and holds no words that can't be erased."""
    table = draft.table
    draft.change(
        former_names=without(table.former_names, seat),
        last_mentions=without(table.last_mentions, seat),
        attendance=without(table.attendance, seat),
        muted=without(table.muted, seat),
        first_kept_seq=max(table.first_kept_seq, table.last_mentions.get(seat, -1) + 1),
    )
    if table.state is not None:
        draft.change(state=draft.game.forget_player(table.state, seat))
    if managed := table.managed:
        erased, removed = _excluding(managed.erased, seat), _excluding(managed.removed, seat)
        users = without(managed.users, seat)
        draft.change(managed=replace(managed, users=users, erased=erased, removed=removed))
        draft.erase_words(seat)


def _excluding(seats: tuple[PlayerId, ...], seat: PlayerId) -> tuple[PlayerId, ...]:
    return tuple(other for other in seats if other != seat)


def _find_host(draft: Draft) -> None:
    """The host is a person: one who is present if possible, and the same one if possible."""
    host = draft.table.host
    people = draft.table.people()
    best = min(people, key=lambda player: (player.away, player.id != host), default=None)
    if (seat := best.id if best else None) != host:
        draft.change_host(seat)


class Leave(TableAction, frozen=True, tag="leave"):
    """Give up your seat and its tokens for good. In play, a game may refuse this."""

    label = Label("Leave the table")
    drastic = True

    @classmethod
    def barred(cls, state: Draft, seat: PlayerId) -> Refusal | None:
        if not state.is_playing(seat):
            return None
        return state.game.refuses_leaving(state.table.state, seat)

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        remove_player(draft, seat, kicked=False)


class _Presence(TableAction, frozen=True):
    goes_away: ClassVar[bool]
    refusals = (NO_CHANGE,)

    @classmethod
    def barred(cls, state: Draft, seat: PlayerId) -> Refusal | None:
        return NO_CHANGE if state.table.players[seat].away == cls.goes_away else None

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        set_away(draft, seat, self.goes_away)


class StepAway(_Presence, frozen=True, tag="step_away"):
    """Let a bot hold your seat until you come back."""

    label = Label("Step away")
    goes_away = True


class ComeBack(_Presence, frozen=True, tag="come_back"):
    """Take your seat back from the bot."""

    label = Label("I'm back")
    goes_away = False


class _Preference(TableAction, frozen=True):
    opts_out: ClassVar[bool]
    refusals = (NO_CHANGE,)
    example = {"of": "alcohol"}

    of: Annotated[ForfeitKind, doc("`alcohol` covers shots and sips, `contact` punches.")]

    @classmethod
    def barred(cls, state: Draft, seat: PlayerId) -> Refusal | None:
        if state.game.has_forfeits(state.table.options):
            return None
        return NO_CHANGE.saying("This is a plain card game, with nothing to opt out of.")

    @classmethod
    def candidates(cls, state: Draft, seat: PlayerId) -> Iterable[Self]:
        return (cls("alcohol"), cls("contact"))

    def choice_words(self, voice: Voice) -> str:
        return voice.say("Alcohol") if self.of == "alcohol" else voice.say("Contact")

    def flaw(self, state: Draft, seat: PlayerId) -> Refusal | None:
        opted_out = self.of in state.table.players[seat].opted_out
        return NO_CHANGE if opted_out == self.opts_out else None

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        kinds = set(draft.table.players[seat].opted_out) ^ {self.of}
        draft.change_player(seat, opted_out=tuple(sorted(kinds)))
        draft.announce(events.OptOutChanged(seat, self.of, self.opts_out))


class OptOut(_Preference, frozen=True, tag="opt_out"):
    """Take points instead of one kind of forfeit. Open at any time, with nobody's approval."""

    label = Label("Opt out")
    opts_out = True


class OptIn(_Preference, frozen=True, tag="opt_in"):
    """Undo an `opt_out`."""

    label = Label("Opt back in")
    opts_out = False
