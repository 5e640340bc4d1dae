"""What the prompt, the reasons and the rules say of President's house rules."""

import pytest

from service.games.president.presets import PRESETS
from tests.guide.reading import guide, prompt, rules
from tests.support.president_talk import facing, lobby, president

DAIFUGO = {"preset": "daifugo", "pass_locks_out": False, "no_finish_on_two": False}
PARTY = {"preset": "house_party", "three_of_clubs_opens": False, "twos": "high"}


@pytest.mark.parametrize(
    ("top", "hand", "told"),
    [
        ("5C", "6C 9D", "Play one card higher than 5. Or pass."),
        ("5C", "8C 9D", "Play one card higher than 5. Or pass. An 8 wins the trick at once."),
        ("9C", "8C KD", "Play one card higher than 9. Or pass."),
        ("5C", "4C", "None of your cards beats the pile, so pass."),
        (
            "5C 5D",
            "6C JK",
            "Play a pair higher than 5. A joker can stand in for a missing card. Or pass.",
        ),
        ("2C", "6C JK", "No plain rank beats the pile. A joker is the highest rank. Or pass."),
        (
            "JK",
            "3S 6C",
            "No plain rank beats the pile. "
            "Your three of spades beats the joker, and wins the trick. Or pass.",
        ),
        ("3H 4H 5H", "4C 5C 6C", "Play a run of 3 in one suit that starts above 3. Or pass."),
        ("2C 2D 2H 2S", "4C 4D 4H 4S", "Play 4 of a kind lower than 2. Or pass."),
    ],
)
def test_a_prompt_names_only_the_house_rules_that_this_player_can_use(top, hand, told):
    assert prompt(facing(top, hand, **DAIFUGO).bob) == told


def test_a_bigger_set_and_the_social_card_are_offered_to_whoever_holds_them():
    told = prompt(facing("KC", "4C 6C 6D", **PARTY).bob)
    assert "A bigger set beats it, whatever its rank. A single 4 goes on anything" in told
    assert prompt(facing("KC", "AC", **PARTY).bob) == (
        "Play one card of rank K or higher. Or pass and take 1 sip."
    )


def test_a_leader_is_told_of_a_run_or_of_the_opening_card():
    assert "You can also lead a run" in prompt(president(ann="3H 4H 5H", runs=True).ann)
    assert "run" not in prompt(president(ann="3H 4H 6H", runs=True).ann)
    opener = president(ann="3C 4H", three_of_clubs_opens=True).ann
    assert prompt(opener) == "You lead, and your play must include 3♣."


def reasons(player):
    entries = guide(player)["unplayable"]
    return {entry["card"]: (entry["code"], entry["text"].split(". ")[0]) for entry in entries}


def test_why_a_card_cannot_follow_a_lock_or_a_run():
    game = facing("5H", "6H KD", cat="4H 9C 9H", **DAIFUGO)
    game.bob.plays("6H")
    assert prompt(game.cat).startswith("The trick is locked to ♥. Play one card higher than 6.")
    assert reasons(game.cat) == {
        "4H": ("too_low", "This rank doesn't beat the pile"),
        "9C": ("wrong_suit", "This card is in no set of the locked suits"),
    }
    assert reasons(facing("3H 4H 5H", "4C 5C 6C 9D", **DAIFUGO).bob) == {
        "9D": ("wrong_kind", "This card is in no run that beats the pile")
    }


@pytest.mark.parametrize("preset", PRESETS)
def test_each_house_rule_that_the_trick_leaves_out_has_its_own_titled_entry(preset):
    usual, told = rules(lobby()), rules(lobby(preset=preset))
    assert len(told.keys() - usual.keys()) == len(PRESETS[preset].keys() - {"twos"})


def test_the_entries_follow_the_other_options():
    assert rules(lobby(jokers=True))["Jokers"].endswith("goes on anything and clears the pile.")
    told = rules(lobby(preset="daifugo"))
    assert told["Jokers"] == "Each pack has two jokers."
    assert "a run of five" in told["Revolution"]
    assert not {"Forfeits", "Table manners", "Board meetings"} & told.keys()


def test_the_rules_explain_every_table_manner():
    told = " ".join(rules(lobby()).values())
    assert all(words in told for words in ("board meeting", "too slow", "refill", "make a rule"))


@pytest.mark.parametrize(
    ("follow", "told", "reversed_now"),
    [
        ("QC QD QH QS", "Revolution! Low cards win this trick, and high cards after it.", True),
        ("2C 2D 2H 2S", "Revolution! High cards now win.", False),
    ],
)
def test_a_revolution_after_a_jack_says_which_order_lasts(follow, told, reversed_now):
    game = facing("JC JD JH JS", f"{follow} 5C", revolution=True, jack_back=True)
    game.bob.plays(follow)
    assert (game.events("revolution")[0]["text"], game.reversed) == (told, reversed_now)
    while game.top:
        game.player(game.to_play).passes()
    assert not game.reversed


def test_four_of_a_rank_say_why_the_trick_ended():
    game = facing("7C 7D", "7H 7S 9C", four_clears=True, equal_plays="allow")
    game.bob.plays("7H 7S")
    assert [(event["rule"], event["text"]) for event in game.events("trick_cut")] == [
        ("four_clears", "Four of a rank clear the pile.")
    ]
