"""High Card: each player plays one card of their hand, and the lowest takes a sip.

President also has a `Dealt`, a `Played` and a `Play`. A game needn't avoid another's names.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from service.engine.actions import Move, Scene
from service.engine.cards import PACK, RANKS, Card, Cards, rank_of, without
from service.engine.errors import NOT_YOUR_TURN, Refusal
from service.engine.events import Drank, Event
from service.engine.game import Game, Roster
from service.engine.language import phrase, plural
from service.engine.practice import PracticeScene
from service.engine.shapes import PlayerId, doc
from service.engine.wording import Label, Voice

NOT_YOUR_CARD = Refusal("not_your_card", "You don't hold that card.", field="card")


class Options(Struct, frozen=True):
    """How a game of High Card is played."""

    hand_size: Annotated[int, doc("Cards dealt to each.", title="Hand size", ge=1, le=13)] = 5


class State(Struct, frozen=True):
    hands: dict[PlayerId, Cards]
    waiting: tuple[PlayerId, ...]
    played: dict[PlayerId, Card] = {}


class View(Struct, frozen=True):
    """A game of High Card, as one viewer sees it."""

    hand: Annotated[Cards, doc("Your own cards.")]
    played: Annotated[dict[PlayerId, Card], doc("Who has played what.")]


class Dealt(Event, frozen=True, tag="dealt"):
    """The game begins."""

    hand_size: int

    def tell(self, voice: Voice) -> str:
        return voice.say(
            plural(
                "Everyone is dealt {count} card.",
                "Everyone is dealt {count} cards.",
                self.hand_size,
            )
        )


class Played(Event, frozen=True, tag="played"):
    """A player plays a card."""

    player_id: PlayerId
    card: Card

    def tell(self, voice: Voice) -> str:
        name, card = voice.name(self.player_id), voice.cards([self.card])
        return voice.say("{name} plays {card}.", name=name, card=card)


def height(card: Card) -> int:
    return RANKS.index(rank_of(card))


class Play(Move[State], frozen=True, tag="play"):
    """In High Card, play one of your cards."""

    label = Label("Play")
    takes_turn = True
    refusals = (NOT_YOUR_TURN, NOT_YOUR_CARD)
    example = {"card": "KH"}

    card: Card

    @classmethod
    def barred(cls, state: State, seat: PlayerId) -> Refusal | None:
        return None if seat == state.waiting[0] else NOT_YOUR_TURN

    @classmethod
    def candidates(cls, state: State, seat: PlayerId) -> Iterable[Self]:
        return map(cls, state.hands[seat])

    def flaw(self, state: State, seat: PlayerId) -> Refusal | None:
        return None if self.card in state.hands[seat] else NOT_YOUR_CARD

    def apply(self, state: State, seat: PlayerId, scene: Scene) -> State:
        scene.announce(Played(seat, self.card))
        played, waiting = state.played | {seat: self.card}, state.waiting[1:]
        if not waiting:
            loser = min(played, key=lambda player: height(played[player]))
            scene.announce(Drank(loser, "lowest", sips=1))
        hands = state.hands | {seat: without(state.hands[seat], [self.card])}
        return State(hands, waiting, played)


class HighCard(Game[Options, State, View]):
    name = "high_card"
    label = Label("High Card")
    description = "Play one card each. The lowest loses."
    labels = {"reason.lowest": Label("for the lowest card")}
    options_type = Options
    state_type = State
    view_type = View
    moves = (Play,)
    events = (Dealt, Played)
    forfeit_sentences = {"lowest": phrase("{name} takes {amount} for the lowest card.")}
    scenes = {
        "your_turn": PracticeScene("You play a card.", lambda state, you: you in state.waiting[:1]),
        "game_over": PracticeScene("Everyone has played.", lambda state, you: not state.waiting),
    }
    locale_folder = Path(__file__).with_name("lastcall_high_card_locales")

    def fewest_players(self, options: Options) -> int:
        return 2

    def most_players(self, options: Options) -> int:
        return len(PACK) // options.hand_size

    def deck_flaw(self, deck: Cards, options: Options, players: int) -> str | None:
        return None if sorted(deck) == sorted(PACK) else "It must be one whole pack."

    def start(self, options: Options, roster: Roster, host: PlayerId, scene: Scene) -> State:
        seats, deck = roster.players, scene.shuffle(PACK, len(PACK))
        hands = {seat: deck[n :: len(seats)][: options.hand_size] for n, seat in enumerate(seats)}
        scene.announce(Dealt(options.hand_size))
        return State(hands, waiting=seats)

    def seated(self, state: State) -> Sequence[PlayerId]:
        return tuple(state.hands)

    def waiting_on(self, state: State) -> tuple[PlayerId, ...]:
        return state.waiting[:1]

    def view(self, state: State, seat: PlayerId | None) -> View:
        return View(state.hands.get(seat, ()) if seat else (), state.played)

    def bot_action(self, view: View, legal: Sequence[Move[State]]) -> Move[State] | None:
        plays = [move for move in legal if isinstance(move, Play)]
        return max(plays, key=lambda play: height(play.card), default=None)

    def explain_turn(self, state: State, seat: PlayerId, voice: Voice) -> str:
        return voice.say("Play one card. The lowest loses, and aces are high.")

    def explain_hint(self, view: View, move: Move[State], voice: Voice) -> str:
        return voice.say("This is your highest card.")

    def is_over(self, state: State) -> bool:
        return not state.waiting

    def end(self, state: State) -> State:
        return replace(state, waiting=())


GAME = HighCard()
