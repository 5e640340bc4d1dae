"""The strength of cards, and which of them make a set."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from service.engine.cards import JOKER, PACK, Card, Cards, rank_of
from service.games.president.options import PresidentOptions

_LADDER = ("3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2", JOKER)
ACE, TWO = _LADDER.index("A"), _LADDER.index("2")
LEVEL = {card: _LADDER.index(rank_of(card)) for card in (*PACK, JOKER)}


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(sorted(cards), key=LEVEL.__getitem__))


def strength(card: Card, reversed_: bool) -> int:
    level = LEVEL[card]
    return ACE - level if reversed_ and level <= ACE else level


def is_set(cards: Cards, options: PresidentOptions) -> bool:
    """Of cards in order, so that the first gives a set its rank and wild 2s come last."""
    first = LEVEL[cards[0]]
    wild = TWO if options.twos == "wild" else first
    return all(LEVEL[card] in (first, wild) for card in cards)


def clears(card: Card, options: PresidentOptions) -> bool:
    """Whether a set of this card's rank goes on anything and ends the trick."""
    return card == JOKER or (LEVEL[card] == TWO and options.twos != "high")


def by_rank(hand: Cards) -> list[Cards]:
    return [tuple(same) for _, same in groupby(hand, LEVEL.__getitem__)]


def sets_in(hand: Cards, options: PresidentOptions, reversed_: bool) -> Iterator[Cards]:
    """Each set once, whatever its suits: weakest first, then those that spend wild 2s."""
    groups = sorted(by_rank(hand), key=lambda group: strength(group[0], reversed_))
    plain = [group[:size] for group in groups for size in range(1, len(group) + 1)]
    yield from plain
    if options.twos == "wild":
        twos = tuple(card for card in hand if LEVEL[card] == TWO)
        for count in range(1, len(twos) + 1):
            yield from (cards + twos[:count] for cards in plain if LEVEL[cards[0]] < TWO)
