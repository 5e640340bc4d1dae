"""President's board, and picking cards from its hand."""

import pytest

from tests.board.seeing import Seen
from tests.support.president_talk import between_rounds, president, ranked, round_two


def play(cards):
    return {"type": "play", "cards": cards.split()}


def test_any_cards_of_a_rank_make_its_set_and_those_very_cards_are_played():
    seen = Seen(president(ann="7C 7D 7H 9S").ann)
    assert seen.picking("7H 7D") == play("7H 7D")
    assert seen.picking("7H") == play("7H")
    assert seen.picking("7H 9S") is None


def test_only_the_hand_of_the_awaited_player_can_be_tapped_and_only_what_can_follow():
    game = president(ann="7C 7D 9S", bob="5C 5D 7H 7S 8C KC KD", equal_plays="allow")
    game.ann.plays("7C 7D")
    assert Seen(game.bob).tappable == "7H 7S KC KD"
    assert Seen(game.ann).tappable == ""


def test_a_wild_two_is_picked_with_the_set_that_it_fills():
    game = president(ann="7C 7D 9S", bob="8C 2D 2H", twos="wild")
    game.ann.plays("7C 7D")
    assert Seen(game.bob).picking("2H 8C") == play("8C 2H")


def test_the_cards_to_beat_lie_on_the_pile_and_seats_say_what_happened():
    game = president(ann="5C", bob="6C 9C", cat="3C 4C")
    game.ann.plays("5C")
    game.bob.plays("6C")
    game.cat.passes()
    seen = Seen(game.cat)
    assert [seen.cards(zone) for zone in ("pile", "top", "hand")] == ["5C", "6C", "3C 4C"]
    assert seen.zones["top"]["label"] == "bob played"
    assert seen.of_seats("note") == {"ann": "Out first", "cat": "Passed"}
    assert list(seen.of_seats("idle")) == ["ann", "cat"]
    assert (seen.seats["bob"]["card_count"], seen.facts) == (1, ["Round 1"])


def test_an_order_is_never_made_by_tapping_a_seat():
    game = ranked(ann="5C 6C")
    assert game.ann.may("order_drink")
    seen = Seen(game.ann)
    assert seen.tappable == "5C 6C"
    assert (seen.seats["ann"]["role"], seen.seats["ann"]["score"]) == ("President", 4)


def test_a_gift_is_picked_from_the_hand_and_lies_face_down():
    game = round_two(ann="3C 4C 5C", eve="AC AD AH", exchange="manual")
    assert Seen(game.eve).picking("AH AC") == {"type": "give", "cards": ["AH", "AC"]}
    game.eve.gives("AH AC")
    gift = Seen(game.ann).zones["gift-p5"]
    assert (gift["label"], gift["count"], gift["cards"]) == ("eve to ann", 2, [])


def test_where_suits_matter_a_run_is_picked_card_by_card_with_its_joker():
    seen = Seen(president(ann="5H 5S 6H 7H JK", preset="daifugo").ann)
    assert seen.picking("7H 5H 6H") == play("5H 6H 7H")
    assert seen.picking("7H 5S 6H") is None
    assert seen.picking("JK 7H 5H") == play("5H JK 7H")
    assert seen.picking("JK 5S") == play("5S JK")


def test_a_suit_lock_is_a_fact_and_leaves_other_suits_untappable():
    game = president(ann="5H 9S", bob="6H 9S", cat="7H 7S", suit_lock=True)
    game.ann.plays("5H")
    game.bob.plays("6H")
    assert (Seen(game.cat).facts, Seen(game.cat).tappable) == (["Round 1", "♥ only"], "7H")


def test_a_social_card_lies_beside_what_is_still_to_beat():
    game = president(ann="9C 9S", bob="4H 5S", social_card="4")
    game.ann.plays("9C")
    game.bob.plays("4H")
    seen = Seen(game.cat)
    assert [seen.cards(zone) for zone in ("pile", "top", "social")] == ["", "9C", "4H"]
    assert seen.zones["social"]["label"] == "bob played"


def test_nobody_who_was_skipped_or_demoted_is_said_to_have_passed_or_won():
    game = president(ann="2C", bob="7C", cat="7D 8C", equal_plays="skip", no_finish_on_two=True)
    game.ann.plays("2C")
    game.bob.plays("7C")
    game.cat.plays("7D")
    notes = {"ann": "Demoted", "bob": "Out first", "dan": "Skipped"}
    assert Seen(game.cat).of_seats("note") == notes


def test_table_manners_are_short_facts():
    game = ranked()
    game.ann.does("call_meeting")
    for player in (game.bob, game.cat, game.ann):
        player.does("request_refill")
    assert Seen(game.eve).facts == [
        "Round 2",
        "Board meeting: ann is next",
        "Waiting for a refill: ann and 2 more",
    ]


def test_a_target_score_is_a_fact():
    assert Seen(president(target_score=12).ann).facts == ["Round 1", "Target score: 12"]


def test_the_play_that_ends_a_trick_stays_in_view_until_the_next_lead():
    game = president(ann="5C 9C", bob="8C KC AC", eight_cuts=True)
    game.ann.plays("5C")
    held = Seen(game.bob).ids("hand")[0]
    game.bob.plays("8C")
    seen = Seen(game.bob)
    assert (seen.cards("pile"), seen.cards("last_play")) == ("", "8C")
    assert seen.ids("last_play") == [held]
    assert seen.zones["last_play"]["label"] == "bob took the trick"
    game.bob.plays("KC")
    assert list(Seen(game.cat).zones) == ["pile", "top", "hand"]


def test_while_a_sweep_waits_the_winning_play_lies_once_on_the_rest():
    game = ranked(ann="5C 9C", bob="2C KC", sweep="manual")
    game.ann.plays("5C")
    game.bob.plays("2C")
    seen = Seen(game.cat)
    assert (seen.cards("pile"), seen.cards("last_play")) == ("5C", "2C")
    game.eve.does("sweep")
    swept = Seen(game.cat)
    assert (swept.cards("pile"), swept.ids("last_play")) == ("", seen.ids("last_play"))


@pytest.mark.parametrize("max_rounds", [1, 2])
def test_the_last_play_of_a_round_or_a_game_stays_in_view(max_rounds):
    game = between_rounds(max_rounds=max_rounds)
    assert Seen(game.ann).cards("last_play") == "5C"
    game.ann.does("kick", "dan")
    assert Seen(game.ann).zones["last_play"]["label"] == "The last play"


def test_each_joker_keeps_its_own_id_whoever_plays_another():
    hands = {"ann": "5C JK JK KC", "bob": "6C JK 7C", "cat": "JK 7D"}
    game = president(**hands, jokers=True, joker_use="wild", equal_plays="allow")
    *_, first, second = Seen(game.ann).ids("hand")
    game.ann.plays("JK")
    game.bob.plays("JK")
    (bobs,) = Seen(game.ann).ids("top")
    game.cat.plays("JK")
    seen = Seen(game.ann)
    assert (seen.ids("pile"), seen.ids("hand")[-1]) == ([first, bobs], second)
    assert len({first, second, bobs, *seen.ids("top")}) == 4


def test_a_bankrupt_presidents_played_card_keeps_its_id():
    game = ranked(ann="7C 7C 9C", bob="8C", bankruptcy=True)
    game.ann.plays("7C")
    played = Seen(game.ann).ids("top")
    game.bob.plays("8C")
    assert (game.bankrupt, Seen(game.ann).ids("pile")) == ("ann", played)
