"""The listed plays, against trying every subset of a hand."""

from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks import listing
from service.conformance.cases import mixed_options
from service.engine.actions import Scene, legal_among
from service.engine.cards import JOKER, PACK
from service.engine.game import Roster
from service.games.president import GAME
from service.games.president.combinations import likeness
from service.games.president.options import PresidentOptions
from service.games.president.strength import in_order
from service.games.president.tricks import MOST_LISTED, Play

SEATS = ("p1", "p2", "p3", "p4", "p5")


def scene(seed, events):
    chance = Random(seed)
    return Scene(events.append, lambda cards, _: tuple(chance.sample(cards, len(cards))))


def close_hand(chance, options):
    """Cards of few ranks and suits from two packs, so that there are sets, runs and copies."""
    ranks = chance.choice([("3", "4", "5", "7"), ("7", "8", "9", "J"), ("Q", "K", "A", "2")])
    cards = [card for card in PACK if card[:-1] in (*ranks, "2") and card[-1] in "HS"] * 2
    return in_order(chance.sample(cards + [JOKER] * 4 * options.jokers, 7))


@pytest.mark.parametrize("seed", range(40))
def test_the_listed_plays_are_the_subsets_that_are_accepted(seed):
    chance = Random(seed)
    changes = mixed_options(GAME, chance) if seed % 2 else {"preset": "daifugo"}
    options = GAME.change_options(PresidentOptions(), changes)
    state = GAME.start(options, Roster(SEATS), "p1", scene(seed, []))
    for _ in range(8):
        state = replace(state, hands={seat: close_hand(chance, options) for seat in SEATS})
        seat, suits_matter = state.next_up, GAME.view(state, None).suits_matter

        def effect(cards, suits_matter=suits_matter):
            return tuple(sorted(likeness(card, options, suits_matter) for card in cards))

        listed = list(Play.candidates(state, seat))
        subsets = {cards for size in range(1, 8) for cards in combinations(state.hands[seat], size)}
        accepted = {cards for cards in subsets if not Play(cards[::-1]).refusal(state, seat)}
        assert sorted(effect(play.cards) for play in listed) == sorted({*map(effect, accepted)})
        assert not {*map(effect, accepted)} & {*map(effect, subsets - accepted)}
        if listed:
            state = chance.choice(listed).apply(state, seat, scene(seed, []))


def test_a_freak_hand_lists_the_plays_with_fewest_jokers_and_can_post_the_others():
    state = listing.leading(listing.WHOLE_SUIT).table.state
    listed = [play.cards for play in legal_among([Play], state, state.next_up)]
    assert len(listed) == MOST_LISTED
    wild = [cards.count(JOKER) for cards in listed if set(cards) != {JOKER}]
    assert wild == sorted(wild)
    unlisted = ("10H", JOKER, JOKER, "KH", "AH")
    assert unlisted not in listed
    assert Play(unlisted).refusal(state, state.next_up) is None


def test_the_worst_hands_reply_is_under_50_kb():
    assert listing.reply_size(listing.leading(listing.WHOLE_SUIT)) < 50_000
