"""The shapes that a viewer is sent. Whatever isn't named here is never shown."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from service.engine.board import Board
from service.engine.cards import Card, Cards
from service.engine.events import Hand, Prominence
from service.engine.game import BotLevel
from service.engine.shapes import PlayerId, doc
from service.tables.model.names import Name
from service.tables.model.results import Result, Tally
from service.tables.model.settings import TableSettings
from service.tables.model.table import ForfeitKind, Status

Moment = Annotated[datetime, Meta(tz=True)]
UserId = Annotated[str, doc("The operator's id for this user. Only the operator is shown it.")]
Metadata = Annotated[
    dict[str, Any],
    doc(
        "The operator's own data. Only the operator is shown it.",
        extra_json_schema={"additionalProperties": True},
    ),
]
NameLabel = Annotated[
    str,
    doc(
        "Present for a namesake: what sentences call them instead of `name`.", examples=["Sam (2)"]
    ),
]


def moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds / 1000, UTC)


def moment_if(milliseconds: int | None) -> datetime | None:
    return moment(milliseconds) if milliseconds else None


class Player(Struct, frozen=True, omit_defaults=True):
    """Someone at the table."""

    id: PlayerId
    name: Name
    bot: bool
    away: Annotated[bool, doc("Whether a bot is holding this person's seat.")]
    left: Annotated[bool, doc("Whether they left or were kicked. The seat goes when it can.")]
    opted_out: Annotated[tuple[ForfeitKind, ...], doc("What this player takes points instead of.")]
    tally: Tally
    muted: Annotated[bool, doc("Whether what they type is refused.")]
    connected: Annotated[
        bool, doc("False after 10 seconds with no stream, poll or request. True for a bot.")
    ]
    level: Annotated[BotLevel | None, doc("How well a bot plays. Absent for a person.")] = None
    label: NameLabel | None = None
    user_id: UserId | None = None


class FormerPlayer(Struct, frozen=True, omit_defaults=True):
    """Someone who has left, and whom events or scores can still name."""

    id: PlayerId
    name: Name
    label: NameLabel | None = None
    user_id: UserId | None = None


class PendingForfeit(Struct, frozen=True):
    """What the next move will confirm, after caps and opt-outs."""

    kind: Literal["drink", "punch"]
    player_id: Annotated[PlayerId, doc("Who takes it.")]
    shots: int
    sips: int
    punches: int
    points: int
    text: Annotated[str, doc("A ready sentence.")]


class SeatOffer(Struct, frozen=True):
    """A seat that is being moved to a new device."""

    player_id: PlayerId
    opens_at: Annotated[Moment, doc("When the code starts to work.")]
    closes_at: Annotated[Moment, doc("When it stops.")]
    recovery_code: Annotated[str | None, doc("Shown only to the host.")]


class HostClaim(Struct, frozen=True):
    """A guest's claim to host, which any action by the host cancels."""

    player_id: Annotated[PlayerId, doc("The guest.")]
    takes_effect_at: Annotated[Moment, doc("When they become the host.")]


class Unplayable(Struct, frozen=True):
    """A card of yours that is in no legal play."""

    card: Card
    code: Annotated[str, doc("The code that playing it would be refused with.")]
    text: str


class Unavailable(Struct, frozen=True):
    """An action that you might look for, and can't take."""

    type: str
    code: Annotated[str, doc("The code that it would be refused with.")]
    text: str


class Button(Struct, frozen=True):
    """The words for one legal action."""

    index: Annotated[int, doc("The action's place in `legal_actions`, from 0.", ge=0)]
    label: Annotated[str, doc("With the action's cards, player or piles.")]


class Guide(Struct, frozen=True):
    """The table explained to one viewer. It can hold players' names: show it as plain text."""

    prompt: Annotated[str, doc("What to do now, or what the table waits for.")]
    labels: Annotated[dict[str, str], doc("By action type, its button's words now.")]
    buttons: Annotated[tuple[Button, ...], doc("One for each legal action that has any effect.")]
    unplayable: Annotated[tuple[Unplayable, ...], doc("Empty unless the table waits on you.")]
    unavailable: tuple[Unavailable, ...]


class TableView(Struct, kw_only=True, omit_defaults=True):
    """A table, as one viewer sees it. The contract types each `Any` by game."""

    id: Annotated[str, doc("Unguessable. With `spectators`, it is enough to watch.")]
    code: Annotated[
        str | None, doc("For joining. Null for a spectator, a muted player and a table with none.")
    ]
    game: str
    status: Status
    managed: Annotated[bool, doc("Whether the operator runs it, and seats its players.")]
    game_number: Annotated[int, doc("1, and one more with each rematch.", ge=1)]
    version: Annotated[int, doc("Counts the table's commits.", ge=1)]
    seq: Annotated[int, doc("The `seq` of the latest event.", ge=1)]
    history: Annotated[str, doc("The latest commit's id. It is also a cursor for events.")]
    turn: Annotated[int, doc("Moves on only with turn-taking actions.", ge=0)]
    host: Annotated[
        PlayerId | None, doc("Null if the operator named none, or every person has left.")
    ]
    host_claim: Annotated[HostClaim | None, doc("The open claim to host, if there is one.")]
    you: Annotated[PlayerId | None, doc("The bearer's seat. Null for a spectator.")]
    locked: Annotated[bool, doc("Whether joining is closed.")]
    players: Annotated[tuple[Player, ...], doc("Clockwise.")]
    former_players: Annotated[tuple[FormerPlayer, ...], doc("Everyone else whom the log can name.")]
    options: Any
    settings: TableSettings
    practice: Annotated[bool, doc("Whether the creator chose, and so may know, the cards.")]
    has_forfeits: Annotated[bool, doc("False for a plain card game, whose tallies stay at 0.")]
    waiting_on: Annotated[tuple[PlayerId, ...], doc("Who holds up play.")]
    deadline: Annotated[Moment | None, doc("When the turn clock runs out, if one is running.")]
    auto_deal_at: Annotated[Moment | None, doc("When a managed table will deal by itself.")]
    expires_at: Annotated[Moment, doc("When the table is deleted, unless it changes before.")]
    forfeit: Annotated[PendingForfeit | None, doc("What is owed now, if anything.")]
    recoveries: tuple[SeatOffer, ...]
    result: Annotated[Result | None, doc("Null until the game ends.")]
    state: Any
    legal_actions: Any
    guide: Annotated[Guide | None, doc("Present with `include=guide`.")] = None
    board: Annotated[Board | None, doc("Present with `include=board`.")] = None
    queue: Annotated[str | None, doc("Present if a queue seats this table: its name.")] = None
    fixed: Annotated[
        tuple[str, ...], doc("What the operator has fixed, such as `settings.chat` or `locked`.")
    ] = ()
    stands_in_for: Annotated[
        PlayerId | None, doc("Present while `host` only stands in for this player, who is away.")
    ] = None
    metadata: Metadata | None = None


class EventHeader(Struct):
    """What every event has, beside its `type` and its own fields."""

    seq: Annotated[int, doc("1, 2, 3 and so on, with no gaps for any viewer.", ge=1)]
    at: Moment
    text: Annotated[str, doc("A ready sentence. It can hold players' words: show it as text.")]
    prominence: Annotated[
        Prominence,
        doc(
            "`feed` for the log, `announce` if everyone should have time to read it, or "
            "`personal` if this viewer must not miss it."
        ),
    ]


class Update(Struct, omit_defaults=True):
    """The table now, and events that led to it."""

    table: TableView
    events: Annotated[tuple[EventHeader, ...], doc("Oldest first.")]
    more: Annotated[bool, doc("Present when further events follow at once.")] = False
    reset: Annotated[
        bool, doc("Present when the cursor isn't in this table's log: start afresh from `table`.")
    ] = False


class EventPage(Struct):
    """The table now, and a page of its log."""

    table: TableView
    events: Annotated[tuple[EventHeader, ...], doc("Oldest first.")]
    more: Annotated[bool, doc("Whether further events can be fetched at once.")]
    reset: Annotated[
        bool, doc("Whether the cursor isn't in this table's log: start afresh from `table`.")
    ]
    cursor: Annotated[str, doc("What to send as `after` next.")]


class Credential(Struct, omit_defaults=True):
    """The keys to one seat. They are sent this once."""

    player_id: PlayerId
    name: Name
    token: Annotated[str, doc("Send it as `Authorization: Bearer`.")]
    stream_token: Annotated[str, doc("Sees what the seat sees, but can't act. For EventSource.")]
    user_id: UserId | None = None


class Admission(Struct):
    """The table, as the first new seat sees it, and the new seats' tokens."""

    table: TableView
    credentials: tuple[Credential, ...]


class ListedAction(Struct):
    """Stands for an entry of any game's `legal_actions`."""


class Hint(Struct):
    """What the bot would do in your seat, knowing only what you know."""

    action: Annotated[ListedAction, doc("Post it unchanged.")]
    text: Annotated[str, doc("The move in words, and why.")]


class Section(Struct):
    """One part of the rules."""

    title: str
    text: str


class Rules(Struct):
    """The game as this table plays it."""

    sections: tuple[Section, ...]


class Replay(Struct):
    """A finished round, with nothing hidden."""

    round: int
    hands: Annotated[tuple[Hand, ...], doc("As dealt, before any exchange.")]
    piles: Annotated[tuple[Cards, ...], doc("As dealt, each with its top card last.")]
    centre: Cards
    events: Annotated[tuple[EventHeader, ...], doc("Oldest first, with their private fields.")]
    more: Annotated[bool, doc("Whether to ask again, with the last event's `seq` as `after`.")]
