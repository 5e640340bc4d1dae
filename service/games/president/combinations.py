"""Sets and runs: which cards make one, what it beats, and all that a hand holds."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from service.engine.cards import JOKER, SUIT_SYMBOLS, Card, Cards, rank_of
from service.games.president.options import PresidentOptions
from service.games.president.strength import (
    ACE,
    LEVEL,
    SUIT,
    TOP,
    TWO,
    Suits,
    by_rank,
    in_order,
    strength,
)

Kind = Literal["set", "run"]
RUN_SIZES = range(3, TWO + 2)


class Combination(Struct, frozen=True):
    """The cards of one play."""

    kind: Kind
    cards: Cards  # As they lie: a set has its wild cards last, and a run each in its place.
    level: int  # Of a set's rank, or of a run's lowest place.
    real: Cards  # Those that aren't standing in for another card. A joker is never one.

    @property
    def size(self) -> int:
        return len(self.cards)

    @property
    def suits(self) -> Suits:
        return tuple(sorted([SUIT[card] for card in self.real]))

    @property
    def has_wild_card(self) -> bool:
        return len(self.real) < len(self.cards)

    @property
    def has_two_or_joker(self) -> bool:
        return any(LEVEL[card] >= TWO for card in self.cards)

    def holds(self, rank: str) -> bool:
        return any(card[:-1] == rank for card in self.real)

    def strength(self, options: PresidentOptions, reversed_: bool) -> int:
        if self.kind == "run":
            return TWO - self.level if reversed_ else self.level
        return strength(self.level, options, reversed_)

    def beats(self, other: "Combination", options: PresidentOptions, reversed_: bool) -> bool:
        if self.kind != other.kind:
            return False
        if len(self.cards) != len(other.cards):
            return options.bigger_sets_win and self.kind == "set" and self.size > other.size
        if self.level == other.level:
            return options.equal_plays != "off" and self.kind == "set"
        return self.strength(options, reversed_) > other.strength(options, reversed_)

    def is_trump(self, options: PresidentOptions) -> bool:
        """Whether it is 2s or jokers that both go on anything and win the trick."""
        if self.level == TOP:
            return not options.wild_jokers
        return self.level == TWO and options.twos != "high"

    def starts_revolution(self, options: PresidentOptions) -> bool:
        return options.revolution and self.size >= (4 if self.kind == "set" else 5)


def is_wild(card: Card, options: PresidentOptions) -> bool:
    return options.wild_jokers if card == JOKER else LEVEL[card] == TWO and options.twos == "wild"


def likeness(card: Card, options: PresidentOptions, suits_matter: bool) -> str:
    """Cards with the same likeness can take each other's place, and so are listed once."""
    return card if suits_matter and not is_wild(card, options) else rank_of(card)


def as_set(cards: Cards, options: PresidentOptions) -> Combination | None:
    cards = in_order(cards)
    level = LEVEL[cards[0]]
    is_set = all(LEVEL[card] == level or is_wild(card, options) for card in cards)
    return _set(cards) if is_set else None


def as_run(cards: Cards, options: PresidentOptions, reversed_: bool) -> Combination | None:
    cards = in_order(cards)
    real = tuple(card for card in cards if card != JOKER)
    jokers = len(cards) - len(real)
    if not options.runs or len(cards) < RUN_SIZES.start or (jokers and not options.wild_jokers):
        return None
    if len({card[-1] for card in real}) != 1 or len(set(real)) < len(real):
        return None
    return _run(real, jokers, options, reversed_)


@lru_cache(1_000)
def lying(cards: Cards, kind: Kind) -> Combination:
    """A play on the pile. Its jokers keep their places, even if the order has turned since."""
    if kind == "set":
        return _set(cards)
    real = tuple(card for card in cards if card != JOKER)
    return Combination("run", cards, LEVEL[real[0]] - cards.index(real[0]), real)


def combinations_in(
    hand: Cards, options: PresidentOptions, reversed_: bool, suits_matter: bool, run_sizes: range
) -> Iterator[Combination]:
    """Those with the fewest wild cards first. Among those, sets from the weakest up, then runs."""
    plain, wild_choices = _parts_of(hand, options, reversed_, suits_matter)
    for wild in wild_choices:
        if wild:
            padded = (each for each in plain if each.level < LEVEL[wild[0]])
            yield from (Combination("set", p.cards + wild, p.level, p.real) for p in padded)
        else:
            yield from plain
        if run_sizes and wild.count(JOKER) == len(wild):
            runs = runs_in(hand, len(wild), run_sizes, options, reversed_)
            yield from sorted(runs, key=lambda run: run.strength(options, reversed_))


@lru_cache(256)  # A turn's listing, prompt and reasons each go through the same hand.
def _parts_of(
    hand: Cards, options: PresidentOptions, reversed_: bool, suits_matter: bool
) -> tuple[Sequence[Combination], Sequence[Cards]]:
    """The hand's sets without wild cards, and the ways to add some."""
    groups = by_rank(hand)
    if reversed_:
        groups.sort(key=lambda group: strength(LEVEL[group[0]], options, reversed_))
    plain = [
        Combination("set", cards, LEVEL[cards[0]], () if cards[0] == JOKER else cards)
        for group in groups
        for cards in _choices(group, suits_matter and not is_wild(group[0], options))
    ]
    return plain, _wild_choices(hand, options)


def _set(cards: Cards) -> Combination:
    level = LEVEL[cards[0]]
    real = [card for card in cards if LEVEL[card] == level < TOP]
    return Combination("set", cards, level, tuple(real))


def _run(
    real: Cards, jokers: int, options: PresidentOptions, reversed_: bool
) -> Combination | None:
    """Of different cards of one suit, in order. Jokers fill gaps, then add to the strong end."""
    highest, size = TWO if options.twos == "high" else ACE, len(real) + jokers
    first, last = LEVEL[real[0]], LEVEL[real[-1]]
    if last > highest or not last - first < size <= highest + 1:
        return None
    level = max(0, last - size + 1) if reversed_ else min(first, highest - size + 1)
    cards = [JOKER] * size
    for card in real:
        cards[LEVEL[card] - level] = card
    return Combination("run", tuple(cards), level, real)


def _choices(group: Cards, by_suit: bool) -> list[Cards]:
    """The different ways to take some cards of one rank, the smallest first."""
    if not by_suit:
        return [group[:size] for size in range(1, len(group) + 1)]
    choices: list[Cards] = [()]
    for card in dict.fromkeys(group):
        choices += [c + (card,) * n for n in range(1, group.count(card) + 1) for c in choices]
    return sorted(choices[1:], key=len)


def _wild_choices(hand: Cards, options: PresidentOptions) -> list[Cards]:
    """The different ways to spend wild cards, from none up."""
    twos = tuple(card for card in hand if LEVEL[card] == TWO) if options.twos == "wild" else ()
    jokers = hand.count(JOKER) if options.wild_jokers else 0
    ways = [twos[:t] + (JOKER,) * j for j in range(jokers + 1) for t in range(len(twos) + 1)]
    return sorted(ways, key=len)


def runs_in(
    hand: Cards, jokers: int, sizes: range, options: PresidentOptions, reversed_: bool
) -> Iterator[Combination]:
    """Those with exactly this many jokers."""
    for suit in SUIT_SYMBOLS:
        rows: list[Cards] = []
        for card in dict.fromkeys(card for card in hand if card[-1] == suit):
            # A row can take the card if the jokers can fill all of its gaps.
            rows = [row for row in rows if LEVEL[card] - LEVEL[row[0]] - len(row) <= jokers]
            longer = [(*row, card) for row in (*rows, ()) if len(row) + jokers < sizes[-1]]
            rows += longer
            for row in longer:
                if len(row) + jokers in sizes and (run := _run(row, jokers, options, reversed_)):
                    yield run
