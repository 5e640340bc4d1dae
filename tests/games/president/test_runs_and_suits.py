"""P28, P29 and P33: the rules that make suits matter."""

import pytest

from service.engine.cards import PACK
from service.engine.errors import RefusedError
from tests.support.president_talk import dealt, facing, lobby, president, round_two

WILD = {"jokers": True, "joker_use": "wild"}


def test_p28_three_or_more_of_a_suit_in_a_row_are_a_play_in_any_order():
    game = facing("7H 5H 6H", "3C", runs=True)
    assert (game.top, game.top_kind) == (["5H", "6H", "7H"], "run")


@pytest.mark.parametrize("cards", ["5H 6H", "5H 6H 7C", "5H 6H 8H", "KH AH 2H", "5H 6H JK"])
def test_p28_what_is_no_run(cards):
    assert president(ann=cards, runs=True, jokers=True).ann.is_refused(cards) == "mixed_ranks"


def test_p28_a_run_reaches_a_high_two_and_never_wraps():
    game = president(ann="3H KH AH 2H", runs=True, twos="high")
    assert game.ann.is_refused("AH 2H 3H") == "mixed_ranks"
    assert "KH AH 2H" in game.ann.plays_open


def test_p28_only_a_stronger_run_of_the_same_length_follows():
    options = {"runs": True, "equal_plays": "allow", "bigger_sets_win": True}
    game = facing("3H 4H 5H", "3C 4C 5C 6C 9C 9D 9H 9S", **options)
    assert game.bob.plays_open == ["4C 5C 6C"]
    assert game.bob.is_refused("3C 4C 5C") == "too_low"
    assert game.bob.is_refused("3C 4C 5C 6C") == "wrong_card_count"
    assert game.bob.is_refused("9C 9D 9H") == "wrong_kind"


def test_p28_a_run_never_follows_a_set():
    assert facing("3C 3D 3H", "9C 10C JC", runs=True).bob.is_refused("9C 10C JC") == "wrong_kind"


def test_p28_a_clearing_two_goes_on_a_run():
    assert facing("3H 4H 5H", "9C 2C", runs=True).bob.plays_open == ["2C"]


def test_p28_one_real_card_with_jokers_is_a_set():
    assert facing("7H JK JK", "3C", runs=True, **WILD).top_kind == "set"


@pytest.mark.parametrize(
    ("held", "lies"), [("QS", "QS JK JK"), ("AS", "JK AS JK"), ("2S", "JK JK 2S")]
)
def test_p28_one_real_card_with_jokers_follows_a_run_as_a_run(held, lies):
    game = facing("5H 6H 7H", f"3C {held} JK JK", runs=True, twos="high", **WILD)
    assert game.bob.plays_open == [lies]
    assert game.bob.is_refused("3C JK JK") == "too_low"
    game.bob.plays(f"JK {held} JK")
    assert (game.top, game.top_kind) == (lies.split(), "run")


def test_p28_a_run_of_four_makes_nobody_sip_clears_nothing_and_flips_nothing():
    game = facing("3H 4H 5H 6H", "3C", runs=True, four_clears=True, revolution=True)
    assert (game.sipped("three_of_a_kind"), game.to_play, game.reversed) == ("", "bob", False)


def test_p28_a_run_of_five_is_a_revolution():
    game = facing("5H 6H 7H 8H 9H", "4C 5C 6C 7C 8C 9C 10C", runs=True, revolution=True)
    assert game.bob.plays_open == ["4C 5C 6C 7C 8C"]


def test_p29_matching_suits_lock_the_trick():
    hands = {"cat": "7C 7D 7H 9C 9D", "dan": "2C 5D"}
    game = facing("5C 5H", "6C 6H KD", suit_lock=True, **hands)
    game.bob.plays("6H 6C")
    assert [event["suits"] for event in game.events("suits_locked")] == [["C", "H"]]
    assert game.cat.plays_open == ["7C 7H"]
    assert game.cat.is_refused("9C 9D") == "wrong_suit"
    game.cat.passes()
    game.dan.plays("2C")
    assert (game.locked_suits, game.to_play) == ([], "dan")


def test_p29_a_partial_match_locks_nothing():
    game = facing("5C 5H", "6C 6D KD", suit_lock=True)
    game.bob.plays("6C 6D")
    assert game.locked_suits == []


def test_p29_runs_lock_too():
    game = facing(
        "3H 4H 5H", "6H 7H 8H KD", cat="9C 10C 9H 10H JK", preset="daifugo", eight_cuts=False
    )
    game.bob.plays("6H 7H 8H")
    assert game.cat.plays_open == ["9H 10H JK"]


@pytest.mark.parametrize("wild", ["JK", "2S"])
def test_p29_a_wild_card_stands_for_a_locked_suit_but_starts_no_lock(wild):
    options = {"suit_lock": True, "twos": "wild", **WILD}
    game = facing("5C 5H", "6C 6H KD", cat=f"7C 9D {wild}", **options)
    game.bob.plays("6C 6H")
    assert game.cat.is_refused(f"9D {wild}") == "wrong_suit"
    game.cat.plays(f"7C {wild}")
    game = facing(f"5C {wild}", f"6C {wild} KD", **options)
    game.bob.plays(f"6C {wild}")
    assert game.locked_suits == []


def test_p29_a_bigger_set_must_include_the_locked_suits():
    game = facing("5H", "6H KD", cat="3C 3H 4C 4D", suit_lock=True, bigger_sets_win=True)
    game.bob.plays("6H")
    assert game.cat.plays_open == ["3C 3H"]


def test_where_suits_matter_each_play_and_gift_is_listed_with_its_own_cards():
    game = president(ann="7C 7D 9H", suit_lock=True)
    assert (game.suits_matter, game.ann.plays_open) == (True, ["7C", "7D", "7C 7D", "9H"])
    game = round_two(bob="7C 7D 9H", dan="3C 4C KC", runs=True, free_return=True)
    assert [gift["cards"] for gift in game.bob.listed("give")] == [["7C"], ["7D"], ["9H"], ["KC"]]


def test_elsewhere_a_set_is_listed_once():
    game = president(ann="7C 7D 9H", eight_cuts=True, **WILD)
    assert (game.suits_matter, game.ann.plays_open) == (False, ["7C", "7C 7D", "9H"])


def test_wild_twos_are_listed_once_whatever_their_suits():
    game = facing("5C 5D", "7C 2C 2D", suit_lock=True, twos="wild")
    assert game.bob.plays_open == ["2C", "2C 2D", "7C 2C"]
    game.bob.plays("7C 2D")


@pytest.mark.parametrize("lowest", ["3C", "4C"])
def test_p33_the_first_lead_must_hold_the_card_that_gave_it(lowest):
    twin = lowest[0] + "D"
    deck = ("5C", "6C", twin, "7C", "8C", "9C", "9D", lowest, "JC", "QC", "KC", "KD", "AC")
    game = dealt(three_of_clubs_opens=True, decks=(deck,))
    assert (game.to_play, game.suits_matter) == ("dan", True)
    assert game.dan.plays_open == [lowest, f"{lowest} {twin}"]
    assert game.dan.is_refused(twin) == game.dan.is_refused("AC") == "must_open"
    game.dan.plays(lowest)
    game.pass_in_turn("eve ann bob cat")
    assert (game.dan.plays_open, game.suits_matter) == ([twin, "AC"], False)


def test_p33_later_rounds_open_with_anything():
    game = round_two(ann="3C 5C 9C", eve="4D KD AD", three_of_clubs_opens=True)
    assert game.ann.plays_open == ["9C", "KD", "AD"]


def test_where_suits_matter_a_practice_deck_has_no_more_packs_than_a_shuffled_one():
    with pytest.raises(RefusedError, match="too many"):
        lobby(runs=True, decks=(PACK * 2,))
