"""What the operator's receiver is sent. None of it is a card or a token.

A webhook that an earlier release left waiting is sent as it was written, so a new field needs a
default. A field is left out while it has its default.
"""

from datetime import datetime
from typing import Annotated, Any

from msgspec import UNSET, Struct, UnsetType

from service.engine.shapes import PlayerId, doc
from service.tables.model.results import Counts, HowTheyWent, RoundCount, WhyItEnded, Won


class Placing(Struct, kw_only=True, omit_defaults=True):
    """Where one player finished."""

    player_id: PlayerId
    user_id: Annotated[str | None, doc("Null for a bot, and for a user who has been erased.")]
    place: Annotated[int, doc("From 1. Players who tie share a place.")]
    score: Annotated[int | None, doc("Only when the game has ended.")] = None
    left: Annotated[bool | None, doc("Whether they have a `departure`.")] = None
    absent: Annotated[
        bool | None, doc("Whether bots or clocks took most of their turns in this round or game.")
    ] = None
    won: Won | None = None
    departure: HowTheyWent | UnsetType = UNSET  # So that null is sent.


class WebhookData(Struct, kw_only=True, omit_defaults=True):
    table_id: str
    game: str
    seq: Annotated[int, doc("The number of the table's event that this follows from.")]
    game_number: Annotated[int, doc("Grows with each rematch.")]
    metadata: Annotated[dict[str, Any], doc("What you gave the table.")]
    user_ids: Annotated[list[str], doc("The users whom this is about.")]


class TurnStartedData(WebhookData, kw_only=True):
    """A turn, and the users whom it waits on."""

    turn: int
    deadline: Annotated[datetime | None, doc("Only if a clock runs.")] = None


class RoundEndedData(WebhookData, kw_only=True):
    """A round's ranking, with the absent and those who left below those who played."""

    round: int
    standings: list[Placing]


class GameEndedData(WebhookData, kw_only=True):
    """A game's result."""

    standings: list[Placing]
    reason: WhyItEnded | None = None
    rounds: RoundCount | None = None
    hosted: Annotated[bool | None, doc("Whether a player hosts the table.")] = None
    counts: Counts | None = None
    queue: Annotated[str | None, doc("The queue that matched its players, if any.")] | UnsetType = (
        UNSET
    )


class PlayerAwayData(WebhookData, kw_only=True):
    """A player who has run out of time too often. A bot holds the seat until they come back."""

    player_id: PlayerId
    user_id: Annotated[str | None, doc("Whose seat it is.")]


class MessagePostedData(WebhookData, kw_only=True):
    """Words that a player typed. To take them out, post `remove_message` with the `seq`."""

    player_id: PlayerId
    user_id: Annotated[str | None, doc("Who typed them.")]
    # Filled in from the log as it is sent, so that a waiting webhook holds no copy of them.
    text: Annotated[str, doc("Show it as plain text.")]


class ReportingPlayer(Struct):
    """The player who made a report."""

    player_id: PlayerId
    user_id: str | None


class PlayerReportedData(WebhookData, kw_only=True):
    """A reported player. The report itself has their name and their words."""

    report_id: str
    player_id: PlayerId
    user_id: Annotated[str | None, doc("Who is reported.")]
    reporter: ReportingPlayer


class WebhookBody(Struct, tag_field="type"):
    timestamp: Annotated[datetime, doc("When it happened.")]
    data: WebhookData


class TurnStartedWebhook(WebhookBody, tag="turn.started"):
    """A table begins to wait on someone who isn't a bot or away."""

    data: TurnStartedData


class RoundEndedWebhook(WebhookBody, tag="round.ended"):
    """A round ends, in a game that has several."""

    data: RoundEndedData


class GameEndedWebhook(WebhookBody, tag="game.ended"):
    """A game ends."""

    data: GameEndedData


class MessagePostedWebhook(WebhookBody, tag="message.posted"):
    """A player types something, in chat or with a move."""

    data: MessagePostedData


class PlayerAwayWebhook(WebhookBody, tag="player.away"):
    """A bot takes a user's seat, because their clock ran out."""

    data: PlayerAwayData


class PlayerReportedWebhook(WebhookBody, tag="player.reported"):
    """A player reports another."""

    data: PlayerReportedData


WEBHOOK_BODIES: tuple[type[WebhookBody], ...] = (
    TurnStartedWebhook,
    RoundEndedWebhook,
    GameEndedWebhook,
    MessagePostedWebhook,
    PlayerAwayWebhook,
    PlayerReportedWebhook,
)
