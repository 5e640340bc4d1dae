"""The `normal` bot: how it plays, what it answers, and how often it wins."""

import pytest

from benchmarks import bot_strength, rounds
from service.conformance.tabletop import Tabletop, as_sent
from service.games.president import GAME
from tests.support.president_talk import between_rounds, president, ranked, round_two

# Enough cards that nobody looks about to go out.
FULL_HANDS = dict.fromkeys(("ann", "bob", "cat", "dan", "eve"), "3S 4S 5S 6S 7S")
QUICK = {"bot_delay_ms": 0}


def choice(game, name, level="normal"):
    state, seat = game.tabletop.table.state, game.id_of(name)
    move = GAME.bot_for(state.options, level).bot_action(
        GAME.view(state, seat), GAME.legal_actions(state, seat)
    )
    return move and " ".join(getattr(move, "cards", [move.type_name()]))


def lead(hand, **options):
    return choice(president(**FULL_HANDS | {"ann": hand}, **options), "ann")


def answer(top, hand, **others_and_options):
    hands = FULL_HANDS | {"ann": f"{top} 3S 4S 5S", "bob": hand}
    game = president(**hands | others_and_options)
    game.ann.plays(top)
    return choice(game, "bob")


def test_it_leads_its_lowest_set_whole():
    assert lead("4C 4D 4H 6C 9C KC 2C") == "4C 4D 4H"


def test_it_leads_no_low_single_to_a_player_with_one_card():
    assert lead("4C 6C 6D 9C 9D") == "4C"
    for hand, led in {"4C 6C 6D 9C 9D": "6C 6D", "4C 7C QC": "QC"}.items():
        assert choice(president(**FULL_HANDS | {"ann": hand, "bob": "JH"}), "ann") == led


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_it_gives_back_a_middling_pair_before_its_best_cards(level):
    hands = {"ann": "9C 9D 10C 10D", "eve": "3C 4C 2H JK"}
    game = round_two(**hands, free_return=True, jokers=True)
    assert choice(game, "ann", level) == "9C 9D"


def test_it_follows_with_its_lowest_set_that_fits_whole():
    assert answer("6C", "4C 7C 7D 9C JC 2C") == "9C"


def test_it_passes_rather_than_break_a_weak_set():
    assert answer("6C", "3C 4C 8C 8D") == "pass"


def test_it_saves_twos_and_aces_while_it_has_many_weak_sets():
    assert answer("QC", "3C 4C 5C 6C AC 2C") == "pass"


def test_it_spends_them_to_stop_a_player_who_is_nearly_out():
    assert answer("QC", "3C 4C 5C 6C AC AD 2C", cat="3H") == "AC"
    assert answer("AH", "3C 4C 5C 6C AC AD 2C", cat="3H") == "2C"


def test_it_spends_them_once_they_buy_a_lead_for_every_weak_set():
    assert answer("QC", "3C 4C 2C 2D") == "2C"


def test_with_two_sets_left_it_leads_the_one_that_should_come_back():
    assert (lead("4C AC"), lead("4C JC JD"), lead("4C 9C")) == ("AC", "JC JD", "4C")


@pytest.mark.parametrize("twos", ["clear", "wild", "high"])
def test_it_plays_its_twos_before_its_last_set(twos):
    assert answer("6C", "9C 2C", twos=twos) == "2C"
    assert lead("9C 2C", twos=twos) == ("9C 2C" if twos == "wild" else "2C")


def test_it_passes_rather_than_be_left_with_only_a_high_two():
    assert answer("6C 6D", "9C 9D 2C", twos="high", no_finish_on_two=True) == "pass"


def test_in_a_revolution_it_sheds_aces_and_saves_threes():
    hands = FULL_HANDS | {"ann": "6C 6D 6H 6S 3C 9C JC AC", "bob": "3D JD QD KD"}
    game = president(**hands, revolution=True)
    game.ann.plays("6C 6D 6H 6S")
    game.pass_in_turn("bob cat dan eve")
    assert choice(game, "ann") == "AC"
    game.ann.plays("9C")
    assert choice(game, "bob") == "pass"


def test_it_deals_gives_fairly_and_sweeps():
    assert choice(between_rounds(), "eve") == "deal"
    game = round_two(ann="3C 4C QC", eve="5H KH AH", exchange="manual")
    game.cat.does("toast")
    assert (choice(game, "ann"), choice(game, "eve")) == ("3C 4C", "KH AH")
    game = ranked(ann="2C 5C", sweep="manual")
    game.ann.plays("2C")
    assert choice(game, "eve") == "sweep"


def test_one_bot_toasts_the_president():
    game = ranked(settings=QUICK)
    game.dan.does("step_away")
    game.eve.does("step_away")
    assert game.toasts == ["dan"]


def test_it_refills_once_for_each_request():
    game = ranked(settings=QUICK)
    game.eve.does("step_away")
    assert game.events("refilled") == []
    game.bob.does("request_refill")
    assert [event["target_id"] for event in game.events("refilled")] == ["bob"]


def test_it_stops_drinking_as_soon_as_it_may():
    game = between_rounds(settings=QUICK)
    game.ann.does("add_bot", name="fay")
    game.ann.does("call_meeting")
    for name in ("ann", "bob", "cat", "dan"):
        game.player(name).does("stop_drinking")
    assert game.meeting == ["eve", "fay"]
    game.eve.does("stop_drinking")
    assert game.meeting == []


def events_among_bots(max_rounds, **options):
    table = Tabletop(GAME, ["Ann"], 4, options | {"max_rounds": max_rounds}, QUICK)
    table.post("p1", "deal")
    events = []
    while table.table.status == "playing":
        # Bots stop after a while with everyone away, so Ann keeps looking in.
        for action in ("step_away", "come_back"):
            table.post("p1", action)
            events += as_sent(table.update().events_for(None))
    return events


@pytest.mark.slow
@pytest.mark.parametrize("twos", ["clear", "wild", "high"])
def test_in_whole_games_it_never_finishes_on_a_two(twos):
    rules = {"no_finish_on_two": True, "jokers": True, "revolution": True, "four_clears": True}
    exits = [e for e in events_among_bots(20, twos=twos, **rules) if e["type"] == "went_out"]
    assert [event["demoted"] for event in exits] == [False] * 80


def test_in_whole_games_it_makes_no_noise():
    events = events_among_bots(10, exchange="manual", sweep="manual")
    types = [event["type"] for event in events]
    assert not {"challenged", "pile_touched", "refilled", "refill_requested"} & set(types)
    assert {e["reason"] for e in events if e["type"] == "drank"} == {"pass", "three_of_a_kind"}
    assert types.count("toasted") == 9


@pytest.mark.slow
def test_it_is_president_in_at_least_30_percent_of_first_rounds_against_the_lowest_play():
    assert bot_strength.win_rate(rounds.bot("normal"), rounds.lowest_play, "classic", 300) >= 0.30
