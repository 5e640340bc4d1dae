"""Small games, written as a newcomer might: each does something that no built-in game does."""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from service.engine.actions import Move
from service.engine.cards import PACK, Card, Cards, spoken, without
from service.engine.errors import NOT_YOUR_TURN, Refusal
from service.engine.events import Event
from service.engine.game import Game
from service.engine.shapes import PlayerId
from service.engine.wording import Label


class Nothing(Struct, frozen=True):
    pass


class State(Struct, frozen=True):
    seats: tuple[PlayerId, ...]
    turns: int = 0
    hands: dict[PlayerId, Cards] = {}
    pile: Cards = ()

    @property
    def next_up(self):
        return self.seats[self.turns % len(self.seats)]


class View(Struct, frozen=True):
    turns: int
    hand: Cards


class Nod(Move[State], frozen=True, tag="nod"):
    label = Label("Nod")
    takes_turn = True
    refusals = (NOT_YOUR_TURN,)

    @classmethod
    def barred(cls, state, seat):
        return None if seat == state.next_up else NOT_YOUR_TURN

    def apply(self, state, seat, scene):
        return replace(state, turns=state.turns + 1)


class Quiet(Game):
    """Everyone nods once. There are no cards, no options and no events."""

    name = "quiet"
    label = Label("Quiet")
    description = "Everyone nods once."
    labels = {}
    options_type = Nothing
    state_type = State
    view_type = View
    moves = (Nod,)
    events = ()
    rounds = 1

    def fewest_players(self, options):
        return 1

    def most_players(self, options):
        return 3

    def start(self, options, roster, host, scene):
        return State(roster.players)

    def seated(self, state):
        return state.seats

    def waiting_on(self, state):
        return () if self.is_over(state) else (state.next_up,)

    def view(self, state, seat):
        return View(state.turns, state.hands.get(seat, ()))

    def bot_action(self, view, legal):
        return legal[0]

    def is_over(self, state):
        return state.turns >= self.rounds * len(state.seats)

    def end(self, state):
        return replace(state, turns=self.rounds * len(state.seats))


def variant(name="variant", **attributes):
    return type("Variant", (Quiet,), {"name": name} | attributes)()


class Seating(Struct, frozen=True):
    chairs: Annotated[int, Meta(gt=1, lt=5)] = 3
    cushions: int = 0


NO_SUCH_CARD = Refusal("no_such_card", "You can't lay that card.", field="card")


class Lay(Nod, frozen=True, tag="lay"):
    """Silently, and following suit if possible."""

    refusals = (NOT_YOUR_TURN, NO_SUCH_CARD)

    card: Card

    @classmethod
    def candidates(cls, state, seat):
        return map(cls, state.hands[seat])

    def flaw(self, state, seat):
        hand = state.hands[seat]
        following = [card for card in hand if state.pile and card[-1] == state.pile[-1][-1]]
        return None if self.card in (following or hand) else NO_SUCH_CARD

    def apply(self, state, seat, scene):
        hands = state.hands | {seat: without(state.hands[seat], [self.card])}
        return State(state.seats, state.turns + 1, hands, (*state.pile, self.card))


class Gathered(Event, frozen=True, tag="gathered"):
    top: Card
    share: float

    def tell(self, voice):
        return f"The pile is picked up, from {spoken([self.top])} down."


class Gather(Nod, frozen=True, tag="gather"):
    @classmethod
    def candidates(cls, state, seat):
        return [cls()] if state.pile else []

    def flaw(self, state, seat):
        return None if state.pile else NOT_YOUR_TURN

    def apply(self, state, seat, scene):
        scene.announce(Gathered(state.pile[-1], len(state.pile) / len(PACK)))
        hands = state.hands | {seat: state.hands[seat] + state.pile}
        return State(state.seats, state.turns + 1, hands)


class Follow(Quiet):
    """Suits matter, cards go to a pile and come back, and an option caps the seats."""

    name = "follow"
    options_type = Seating
    moves = (Lay, Gather)
    events = (Gathered,)
    rounds = 4

    def most_players(self, options):
        return options.chairs

    def start(self, options, roster, host, scene):
        deck = scene.shuffle(PACK, len(PACK))
        return State(roster.players, hands={s: deck[n::4] for n, s in enumerate(roster.players)})


class Mood(Enum):
    CALM = "calm"


class Spot(Struct, frozen=True):
    x: float


class Circle(Struct, frozen=True, tag="circle"):
    centre: Spot


class Square(Struct, frozen=True, tag="square"):
    corners: list[Spot]


@dataclass
class Frame:
    spot: Spot


class RichView(Struct, frozen=True):
    scores: list[int] = field(default_factory=lambda: [1, 2])
    odds: float = 0.5
    by_seat: dict[PlayerId, list[Spot]] = field(default_factory=lambda: {"p1": [Spot(1.5)]})
    by_round: dict[int, float | None] = field(default_factory=lambda: {1: None})
    loose: dict[str, Any] = field(default_factory=lambda: {"any": ["thing"]})
    pair: tuple[str, Spot] = ("a", Spot(0.0))
    shapes: tuple[Circle | Square, ...] = (Circle(Spot(2.0)), Square([]))
    frame: Frame = field(default_factory=lambda: Frame(Spot(3.0)))
    mood: Mood = Mood.CALM
    side: Literal["left", 2, None] = 2
    from_: int = field(default=0, name="from")


CONTRACT_NAMES = ("Player", "Table", "Option", "Problem", "Event", "Update")


def namesake(name, own_field):
    """A game whose classes are named like the contract's own, and like any other namesake's."""

    def struct(title, base=Struct, fields=None, **config):
        fields = fields or {own_field: 1}
        body = {"__annotations__": {key: type(value) for key, value in fields.items()}} | fields
        return type(Struct)(title, (base,), body, frozen=True, **config)

    view = struct("View", fields={title.lower(): struct(title)() for title in CONTRACT_NAMES})
    joined = struct("Joined", Event, tag="waved")
    joined.tell = lambda self, voice: "Somebody waves."
    wave = struct("Wave", Nod, tag="wave")
    wave.apply = lambda self, state, seat, scene: (
        scene.announce(joined()) or Nod().apply(state, seat, scene)
    )
    shapes = {"options_type": struct("Options"), "view_type": view}
    return variant(name, **shapes, moves=(wave,), events=(joined,), view=lambda *_: view())


class Guess(Nod, frozen=True, tag="guess"):
    label = Label("Say a number")

    number: Annotated[int, Meta(ge=1, le=2)]

    @classmethod
    def candidates(cls, state, seat):
        return cls(1), cls(2)


class NumberedHand(Struct, frozen=True):
    hand: int


QUIET, FOLLOW = Quiet(), Follow()
TALKER = variant("talker", moves=(Guess,), view_type=NumberedHand, view=lambda *_: NumberedHand(1))
RICH = variant("rich", view_type=RichView, view=lambda *_: RichView())
LEFT, RIGHT = namesake("left", "west"), namesake("right", "east")
