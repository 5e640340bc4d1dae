"""The protocol that a game implements: pure functions over a frozen state."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from service.engine.actions import Move, Scene, legal_among
from service.engine.board import BoardMaker
from service.engine.cards import Card, Cards
from service.engine.errors import Refusal
from service.engine.events import Event, Forfeit
from service.engine.house_rules import explain_changes
from service.engine.practice import PracticeScene
from service.engine.shapes import PlayerId
from service.engine.wording import Label, Voice

Options = TypeVar("Options", bound=Struct)
State = TypeVar("State", bound=Struct)
View = TypeVar("View", bound=Struct)

MAX_SEATS = 16

BotLevel = Literal["easy", "normal", "hard"]


class GameError(Exception):
    """A game that the service can't serve. It is raised at start-up."""

    def __str__(self) -> str:
        name, why = self.args
        return f"The game {name} can't be served: {why}."


class Roster(Struct, frozen=True):
    """Who belongs to the table, clockwise. Those who have left for good are not in it."""

    players: tuple[PlayerId, ...]
    away: tuple[PlayerId, ...] = ()

    def has_present(self, seat: PlayerId) -> bool:
        return seat in self.players and seat not in self.away


class Bot(Protocol):
    """Plays a seat from its view alone. A game with one level of play is its own bot."""

    def bot_action(self, view: Any, legal: Sequence[Move[Any]], /) -> Move[Any] | None: ...

    def explain_hint(self, view: Any, move: Move[Any], voice: Voice, /) -> str | None: ...


class Game(ABC, Generic[Options, State, View]):
    name: str
    label: Label
    description: str
    # Roles, phases, `reason.<reason>` for each `Drank`, `<option>.<choice>` for options, and
    # `stakes.<move>` for what a move risks.
    labels: Mapping[str, Label]
    options_type: type[Options]
    state_type: type[State]
    view_type: type[View]
    moves: tuple[type[Move[State]], ...]
    events: tuple[type[Event], ...]
    # What `refuses_leaving` can return, for the contract.
    leaving_refusals: tuple[Refusal, ...] = ()
    # What each `<option>.<choice>` does.
    choice_descriptions: Mapping[str, Label] = {}
    # For a game with an option `preset`: by each of its choices, the options that it changes.
    presets: Mapping[str, Mapping[str, Any]] = {}
    # Each says that an option with this value works only if that other option has that value.
    option_needs: Sequence[tuple[str, Any, str, Any]] = ()
    # By each `Drank`'s reason, a whole sentence with {name}, {amount} and perhaps {by}.
    forfeit_sentences: Mapping[str, str] = {}
    # A folder of gettext catalogues, such as es.po.
    locale_folder: Path | None = None
    # Whether it announces `DealRecorded`. If not, a replay shows each shuffled deck.
    records_deals = False
    # Describes what a frontend draws. With None, a board is guessed from the view.
    board_maker: BoardMaker[Options, View] | None = None
    # By name, the situations that a practice table can open in. Every game also has `lobby`.
    scenes: Mapping[str, PracticeScene[State]] = {}

    @abstractmethod
    def fewest_players(self, options: Options) -> int: ...

    @abstractmethod
    def start(self, options: Options, roster: Roster, host: PlayerId, scene: Scene) -> State:
        """The host's first deal."""

    @abstractmethod
    def seated(self, state: State) -> Sequence[PlayerId]:
        """Who is in the game. Anyone else at the table watches."""

    @abstractmethod
    def waiting_on(self, state: State) -> tuple[PlayerId, ...]:
        """Who holds up play."""

    @abstractmethod
    def view(self, state: State, seat: PlayerId | None) -> View:
        """All that this seat, or a spectator, is shown."""

    @abstractmethod
    def bot_action(self, view: View, legal: Sequence[Move[State]]) -> Move[State] | None: ...

    @abstractmethod
    def is_over(self, state: State) -> bool: ...

    @abstractmethod
    def end(self, state: State) -> State:
        """Stop the game where it stands."""

    def most_players(self, options: Options) -> int:
        """How many the game seats. No table seats more than MAX_SEATS."""
        return MAX_SEATS

    def legal_actions(self, state: State, seat: PlayerId) -> list[Move[State]]:
        return legal_among(self.moves, state, seat)

    def own_view(self, state: State, seat: PlayerId, public: View) -> View:
        """The same as `view`. A game can make it more cheaply from a spectator's."""
        return self.view(state, seat)

    def change_options(self, options: Options, changes: Mapping[str, Any]) -> Options:
        """Raises RefusedError for a contradiction."""
        return replace(options, **changes)

    def labels_for(self, options: Options) -> Mapping[str, Label]:
        """For a game in which an option rewords some of `labels`."""
        return self.labels

    def has_forfeits(self, options: Options) -> bool:
        """If not, the table offers no opt-outs, and its rules speak of none."""
        return True

    def has_an_end(self, options: Options) -> bool:
        """False if play goes on until a host ends it. Such a game can't have a queue."""
        return True

    def deck_flaw(self, deck: Cards, options: Options, players: int) -> str | None:
        """Why a stacked practice deck won't do."""
        return None

    def change_roster(self, state: State, roster: Roster, scene: Scene) -> State:
        return state

    def refuses_leaving(self, state: State, seat: PlayerId) -> Refusal | None:
        return None

    def expecting(self, state: State) -> Sequence[PlayerId]:
        """The seats whose bots may have something to do, in the order to ask them."""
        return self.waiting_on(state)

    def bot_for(self, options: Options, level: BotLevel) -> Bot:
        """For a game whose bot needs the table's options, or has levels."""
        return self

    def bot_pause(self, state: State, move: Move[State]) -> int:
        """How many of its usual delays a bot waits before this move, so that people keep up."""
        return 1

    def plainest(self, legal: Sequence[Move[State]]) -> Move[State]:
        """The move made for a player whose clock runs out."""
        return legal[0]

    def explain_turn(self, state: State, seat: PlayerId, voice: Voice) -> str | None:
        """What this awaited seat should do. With None, a plain sentence is used."""
        return None

    def explain_wait(self, state: State, seat: PlayerId | None, voice: Voice) -> str | None:
        """For anyone else: on whom the game waits, and for what."""
        return None

    def explain_unplayable(self, state: State, seat: PlayerId, card: Card) -> Refusal | None:
        """Why a held card is in no legal play. With None, its refusal as a lone card is used."""
        return None

    def explain_hint(self, view: View, move: Move[State], voice: Voice) -> str | None:
        """Why the bot would make this move."""
        return None

    def explain_rules(self, options: Options, voice: Voice) -> Sequence[tuple[str, str]]:
        """Titles and texts. The table adds the options in force, and its own settings."""
        return ()

    def explain_options(self, options: Options, voice: Voice) -> Sequence[tuple[str, str]]:
        """Titles and texts for the options in force."""
        return list(explain_changes(options, self.choice_descriptions, voice, {}))

    def final_scores(self, state: State) -> Mapping[PlayerId, int] | None:
        """Each player's score, where the highest wins. With None, the fewest forfeits win."""
        return None

    def erase_words(self, state: State, seat: PlayerId) -> State:
        """The state without any text that this player typed."""
        return state

    def remove_note(self, state: State, seat: PlayerId, note: str) -> State:
        """The state without this one text of the player's."""
        return self.erase_words(state, seat)

    def forget_player(self, state: State, seat: PlayerId) -> State:
        """The state without the score of a former player whom the table no longer names."""
        return state

    def pending_forfeit(self, state: State) -> Forfeit | None:
        """The forfeit that the next move will confirm."""
        return None


AnyGame = Game[Any, Any, Any]


def seat_limit(game: AnyGame, options: Any) -> int:
    return min(game.most_players(options), MAX_SEATS)
