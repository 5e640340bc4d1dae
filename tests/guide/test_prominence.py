"""Each event says how much of a viewer's attention it needs, and bots leave time to read it."""

import pytest

from examples.high_card import lastcall_high_card as high_card
from service.conformance.tabletop import Tabletop, as_sent
from service.engine.cards import PACK
from service.engine.events import Event, RoundResult
from tests.support.douchebag_talk import douchebag
from tests.support.president_talk import between_rounds, facing, president, ranked, round_two


def told(game, type, *viewers):
    """To each of these, and then to a spectator."""
    return " ".join(game.events(type, viewer)[0]["prominence"] for viewer in (*viewers, None))


@pytest.mark.parametrize(
    ("option", "top", "play", "type"),
    [
        ("revolution", "5C 5D 5H 5S", "4C 4D 4H 4S", "revolution"),
        ("eight_cuts", "5C", "8C", "trick_cut"),
        ("four_clears", "5C 5D", "5H 5S", "trick_cut"),
        ("suit_lock", "5C", "6C", "suits_locked"),
        ("jack_back", "5C", "JC", "jack_back"),
    ],
)
def test_a_house_rule_that_turns_the_trick_is_announced(option, top, play, type):
    game = facing(top, f"{play} KD", equal_plays="allow", **{option: True})
    game.bob.plays(play)
    assert told(game, type, "bob", "cat") == "announce announce announce"
    assert told(game, "played", "bob", "cat") == "feed feed feed"


def test_a_bankruptcy_is_personal_to_the_bankrupt_and_announced_to_the_rest():
    game = ranked(bankruptcy=True)
    game.go_out("cat")
    assert told(game, "went_bankrupt", "ann", "cat") == "personal announce announce"


def test_an_exchange_is_personal_to_its_two_players():
    assert told(round_two(), "gave", "ann", "eve", "cat") == "personal personal feed feed"


def test_a_forfeit_is_personal_to_whoever_takes_it():
    game = ranked()
    game.ann.does("order_drink", "bob")
    assert told(game, "drank", "bob", "ann") == "personal feed feed"
    game = douchebag("9C 2C", "4D 3C", "KH")
    game.ann.pulls(0, 1)
    game.ann.picks("cat")
    game.cat.drinks()
    game.cat.pulls(2)
    game.cat.does("punch")
    assert told(game, "punched", "ann", "cat") == "personal feed feed"


def test_the_tables_own_events():
    game = president(settings={"turn_seconds": 30})
    game.waits(30)
    assert told(game, "timed_out", "ann", "bob") == "personal feed feed"
    game.ann.does("transfer_host", "bob")
    assert told(game, "host_changed", "bob", "ann") == "personal feed feed"
    game.bob.does("end")
    assert told(game, "game_ended", "ann") == "announce announce"
    assert told(between_rounds(), "round_ended", "ann") == "announce announce"


def test_a_plug_in_needs_to_say_nothing():
    tabletop = Tabletop(high_card.GAME, ["Ann", "Bob"], decks=(PACK,))
    tabletop.post("p1", "deal")
    tabletop.post("p1", "play", card="2C")
    tabletop.post("p2", "play", card="3D")
    events = as_sent(tabletop.update().events_for("p1"))
    assert [event["prominence"] for event in events] == ["feed", "personal", "announce"]

    class Scored(Event, frozen=True):
        def round_result(self):
            return RoundResult(1, ())

    assert Scored().is_announcement()


@pytest.mark.parametrize(("lead", "seconds"), [("9C", 0.8), ("JC", 2.4)])
def test_a_bot_waits_three_delays_after_an_announcement_and_the_next_bot_one(lead, seconds):
    game = president(ann=f"{lead} KC", jack_back=True, bob="KD KH", cat="KS AS")
    game.bob.does("step_away")
    game.cat.does("step_away")
    game.ann.plays(lead)
    game.waits(seconds - 0.001)
    assert game.to_play == "bob"
    game.waits(0.001)
    assert game.to_play == "cat"
    game.waits(0.8)
    assert game.to_play == "dan"


def test_an_announcement_out_of_turn_holds_up_no_bot():
    game = ranked(ann="9C KC")
    game.bob.does("step_away")
    game.ann.plays("9C")
    game.ann.does("call_meeting")
    game.waits(0.8)
    assert game.to_play == "cat"
