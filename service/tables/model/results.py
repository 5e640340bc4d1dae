"""A game's result, and what is noted during play in order to work it out."""

from typing import Annotated, Literal

from msgspec import Struct

from service.engine.shapes import PlayerId, doc

Reason = Literal["played_out", "ended", "deserted", "abandoned"]
WhyItEnded = Annotated[
    Reason,
    doc(
        "`played_out` by its rules, `ended` by the host or the operator, `deserted` when everyone "
        "left, or `abandoned` when everyone was away for `abandon_seconds`."
    ),
]
RoundCount = Annotated[
    int, doc("How many rounds were played to their end. With 0, nobody has won.", ge=0)
]
Won = Annotated[bool, doc("Whether a leaderboard should count a win.")]
Departure = Literal["left", "removed"]
HowTheyWent = Annotated[
    Departure | None, doc("Null unless they left or were removed, and the game still needed them.")
]
Counts = Annotated[
    bool,
    doc("Whether a leaderboard should count this game: it had no host, and wasn't `ended`."),
]


class Tally(Struct, frozen=True):
    """A player's forfeits in this game."""

    shots: int = 0
    sips: int = 0
    punches_given: int = 0
    punches_taken: int = 0
    points: Annotated[int, doc("Forfeits that were capped, opted out of or only counted.")] = 0


class Attendance(Struct, frozen=True, omit_defaults=True):
    """How one seat has taken part in this game. It outlasts the seat."""

    # The turns that the person took, less those that a bot or a clock took for them.
    in_game: int = 0
    in_round: int = 0
    undealt: bool = False  # They joined during play, and no deal has included them yet.
    # While they are marked away, `in_game` as it was. Coming back restores it, or a host could make
    # a rival absent by marking them at every turn.
    before_mark: int | None = None
    unseen: bool = False  # They have been away since the lobby.
    # The `seq` of their first leaving since they last took a turn. A host's kick doesn't set it.
    left_at: int = 0
    held: bool = False  # They left a seat that a bot plays to the game's end.
    missed: bool = False  # Since they left, a bot has moved for them or a round has lacked them.


class FinalStanding(Struct, frozen=True):
    """How one player did in a finished game."""

    player_id: PlayerId
    place: Annotated[int, doc("1 for the winner. Players who tie share a place.", ge=1)]
    score: Annotated[int, doc("What the places follow from. Each game's rules say how it counts.")]
    left: Annotated[bool, doc("Whether they have a `departure`.")]
    absent: Annotated[
        bool, doc("Whether bots or clocks took most of their turns, which places them lower.")
    ] = False
    won: Won = False
    departure: HowTheyWent = None


class Result(Struct, frozen=True):
    """How a game ended."""

    standings: Annotated[
        tuple[FinalStanding, ...],
        doc("Those who played, then the absent, then those who left, the latest leaver first."),
    ]
    reason: WhyItEnded = "played_out"
    rounds: RoundCount = 0
    counts: Counts = False
