"""The state of a game of President, hidden cards included."""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Struct, field

from service.engine.cards import Card, Cards
from service.engine.game import Roster
from service.engine.shapes import PlayerId, doc
from service.games.president.combinations import Kind
from service.games.president.options import PresidentOptions
from service.games.president.strength import Suits

Phase = Literal["dealing", "exchange", "playing", "sweeping", "finished"]
Title = Literal["president", "vice_president", "normal", "vice_last", "last"]
TITLES: tuple[Title, ...] = ("president", "vice_president", "normal", "vice_last", "last")
Seats = tuple[PlayerId, ...]


class Trick(Struct, frozen=True, omit_defaults=True):
    pile: Cards = ()
    top: Cards = ()  # What must be beaten.
    top_player: PlayerId | None = None  # Who played last.
    same_rank: int = field(default=0, name="run")  # Cards of the top rank in a row.
    passed: Seats = ()
    skipped: Seats = ()  # Those of `passed` who had no choice.
    top_kind: Kind = "set"
    social_card: Card | None = None  # Lying on `top`.
    locked_suits: Suits = ()
    jack_back: bool = False


class Gift(Struct, frozen=True, omit_defaults=True):
    """One side of a swap between ranks."""

    giver: PlayerId
    receiver: PlayerId
    count: int
    best: bool
    cards: Cards = ()  # Empty until picked.
    delivered: bool = False
    honest: bool = True


class LastPlay(Struct, frozen=True):
    """The latest play of the round, also once its trick, the round or the game is over."""

    player_id: Annotated[PlayerId | None, doc("Null once their seat has gone.")]
    cards: Cards


class Round(Struct, frozen=True, omit_defaults=True):
    """All that a deal resets."""

    number: int = 0
    led: bool = False
    reversed: bool = False  # By a revolution.
    finished: Seats = ()
    out_on_two: Seats = ()
    gifts: tuple[Gift, ...] = ()
    challengers: Seats = ()
    caught: Seats = ()
    toasts: Seats = ()
    punished: bool = False
    sweep_open: bool = False  # Whether `slow_sweep` can still be called.
    meeting: Seats = ()
    bankrupt: PlayerId | None = None
    set_aside: Cards = ()  # The bankrupt's cards, which nobody is shown.
    discards: Cards = ()
    last_play: LastPlay | None = None
    # Where each player's cards are among `discards` and then the pile.
    places: dict[PlayerId, tuple[int, ...]] = {}


class MadeRule(Struct, frozen=True):
    """A rule earned by winning three rounds in a row. The players enforce it."""

    player_id: PlayerId
    text: Annotated[str, doc("The rule, as typed. Show it as plain text.")]


class Score(Struct, frozen=True):
    """How a player has done in this game so far."""

    player_id: PlayerId
    score: Annotated[int, doc("One for each player whom they outranked, in each round.", ge=0)] = 0
    titles: Annotated[dict[Title, int], doc("How many rounds they ended in each rank.")] = {}


class State(Struct, frozen=True, omit_defaults=True):
    options: PresidentOptions
    roster: Roster
    seats: Seats
    phase: Phase = "dealing"
    titles: dict[PlayerId, Title] = {}
    hands: dict[PlayerId, Cards] = {}
    next_up: PlayerId | None = None  # Who plays now, or leads once the table is ready.
    trick: Trick = Trick()
    round: Round = Round()
    refills: Seats = ()
    champion: PlayerId | None = None
    streak: int = 0
    rules_earned: Seats = ()
    rules: tuple[MadeRule, ...] = ()
    scores: tuple[Score, ...] = ()  # Of those who have finished a round, the highest first.

    @property
    def in_play(self) -> bool:
        return self.phase in ("playing", "sweeping")

    @property
    def in_round(self) -> bool:
        return self.phase in ("exchange", "playing", "sweeping")

    @property
    def reversed(self) -> bool:
        return self.round.reversed != self.trick.jack_back

    @property
    def has_manners(self) -> bool:
        return self.options.party_rules and bool(self.titles)

    def titled(self, title: Title) -> PlayerId | None:
        for seat, held in self.titles.items():
            if held == title:
                return seat
        return None

    def all_scores(self) -> tuple[Score, ...]:
        scored = {score.player_id for score in self.scores}
        return (*self.scores, *[Score(seat) for seat in self.seats if seat not in scored])

    def holders(self) -> list[PlayerId]:
        return [seat for seat in self.seats if self.hands[seat]]

    def clockwise_after(self, seat: PlayerId) -> Seats:
        """Every seat, from this one's left round to itself."""
        left = self.seats.index(seat) + 1
        return self.seats[left:] + self.seats[:left]

    def next_among(self, seats: Collection[PlayerId], after: PlayerId) -> PlayerId:
        return next(seat for seat in self.clockwise_after(after) if seat in seats)


def excluding(seats: Seats, *dropped: PlayerId | None) -> Seats:
    return tuple(seat for seat in seats if seat not in dropped)
