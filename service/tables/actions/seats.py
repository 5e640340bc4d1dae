"""Arrivals and departures, and the actions that each player takes on their own seat."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Self

from msgspec.structs import replace

from service.engine.errors import Refusal, refuse_if
from service.engine.game import seat_limit
from service.engine.language import phrase
from service.engine.shapes import PlayerId, doc
from service.engine.text import isolated
from service.engine.wording import Label, Voice
from service.tables.actions.draft import Draft, TableAction
from service.tables.model import events
from service.tables.model.names import bot_name, name_key
from service.tables.model.table import OPERATOR, AnyTable, ForfeitKind, Player, without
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


def add_player(
    draft: Draft, name: str | None, bot: bool = False, user_id: str | None = None
) -> PlayerId:
    table = draft.table
    refuse_if(no_room(draft))
    name = name or bot_name(player.name for player in table.players.values())
    refuse_if(_name_taken(table, name))
    draft.change(arrivals=table.arrivals + 1)
    # Nobody can tell who comes back to an open table, but an opt-out is safe to give a namesake.
    namesakes = [p for p in table.everyone() if p.left and name_key(p.name) == name_key(name)]
    opted_out = namesakes[-1].opted_out if namesakes and not (bot or table.managed) else ()
    seat = f"p{table.arrivals + 1}"
    return _seat(draft, Player(seat, name, bot=bot, opted_out=opted_out, user_id=user_id))


def _name_taken(table: AnyTable, name: str) -> Refusal | None:
    names = [player.name for player in table.players.values() if not player.left]
    # The operator tells its users apart by id.
    if table.managed or name_key(name) not in map(name_key, names):
        return None
    return NAME_TAKEN.saying(
        phrase("Someone at this table is called {name} already.", name=isolated(name))
    )


def readmit(draft: Draft, seat: PlayerId, name: str) -> PlayerId:
    """A user who comes back is the same player, so that leaving sheds no score and no mute."""
    table, player = draft.table, draft.table.anyone(seat)
    assert player
    if seat not in table.roster().players:
        refuse_if(no_room(draft))
    if draft.is_playing(seat):
        draft.change_attendance(seat, missed=False, unseen=False, before_mark=None)
    draft.change(former=without(table.former, seat))
    refuse_if(_name_taken(table, name))
    name = player.name if player.alias else name
    return _seat(draft, replace(player, name=name, left=False, away=False, removed_by=None))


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


def remove_player(draft: Draft, seat: PlayerId, by: PlayerId | None = None) -> None:
    """`by` is whoever kicks them, which may also follow their leaving."""
    table = draft.table
    if not table.has_left(seat) and (draft.is_playing(seat) or seat in table.attendance):
        # A host's kick keeps its victim's place, or kicking the leader would be a way to win.
        left_at = draft.next_seq if by in (None, OPERATOR) else 0
        so_far = table.attendance_of(seat)
        # With no host, a bot plays a leaver's seat to the end, so quitting changes no game.
        held = draft.is_playing(seat) and not (so_far.undealt or table.has_a_host)
        draft.change_attendance(seat, left_at=so_far.left_at or left_at, held=held)
    draft.change_player(seat, left=True, away=True, removed_by=by)
    draft.change_player(seat, token_digest="", earlier_digests=())
    draft.mention(events.Left(seat, kicked=by is not None, by_operator=by == OPERATOR), seat)
    roster_changed(draft)


def set_away(
    draft: Draft, seat: PlayerId, away: bool, cause: events.AwayCause | None = None
) -> None:
    draft.change_player(seat, away=away)
    if draft.is_playing(seat):
        so_far = draft.table.attendance_of(seat)
        in_game = so_far.in_game if so_far.before_mark is None else so_far.before_mark
        before_mark = in_game if cause == "marked" else None
        draft.change_attendance(seat, in_game=in_game, before_mark=before_mark, unseen=False)
    draft.announce(events.SteppedAway(seat, cause) if away else events.CameBack(seat))
    roster_changed(draft)


def roster_changed(draft: Draft) -> None:
    find_host(draft)
    if draft.table.status == "playing":
        state = draft.game.change_roster(draft.table.state, draft.table.roster(), draft.scene)
        draft.change(state=state)


def drop_departed(draft: Draft) -> None:
    """Those who have left become former players, once the game no longer seats them."""
    table = draft.table
    departed = [player for player in table.players.values() if player.left]
    if not departed:
        return
    seated = () if table.state is None else draft.game.seated(table.state)
    seq = draft.next_seq - 1
    dropped = {p.id: replace(p, last_mention=seq) for p in departed if p.id not in seated}
    draft.change(
        players={seat: player for seat, player in table.players.items() if seat not in dropped},
        former=table.former | dropped,
    )
    for player in list(draft.table.former.values())[:-KEPT_FORMER_NAMES]:
        _forget(draft, player)


def _forget(draft: Draft, player: Player) -> None:
    """The log is cut so that it names nobody unknown, and holds no words that can't be erased."""
    table = draft.table
    draft.change(
        former=without(table.former, player.id),
        attendance=without(table.attendance, player.id),
        first_kept_seq=max(table.first_kept_seq, player.last_mention + 1),
    )
    draft.erase_words(player.id)
    if draft.table.state is not None:
        draft.change(state=draft.game.forget_player(draft.table.state, player.id))


def find_host(draft: Draft) -> None:
    """Hosting passes on when its owner leaves. While they are only away, it is lent."""
    table, people = draft.table, draft.table.people()
    if not table.has_a_host:
        return

    def unfitness(player: Player) -> tuple[bool, ...]:
        return player.muted_by is not None, player.away, player.id != table.host

    owner = next((p for p in people if p.id == (table.lender or table.host)), None)
    host = owner = owner or min(people, key=unfitness, default=None)
    if owner and owner.away:
        host = min((p for p in people if p.present), key=unfitness, default=owner)
    draft.change(lender=owner.id if owner and owner is not host else None)
    if (seat := host.id if host else None) != table.host:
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
        remove_player(draft, seat)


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
