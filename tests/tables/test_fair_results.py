"""No way of leaving, idling, stepping away or coming back pays, and every game ends."""

import json

import pytest
from msgspec.structs import replace

from service.engine.language import ENGLISH
from service.tables.model.table import Managed
from service.tables.viewing.voices import Style
from tests.support import douchebag_talk, president_talk
from tests.support.douchebag_talk import douchebag

DAY = 86_400


def standings(game):
    return [
        (each["player_id"], each["place"], *(mark for mark in ("absent", "left") if each[mark]))
        for each in game.table["result"]["standings"]
    ]


def ending(game):
    return game.table["result"]["reason"], game.table["result"]["rounds"]


def prompt(game):
    sent = game.tabletop.update().styled(Style(ENGLISH, with_guide=True)).message_for(None)
    return json.loads(sent)["table"]["guide"]["prompt"]


def play_on(game, *names, until=lambda game: game.table["status"] == "finished"):
    """These play their turns at once. For anyone else, time passes."""
    while not until(game):
        top = game.tabletop
        if able := [name for name in game.table["waiting_on"] if name in names]:
            seat = game.id_of(able[0])
            top.post(seat, **top.legal_actions(seat)[0])
        else:
            top.wait(top.table.due - top.now)


def test_whoever_leaves_first_is_placed_last_whatever_the_scores():
    game = douchebag("2C 3C 4C", "KC 5C 6C", "7C 8C", players=2)
    game.ann.pulls(0, 1)
    game.ann.picks("bob")
    game.ann.does("leave")
    game.bob.drinks()
    game.bob.does("leave")
    assert standings(game) == [("bob", 1, "left"), ("ann", 2, "left")]
    assert ending(game) == ("deserted", 0)
    assert prompt(game) == "The game is over, because everyone has left."


@pytest.mark.parametrize("seed", range(4))
def test_someone_for_whom_the_clock_played_is_absent_and_below_those_who_played(seed):
    game = douchebag_talk.lobby(players=2, settings={"turn_seconds": 5}, seed=seed)
    game.ann.does("deal")
    play_on(game, "ann")
    assert standings(game) == [("ann", 1), ("bob", 2, "absent")]
    assert ending(game) == ("played_out", 1)
    assert prompt(game).startswith("The game is over. ann wins.")


def test_coming_back_for_the_end_hides_no_absence_and_a_short_break_is_none():
    game = douchebag_talk.lobby()
    game.ann.does("deal")
    for name in ("bob", "cat"):
        game.player(name).does("step_away")
    play_on(game, "ann", until=lambda game: game.table["turn"] > 12)
    game.cat.does("come_back")
    play_on(game, "ann", "cat", until=lambda game: game.finale)
    game.bob.does("come_back")
    play_on(game, "ann", "bob", "cat")
    assert [each for each in standings(game) if "absent" in each] == [("bob", 3, "absent")]


def test_exactly_half_is_not_absent():
    game = douchebag("2C 3C 4C", "KC 5C 6C", "7C 8C", settings={"turn_seconds": 5})
    game.waits(5)
    game.ann.picks("bob")
    game.waits(5)
    game.ann.does("end")
    assert [each[0] for each in standings(game) if "absent" in each] == ["bob"]


@pytest.mark.parametrize("start", [douchebag, president_talk.dealt])
def test_a_game_that_is_ended_after_the_deal_has_no_round_and_no_winner(start):
    game = start()
    game.ann.does("kick", "bob")
    game.ann.does("end")
    assert ending(game) == ("ended", 0)
    assert prompt(game) == "The game is over. ann can call a rematch."


def test_only_whole_rounds_count_and_a_rematch_starts_afresh():
    game = president_talk.round_two(settings={"turn_seconds": 5})
    game.waits(5)
    game.bob.does("step_away")
    game.ann.does("end")
    assert ending(game) == ("ended", 1)
    game.bob.does("come_back")
    for action in ("rematch", "deal", "end"):
        game.ann.does(action)
    assert ending(game) == ("ended", 0)
    assert {each[1:] for each in standings(game)} == {(1,)}


@pytest.mark.parametrize("then", ["nothing", "leaves", "is dealt in"])
def test_a_late_joiner_is_listed_only_once_dealt_in(then):
    game = president_talk.dealt()
    game.joins("fay")
    game.go_out("ann bob cat dan")
    if then == "leaves":
        game.ann.does("kick", "fay")
    if then == "is dealt in":
        game.deal()
    game.ann.does("end")
    assert ("fay" in str(standings(game))) == (then == "is dealt in")


def test_someone_who_left_can_join_again_under_their_name():
    game = douchebag()
    game.bob.does("leave")
    game.joins("bob")
    assert game.players == ["ann", "bob", "cat", "bob"]


def test_a_game_in_which_everyone_stays_away_is_abandoned():
    settings = {"turn_seconds": 5, "abandon_seconds": DAY}
    game = president_talk.dealt(max_rounds=50, settings=settings)
    play_on(game, until=lambda game: all(player["away"] for player in game.table["players"]))
    game.waits(DAY - 1)
    game.bob.does("come_back")
    game.bob.does("step_away")
    assert game.table["status"] == "playing"
    game.waits(1)
    assert (ending(game)[0], len(game.events("game_ended"))) == ("abandoned", 1)
    assert "win" not in prompt(game)
    assert game.tabletop.table.due is None


def test_coming_back_too_late_saves_no_game_that_nobody_was_watching():
    game = president_talk.dealt(settings={"abandon_seconds": 60})
    for name in game.players:
        game.player(name).does("step_away")
    game.tabletop.now += 60_000
    game.ann.does("come_back")
    assert ending(game)[0] == "abandoned"


def test_a_game_that_lacks_players_is_abandoned_although_nobody_can_time_out():
    game = president_talk.between_rounds(settings={"turn_seconds": 5, "abandon_seconds": 60})
    game.ann.does("leave")
    assert game.table["waiting_on"] == []
    game.waits(69)
    assert game.table["status"] == "playing"
    game.waits(1)
    assert ending(game) == ("abandoned", 1)
    assert standings(game)[-1] == ("ann", 5, "left")


def test_a_game_is_not_abandoned_under_someone_who_has_come_back_and_a_move_starts_afresh():
    game = douchebag(settings={"abandon_seconds": 60, "bot_delay_ms": 60_000})
    for name in game.players:
        game.player(name).does("step_away")
    game.ann.does("come_back")
    game.waits(600)
    game.ann.pulls(0, 1)
    game.ann.does("step_away")
    game.waits(59)
    assert game.table["status"] == "playing"
    game.waits(1)
    assert ending(game)[0] == "abandoned"


def test_an_overdue_claim_takes_effect_before_the_old_host_can_act():
    game = douchebag(settings={"host_claim_seconds": 30})
    game.bob.does("claim_host")
    game.tabletop.now += 30_000
    assert game.ann.cannot("kick", "bob") == "not_host"
    assert game.table["host"] == "bob"


@pytest.mark.parametrize("how", ["transfer_host", "step_away", "leave"])
def test_an_offer_of_recovery_ends_with_its_makers_hosting(how):
    game = douchebag()
    game.ann.does("offer_recovery", "cat")
    game.ann.does(how, "bob" if how == "transfer_host" else None)
    assert (game.table["host"], game.table["recoveries"]) == ("bob", [])


def standing_of(game, name):
    return next(each for each in game.table["result"]["standings"] if each["player_id"] == name)


@pytest.mark.parametrize("others", ["people", "bots"])
def test_a_winner_who_leaves_after_their_last_card_has_won(others):
    game = president_talk.lobby(
        players=4 if others == "people" else 1, small_table=True, max_rounds=1, party_rules=False
    )
    while len(game.players) < 4:
        game.ann.does("add_bot")
    game.ann.does("deal")
    game.go_out("ann")
    game.ann.does("leave")
    play_on(game, "bob", "cat", "dan")
    own = standing_of(game, "ann")
    assert (own["place"], own["won"], own["departure"]) == (1, True, None)
    assert ending(game) == ("played_out", 1)


@pytest.mark.parametrize("leavers", ["ann bob", "bob ann"])
def test_a_loser_who_quits_takes_no_win_from_a_winner_who_has_left(leavers):
    plain = {"small_table": True, "party_rules": False, "max_rounds": 1}
    game = president_talk.lobby(players=2, managed=Managed(), **plain)
    for action in ("add_bot", "add_bot", "deal"):
        game.operator.does(action)
    game.go_out("ann")
    for name in leavers.split():
        game.player(name).does("leave")
    ann, bob = standing_of(game, "ann"), standing_of(game, "bob")
    assert (ann["place"], ann["won"], ann["departure"]) == (1, True, None)
    assert (ending(game), bob["place"], bob["departure"]) == (("played_out", 1), 4, "left")


def test_the_last_person_to_leave_with_cards_in_hand_deserts_the_game_as_it_stands():
    game = president_talk.lobby(players=1, small_table=True, max_rounds=1, party_rules=False)
    for action in ("add_bot", "add_bot", "deal", "leave"):
        game.ann.does(action)
    assert (ending(game), game.events("played")) == (("deserted", 0), [])
    assert standings(game)[-1] == ("ann", 3, "left")


def with_no_host(**setup):
    plain = {"small_table": True, "party_rules": False, "hand_size": 3}
    return president_talk.between_rounds(players=3, managed=Managed(), **plain, **setup)


def test_with_no_host_a_bot_plays_a_quitters_seat_to_the_end():
    game = with_no_host(max_rounds=2)
    game.cat.does("leave")
    play_on(game, "ann", "bob")
    assert (ending(game), game.players) == (("played_out", 2), ["ann", "bob", "cat"])
    assert standings(game)[-1][:2] == ("cat", 3)
    assert [each["won"] for each in game.table["result"]["standings"]][::2] == [True, False]
    assert game.table["result"]["counts"]


def test_with_no_host_a_leaver_takes_the_same_seat_rank_and_score_back():
    game = with_no_host()
    before = (game.seats, game.scores, game.players)
    game.bob.does("leave")
    game.seats_again("bob")
    assert (game.seats, game.scores, game.players) == before


def test_a_bot_fills_a_table_that_the_operators_kick_left_too_small():
    game = with_no_host(max_rounds=2)
    game.operator.does("kick", "ann")
    play_on(game, "bob", "cat")
    own = standing_of(game, "ann")
    assert (ending(game), own["place"], own["departure"]) == (("played_out", 2), 4, "removed")


def test_no_seat_is_held_for_someone_who_came_back_and_left_before_the_next_deal():
    game = with_no_host()
    game.operator.does("kick", "cat")
    play_on(game, "ann", "bob", until=lambda game: game.phase == "playing")
    game.seats_again("cat")
    game.cat.does("leave")
    play_on(game, "ann", "bob", until=lambda game: game.round == 3)
    assert "cat" not in game.order


def test_a_host_gains_no_place_by_kicking_the_leader():
    game = president_talk.dealt(max_rounds=1)
    game.go_out("bob ann cat")
    game.ann.does("kick", "bob")
    play_on(game, "dan", "eve")
    assert standings(game)[:2] == [("bob", 1), ("ann", 2)]


def test_someone_away_since_the_lobby_is_absent_without_ever_having_a_turn():
    game = douchebag_talk.lobby()
    for name in ("bob", "cat"):
        game.player(name).does("step_away")
    game.ann.does("deal")
    game.bob.does("come_back")
    game.ann.does("end")
    assert standings(game) == [("ann", 1), ("bob", 1), ("cat", 3, "absent")]


def test_a_game_that_a_host_ends_counts_no_win():
    game = president_talk.between_rounds()
    game.ann.does("end")
    assert (standing_of(game, "ann")["won"], game.table["result"]["counts"]) == (False, False)
    assert "ann wins" in prompt(game)


def test_with_no_host_the_first_dealer_is_drawn_unless_it_is_practice():
    def first_dealer(is_practice):
        game = douchebag_talk.lobby(managed=Managed())
        if not is_practice:
            game.tabletop.table = replace(game.tabletop.table, practice=None)
        game.operator.does("deal")
        return game.dealer

    assert {first_dealer(False) for _ in range(60)} == {"ann", "bob", "cat"}
    assert {first_dealer(True) for _ in range(10)} == {"ann"}


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_host_cannot_make_a_rival_absent_by_marking_them_at_every_turn(comes_back):
    game = douchebag_talk.lobby(players=2, settings={"bot_delay_ms": 0})
    game.ann.does("deal")
    while game.table["turn"] < 30:
        if game.ann.may("mark_away"):
            game.ann.does("mark_away", "bob")
            if comes_back:
                game.bob.does("come_back")
        else:
            game.tabletop.post("p1", **game.tabletop.legal_actions("p1")[0])
    game.ann.does("end")
    assert standing_of(game, "bob")["absent"] is not comes_back
