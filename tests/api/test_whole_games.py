"""Games played to the end over HTTP, posting only what `legal_actions` lists."""

import pytest

from tests.support.api import play_until

NO_DELAY = {"bot_delay_ms": 0}


@pytest.mark.parametrize("variations", [[], ["pussyplay"], ["assplay", "full_circle"]])
def test_people_finish_douchebag(api, variations):
    seats = api.dealt("douchebag", options={"variations": variations})
    table = play_until(seats)
    assert len(table["state"]["centre"]) == 2
    assert seats[0].log()[-1]["type"] == "game_ended"


def test_people_finish_president_by_hand(api):
    options = {"max_rounds": 2, "exchange": "manual", "sweep": "manual", "hand_size": 5}
    seats = api.dealt(options=options)
    assert play_until(seats)["state"]["round"] == 2
    assert {"gave", "swept", "round_ended"} <= {event["type"] for event in seats[0].log()}


def test_one_person_and_four_bots_finish_three_rounds_of_president(api):
    seats = api.dealt(players=["Ann"], bots=4, options={"max_rounds": 3}, settings=NO_DELAY)
    assert play_until(seats)["state"]["round"] == 3


def test_one_person_and_one_bot_finish_douchebag(api):
    seats = api.dealt("douchebag", ["Ann"], bots=1, settings=NO_DELAY)
    assert play_until(seats)["state"]["phase"] == "finished"


@pytest.mark.parametrize("game", ["douchebag", "president"])
def test_tallies_are_the_sum_of_the_events(api, game):
    options = {"max_rounds": 2} if game == "president" else {}
    settings = NO_DELAY | {"max_shots_per_turn": 3}
    seats = api.dealt(game, ["Ann"], bots=4, options=options, settings=settings)
    table, log = play_until(seats), seats[0].log()

    def total(kind, who, player, amount):
        return sum(e[amount] for e in log if e["type"] == kind and e[who] == player["id"])

    assert [event["seq"] for event in log] == list(range(1, table["seq"] + 1))
    for player in table["players"]:
        assert player["tally"] == {
            "shots": total("drank", "player_id", player, "shots"),
            "sips": total("drank", "player_id", player, "sips"),
            "punches_given": total("punched", "player_id", player, "punches"),
            "punches_taken": total("punched", "target_id", player, "punches"),
            "points": total("drank", "player_id", player, "points"),
        }
