"""P15 to P17, P20 and P21: the table manners that cost somebody a sip."""

import pytest

from tests.support.president_talk import between_rounds, president, ranked, round_two


def after_a_trick(**setup):
    game = ranked(ann="2C 2D 5C 6C", **setup)
    game.ann.plays("2C")
    return game


@pytest.mark.parametrize(
    ("type", "whom"),
    [
        *(("order_drink", "bob"), ("refill", "bob"), ("slow_sweep", None)),
        *(("touch_pile", None), ("request_refill", None), ("toast", None)),
    ],
)
def test_p15_to_p20_manners_wait_for_the_first_ranks(type, whom):
    assert president().ann.cannot(type, whom) == "no_ranks_yet"


def test_p20_p21_round_one_has_no_president_to_punish_or_call_a_meeting():
    game = president()
    assert game.ann.cannot("punish", "bob") == game.ann.cannot("call_meeting") == "wrong_rank"


@pytest.mark.parametrize(
    ("name", "rank", "may_order"),
    [
        ("ann", "president", "ann bob cat dan eve fay"),
        ("bob", "vice_president", "bob cat dan eve fay"),
        ("cat", "normal", "dan eve fay"),
        ("dan", "normal", "cat eve fay"),
        ("eve", "vice_last", "eve fay"),
        ("fay", "last", ""),
    ],
)
def test_p15_who_may_order_whom(name, rank, may_order):
    game = ranked(players=6)
    player = game.player(name)
    assert (player.rank, player.may_name("order_drink")) == (rank, may_order)
    for other in set(game.players) - set(may_order.split()):
        assert player.cannot("order_drink", other) == "outranked"


def test_p15_an_order_is_a_sip_with_an_optional_reason_and_takes_no_turn():
    game = ranked()
    turn = game.table["turn"]
    game.cat.does("order_drink", "eve", text="For sighing")
    assert game.events("drank")[0]["text"] == "eve takes 1 sip by order of cat: “For sighing”"
    game.cat.does("order_drink", "eve")
    assert (game.eve.sips, game.to_play, game.table["turn"]) == (2, "ann", turn)


def test_p16_there_are_no_orders_between_rounds():
    assert between_rounds().ann.cannot("order_drink", "eve") == "wrong_phase"


def test_p16_orders_start_with_the_deal():
    assert round_two(exchange="manual").ann.may("order_drink")


@pytest.mark.parametrize(
    ("once_out", "gives", "gets"),
    [("both", False, False), ("cannot_order", False, True), ("cannot_be_ordered", True, False)],
)
def test_p16_orders_once_a_players_cards_are_gone(once_out, gives, gets):
    game = ranked(once_out=once_out)
    game.go_out("bob")
    assert game.bob.may("order_drink") == gives
    assert ("bob" in game.ann.may_name("order_drink")) == gets
    assert gives or game.bob.cannot("order_drink", "eve") == "player_out"
    assert gets or game.ann.cannot("order_drink", "bob") == "player_out"


def test_p17_last_sweeps_at_once_by_default():
    game = after_a_trick()
    assert [sweep["player_id"] for sweep in game.events("swept")] == ["eve"]
    assert (game.phase, game.pile, game.eve.cannot("sweep")) == ("playing", [], "wrong_phase")


def test_p17_a_manual_sweep_holds_up_play():
    game = after_a_trick(sweep="manual")
    assert (game.phase, game.to_play, game.pile) == ("sweeping", "eve", ["2C"])
    assert (game.ann.is_refused("5C"), game.ann.cannot("sweep")) == ("wrong_phase", "wrong_rank")
    game.eve.does("sweep")
    assert (game.to_play, game.pile) == ("ann", [])


def test_p17_last_sweeps_even_when_out():
    game = ranked(sweep="manual")
    game.go_out("eve", on="2C")
    game.eve.does("sweep")
    assert game.to_play == "ann"


def test_p17_round_one_needs_no_sweep():
    game = president(ann="2C 5C", sweep="manual")
    game.ann.plays("2C")
    assert (game.phase, game.pile) == ("playing", [])


@pytest.mark.parametrize("sweep", ["auto", "manual"])
def test_p17_a_slow_sweep_is_called_once_a_trick_however_fast_it_was(sweep):
    game = after_a_trick(sweep=sweep)
    assert game.eve.cannot("slow_sweep") == "wrong_rank"
    game.dan.does("slow_sweep")
    assert game.sipped("slow_sweep") == "eve"
    assert game.dan.cannot("slow_sweep") == game.cat.cannot("slow_sweep") == "wrong_phase"


def test_p17_a_slow_sweep_is_called_between_a_trick_and_the_next_lead():
    assert ranked().bob.cannot("slow_sweep") == "wrong_phase"
    game = after_a_trick()
    game.bob.does("slow_sweep")
    game.ann.plays("2D")
    assert game.bob.may("slow_sweep")
    game.ann.plays("5C")
    assert game.bob.cannot("slow_sweep") == "wrong_phase"


@pytest.mark.parametrize(
    ("out", "once_out", "allowed"),
    [
        *(("bob", "both", False), ("bob", "cannot_be_ordered", True)),
        *(("eve", "both", False), ("eve", "cannot_order", True)),
    ],
)
def test_p17_a_slow_sweep_is_an_order_within_p16(out, once_out, allowed):
    game = ranked(once_out=once_out)
    game.go_out(out, on="2C")
    assert game.bob.may("slow_sweep") == allowed


def test_p20_anyone_else_may_toast_the_president_before_the_first_lead():
    game = ranked()
    assert game.ann.cannot("toast") == "wrong_rank"
    game.eve.does("toast", text="To Ann")
    assert game.events("toasted")[0]["note"] == "To Ann"
    game.bob.does("toast")
    assert (game.toasts, game.eve.cannot("toast")) == (["eve", "bob"], "already_done")
    game.ann.plays("3S")
    assert game.cat.cannot("toast") == "wrong_phase"
    assert game.ann.cannot("punish", "cat") == "not_earned"


def test_p20_toasts_open_with_the_deal():
    assert between_rounds().eve.cannot("toast") == "wrong_phase"
    assert round_two(exchange="manual").eve.may("toast")


def test_p20_with_no_toast_the_president_gets_one_punishment():
    game = ranked()
    assert game.ann.cannot("punish", "cat") == "not_earned"
    game.ann.plays("3S")
    assert game.bob.cannot("punish", "cat") == "wrong_rank"
    game.ann.does("punish", "cat", text="Manners")
    assert (game.sipped("punish"), game.events("drank")[0]["note"]) == ("cat", "Manners")
    assert game.ann.cannot("punish", "dan") == "not_earned"


def test_p20_a_punishment_is_not_bound_by_once_out_but_lapses_with_the_round():
    game = ranked()
    game.go_out("ann bob")
    assert game.ann.may_name("punish") == "ann bob cat dan eve"
    game.go_out("cat dan")
    assert game.ann.cannot("punish", "bob") == "not_earned"


def test_p21_everyone_drinks_in_a_meeting_and_stops_in_rank_order():
    game = ranked()
    assert game.bob.cannot("call_meeting") == "wrong_rank"
    game.ann.does("call_meeting")
    assert game.sipped("meeting") == "ann bob cat dan eve"
    assert game.ann.cannot("call_meeting") == "already_done"
    for name in ("ann", "bob", "cat", "dan"):
        assert game.eve.cannot("stop_drinking") == "wait_for_rank_above"
        game.player(name).does("stop_drinking")
    game.eve.does("stop_drinking")
    assert (game.meeting, game.eve.sips) == ([], 1)
    assert game.eve.cannot("stop_drinking") == "not_in_meeting"


def test_p21_a_meeting_is_called_only_during_play():
    assert between_rounds().ann.cannot("call_meeting") == "wrong_phase"
    assert round_two(exchange="manual").ann.cannot("call_meeting") == "wrong_phase"


@pytest.mark.parametrize(
    ("once_out", "out", "members"),
    [
        ("both", "bob", "ann cat dan eve"),
        ("cannot_order", "bob", "ann bob cat dan eve"),
        ("cannot_be_ordered", "ann", "bob cat dan eve"),
    ],
)
def test_p21_a_meeting_is_an_order_within_p16(once_out, out, members):
    game = ranked(once_out=once_out)
    game.go_out(out)
    game.ann.does("call_meeting")
    assert game.meeting == members.split()


def test_p21_a_president_who_is_out_calls_no_meeting():
    game = ranked()
    game.go_out("ann")
    assert game.ann.cannot("call_meeting") == "player_out"


def test_p21_the_order_goes_by_titles_and_is_fixed_at_the_call():
    game = ranked()
    game.bob.does("touch_pile")
    game.ann.does("call_meeting")
    game.cat.does("touch_pile")
    assert game.meeting == ["ann", "eve", "cat", "dan", "bob"]


def test_p21_a_meeting_passes_over_anyone_who_is_away():
    game = ranked()
    game.bob.does("step_away")
    game.ann.does("call_meeting")
    assert game.sipped("meeting") == "ann cat dan eve"
    game.ann.does("stop_drinking")
    game.cat.does("step_away")
    assert game.dan.may("stop_drinking")


def test_p21_a_meeting_blocks_no_cards_and_closes_with_the_round():
    game = ranked()
    game.ann.does("call_meeting")
    game.go_out("ann bob cat")
    assert len(game.meeting) == 5
    game.go_out("dan")
    assert game.meeting == []
