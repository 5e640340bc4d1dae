"""Chat is heard by everyone, and holds nothing up."""

from tests.support.api import assert_limited, move
from tests.support.douchebag_talk import douchebag


def test_it_is_off_by_default(api):
    ann = api.create()[0]
    assert "say" not in [action["type"] for action in ann.table()["legal_actions"]]
    assert ann.is_refused("say", text="Hello") == "chat_off"


def test_the_table_hears_it_and_a_listed_move_stays_good(api):
    ann, bob = api.dealt("douchebag", ["Ann", "Bob"], settings={"chat": True})
    before = ann.table()
    assert bob.does("say", text="Good luck")["table"]["turn"] == before["turn"]
    heard = ann.log()[-1]
    assert (heard["type"], heard["player_id"], heard["note"]) == (
        "chat_message",
        bob.id,
        "Good luck",
    )
    ann.does(**before["legal_actions"][0])
    assert bob.is_refused("say", text=" ") == "invalid_field"


def test_it_restarts_no_clock():
    game = douchebag(settings={"chat": True, "turn_seconds": 10})
    game.waits(9)
    game.ann.does("say", text="One moment")
    game.waits(1)
    assert game.events("timed_out")


def test_it_delays_no_bot():
    game = douchebag(settings={"chat": True, "bot_delay_ms": 1000})
    game.ann.does("step_away")
    game.waits(0.9)
    game.bob.does("say", text="Hurry up")
    assert not game.events("pulled")
    game.waits(0.1)
    assert game.events("pulled")


def test_its_rate_limit_is_apart_from_that_on_moves(start_app, start_redis):
    api = start_app(start_redis(), messages_per_seat=2, actions_per_seat=3)
    seats = ann, bob = api.dealt("douchebag", ["Ann", "Bob"], settings={"chat": True})
    for _ in range(2):
        ann.does("say", text="Hello")
    assert_limited(ann.post("say", text="Hello"))
    move(seats)
    for type in ("step_away", "come_back", "step_away"):
        bob.does(type)
    assert_limited(bob.post("come_back"))
    bob.does("say", text="Still here")
