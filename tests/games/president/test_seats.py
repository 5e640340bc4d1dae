"""P22 and P24: leaving, arriving, and what the server does for a silent player."""

import pytest

from service.tables.actions.seats import KEPT_FORMER_NAMES
from tests.support.president_talk import between_rounds, lobby, president, ranked, round_two

CLOCK = {"turn_seconds": 30}


def test_p22_in_the_lobby_anyone_may_leave():
    game = lobby()
    game.eve.does("leave")
    assert game.players == ["ann", "bob", "cat", "dan"]


def test_p22_only_the_president_may_leave():
    game = ranked()
    assert game.ann.may("leave")
    assert {game.player(name).cannot("leave") for name in game.players[1:]} == {"captive"}


def test_p22_nobody_may_leave_in_round_one():
    game = president()
    assert {game.player(name).cannot("leave") for name in game.players} == {"captive"}


def test_p22_anyone_may_leave_once_the_game_is_over():
    game = ranked()
    game.ann.does("end")
    assert game.eve.may("leave")


def test_p22_anyone_may_step_away_and_a_bot_holds_the_seat():
    game = president(ann="5C 6C", bob="9C KC")
    game.bob.does("step_away")
    game.ann.plays("5C")
    assert game.bob.is_refused("KC") == "away"
    game.waits(seconds=1)
    game.bob.does("come_back")
    assert (game.top_player, game.to_play) == ("bob", "cat")


def test_p22_a_bot_plays_out_a_departed_presidents_round_and_then_the_others_move_up():
    game = ranked(players=6, ann="5C")
    game.ann.does("leave")
    game.waits(seconds=5)
    assert (game.finished, game.ann.rank) == (["ann"], "president")
    game.go_out("bob cat dan eve")
    assert game.order.split() == game.players == ["bob", "cat", "dan", "eve", "fay"]
    assert game.ranks == "president vice_president normal vice_last last"


def test_p22_a_kicked_seat_goes_at_the_rounds_end_and_titles_are_worked_out_again():
    game = ranked(players=6)
    game.ann.does("kick", "fay")
    assert game.order.endswith("fay")
    game.go_out("ann bob cat dan eve")
    assert (game.order, game.eve.rank, game.to_play) == ("ann bob cat dan eve", "last", "eve")


def test_p22_the_state_stops_naming_a_player_whose_seat_has_gone():
    game = round_two(players=6, exchange="manual")
    game.fay.does("toast")
    for name in game.table["waiting_on"]:
        game.player(name).does(**game.player(name).listed("give")[-1])
    game.cat.does("challenge", "fay")
    game.go_out("ann bob cat dan eve")
    assert game.caught == game.toasts == game.finished[-1:] == ["fay"]
    game.ann.does("kick", "fay")
    assert "fay" not in str(game.table["state"] | {"scores": None})
    assert game.table["former_players"] == [{"id": "fay", "name": "fay"}]


@pytest.mark.parametrize("arrival", ["person", "bot"])
def test_p22_below_the_minimum_the_deal_waits_for_a_new_player_or_a_bot(arrival):
    game = between_rounds()
    game.ann.does("leave")
    assert (game.eve.cannot("deal"), game.to_play) == ("not_enough_players", None)
    game.joins("fay") if arrival == "person" else game.bob.does("add_bot", name="fay")
    game.fay.does("deal") if arrival == "person" else game.waits(seconds=10)
    assert (game.round, game.order, game.fay.rank) == (2, "bob cat dan eve fay", "last")


def test_p22_leaving_is_not_told_as_keeping_the_seat():
    game = ranked()
    game.ann.does("transfer_host", "bob")
    game.bob.does("offer_recovery", "ann")
    game.ann.does("leave")
    assert (game.events("seat_recovery"), game.table["recoveries"]) == ([], [])


def test_p24_a_late_joiner_watches_then_sits_in_as_last():
    game = ranked()
    game.joins("fay")
    assert (game.fay.hand, game.fay.cannot("toast")) == ("", "not_playing")
    assert game.fay.may("leave")
    game.go_out("eve dan cat bob")
    game.deal()
    assert (game.order, game.fay.rank) == ("eve dan cat bob ann fay", "last")
    assert game.fay.hand


def test_p24_of_two_late_joiners_the_later_is_lower():
    game = ranked()
    game.joins("fay")
    game.go_out("ann bob cat dan")
    game.joins("gus")
    assert game.order == "ann bob cat dan eve fay gus"


@pytest.mark.parametrize("name", ["ann", "bob", "cat", "dan"])
def test_p24_whoever_leaves_and_joins_again_is_last(name):
    game = between_rounds(players=4, preset="tycoon")
    game.player(name).does("leave")
    game.joins(name)
    assert (game.seats[-1]["player_id"], game.seats[-1]["rank"]) == (name, "last")


def test_everyone_who_leaves_keeps_their_score_until_the_table_forgets_them():
    game, scored = between_rounds(players=3, small_table=True, hand_size=2), {}
    for number in range(KEPT_FORMER_NAMES + 2):
        guest = f"guest{number}"
        game.joins(guest)
        game.deal()
        game.go_out(f"{guest} ann bob")
        game.ann.does("kick", guest)
        scored[guest] = 3
    del scored["guest0"], scored["guest1"]
    game.ann.does("end")
    for listed in (game.scores, game.table["result"]["standings"]):
        assert {e["player_id"]: e["score"] for e in listed if "guest" in e["player_id"]} == scored
        assert len(listed) == 3 + KEPT_FORMER_NAMES


def test_out_of_time_a_leader_plays_their_lowest_card_and_a_follower_passes():
    game = president(ann="5C 5D KC", bob="9C 9D", settings=CLOCK)
    game.waits(seconds=30)
    game.waits(seconds=30)
    assert (game.top, game.passed) == (["5C"], ["bob"])


def test_out_of_time_givers_give_fairly():
    game = round_two(ann="3C 4C QC", eve="5H KH AH", exchange="manual", settings=CLOCK)
    game.waits(seconds=30)
    assert (game.ann.hand, game.phase) == ("QC KH AH", "playing")


def test_out_of_time_last_sweeps_and_deals():
    game = ranked(ann="2C 5C", sweep="manual", settings=CLOCK)
    game.ann.plays("2C")
    game.waits(seconds=30)
    assert game.phase == "playing"
    game.go_out("ann bob cat eve")
    game.waits(seconds=30)
    assert game.round == 3
