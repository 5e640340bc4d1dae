"""P32 and P36: bankruptcy, and playing to a score."""

import pytest

from tests.support.president_talk import between_rounds, president, ranked, round_two


def test_p32_when_anyone_else_is_first_out_the_president_drops_out_unseen_and_ranks_last():
    game = ranked(ann="9H KH", bankruptcy=True)
    game.go_out("cat")
    assert [event["player_id"] for event in game.events("went_bankrupt")] == ["ann"]
    assert (game.bankrupt, game.ann.hand, game.finished) == ("ann", "", ["cat"])
    assert "KH" not in str(game.update_for("bob"))
    game.go_out("bob eve")
    assert (game.order, game.bankrupt) == ("cat bob eve dan ann", None)


def test_p32_a_president_who_is_first_out_is_safe():
    game = ranked(bankruptcy=True)
    game.go_out("ann bob")
    assert game.bankrupt is None


def test_p32_round_one_has_no_bankruptcy():
    game = president(bankruptcy=True)
    game.go_out("cat")
    assert game.events("went_bankrupt") == []


def test_p32_with_three_players_it_ends_the_round():
    game = ranked(players=3, small_table=True, bankruptcy=True)
    game.go_out("cat")
    assert (game.phase, game.order) == ("dealing", "cat bob ann")


def test_p32_a_forbidden_finish_is_not_being_first_out():
    game = ranked(bankruptcy=True, no_finish_on_two=True)
    game.go_out("cat", on="2C")
    assert game.bankrupt is None
    game.go_out("ann bob eve")
    assert game.order == "ann bob eve dan cat"


@pytest.mark.parametrize(
    ("players", "offender", "then", "order"),
    [
        (5, "cat", "bob eve", "bob eve dan cat ann"),
        (5, "ann", "bob eve cat", "bob eve cat dan ann"),
        (3, "cat", "bob", "bob cat ann"),
    ],
)
def test_p32_the_first_proper_finish_sets_it_off(players, offender, then, order):
    game = ranked(players=players, small_table=True, bankruptcy=True, no_finish_on_two=True)
    game.go_out(offender, on="2C")
    game.go_out(then)
    assert (game.phase, game.order, len(game.finished)) == ("dealing", order, players)


def test_p32_it_strikes_the_president_of_the_deal_whoever_has_the_title_now():
    game = ranked(bankruptcy=True)
    game.ann.does("touch_pile")
    game.go_out("eve")
    assert game.bankrupt == "ann"


def test_p32_only_a_caught_cheat_is_lower():
    game = round_two(eve="3D KD AD", ann="5C 6C 7C", bankruptcy=True, exchange="manual")
    game.eve.gives("3D KD")
    for name in ("ann", "bob", "dan"):
        game.player(name).does(**game.player(name).listed("give")[0])
    game.ann.does("challenge", "eve")
    game.go_out("cat eve bob")
    assert game.order == "cat bob dan ann eve"


def test_p36_the_game_ends_after_the_round_in_which_someone_reaches_the_target():
    game = ranked(target_score=8)
    game.go_out("ann")
    assert game.table["status"] == "playing"
    game.go_out("bob cat dan")
    assert game.table["status"] == "finished"


def test_p36_whichever_of_the_score_and_the_rounds_comes_first():
    assert between_rounds(target_score=5).phase == "dealing"
    assert between_rounds(target_score=5, max_rounds=1).phase == "finished"
