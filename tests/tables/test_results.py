"""Scores, standings, and the names of those who have gone."""

from collections import Counter

from service.tables.actions.seats import KEPT_FORMER_NAMES
from tests.support.api import Api, play_until


def test_presidents_scores_add_up_its_rounds_and_give_the_standings(api):
    seats = api.dealt(options={"max_rounds": 3, "hand_size": 2})
    fresh = seats[0].table()
    assert (fresh["result"], [s["score"] for s in fresh["state"]["scores"]]) == (None, [0] * 5)
    table = play_until(seats)
    rounds = [event["ranks"] for event in seats[0].log() if event["type"] == "round_ended"]
    for score in table["state"]["scores"]:
        own = [
            (place, each["rank"])
            for ranks in rounds
            for place, each in enumerate(ranks)
            if each["player_id"] == score["player_id"]
        ]
        assert score["score"] == sum(4 - place for place, _ in own)
        assert score["titles"] == Counter(rank for _, rank in own)
    totals = {score["player_id"]: score["score"] for score in table["state"]["scores"]}
    assert [(s["player_id"], s["score"], s["place"]) for s in table["result"]["standings"]] == [
        (seat, total, 1 + sum(other > total for other in totals.values()))
        for seat, total in totals.items()
    ]
    again = seats[0].does("rematch")["table"]
    assert (table["game_number"], again["game_number"], again["result"]) == (1, 2, None)


def test_in_douchebag_the_fewest_forfeits_win_whatever_anyone_opts_out_of(api):
    def standings(*opt_outs):
        seats = api.dealt("douchebag", ["Ann", "Bob", "Cat"], practice={"seed": 3})
        for kind in opt_outs:
            seats[0].does("opt_out", of=kind)
        table = play_until(seats)
        assert seats[1].does("leave")["table"]["result"] == table["result"]
        return table["result"]["standings"], {p["id"]: p["tally"] for p in table["players"]}

    plain, tallies = standings()
    taken = sorted(
        (tally["shots"] + tally["punches_taken"], seat) for seat, tally in tallies.items()
    )
    assert [(each["score"], each["player_id"]) for each in plain] == taken
    assert standings("alcohol", "contact")[0] == plain


def test_a_kicked_player_is_still_named_and_is_marked_as_removed(api):
    settings = {"bot_delay_ms": 0}
    ann, bob = api.dealt(
        players=["Ann", "Bob"], bots=4, options={"hand_size": 2}, settings=settings
    )
    ann.does("kick", player_id=bob.id)
    play_until([ann], lambda table: table["state"]["round"] == 2)
    table = ann.does("end")["table"]
    assert table["former_players"] == [{"id": bob.id, "name": "Bob"}]
    (own,) = (each for each in table["result"]["standings"] if each["player_id"] == bob.id)
    assert (own["left"], own["departure"], own["won"]) == (True, "removed", False)


def test_the_log_names_nobody_whom_the_table_has_forgotten(server):
    ann = Api(server.url, checked=False).create(players=["Ann"])[0]
    for _ in range(KEPT_FORMER_NAMES + 5):
        bot = ann.does("add_bot")["events"][0]["player_id"]
        table = ann.does("kick", player_id=bot)["table"]
    assert len(table["former_players"]) == KEPT_FORMER_NAMES
    assert {e["player_id"] for e in ann.log()} == {p["id"] for p in table["former_players"]}
