"""The board: what a frontend draws, and how a game describes it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from service.engine.actions import Move
from service.engine.cards import Card, cards_among
from service.engine.shapes import PlayerId, doc
from service.engine.wording import Voice

Options = TypeVar("Options")
View = TypeVar("View")

Pick = Annotated[
    str | None,
    doc("An opaque string if this can be tapped now. Interchangeable things share one."),
]


class BoardSeat(Struct, frozen=True):
    """A player, as the board shows them."""

    player_id: PlayerId
    role: Annotated[str | None, doc("What they are in the game now, such as the dealer.")] = None
    note: Annotated[str | None, doc("A word or two, such as that they passed.")] = None
    idle: Annotated[bool, doc("Whether they have passed or gone out, and can be dimmed.")] = False
    card_count: Annotated[int | None, doc("Cards in hand, if the game shows that.")] = None
    score: Annotated[int | None, doc("Null where only the players' `tally` counts.")] = None
    name: Annotated[str, doc("What sentences call them, which tells namesakes apart.")] = ""
    pick: Pick = None


class BoardCard(Struct, frozen=True):
    """A card that lies face up."""

    card: Card
    pick: Pick = None
    id: Annotated[
        str,
        doc(
            "An opaque key for animating it. It is the same, in whichever zone, for as long as "
            "this viewer can see the card, and no other card on the board has it."
        ),
    ] = ""


class BoardZone(Struct, frozen=True):
    """A place where cards lie."""

    id: Annotated[str, doc("The same for as long as the zone is on the board.")]
    label: str
    layout: Annotated[
        Literal["hand", "stack", "row", "scatter"],
        doc("Held by the viewer, squared up, side by side, or tossed in a heap."),
    ]
    count: Annotated[int, doc("How many cards are here, with those face down.", ge=0)]
    cards: Annotated[tuple[BoardCard, ...], doc("Those face up. The top one is last.")] = ()
    player_id: Annotated[PlayerId | None, doc("Whose cards these are, or who laid them.")] = None
    x: Annotated[float, doc("A place for its middle, from the left.", ge=0, le=1)] = 0.5
    y: Annotated[float, doc("A place for its middle, from the top.", ge=0, le=1)] = 0.5
    pick: Pick = None


class BoardMove(Struct, frozen=True):
    """A legal action that is made by picking. No two have the same picks."""

    index: Annotated[int, doc("The action's place in `legal_actions`, from 0.", ge=0)]
    picks: Annotated[tuple[str, ...], doc("Select exactly these, in any order.")]
    card_field: Annotated[
        str | None,
        doc("The action's field that takes the very cards picked, in the order of `picks`."),
    ]


class Board(Struct, frozen=True):
    """What to draw for one viewer. It can hold players' names and words: show it as plain text."""

    seats: Annotated[tuple[BoardSeat, ...], doc("In playing order.")] = ()
    zones: Annotated[tuple[BoardZone, ...], doc("Of two in one place, the later lies on top.")] = ()
    facts: Annotated[tuple[str, ...], doc("Short texts, such as the number of the round.")] = ()
    moves: tuple[BoardMove, ...] = ()
    secrets: Annotated[
        bool, doc("Whether seats see different things, so that a shared phone must be covered.")
    ] = True


def face_up(cards: Sequence[Card]) -> tuple[BoardCard, ...]:
    return tuple(map(BoardCard, cards))


def hand_zone(cards: tuple[BoardCard, ...], seat: PlayerId, voice: Voice) -> BoardZone:
    return BoardZone("hand", voice.say("Your hand"), "hand", len(cards), cards, seat, y=1.0)


class BoardMaker(ABC, Generic[Options, View]):
    """Describes a game's board. It is given views and never the state, so it can't leak.

    It leaves out `moves`, each `pick` and each seat's `name`, which the table fills in. It may
    leave out the cards' ids too, unless the game has two cards that look alike.
    """

    @abstractmethod
    def describe(self, view: View, options: Options, voice: Voice) -> Board:
        """The board from a spectator's view. With no `seats`, the table lists who plays."""

    def describe_own(self, view: View, seat: PlayerId, public: Board, voice: Voice) -> Board:
        """A spectator's board with what only this seat sees, which is usually its `hand`."""
        if not (cards := cards_among(getattr(view, "hand", ()))):
            return public
        return replace(public, zones=(*public.zones, hand_zone(face_up(cards), seat, voice)))

    def likeness(self, card: Card, view: View, options: Options) -> str:
        """The same for cards that can take each other's place in any listed move."""
        return card

    def zones_of(self, move: Move[Any]) -> Sequence[str]:
        """The ids of the zones to tap for this move. Its cards and players need no mention."""
        return ()
