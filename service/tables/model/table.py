"""A table as it is stored. Times are milliseconds since the epoch."""

from collections.abc import Mapping
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from service.engine.events import Event
from service.engine.game import MAX_SEATS, BotLevel, Roster
from service.engine.shapes import PlayerId, doc
from service.tables.model.results import Attendance, Result, Tally
from service.tables.model.settings import Practice, TableSettings

Options = TypeVar("Options")
State = TypeVar("State")
Key = TypeVar("Key")
Value = TypeVar("Value")

Status = Literal["lobby", "playing", "finished"]
ForfeitKind = Literal["alcohol", "contact"]

# Stands where a seat would, when the operator acts as a host or is shown a table.
OPERATOR = "operator"
# Stands where a seat would for a TV, which is shown typed words and the code, but no hand.
SCREEN = "screen"


class Player(Struct, frozen=True, omit_defaults=True):
    id: PlayerId
    name: str
    token_digest: str = ""  # Empty for a bot, and once the player has left.
    bot: bool = False
    away: bool = False
    left: bool = False
    opted_out: tuple[ForfeitKind, ...] = ()
    timeouts: int = 0
    tally: Tally = Tally()
    level: BotLevel | None = None  # A bot's own, in place of the table's.
    earlier_digests: tuple[str, ...] = ()  # Of the tokens on a user's other devices.
    user_id: str | None = None
    muted_by: PlayerId | None = None
    removed_by: PlayerId | None = None
    erased: bool = False
    alias: int = 0  # Once their name is removed, they are called "Player" and this number.
    last_mention: int = 0  # For a former player, the last `seq` that can name them.
    network: str = ""  # In a rated game, a short digest of the address that they joined from.

    @property
    def present(self) -> bool:
        """Whether a person is playing this seat. If not, a bot does."""
        return not (self.bot or self.away)


class Clock(Struct, frozen=True):
    """The next deadline of a person who is present, and whose it is."""

    deadline: int
    turn: int
    seats: tuple[PlayerId, ...]


class Recovery(Struct, frozen=True):
    code: str
    opens_at: int
    closes_at: int


class HostClaim(Struct, frozen=True):
    player_id: PlayerId
    takes_effect_at: int


class Claims(Struct, frozen=True, omit_defaults=True):
    """Claims to host, since the host last changed."""

    open: HostClaim | None = None
    cancelled: int = 0
    paused_until: dict[PlayerId, int] = {}
    newcomers_paused_until: int = 0  # Or leaving and joining again would lift a pause.


class Screen(Struct, frozen=True):
    token_digest: str
    player_id: PlayerId  # The host who made it. It works while they are seated and not muted.


class KeptNote(Struct, frozen=True):
    """Typed words that the game's state holds, such as a made rule."""

    player_id: PlayerId
    words: str


class AutoDeal(Struct, frozen=True):
    """The table deals by itself once its seats are taken, or when the wait is over."""

    wait_seconds: Annotated[
        int, doc("How long to wait for people before bots fill the empty seats.", ge=0, le=86_400)
    ] = 0
    seats: (
        Annotated[
            int, doc("How many play. Unset, the fewest that the game needs.", ge=1, le=MAX_SEATS)
        ]
        | None
    ) = None


class Managed(Struct, frozen=True, omit_defaults=True):
    """What only a table that the operator runs has."""

    metadata: dict[str, Any] = {}
    auto_deal: AutoDeal | None = None
    hosted: bool = False  # Whether a player hosts it.
    webhooks: bool = True  # Whether its commits owe them, whichever instance makes the commit.
    queue: str | None = None  # The queue that seats its players.


class Table(Struct, Generic[Options, State], frozen=True, omit_defaults=True):
    id: str
    game: str
    code: str  # Empty at a managed table, unless the operator asked for one.
    options: Options
    settings: TableSettings
    practice: Practice | None = None
    format: int = 0  # Formats 1 to 3 didn't record it here.
    history: str = ""  # The id of the commit that wrote this: "<seq>-<nonce>".
    version: int = 0
    seq: int = 0
    turn: int = 0
    waiting_since: int = 0  # When the turn or the status last changed.
    expires_at: int = 0
    code_expires_at: int = 0
    status: Status = "lobby"
    locked: bool = False
    host: PlayerId | None = None
    lender: PlayerId | None = None  # The host who is away, and for whom `host` stands in.
    players: dict[PlayerId, Player] = {}  # Clockwise.
    arrivals: int = 0
    former: dict[PlayerId, Player] = {}  # Those whose seats have gone, the latest last.
    recoveries: dict[PlayerId, Recovery] = {}
    deals: int = 0
    state: State | None = None
    clock: Clock | None = None
    deadlines: dict[PlayerId, int] = {}  # Of everyone who has been waited on in this turn.
    bots_due: int | None = None  # When a bot takes the turn.
    manners_due: int | None = None  # When a bot does something out of turn.
    unattended_moves: int = 0
    claims: Claims = Claims()
    created_at: int = 0  # Format 1 didn't record it.
    game_number: int = 1
    result: Result | None = None
    first_kept_seq: int = 0  # Earlier events name someone whose name has been dropped.
    managed: Managed | None = None
    auto_deal_at: int | None = None
    # With `reveal`: each recent round's first and last `seq`. The last is 0 while it is in play.
    rounds: dict[int, tuple[int, int]] = {}
    rounds_ended: int = 0
    attendance: dict[PlayerId, Attendance] = {}
    abandon_at: int | None = None
    idle_since: int | None = None  # When everyone was first away, since a person last took a turn.
    messages: dict[int, PlayerId] = {}  # Who typed the latest, by `seq`.
    kept_notes: dict[int, KeptNote] = {}  # By `seq`, so that they can be removed without the log.
    # What the host can't change, such as "settings.chat". A cap may be lowered from its number.
    fixed: dict[str, int | None] = {}
    screen: Screen | None = None
    # Until when each connected seat is so, as Redis last said. It is no part of a commit.
    presence: dict[PlayerId, int] = {}

    @property
    def queue(self) -> str | None:
        return self.managed.queue if self.managed else None

    @property
    def is_queue_lobby(self) -> bool:
        return self.status == "lobby" and self.queue is not None

    @property
    def has_a_host(self) -> bool:
        return not self.managed or self.managed.hosted

    @property
    def owes_a_result(self) -> bool:
        """Such a table is ended before it is deleted or expires."""
        return self.managed is not None and self.status == "playing"

    @property
    def move_due(self) -> int | None:
        """When a bot or a clock next acts."""
        return _earliest(
            self.manners_due, self.bots_due, self.clock.deadline if self.clock else None
        )

    @property
    def due(self) -> int | None:
        """When anything next happens by itself."""
        claim, pauses = self.claims.open, self.claims.paused_until.values()
        claim_due = claim.takes_effect_at if claim else None
        return _earliest(self.move_due, claim_due, self.auto_deal_at, self.abandon_at, *pauses)

    def is_due(self, now: int) -> bool:
        return ((due := self.due) is not None and due <= now) or bool(self.no_shows())

    def no_shows(self) -> list[PlayerId]:
        """Whom a queue's lobby drops, so that nobody starts a game against closed tabs."""
        people = self.people() if self.is_queue_lobby else ()
        return [player.id for player in people if player.away or player.id not in self.presence]

    def ms_to_outlive(self, now: int) -> int:
        """A table's life is counted from the end of its clock, or of its wait to be abandoned."""
        return max(now, self.clock.deadline if self.clock else 0, self.abandon_at or 0) - now

    def people(self) -> list[Player]:
        """Those who aren't bots and haven't left."""
        return [player for player in self.players.values() if not (player.bot or player.left)]

    def level_of(self, player: Player) -> BotLevel:
        """A bot that holds a person's seat plays `normal`, so that stepping away gains nothing."""
        return (player.level or self.settings.bot_level) if player.bot else "normal"

    def attendance_of(self, seat: PlayerId) -> Attendance:
        return self.attendance.get(seat) or Attendance()

    def everyone(self) -> list[Player]:
        """Former players too, who come first."""
        return [*self.former.values(), *self.players.values()]

    def anyone(self, seat: PlayerId) -> Player | None:
        return self.players.get(seat) or self.former.get(seat)

    def has_left(self, seat: PlayerId) -> bool:
        return seat not in self.players or self.players[seat].left

    def is_muted(self, seat: PlayerId) -> bool:
        return seat in self.players and self.players[seat].muted_by is not None

    def users(self) -> set[str]:
        """The ids of those who sit here, or have."""
        return {player.user_id for player in self.everyone() if player.user_id}

    def user_of(self, seat: PlayerId) -> str | None:
        player = self.anyone(seat)
        return player.user_id if player else None

    def seat_of_user(self, user_id: str) -> PlayerId | None:
        return next((p.id for p in self.people() if p.user_id == user_id), None)

    def last_seat_of_user(self, user_id: str) -> PlayerId | None:
        """Also one that the user has left."""
        return next((p.id for p in reversed(self.everyone()) if p.user_id == user_id), None)

    def roster(self) -> Roster:
        members = [p for p in self.players.values() if not p.left or self._holds_seat_for(p)]
        return Roster(tuple(p.id for p in members), tuple(p.id for p in members if p.away))

    def _holds_seat_for(self, leaver: Player) -> bool:
        is_held = self.status == "playing" and self.attendance_of(leaver.id).held
        return is_held and not leaver.removed_by


AnyTable = Table[Any, Any]


class LogEntry(Struct, frozen=True):
    seq: int
    nonce: str  # The random part of the id of the commit that wrote it.
    at: int
    event: Event

    def without_words(self) -> "LogEntry":
        has_words = self.event.typed_words()
        return replace(self, event=replace(self.event, note=None)) if has_words else self


def _earliest(*times: int | None) -> int | None:
    return min(filter(None, times), default=None)


def without(mapping: Mapping[Key, Value], key: Key) -> dict[Key, Value]:
    return {other: value for other, value in mapping.items() if other != key}
