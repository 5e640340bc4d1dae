"""High Card, a whole game in one file. To install one like it, make it the `__init__.py` of a new
folder in service/games, and run `make contract`.

Each player is dealt a hand and shows one card of it. Whoever showed the lowest takes a sip.
"""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from service.engine.actions import Move
from service.engine.cards import PACK, RANKS, Card, Cards, rank_of, spoken, without
from service.engine.errors import NOT_YOUR_TURN, Refusal
from service.engine.events import Drank, Event
from service.engine.game import Game
from service.engine.shapes import PlayerId, doc
from service.engine.wording import Label

NOT_IN_HAND = Refusal("not_in_hand", "You don't hold that card.", field="card")


class HighCardOptions(Struct, frozen=True):
    """How a game of High Card is played."""

    hand_size: Annotated[int, doc("Cards dealt to each.", title="Hand size", ge=1, le=3)] = 2


class State(Struct, frozen=True):
    hands: dict[PlayerId, Cards]
    waiting: tuple[PlayerId, ...]
    shown: dict[PlayerId, Card] = {}


class HighCardState(Struct, frozen=True):
    """A game of High Card, as one viewer sees it."""

    hand: Annotated[Cards, doc("Your own cards.")]
    shown: Annotated[Cards, doc("The cards shown so far.")]


class HandsDealt(Event, frozen=True, tag="hands_dealt"):
    """The game begins. Every move must announce something, or it isn't saved."""

    player_id: PlayerId

    def tell(self, voice):
        return f"{voice.name(self.player_id)} deals."


class CardShown(Event, frozen=True, tag="card_shown"):
    """A player shows a card."""

    player_id: PlayerId
    card: Card

    def tell(self, voice):
        return f"{voice.name(self.player_id)} shows {spoken([self.card])}."


def height(card):
    return RANKS.index(rank_of(card))


class Show(Move[State], frozen=True, tag="show"):
    """Show one of your cards."""

    label = Label("Show")
    takes_turn = True
    refusals = (NOT_YOUR_TURN, NOT_IN_HAND)
    example = {"card": "KH"}

    card: Card

    @classmethod
    def barred(cls, state, seat):
        return None if seat == state.waiting[0] else NOT_YOUR_TURN

    @classmethod
    def candidates(cls, state, seat):
        return map(cls, state.hands[seat])

    def flaw(self, state, seat):
        return None if self.card in state.hands[seat] else NOT_IN_HAND

    def apply(self, state, seat, scene):
        scene.announce(CardShown(seat, self.card))
        shown = state.shown | {seat: self.card}
        if len(shown) == len(state.hands):
            scene.announce(Drank(min(shown, key=lambda s: height(shown[s])), "lowest", sips=1))
        hands = state.hands | {seat: without(state.hands[seat], [self.card])}
        return State(hands, state.waiting[1:], shown)


class HighCard(Game[HighCardOptions, State, HighCardState]):
    name = "high_card"
    label = Label("High Card")
    description = "Show one card each. The lowest loses."
    labels = {"reason.lowest": Label("for the lowest card")}
    options_type = HighCardOptions
    state_type = State
    view_type = HighCardState
    moves = (Show,)
    events = (HandsDealt, CardShown)

    def fewest_players(self, options):
        return 2

    def deck_flaw(self, deck, options, players):
        return None if sorted(deck) == sorted(PACK) else "It must be one whole pack."

    def start(self, options, roster, host, scene):
        seats, deck = roster.players, scene.shuffle(PACK, len(PACK))
        hands = {seat: deck[n :: len(seats)][: options.hand_size] for n, seat in enumerate(seats)}
        scene.announce(HandsDealt(host))
        return State(hands, waiting=seats)

    def seated(self, state):
        return tuple(state.hands)

    def waiting_on(self, state):
        return state.waiting[:1]

    def view(self, state, seat):
        return HighCardState(state.hands.get(seat, ()), tuple(state.shown.values()))

    def bot_action(self, view, legal):
        return max(legal, key=lambda move: height(move.card), default=None)

    def is_over(self, state):
        return not state.waiting

    def end(self, state):
        return replace(state, waiting=())


GAME = HighCard()
