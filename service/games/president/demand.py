"""What the pile demands of the next play, and what that play would then do."""

from collections.abc import Iterator

from msgspec import Struct

from service.engine.cards import JOKER, Card, Cards, missing_from
from service.games.president.combinations import (
    RUN_SIZES,
    Combination,
    as_run,
    as_set,
    combinations_in,
    lying,
)
from service.games.president.options import CuttingRule, PresidentOptions
from service.games.president.state import State
from service.games.president.strength import Suits


class Demand(Struct, frozen=True):
    """The rules make one from the state, and a bot from its view."""

    options: PresidentOptions
    reversed: bool = False
    top: Combination | None = None
    jack_back: bool = False
    same_rank: int = 0
    locked_suits: Suits = ()
    opening_card: Card | None = None

    @property
    def suits_matter(self) -> bool:
        return self.options.suits_matter or self.opening_card is not None

    @property
    def run_sizes(self) -> range:
        if self.top is None:
            return RUN_SIZES if self.options.runs else range(0)
        return range(self.top.size, self.top.size + 1) if self.top.kind == "run" else range(0)

    def read(self, cards: Cards) -> Combination | None:
        """What these cards make, in any order. One card with jokers is a run only on a run."""
        if self.top and self.top.kind == "run":
            return as_run(cards, self.options, self.reversed) or as_set(cards, self.options)
        return as_set(cards, self.options) or as_run(cards, self.options, self.reversed)

    def plays_in(self, hand: Cards) -> Iterator[Combination]:
        held = combinations_in(hand, self.options, self.reversed, self.suits_matter, self.run_sizes)
        return filter(self.allows, held)

    def allows(self, play: Combination) -> bool:
        if self.top is None:
            opens = self.opening_card is None or self.opening_card in play.cards
            return opens and (play.kind == "set" or len(play.real) > 1)
        if play.beats(self.top, self.options, self.reversed) and self.fits_lock(play):
            return True
        return play.is_trump(self.options) or self.is_social(play) or self.beats_joker(play)

    def fits_lock(self, play: Combination) -> bool:
        if not self.locked_suits:
            return True
        return len(missing_from(play.suits, self.locked_suits)) <= play.size - len(play.real)

    def is_social(self, play: Combination) -> bool:
        rank = self.options.social_card
        if not (rank and self.top and play.size == 1):
            return False
        return play.holds(rank) and not self.beats_joker(play)

    def beats_joker(self, play: Combination) -> bool:
        if not (self.options.three_beats_joker and self.top):
            return False
        return (play.cards, self.top.cards) == (("3S",), (JOKER,))

    def cuts(self, play: Combination) -> bool:
        return self.options.eight_cuts and play.holds("8")

    def wins_trick(self, play: Combination) -> bool:
        """At once, with nobody given the chance to answer."""
        return play.is_trump(self.options) or self.cutting_rule(play) is not None

    def cutting_rule(self, play: Combination) -> CuttingRule | None:
        if self.cuts(play):
            return "eight_cuts"
        if self.beats_joker(play):
            return "three_beats_joker"
        return (
            "four_clears" if self.options.four_clears and self.same_rank_after(play) >= 4 else None
        )

    def turns_back(self, play: Combination) -> bool:
        return self.options.jack_back and play.holds("J") and not self.wins_trick(play)

    def skips(self, play: Combination) -> bool:
        return self.options.equal_plays == "skip" and self._repeats_rank(play)

    def same_rank_after(self, play: Combination) -> int:
        if self.is_social(play):
            return self.same_rank
        if play.kind == "run":
            return 0
        return play.size + (self.same_rank if self._repeats_rank(play) else 0)

    def lock_after(self, play: Combination) -> Suits:
        top = self.top
        if not (self.options.suit_lock and top) or self.wins_trick(play) or self.is_social(play):
            return self.locked_suits
        locks = play.suits == top.suits and not (play.has_wild_card or top.has_wild_card)
        return play.suits if locks else self.locked_suits

    def after(self, play: Combination) -> "Demand":
        """What the next player faces, if the trick goes on."""
        if self.is_social(play):
            return self
        turns_back = self.turns_back(play)
        reversed_ = self.reversed ^ turns_back ^ play.starts_revolution(self.options)
        same_rank, suits = self.same_rank_after(play), self.lock_after(play)
        return Demand(self.options, reversed_, play, self.jack_back ^ turns_back, same_rank, suits)

    def swept(self) -> "Demand":
        """What the leader of the next trick faces."""
        return Demand(self.options, self.reversed ^ self.jack_back)

    def _repeats_rank(self, play: Combination) -> bool:
        if self.top is None or self.is_social(play):
            return False
        return self.top.kind == play.kind == "set" and self.top.level == play.level


def demand_of(state: State) -> Demand:
    trick, options = state.trick, state.options
    if trick.top:
        top = lying(trick.top, trick.top_kind)
        return Demand(
            options, state.reversed, top, trick.jack_back, trick.same_rank, trick.locked_suits
        )
    opens = options.three_of_clubs_opens and not (state.titles or state.round.led)
    # The lead went to the holder of the lowest card.
    opening_card = state.hands[state.next_up][0] if opens and state.next_up else None
    return Demand(options, state.reversed, opening_card=opening_card)
