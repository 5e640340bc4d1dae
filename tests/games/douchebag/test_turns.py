"""D1 to D7: the deal, and one turn from pull to punch."""

import pytest

from service.engine.cards import PACK
from service.engine.errors import RefusedError
from tests.support.douchebag_talk import douchebag, lobby

STAR = ("9C 2C 3C", "5D 2D 3D", "7H 2H 3H", "KS 2S 3S", "QC 4C 5C")


def after_the_drink(*piles, **setup):
    game = douchebag(*piles, **setup)
    game.ann.pulls(0, 1)
    game.ann.picks("bob")
    game.bob.drinks()
    return game


def after_a_whole_turn(**setup):
    game = after_the_drink(*STAR, **setup)
    game.bob.pulls(2)
    game.bob.punches()
    return game


def test_d1_the_host_deals_five_piles_of_ten_and_a_hidden_centre():
    game = lobby()
    assert game.bob.cannot("deal") == "not_host"
    game.ann.does("deal")
    assert (game.dealer, game.phase) == ("ann", "initial_pull")
    assert (game.pile_sizes, game.centre) == ([10] * 5, None)


def test_d1_cards_go_round_the_star_one_at_a_time_and_the_last_two_to_the_centre():
    state = douchebag(decks=(PACK,)).tabletop.table.state
    assert state.piles[0][:3] == (PACK[0], PACK[5], PACK[10])
    assert [pile[0] for pile in state.piles] == list(PACK[:5])
    assert state.centre == PACK[50:]


def test_d1_a_deal_is_a_shuffle_of_every_card_once():
    states = [douchebag(seed=seed).tabletop.table.state for seed in range(10)]
    for state in states:
        assert sorted(sum(state.piles, state.centre)) == sorted(PACK)
    assert len({state.piles for state in states}) == len(states)


def test_d1_it_takes_two_to_play():
    assert lobby(players=1).ann.cannot("deal") == "not_enough_players"


@pytest.mark.parametrize("deck", [PACK[1:], (*PACK[1:], "AS"), (*PACK[1:], "JK"), (*PACK, "AS")])
def test_d1_a_practice_deck_is_exactly_one_pack(deck):
    with pytest.raises(RefusedError) as refused:
        lobby(decks=(deck,))
    assert refused.value.refusal.code == "invalid_deck"


@pytest.mark.parametrize(
    ("card", "options", "counts"),
    [
        *((f"{number}H", {}, number) for number in range(2, 11)),
        *(("JH", {}, 11), ("QH", {}, 12), ("KH", {}, 13)),
        *(("AH", {}, 15), ("AH", {"ace_value": 15}, 15), ("AH", {"ace_value": 1}, 1)),
    ],
)
def test_d2_what_each_card_counts(card, options, counts):
    game = after_the_drink("9C", "5D", card, **options)
    game.bob.pulls(2)
    assert game.owed == counts


def test_d3_the_top_card_is_the_last_one_dealt():
    game = douchebag(decks=(PACK,))
    game.ann.pulls(0, 4)
    assert game.pulled == [PACK[45], PACK[49]]
    assert game.pile_sizes == [9, 10, 10, 10, 9]


@pytest.mark.parametrize("piles", [(0, 1), (1, 0)])
def test_d3_the_difference_is_owed(piles):
    game = douchebag(*STAR)
    game.ann.pulls(*piles)
    assert (game.owed, game.phase) == (4, "choosing")


def test_d3_the_dealer_pulls_from_two_different_piles_that_have_cards():
    game = douchebag("9C", "5D", "7H")
    assert game.ann.pulls_open == [[0, 1], [0, 2], [1, 2]]
    assert game.ann.cannot("pull", piles=[0]) == "wrong_pile_count"
    assert game.ann.cannot("pull", piles=[0, 0]) == "same_pile"
    assert game.ann.cannot("pull", piles=[0, 3]) == "empty_pile"
    assert game.bob.cannot("pull", piles=[0, 1]) == "not_your_turn"
    assert game.ann.cannot("choose_target", "bob") == "wrong_phase"


def test_d4_the_dealer_picks_another_player():
    game = douchebag(*STAR)
    game.ann.pulls(0, 1)
    assert game.ann.may_name("choose_target") == "bob cat"
    assert game.ann.cannot("choose_target", "ann") == "invalid_target"
    assert game.ann.cannot("choose_target", "nobody") == "unknown_player"
    assert game.bob.cannot("choose_target", "cat") == "not_your_turn"


def test_d4_the_previous_dealer_cannot_be_picked():
    game = after_a_whole_turn()
    game.bob.pulls(0, 3)
    assert game.bob.cannot("choose_target", "ann") == "invalid_target"
    assert game.bob.may_name("choose_target") == "cat"


def test_d4_two_players_pick_each_other():
    game = after_a_whole_turn(players=2)
    game.bob.pulls(0, 3)
    game.bob.picks("ann")
    assert game.target == "ann"


def test_d5_the_target_drinks_and_takes_over():
    game = douchebag(*STAR)
    game.ann.pulls(0, 1)
    game.ann.picks("cat")
    assert game.ann.cannot("drink") == "not_your_turn"
    game.cat.drinks()
    assert game.cat.tally["shots"] == 4
    assert (game.dealer, game.previous_dealer, game.target) == ("cat", "ann", None)


def test_d5_a_difference_of_nothing_skips_the_drink_and_the_roles_still_change():
    game = douchebag("9C", "9D", "7H")
    game.ann.pulls(0, 1)
    game.ann.picks("bob")
    assert (game.phase, game.dealer, game.previous_dealer) == ("second_pull", "bob", "ann")
    assert not game.events("drank")


def test_d6_the_new_dealer_pulls_one_card_from_another_pile():
    game = after_the_drink(*STAR)
    assert game.bob.pulls_open == [[2], [3], [4]]
    assert game.bob.cannot("pull", piles=[0]) == "pile_just_used"
    assert game.bob.cannot("pull", piles=[2, 3]) == "wrong_pile_count"
    assert game.ann.cannot("pull", piles=[2]) == "not_your_turn"


def test_d6_the_same_two_piles_are_allowed_when_only_they_have_cards():
    assert after_the_drink("9C 2C", "5D 2D").bob.pulls_open == [[0], [1]]
    assert after_the_drink("9C", "5D 2D").bob.pulls_open == [[1]]


def test_d6_and_d7_are_skipped_when_no_pile_has_cards():
    game = after_the_drink("9C", "5D")
    assert (game.phase, game.finale, game.dealer) == ("choosing", True, "bob")
    assert game.ann.tally["punches_taken"] == 0


def test_d7_the_new_dealer_punches_the_previous_one_and_pulls_again():
    game = after_the_drink(*STAR)
    game.bob.pulls(2)
    assert game.ann.cannot("punch") == "not_your_turn"
    game.bob.punches()
    assert (game.bob.tally["punches_given"], game.ann.tally["punches_taken"]) == (7, 7)
    assert (game.phase, game.to_play, len(game.bob.pulls_open)) == ("initial_pull", "bob", 10)


def test_a_late_joiner_watches_until_the_rematch():
    game = douchebag(*STAR)
    game.joins("dan")
    game.ann.pulls(0, 1)
    assert game.ann.cannot("choose_target", "dan") == "unknown_player"
    assert game.dan.cannot("drink") == "not_playing"
    for action in ("end", "rematch", "deal"):
        game.ann.does(action)
    assert game.seats == ["ann", "bob", "cat", "dan"]


@pytest.mark.parametrize("how", ["kick", "leave", "step_away"])
def test_a_bot_holds_the_seat_of_whoever_goes(how):
    game = douchebag(*STAR, settings={"bot_delay_ms": 0})
    game.ann.does("kick", "bob") if how == "kick" else game.bob.does(how)
    game.ann.pulls(0, 1)
    game.ann.picks("bob")
    assert [event["player_id"] for event in game.events("punched")] == ["bob"]
