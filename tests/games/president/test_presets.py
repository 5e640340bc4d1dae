"""Presets, and the options that can't work as set."""

import re

import pytest

from service.conformance.playout import Playout
from service.engine.errors import RefusedError
from service.games.president import GAME
from tests.support.api import ok, play_until
from tests.support.president_talk import lobby


def changed(options):
    defaults = lobby().table["options"]
    return {name: value for name, value in options.items() if value != defaults[name]}


def test_what_each_preset_sets():
    switches = "small_table jokers three_beats_joker eight_cuts revolution twos_reverse bankruptcy"
    switches += " pass_locks_out free_return last_leads three_of_clubs_leads"
    japanese = dict.fromkeys(switches.split(), True)
    japanese |= {"joker_use": "wild", "twos": "high", "party_rules": False, "titles": "tycoon"}
    party = ["small_table", "four_clears", "bigger_sets_win", "three_of_clubs_opens"]
    for preset, sets in {
        "tycoon": japanese | {"max_rounds": 3},
        "daifugo": japanese | {"runs": True, "suit_lock": True, "no_finish_on_two": True},
        "house_party": dict.fromkeys(party, True) | {"equal_plays": "skip", "social_card": "4"},
    }.items():
        assert changed(lobby(preset=preset).table["options"]) == sets | {"preset": preset}


def test_an_option_given_beside_a_preset_or_changed_later_wins():
    game = lobby(preset="tycoon", max_rounds=None)
    game.ann.does("set_options", options={"eight_cuts": False})
    options = game.table["options"]
    assert (options["max_rounds"], options["eight_cuts"], options["jokers"]) == (None, False, True)


def test_a_preset_starts_afresh():
    game = lobby(preset="daifugo", hand_size=5)
    game.ann.does("set_options", options={"preset": "classic", "runs": True})
    assert changed(game.table["options"]) == {"runs": True}


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (
            {"three_beats_joker": True, "jokers": True},
            "“Three of spades beats a joker” works only with “What jokers do: Stand for any card”",
        ),
        ({"preset": "tycoon", "jokers": False}, "“Three of spades beats a joker” .* “Jokers”"),
        ({"joker_use": "wild"}, "“What jokers do: Stand for any card” .* “Jokers”"),
        ({"twos_reverse": True}, "“Twos reverse too” .* “Twos: Only rank highest”"),
    ],
)
def test_an_option_that_cannot_work_is_refused_with_both_titles(options, named):
    with pytest.raises(RefusedError, match=named) as refused:
        lobby(**options)
    assert refused.value.refusal.code == "conflicting_options"


def test_the_catalogue_says_what_each_preset_sets(api):
    games = {game["name"]: game for game in ok(api.get("/v1/games"))["games"]}
    presets = games["president"]["presets"]
    assert [each["label"] for each in presets] == ["Classic", "Tycoon", "Daifugo", "House party"]
    choices = games["president"]["options"][0]["choices"]
    assert [choice["value"] for choice in choices] == [each["name"] for each in presets]
    assert games["douchebag"]["presets"] == []
    for each in presets:
        (ann,) = api.create("president", ["Ann"], options={"preset": each["name"]})
        assert changed(ann.table()["options"] | {"preset": "classic"}) == each["options"]


def test_a_social_card_may_be_given_as_a_number(api):
    (ann,) = api.create("president", ["Ann"], options={"social_card": 7})
    assert ann.table()["options"]["social_card"] == "7"


def test_the_refusal_gives_the_titles_in_the_players_language(api):
    body = {"game": "president", "players": ["Ann"], "options": {"joker_use": "wild"}}
    detail = api.post("/v1/tables", body, params={"locale": "es"}).json()["detail"]
    options = ok(api.get("/v1/games", params={"locale": "es"}))["games"][1]["options"]
    labels = {option["name"]: option["label"] for option in options}
    assert (labels["joker_use"] in detail, labels["jokers"] in detail) == (True, True)
    assert "joker" not in detail.lower()


def test_the_option_for_jokers_leaves_what_they_do_to_another(api):
    options = ok(api.get("/v1/games"))["games"][1]["options"]
    (jokers,) = [option for option in options if option["name"] == "jokers"]
    assert jokers["description"] == "Each pack has two jokers."


@pytest.mark.parametrize(
    ("locale", "titles"),
    [
        ("en", "Tycoon Rich Commoner Poor Beggar"),
        ("es", "Tycoon Rico Plebeyo Pobre Mendigo"),
        ("de", "Tycoon Reicher Bürger Habenichts Bettler"),
    ],
)
def test_tycoon_has_its_own_titles(api, locale, titles):
    seats = api.dealt(options={"preset": "tycoon", "hand_size": 2})
    play_until(seats, lambda table: table["state"]["phase"] == "dealing")
    page = seats[0].page(locale=locale, include="board")
    assert " ".join(seat["role"] for seat in page["table"]["board"]["seats"]) == titles
    assert titles.split()[-1] in page["events"][-1]["text"]


def test_with_tycoons_titles_no_sentence_speaks_of_a_president():
    options = {"preset": "tycoon", "party_rules": True, "hand_size": 3}
    told = Playout(GAME, 5, seed=1, options=options).play(deals=3).sentences
    assert any("Toast the Tycoon" in sentence for sentence in told)
    assert [sentence for sentence in told if re.search("President|Asshole", sentence)] == []
