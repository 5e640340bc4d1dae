"""P1, P2, P10, P11 and P14: deals, and the ranks that carry one round into the next."""

from collections import Counter

import pytest

from service.engine.cards import PACK
from service.engine.errors import RefusedError
from tests.support.president_talk import between_rounds, dealt, lobby, president, round_two


def cards_dealt(game):
    return Counter(card for name in game.players for card in game.player(name).hand.split())


def test_p1_the_host_deals_one_at_a_time_from_their_left_who_leads():
    game = lobby(decks=(PACK[4:48:4],))  # The clubs, from 3 to king.
    assert game.bob.cannot("deal") == "not_host"
    game.ann.does("deal")
    assert (game.bob.hand, game.cat.hand, game.ann.hand) == ("3C 8C KC", "4C 9C", "7C QC")
    assert (game.round, game.to_play) == (1, "bob")


def test_p1_a_new_host_deals_from_their_own_left():
    game = lobby()
    game.ann.does("transfer_host", "cat")
    game.cat.does("deal")
    assert game.to_play == "dan"


def test_p1_round_one_has_no_ranks_and_no_exchange():
    game = dealt(exchange="manual")
    assert {seat["rank"] for seat in game.seats} == {None}
    assert game.phase == "playing"


def test_p1_it_takes_five_to_play():
    assert lobby(players=4).ann.cannot("deal") == "not_enough_players"


@pytest.mark.parametrize("players", range(5, 17))
def test_p2_any_deal_has_every_card_exactly_once_per_pack(players):
    packs = 2 if players >= 11 else 1
    for game in (dealt(players=players), round_two(players=players)):
        sizes = [seat["card_count"] for seat in game.seats]
        assert cards_dealt(game) == Counter(PACK * packs)
        assert max(sizes) - min(sizes) <= 1


@pytest.mark.parametrize(
    ("players", "hand_size", "packs"), [(5, 2, 1), (7, 7, 1), (8, 7, 2), (13, 4, 1), (16, 13, 4)]
)
def test_p2_hand_size_deals_that_many_from_as_many_packs_as_it_takes(players, hand_size, packs):
    game = dealt(players=players, hand_size=hand_size)
    assert {seat["card_count"] for seat in game.seats} == {hand_size}
    assert max(cards_dealt(game).values()) == packs


@pytest.mark.parametrize("deck", [PACK[:9], (*PACK[:10], PACK[0]), (*PACK[:10], "JK")])
def test_p2_a_practice_deck_needs_two_cards_each_from_the_packs_in_use(deck):
    with pytest.raises(RefusedError) as refused:
        lobby(decks=(deck,))
    assert refused.value.refusal.code == "invalid_deck"


@pytest.mark.parametrize("earlier_decks", [(), (PACK,)])
def test_p2_every_practice_deck_must_still_fit_when_the_game_starts(earlier_decks):
    game = lobby(decks=(*earlier_decks, (*PACK[:10], "JK")), jokers=True)
    game.ann.does("set_options", options={"jokers": False})
    assert game.ann.cannot("deal") == "deck_mismatch"


def test_p2_a_practice_deck_that_late_joiners_outgrow_gives_way_to_a_shuffle():
    game = between_rounds(decks=(PACK[:10], PACK[:10]))
    game.joins("fay")
    game.deal()
    assert cards_dealt(game) == Counter(PACK)


def test_p10_the_order_of_going_out_gives_the_ranks():
    game = president(players=6)
    game.go_out("dan fay ann cat bob")
    assert game.order == "dan fay ann cat bob eve"
    assert game.ranks == "president vice_president normal normal vice_last last"


def test_p10_the_fourth_of_five_out_is_vice_last_and_the_round_ends_there():
    game = president(ann="5C", bob="6C", cat="7C", dan="8C", eve="9C 10C")
    game.ann.plays("5C")
    game.bob.plays("6C")
    game.cat.plays("7C")
    assert game.phase == "playing"
    game.dan.plays("8C")
    assert (game.dan.rank, game.eve.rank, game.phase) == ("vice_last", "last", "dealing")
    assert game.finished == ["ann", "bob", "cat", "dan", "eve"]
    assert game.eve.is_refused("9C") == "wrong_phase"


def test_p10_round_ones_titles_still_show_while_round_two_is_under_way():
    game = round_two()
    game.go_out("eve dan cat")
    assert (game.round, game.ann.rank, game.eve.rank) == (2, "president", "last")
    game.go_out("bob")
    assert (game.ann.rank, game.eve.rank) == ("last", "president")


def test_p11_last_deals_and_the_president_gets_the_first_card_and_leads():
    game = president()
    game.go_out("cat eve bob ann")
    assert (game.round, game.to_play) == (1, "dan")
    assert game.cat.cannot("deal") == game.ann.cannot("deal") == "not_your_turn"
    game.dan.does("deal")
    assert [seat["card_count"] for seat in game.seats] == [11, 11, 10, 10, 10]
    assert (game.round, game.to_play) == (2, "cat")
    assert game.dan.cannot("deal") == "wrong_phase"


def test_p11_play_goes_in_rank_order():
    game = president(players=6)
    game.go_out("cat fay eve bob ann")
    game.deal()
    game.cat.plays(game.cat.plays_open[0])
    game.pass_in_turn("fay eve bob ann dan")
    assert game.to_play == "cat"


def test_p14_the_game_ends_after_max_rounds():
    game = round_two(max_rounds=2)
    assert game.table["status"] == "playing"
    game.go_out("bob cat dan eve")
    assert (game.table["status"], game.phase, game.round) == ("finished", "finished", 2)
    assert game.bob.rank == "president"


def test_p14_otherwise_it_goes_on_until_the_host_ends_it():
    game = round_two()
    game.go_out("bob cat dan eve")
    assert game.phase == "dealing"
    assert game.bob.cannot("end") == "not_host"
    game.ann.does("end")
    assert (game.table["status"], game.to_play) == ("finished", None)


def test_a_stacked_deck_that_too_few_are_left_for_is_shuffled_instead():
    game = between_rounds(players=11, small_table=True, runs=True, decks=(PACK * 2,) * 2)
    for name in game.players[3:]:
        game.ann.does("kick", name)
    game.deal()
    assert sum(seat["card_count"] for seat in game.seats) == len(PACK)
