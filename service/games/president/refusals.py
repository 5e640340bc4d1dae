"""President's own refusals, and the checks that several moves share."""

from service.engine.cards import JOKER, Cards, missing_from, spoken
from service.engine.errors import Refusal
from service.engine.language import phrase
from service.engine.shapes import PlayerId
from service.games.president.state import State

MAX_RULES = 50

CARDS_NOT_HELD = Refusal("cards_not_held", "You don't hold those cards.", field="cards")
MIXED_RANKS = Refusal("mixed_ranks", "Play cards of one rank.", field="cards")
WRONG_CARD_COUNT = Refusal("wrong_card_count", "That is the wrong number of cards.", field="cards")
TOO_LOW = Refusal("too_low", "Those cards don't beat the pile.", field="cards")
WRONG_KIND = Refusal("wrong_kind", "A run and a set can't follow each other.", field="cards")
WRONG_SUIT = Refusal("wrong_suit", "The trick is locked to other suits.", field="cards")
MUST_OPEN = Refusal("must_open", "The first lead must hold the lowest card.", field="cards")
MUST_LEAD = Refusal("must_lead", "You lead, so you can't pass.")
NOTHING_TO_GIVE = Refusal("nothing_to_give", "You have no cards to give now.")
NO_CHALLENGE = Refusal("no_challenge", "You can't challenge that player now.")
NO_PARTY_RULES = Refusal("no_party_rules", "This table plays without table manners.")
NO_RANKS_YET = Refusal("no_ranks_yet", "Nobody has a rank until the first round ends.")
WRONG_RANK = Refusal("wrong_rank", "That isn't open to a player of your rank.")
OUTRANKED = Refusal("outranked", "Your rank can't give orders to that player.")
PLAYER_OUT = Refusal("player_out", "Orders stop once a player's cards are gone.")
ALREADY_DONE = Refusal("already_done", "That has been done already.")
NO_REQUEST = Refusal("no_request", "That player hasn't asked.")
NOT_EARNED = Refusal("not_earned", "You haven't earned that.")
NOT_IN_MEETING = Refusal("not_in_meeting", "You aren't in a board meeting.")
WAIT_FOR_RANK_ABOVE = Refusal("wait_for_rank_above", "Wait until those ranked above you stop.")
CAPTIVE = Refusal("captive", "Only the highest rank may leave. You can step away instead.")
TOO_MANY_RULES = Refusal(
    "too_many_rules", phrase("A game keeps at most {most} made rules.", most=MAX_RULES), 429
)


def unheld(state: State, seat: PlayerId, cards: Cards) -> Refusal | None:
    hand = state.hands[seat]
    if all(hand.count(card) >= cards.count(card) for card in cards):
        return None
    lacking = missing_from(hand, cards)[0]
    card = phrase("Joker") if lacking == JOKER else spoken([lacking])
    if lacking in hand:
        return CARDS_NOT_HELD.saying(
            phrase("You don't hold that many copies of {card}.", card=card)
        )
    return CARDS_NOT_HELD.saying(phrase("You don't hold {card}.", card=card))
