"""The ids of President's cards on the board. Two jokers, or the cards of two packs, look alike.

Everyone knows a played card by its place among the round's. A viewer's own cards are numbered
instead, copy by copy in the order that they go down, so each keeps the id that it had in the hand.
"""

from collections.abc import Mapping
from functools import lru_cache

from service.engine.board import BoardCard
from service.engine.cards import Card, Cards
from service.games.president.view import PresidentState


def on_the_table(cards: Cards, first_place: int) -> list[BoardCard]:
    return [
        BoardCard(card, None, f"{card}-{place}") for place, card in enumerate(cards, first_place)
    ]


def own_cards(view: PresidentState) -> tuple[Mapping[str, BoardCard], tuple[BoardCard, ...]]:
    """Those that the viewer played, by their ids for others, and those still in the hand."""
    played = view.discards + view.pile
    return _numbered(tuple(map(played.__getitem__, view.own_places)), view.own_places, view.hand)


@lru_cache(2_000)  # They change only when this viewer plays.
def _numbered(
    played: Cards, places: tuple[int, ...], hand: Cards
) -> tuple[Mapping[str, BoardCard], tuple[BoardCard, ...]]:
    copies: dict[Card, int] = {}

    def next_copy(card: Card) -> BoardCard:
        copies[card] = copy = copies.get(card, 0) + 1
        return BoardCard(card, None, f"{card}-own{copy}")

    laid = {f"{card}-{place}": next_copy(card) for card, place in zip(played, places, strict=True)}
    return laid, tuple(map(next_copy, hand))
