"""P18, P19 and P23: touching the pile, refills and made rules."""

from service.games.president.refusals import MAX_RULES
from service.games.president.state import MadeRule
from tests.support.president_talk import between_rounds, president, ranked

ANN_WINS, BOB_WINS = "ann bob cat dan", "bob ann cat dan"


def after_rounds(*results):
    game = president()
    for result in results:
        if game.phase == "dealing":
            game.deal()
        game.go_out(result)
    return game


def test_p18_whoever_touches_the_pile_swaps_titles_with_last_and_seats_stay():
    game = ranked()
    game.ann.does("touch_pile")
    assert game.ranks == "last vice_president normal vice_last president"
    assert (game.order, game.to_play) == ("ann bob cat dan eve", "ann")
    assert (game.ann.may("order_drink"), game.eve.may("leave")) == (False, True)


def test_p18_last_may_touch_the_pile_and_so_may_anyone_between_rounds():
    assert ranked().eve.cannot("touch_pile") == "wrong_rank"
    assert between_rounds().bob.cannot("touch_pile") == "wrong_phase"


def test_p18_the_order_of_going_out_still_gives_the_next_ranks():
    game = ranked()
    game.bob.does("touch_pile")
    game.go_out("bob ann cat dan")
    assert (game.bob.rank, game.eve.rank, game.to_play) == ("president", "last", "eve")


def test_p18_the_new_last_takes_over_the_sweep_and_the_refills():
    game = ranked(ann="2C 5C", sweep="manual")
    game.bob.does("request_refill")
    game.cat.does("request_refill")
    game.ann.plays("2C")
    game.bob.does("touch_pile")
    assert (game.to_play, game.refill_requests) == ("bob", ["cat"])
    assert game.bob.may_name("refill") == "ann cat"


def test_p19_last_answers_requests_which_show_the_presidents_first():
    game = ranked()
    for name in ("dan", "bob", "ann"):
        game.player(name).does("request_refill")
    assert game.refill_requests == ["ann", "dan", "bob"]
    assert game.dan.cannot("request_refill") == "already_done"
    assert game.cat.cannot("refill", "dan") == "wrong_rank"
    game.eve.does("refill", "dan")
    assert game.refill_requests == ["ann", "bob"]


def test_p19_last_may_refill_only_the_president_unasked_and_cannot_ask():
    game = ranked()
    assert game.eve.cannot("refill", "bob") == "no_request"
    assert game.eve.cannot("request_refill") == "wrong_rank"
    game.eve.does("refill", "ann")
    assert game.events("refilled")[0]["target_id"] == "ann"


def test_p19_requests_outlast_the_round_except_the_new_lasts_own():
    game = ranked()
    game.bob.does("request_refill")
    game.cat.does("request_refill")
    game.go_out("ann eve cat dan")
    assert game.refill_requests == ["cat"]
    game.bob.does("refill", "cat")
    assert game.refill_requests == []


def test_p23_three_wins_in_a_row_earn_one_rule_which_stays_listed():
    assert after_rounds(*[ANN_WINS] * 2).ann.cannot("make_rule", text="Hats on") == "not_earned"
    game = after_rounds(*[ANN_WINS] * 3)
    assert game.ann.listed("make_rule") == [{"type": "make_rule", "needs": ["text"]}]
    assert game.bob.cannot("make_rule", text="Hats off") == "not_earned"
    game.ann.does("make_rule", text="Hats on")
    assert game.ann.cannot("make_rule", text="Socks off") == "not_earned"
    game.deal()
    assert game.rules == [{"player_id": "ann", "text": "Hats on"}]


def test_p23_another_winner_breaks_the_run():
    assert not after_rounds(ANN_WINS, ANN_WINS, BOB_WINS, ANN_WINS).ann.may("make_rule")


def test_p23_every_third_win_earns_another_and_an_unused_rule_keeps():
    for wins, earned in ((5, 1), (6, 2), (9, 3)):
        game = after_rounds(*[ANN_WINS] * wins, BOB_WINS)
        while game.ann.may("make_rule"):
            game.ann.does("make_rule", text="Hats on")
        assert len(game.rules) == earned


def test_p23_a_game_keeps_a_bounded_number_of_rules():
    game = after_rounds(*[ANN_WINS] * 3)
    game.arrange(rules=(MadeRule(game.bob.id, "Hats on"),) * MAX_RULES)
    assert game.ann.cannot("make_rule", text="Hats off") == "too_many_rules"
