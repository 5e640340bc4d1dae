"""Stacked decks, for reaching a situation through the API."""

from service.engine.cards import PACK


def president_deck(*hands):
    """Hands in seat order, for a deal by the first seat."""
    held = [hand.split() for hand in (*hands[1:], hands[0])]
    return [card for cards in zip(*held, strict=True) for card in cards]


def douchebag_deck(tops, centre):
    """`tops` are the top cards of piles 0 to 4."""
    last = [*tops.split(), *centre.split()]
    return [card for card in PACK if card not in last] + last


# Bob leads, holding two sevens.
SMALL_DEAL = {
    "decks": [president_deck("3C 4C 5C", "7C 7H 10D", "8C 8H 9C", "6C JC QC", "3D KC AC")]
}
