"""The three variations, the options that they set, and their contradictions."""

import pytest

from service.engine.errors import RefusedError
from tests.support.douchebag_talk import douchebag, lobby

DEFAULTS = {"ace_value": 15, "finale": "sum", "target": "chosen"}


@pytest.mark.parametrize(
    ("variations", "sets"),
    [
        ([], {}),
        (["pussyplay"], {"ace_value": 1, "finale": "difference"}),
        (["assplay"], {"ace_value": 15}),
        (["full_circle"], {"target": "right"}),
        (["assplay", "full_circle"], {"target": "right"}),
        (["pussyplay", "full_circle"], {"ace_value": 1, "finale": "difference", "target": "right"}),
    ],
)
def test_a_variation_sets_the_plain_options(variations, sets):
    options = lobby(variations=variations).table["options"]
    assert options == DEFAULTS | sets | {"variations": variations}


def test_d2_d9_pussyplay_counts_aces_low_and_the_centre_by_its_difference():
    game = douchebag("AC", "KD", centre="AS 9S", variations=["pussyplay"])
    game.ann.pulls(0, 1)
    assert game.owed == 12
    game.ann.picks("bob")
    game.bob.drinks()
    game.bob.picks("cat")
    assert game.owed == 8


@pytest.mark.parametrize(
    ("options", "targets"),
    [
        ({"variations": ["full_circle"]}, ["dan", "cat"]),
        ({"target": "right"}, ["dan", "cat"]),
        ({"target": "left"}, ["bob", "cat"]),
    ],
)
def test_d4_d8_a_neighbour_is_the_target_with_no_choosing_in_the_finale_too(options, targets):
    game = douchebag("9C", "5D", players=4, **options)
    game.ann.pulls(0, 1)
    assert (game.phase, game.target) == ("drinking", targets[0])
    game.player(targets[0]).drinks()
    assert (game.phase, game.finale, game.target) == ("drinking", True, targets[1])


def test_d5_full_circle_with_no_difference_goes_straight_to_the_second_pull():
    game = douchebag("9C", "9D", "7H", variations=["full_circle"])
    game.ann.pulls(0, 1)
    assert (game.phase, game.dealer) == ("second_pull", "cat")


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"variations": ["pussyplay", "assplay"]}, ["Pussyplay", "Assplay"]),
        ({"variations": ["pussyplay"], "ace_value": 15}, ["Pussyplay", "Ace value: 15"]),
        ({"variations": ["pussyplay"], "finale": "sum"}, ["Pussyplay", "Finale: Sum"]),
        ({"variations": ["assplay"], "ace_value": 1}, ["Assplay", "Ace value: 1"]),
        ({"variations": ["full_circle"], "target": "left"}, ["Full Circle", "Target: Left-hand"]),
    ],
)
def test_a_contradiction_is_refused_by_name(options, named):
    with pytest.raises(RefusedError) as refused:
        lobby(**options)
    for refusal in (refused.value.refusal, lobby().ann.refusal("set_options", options=options)):
        assert refusal.code == "conflicting_options"
        assert all(name in refusal.detail for name in named)


@pytest.mark.parametrize(("before", "change"), [("clean", {}), ("classic", {"wording": "clean"})])
def test_a_clean_table_names_a_contradiction_by_its_clean_labels(before, change):
    game, both = lobby(settings={"wording": before}), {"variations": ["pussyplay", "assplay"]}
    refusal = game.ann.refusal("set_options", options=both, settings=change)
    assert refusal.detail == "“High Aces” sets “Ace value: 15”, which contradicts “Gentle”."


def test_an_option_may_repeat_what_a_variation_sets():
    options = lobby(variations=["pussyplay", "pussyplay"], ace_value=1).table["options"]
    assert (options["ace_value"], options["variations"]) == (1, ["pussyplay"])


def test_a_variation_chosen_earlier_still_contradicts():
    game = lobby(variations=["pussyplay"])
    assert game.ann.cannot("set_options", options={"ace_value": 15}) == "conflicting_options"


def test_a_dropped_variation_takes_its_effects_with_it():
    game = lobby(variations=["pussyplay"], target="left")
    game.ann.does("set_options", options={"variations": []})
    assert game.table["options"] == DEFAULTS | {"target": "left", "variations": []}


def test_full_circle_overrides_an_earlier_target_and_its_description_says_so(api):
    (ann,) = api.create("douchebag", ["Ann"], options={"target": "left"})
    table = ann.does("set_options", options={"variations": ["full_circle"]})["table"]
    assert table["options"]["target"] == "right"
    assert "is always picked. This overrides an earlier choice" in api.get("/v1/games").text
    assert "Esto anula" in api.get("/v1/games", params={"locale": "es"}).text
