"""Caps, opt-outs, points and wording, through the API."""

import pytest

from tests.support.api import Api, ok
from tests.support.decks import douchebag_deck

# An ace against a 2 owes 13 shots, and the king 13 punches.
DECK = {"decks": [douchebag_deck("AS 2S KS 5S 6S", "9H 9D")]}


def one_turn(ann, bob):
    """The forfeits as announced beforehand, and the tallies after them."""
    ann.does("pull", piles=[0, 1])
    drink = ann.does("choose_target", player_id=bob.id)["table"]["forfeit"]["text"]
    assert bob.does("drink")["events"][0]["text"] == drink
    punch = bob.does("pull", piles=[2])["table"]["forfeit"]["text"]
    update = bob.does("punch")
    assert update["events"][0]["text"] == punch
    tallies = [player["tally"] for player in update["table"]["players"]]
    return [drink, punch], [{k: v for k, v in tally.items() if v} for tally in tallies]


def table_for_two(api, **settings):
    return api.dealt("douchebag", ["Ann", "Bob"], practice=DECK, settings=settings)


def test_the_default_is_the_traditional_game(api):
    assert one_turn(*table_for_two(api)) == (
        ["Bob takes 13 shots for the difference.", "Bob gives Ann 13 punches."],
        [{"punches_taken": 13}, {"shots": 13, "punches_given": 13}],
    )


def test_what_is_capped_becomes_points(api):
    assert one_turn(*table_for_two(api, max_shots_per_turn=3, max_punches_per_turn=1)) == (
        [
            "Bob takes 3 shots and 10 points for the difference.",
            "Bob gives Ann 1 punch and 12 points.",
        ],
        [{"punches_taken": 1, "points": 12}, {"shots": 3, "points": 10, "punches_given": 1}],
    )


def test_with_points_every_forfeit_is_only_counted(api):
    assert one_turn(*table_for_two(api, forfeits="points")) == (
        ["Bob takes 13 points for the difference.", "Bob gives Ann 13 points."],
        [{"points": 13}, {"points": 13}],
    )


@pytest.mark.parametrize("who", [0, 1])
def test_either_side_can_opt_out_of_contact(api, who):
    seats = table_for_two(api)
    seats[who].does("opt_out", of="contact")
    assert one_turn(*seats)[1] == [{"points": 13}, {"shots": 13}]


def test_a_player_can_opt_out_of_alcohol_with_the_shots_already_owed(api):
    ann, bob = table_for_two(api)
    ann.does("pull", piles=[0, 1])
    ann.does("choose_target", player_id=bob.id)
    assert bob.does("opt_out", of="alcohol")["table"]["forfeit"]["points"] == 13
    assert bob.does("opt_in", of="alcohol")["table"]["forfeit"]["shots"] == 13
    bob.does("opt_out", of="alcohol")
    tally = bob.does("drink")["table"]["players"][1]["tally"]
    assert (tally["shots"], tally["points"]) == (0, 13)


def test_flags_and_variables_give_the_servers_defaults(start_server, redis_server):
    env = {"LASTCALL_FORFEITS": "points", "LASTCALL_MAX_SHOTS_PER_TURN": "2"}
    api = Api(start_server("--redis-url", redis_server.url, "--wording", "Clean", env=env).url)
    settings = api.create(settings={"max_shots_per_turn": 1})[0].table()["settings"]
    assert [settings[n] for n in ("wording", "forfeits", "max_shots_per_turn")] == [
        "clean",
        "points",
        1,
    ]
    catalogue = ok(api.get("/v1/games"))
    assert catalogue["games"][0]["labels"]["target"] == "Target"
    assert catalogue["settings"][1]["default"] == "points"


def test_a_switch_to_points_rewords_the_earlier_game_too(api):
    ann, bob = table_for_two(api)
    one_turn(ann, bob)
    ann.does("end")
    ann.does("rematch")
    ann.does("set_options", settings={"forfeits": "points"})
    texts = [event["text"] for event in ann.log() if event["type"] in ("drank", "punched")]
    assert texts == ["Bob takes 13 points for the difference.", "Bob gives Ann 13 points."]


def test_a_new_clean_table_names_a_contradiction_cleanly(api):
    options = {"ace_value": 15, "variations": ["pussyplay"]}
    body = {"game": "douchebag", "players": ["Ann"], "settings": {"wording": "clean"}}
    detail = api.post("/v1/tables", body | {"options": options}).json()["detail"]
    assert detail == "“Gentle” sets “Ace value: 1”, which contradicts “Ace value: 15”."


def test_a_player_who_has_left_is_not_reported_as_drinking(api):
    ann, bob, _ = api.dealt("douchebag", ["Ann", "Bob", "Cat"], practice=DECK)
    bob.does("leave")
    ann.does("pull", piles=[0, 1])
    table = ann.does("choose_target", player_id=bob.id)["table"]
    assert (table["forfeit"]["shots"], table["forfeit"]["points"]) == (0, 13)
