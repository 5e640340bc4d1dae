"""What users are shown of themselves, of queues and of leaderboards. No user sees another's id."""

from typing import Annotated, Any

from msgspec import Struct

from service.engine.shapes import doc
from service.tables.model.names import Name
from service.tables.viewing.views import UserId

Games = Annotated[int, doc("Finished games in this queue, those against bots included.", ge=0)]
Wins = Annotated[int, doc("How many of them the user won.", ge=0)]
Rating = Annotated[int, doc("It starts from 1000, and higher is better.")]
Place = Annotated[int, doc("From 1. Users with equal ratings share a place.", ge=1)]
NextCursor = Annotated[str | None, doc("What to send as `cursor` next. Null after the last page.")]


class Account(Struct):
    """A user."""

    id: Annotated[str, doc("Other players never see it.")]
    name: Name


class SignedIn(Struct):
    """A user, and a token that is sent this once."""

    user: Account
    user_token: Annotated[str, doc("Keep it, and send it as `Authorization: Bearer`.")]


class QueueRecord(Struct):
    """How a user has done in one queue. `rating` and `place` are null until a game is rated."""

    queue: str
    games: Games
    wins: Wins
    rating: Rating | None
    place: Place | None


class Profile(Struct):
    """A user, with a record for each queue in which they have finished a game."""

    user: Account
    records: tuple[QueueRecord, ...]


class UserDetails(Profile):
    """A user, as the operator sees them."""

    has_account: Annotated[bool, doc("False for someone whom you only seat, with no user token.")]
    guest: bool
    banned: bool


class QueueInfo(Struct):
    """A queue, which matches strangers for one way of playing."""

    name: str
    label: str
    game: str
    options: Annotated[
        dict[str, Any],
        doc("Its tables' options.", extra_json_schema={"additionalProperties": True}),
    ]
    seats: Annotated[int, doc("How many play.")]
    wait_seconds: Annotated[int, doc("How long a lobby waits before bots fill its empty seats.")]
    rated: bool
    waiting: Annotated[int, doc("How many people are in its lobby now.", ge=0)]


class QueueList(Struct):
    """Every queue."""

    queues: tuple[QueueInfo, ...]


class LeaderboardEntry(Struct, omit_defaults=True):
    """One user on a leaderboard."""

    place: Place
    name: Name
    rating: Rating
    games: Games
    wins: Wins
    you: Annotated[bool, doc("Whether this is the bearer of the user token.")]
    user_id: UserId | None = None


class Leaderboard(Struct):
    """A page of a queue's rated users, the best first."""

    entries: tuple[LeaderboardEntry, ...]
    cursor: NextCursor
