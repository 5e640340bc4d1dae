"""What the seat whose turn it is can work out from its view."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil

from msgspec.structs import replace

from service.engine.cards import JOKER, PACK, Cards, missing_from, without
from service.games.president.combinations import (
    RUN_SIZES,
    Combination,
    is_wild,
    lying,
    runs_in,
)
from service.games.president.dealing import one_pack, packs_for
from service.games.president.demand import Demand
from service.games.president.options import PresidentOptions
from service.games.president.strength import LEVEL, by_rank, in_order
from service.games.president.view import PresidentState, Seat

Choice = Combination | None  # None is a pass.

NEARLY_OUT = 2
_IN_ORDER = in_order(PACK)
# With more cards unseen, trying their suits against a lock takes too long, and seldom helps.
_FEW_UNSEEN = 24


class Outlook:
    def __init__(self, view: PresidentState, options: PresidentOptions) -> None:
        self.view, self.options, self.hand = view, options, view.hand
        top = lying(view.top, view.top_kind) if view.top else None
        self.demand = Demand(
            options, view.reversed, top, view.jack_back, view.same_rank, view.locked_suits
        )
        self.rivals = [s for s in view.seats if s.card_count and s.player_id != view.to_play]
        self.shortest_hand = min(rival.card_count for rival in self.rivals)

    def read(self, cards: Cards) -> Combination:
        play = self.demand.read(cards)
        assert play is not None
        return play

    def with_pass(self, plays: list[Combination]) -> list[Choice]:
        return [*plays, None] if self.demand.top else [*plays]

    @cached_property
    def unseen(self) -> Cards:
        """In order: the rivals' cards, and any that weren't dealt or were put aside."""
        view, pack = self.view, one_pack(self.options)
        seen = view.hand + view.pile + view.discards
        # A practice deck can have more packs than a shuffled one.
        dealt = len(seen) + sum(rival.card_count for rival in self.rivals)
        packs = max(packs_for(len(view.seats), self.options), ceil(dealt / len(pack)))
        left = dict.fromkeys(_IN_ORDER, packs) | {JOKER: pack.count(JOKER) * packs}
        for card in seen:
            left[card] -= 1
        return tuple([card for card, count in left.items() if count > 0 for _ in range(count)])

    def known_cards(self, rival: Seat) -> Cards:
        """Those that this seat gave them, and that nobody has played since."""
        view = self.view
        if not view.swap or view.swap.partner_id != rival.player_id:
            return ()
        return tuple(missing_from(view.pile + view.discards, view.swap.gave))

    @cached_property
    def answerers(self) -> list[Seat]:
        """Who would get a turn after a play now."""
        out = self.view.passed if self.options.pass_locks_out else ()
        return [rival for rival in self.rivals if rival.player_id not in out]

    @cached_property
    def heir(self) -> Seat:
        """Who leads if nobody plays again in this trick."""
        seats = self.view.seats
        last = [seat.player_id for seat in seats].index(self.view.top_player or "")
        return next(seat for seat in seats[last:] + seats[:last] if seat.card_count)

    @cached_property
    def passing_ends_trick(self) -> bool:
        done = (*self.view.passed, self.view.top_player)
        return all(rival.player_id in done for rival in self.rivals)

    def keeps_lead(self, play: Combination, demand: Demand, rivals: list[Seat]) -> bool:
        """Whether it is sure to, whichever of the unseen cards these rivals hold."""
        if demand.wins_trick(play) or len(rivals) <= demand.skips(play):
            return True
        facing, most = demand.after(play), max(rival.card_count for rival in rivals)
        if facing.locked_suits and len(self.unseen) > _FEW_UNSEEN:
            facing = replace(facing, locked_suits=())
        answers = self._unseen_plays(facing)
        return not any(answer.size <= most and facing.allows(answer) for answer in answers)

    def _unseen_plays(self, facing: Demand) -> Iterator[Combination]:
        """Enough of them that, if any can answer, one of these can."""
        options, size = self.options, facing.top.size if facing.top else 1
        if facing.locked_suits:
            yield from facing.plays_in(self.unseen)
            return
        wild = sum((group for group in self._unseen_ranks[:2] if is_wild(group[0], options)), ())
        for group in self._unseen_ranks:
            cards = group + tuple(card for card in wild if LEVEL[card] > LEVEL[group[0]])
            for count in {1, size, size + 1}:
                yield lying(cards[:count], "set")
        for jokers in range(wild.count(JOKER) + 1) if facing.run_sizes else ():
            yield from runs_in(self.unseen, jokers, facing.run_sizes, options, facing.reversed)

    @cached_property
    def _unseen_ranks(self) -> list[Cards]:
        """The highest first, and each with its spade first, as only that 3 beats a joker."""
        return by_rank(self.unseen[::-1])


def plan(hand: Cards, options: PresidentOptions) -> list[Combination]:
    """The hand as few plays: whole sets, and any run that makes them fewer."""
    runs = runs_in(hand, 0, RUN_SIZES, options, False) if options.runs else ()
    best = min(runs, key=lambda run: _ranks(without(hand, run.cards)), default=None)
    if best and _ranks(rest := without(hand, best.cards)) + 1 < _ranks(hand):
        return [best, *plan(rest, options)]
    return [lying(cards, "set") for cards in by_rank(hand)]


def _ranks(hand: Cards) -> int:
    return len({LEVEL[card] for card in hand})
