"""What President's guide tells a first-timer."""

import pytest

from tests.guide.reading import buttons, guide, prompt, unplayable, why_not
from tests.support.president_talk import lobby, president, ranked, round_two


def against(top, bob="4C 4D 7C 7D 9C 2C", **setup):
    game = president(ann=f"{top} KS", bob=bob, **setup)
    game.ann.plays(top)
    return game


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({}, "Play a pair higher than 5. A single 2 goes on anything."),
        ({"twos": "high"}, "Play a pair higher than 5."),
        (
            {"twos": "high", "jokers": True},
            "Play a pair higher than 5. A single joker goes on anything.",
        ),
        (
            {"twos": "wild"},
            "Play a pair higher than 5. A 2 can stand in for a missing card. "
            "A single 2 goes on anything.",
        ),
        ({"equal_plays": "allow"}, "Play a pair of rank 5 or higher. A single 2 goes on anything."),
    ],
)
def test_the_prompt_and_the_refusal_against_two_5s_say_the_same(options, told):
    game = against("5C 5D", **options)
    assert prompt(game.bob) == f"{told} Or pass and take 1 sip."
    assert game.bob.refusal("play", cards=["4C", "4D"]).detail == told


def test_after_a_revolution_it_asks_for_lower_cards():
    game = against("5C 5D 5H 5S", bob="4C 4D 4H 4S 9C", revolution=True)
    assert prompt(game.bob).startswith("Play 4 of a kind lower than 5.")


@pytest.mark.parametrize("top", ["AC AD", "3C 3D 3H 3S"])
def test_it_never_asks_for_a_rank_that_does_not_exist(top):
    game = against(top, revolution=True)
    assert prompt(game.bob) == "A single 2 goes on anything. Or pass and take 1 sip."


def test_each_unplayable_card_has_its_own_reason():
    game = against("5C 5D")
    assert unplayable(game.bob) == {"4C": "too_low", "4D": "too_low", "9C": "wrong_card_count"}
    texts = [entry["text"] for entry in guide(game.bob)["unplayable"]]
    assert texts[0].startswith("This rank doesn't beat the pile.")
    assert texts[2].startswith("You hold too few of this rank.")
    assert unplayable(game.cat) == {}


def test_a_wild_2_makes_a_lone_card_playable():
    assert set(unplayable(against("5C 5D", twos="wild").bob)) == {"4C", "4D"}


def test_someone_who_can_only_pass_is_told_so():
    game = against("5C", bob="4C 4D")
    assert prompt(game.bob) == "None of your cards beats the pile. Pass and take 1 sip."
    assert why_not(game.bob, "play") == ("too_low", "None of your cards can be played now.")


def test_an_opt_out_changes_what_a_pass_costs():
    game = against("5C 5D")
    game.bob.does("opt_out", of="alcohol")
    assert prompt(game.bob).endswith("Or pass and take 1 point.")


def test_an_opt_out_changes_ones_own_buttons():
    game = ranked()
    game.bob.does("opt_out", of="alcohol")
    assert "Ask for a snack" in buttons(game.bob)
    assert "Ask for a refill" in buttons(game.cat)


def test_an_order_to_someone_who_opted_out_names_what_they_take():
    game = ranked()
    game.bob.does("opt_out", of="alcohol")
    assert {"Give a point: bob", "Order a drink: cat"} <= set(buttons(game.ann))


def test_someone_waiting_is_told_on_whom_and_for_what():
    game = president(ann="5C KS")
    assert prompt(game.cat) == "Waiting for ann to lead."
    game.ann.plays("5C")
    assert prompt(game.cat) == "Waiting for bob to play or pass."


def test_a_manual_exchange_names_the_cards_that_are_owed():
    game = round_two(ann="3C 4C 9C", eve="5D KD AD", exchange="manual")
    cheating = "Giving other ranks is cheating, and a cheat who is caught ranks last."
    assert prompt(game.eve) == f"You owe ann your 2 best cards: K♦ A♦. {cheating}"
    assert prompt(game.ann) == f"You owe eve your 2 worst cards: 3♣ 4♣. {cheating}"
    assert prompt(game.cat) == "Waiting for eve, ann, dan and bob to give their cards."


def test_a_free_return_is_no_cheating():
    game = round_two(ann="3C 4C 9C", eve="5D KD AD", free_return=True)
    assert prompt(game.ann) == "Give eve any 2 cards back."


def test_why_one_cannot_leave():
    assert "Nobody may leave in the first round." in why_not(president().bob, "leave")[1]
    game = ranked()
    assert why_not(game.bob, "leave")[1].startswith("Only the highest rank may leave.")
    assert "Leave the table" in buttons(game.ann)


def test_why_one_is_skipped():
    game = against("5C", bob="5D 9C", equal_plays="skip")
    game.bob.plays("5D")
    assert why_not(game.cat, "play")[1] == "You were skipped, because an equal rank was played."


def test_why_one_is_locked_out():
    game = against("5C", pass_locks_out=True)
    game.bob.passes()
    assert why_not(game.bob, "play")[1] == "You passed, so you sit out the rest of this trick."


def test_why_one_cannot_call_a_rematch():
    game = president()
    game.ann.does("end")
    assert why_not(game.bob, "rematch") == ("not_host", "Only the host, ann, may do that.")
    assert prompt(game.ann).endswith("You can call a rematch.")


def test_the_lobby_says_what_is_missing():
    game = lobby(players=3)
    assert prompt(game.ann) == "The game needs 2 more players. Invite friends, or add bots."
    assert prompt(game.bob) == "Waiting for 2 more players."
    assert why_not(game.ann, "deal")[0] == "not_enough_players"
