"""Tables in known situations, made over the API."""

from tests.support.api import NAMES, move, play_until

FULL_TABLE = [*NAMES, "W" * 40, "李小龙", "محمد", *(f"Guest number {n}" for n in range(8))]
# Bob leads.
HANDS = {
    "Bob": "7C 7D 7H 9S",
    "Cat": "4C 8C 8D KS",
    "Dan": "3C 3D 5H 6S",
    "Eve": "4D 5D 10H JS",
    "Ann": "6C 9D QH AS",
}


def first_lead(api, **fields):
    hands = [hand.split() for hand in HANDS.values()]
    deck = [card for cards in zip(*hands, strict=True) for card in cards]
    return api.dealt(practice={"decks": [deck]}, **fields)


def second_round(api, players=NAMES, options=(), **fields):
    """The seats in rank order, just after the second deal."""
    options = {"hand_size": 3, **dict(options)}
    seats = api.dealt(players=players, options=options, practice={"seed": 1}, **fields)
    play_until(seats, lambda table: table["state"]["phase"] == "dealing")
    order = [seat["player_id"] for seat in move(seats)["table"]["state"]["seats"]]
    return sorted(seats, key=lambda seat: order.index(seat.id))
