"""A table's settings and practice set-up: what holds for every game."""

from collections.abc import Container
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from service.engine.cards import Card
from service.engine.game import BotLevel
from service.engine.shapes import doc

_DAY = 86_400

Wording = Literal["classic", "clean"]
Forfeits = Literal["drinks", "points"]


class TableSettings(Struct, frozen=True, omit_defaults=True):
    """How a table is run, whatever its game."""

    wording: Annotated[
        Wording, doc("Clean labels and sentences have no profanity.", title="Wording")
    ] = "classic"
    forfeits: Annotated[
        Forfeits, doc("With points, every forfeit is only counted.", title="Forfeits")
    ] = "drinks"
    max_shots_per_turn: (
        Annotated[int, doc("Any more become points.", title="Most shots a turn", ge=0, le=100)]
        | None
    ) = None
    max_punches_per_turn: (
        Annotated[int, doc("Any more become points.", title="Most punches a turn", ge=0, le=100)]
        | None
    ) = None
    turn_seconds: (
        Annotated[
            int,
            doc(
                "After this long the server makes the plainest move. Unset, a table with a host "
                "has no clock, and any other has 60 seconds.",
                title="Seconds a turn",
                ge=1,
                le=7 * _DAY,
            ),
        ]
        | None
    ) = None
    bot_delay_ms: Annotated[
        int,
        doc(
            "How long a bot waits before a move. With 0, bots answer within the request.",
            title="Bot delay (ms)",
            ge=0,
            le=60_000,
        ),
    ] = 800
    host_claim_seconds: (
        Annotated[
            int,
            doc(
                "A guest who asks to take over stands in for a host who stays silent this long.",
                title="Seconds to claim hosting",
                ge=1,
                le=3600,
            ),
        ]
        | None
    ) = 60
    reveal: Annotated[
        bool, doc("Once a round is over, anyone can see how its cards were dealt.", title="Replays")
    ] = False
    chat: Annotated[bool, doc("Players can send messages to the table.", title="Chat")] = False
    bot_level: Annotated[
        BotLevel, doc("How well bots play, unless one was given its own level.", title="Bot level")
    ] = "normal"
    abandon_seconds: (
        Annotated[
            int,
            doc(
                "A game ends once every person has been away this long. Unset, a table with a host "
                "waits, and any other has 300 seconds.",
                title="Seconds until a game is abandoned",
                ge=1,
                le=30 * _DAY,
            ),
        ]
        | None
    ) = None
    notes: Annotated[
        bool, doc("Players can add their own words to a move, and make rules.", title="Notes")
    ] = True
    spectators: Annotated[
        bool, doc("Anyone who has the table's link can watch.", title="Spectators")
    ] = True
    moderation: Annotated[
        bool,
        doc(
            "The host can mute players, remove messages and names, switch chat and replace the "
            "join code.",
            title="Moderation",
        ),
    ] = True
    hints: Annotated[bool, doc("Players can ask what a bot would do.", title="Hints")] = True
    auto_pass: Annotated[
        bool, doc("The table passes for whoever can do nothing else.", title="Automatic passes")
    ] = False


# What keeps a table from getting stuck. Null for one of these means this value.
_NEEDED_WITH_A_HOST = {"host_claim_seconds": 60}
_NEEDED_WITH_NO_HOST = {"turn_seconds": 60, "abandon_seconds": 300}


def never_stuck(
    settings: TableSettings,
    has_a_host: bool,
    among: Container[str] = TableSettings.__struct_fields__,
) -> TableSettings:
    needed = _NEEDED_WITH_A_HOST if has_a_host else _NEEDED_WITH_NO_HOST
    unset = [name for name in needed if name in among and getattr(settings, name) is None]
    return replace(settings, **{name: needed[name] for name in unset})


Deck = Annotated[
    tuple[Card, ...], doc("One deal, the first card dealt first.", min_length=1, max_length=216)
]


class Practice(Struct, frozen=True):
    """Makes the deals repeatable, so that a developer can reach any situation."""

    seed: (
        Annotated[int, doc("The same seed gives the same shuffles.", ge=-(2**63), le=2**63 - 1)]
        | None
    ) = None
    decks: Annotated[
        tuple[Deck, ...], doc("One stacked deck a deal. Later deals are shuffled.", max_length=20)
    ] = ()
    scene: (
        Annotated[
            str,
            doc(
                "One of the game's `scenes` in the catalogue. The table opens in that situation, "
                "which is about the first player, and seats any others that it needs.",
                str.strip,
                max_length=40,
                examples=["follow"],
            ),
        ]
        | None
    ) = None
