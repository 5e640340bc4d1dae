"""Erasing a user."""

import re
import secrets
from unittest.mock import Mock

import httpx
import pytest

from examples.high_card import lastcall_high_card as high_card
from service.app import create_app
from service.games import built_in_games
from service.settings import Settings
from service.storage.errors import UnavailableError
from service.storage.store import FORMAT, Store, table_key
from tests.support.api import Api, code_of, next_move, ok
from tests.support.operator import KEY, Backend, everything_in
from tests.support.processes import eventually

USER, TRACES = "zelda-7/ü", r"[Zz]elda|her own words"


def win_and_talk(seats):
    """Plays on until the first seat has made a rule, and has it type whenever it can."""
    zelda, typed = seats[0], set()
    while "make_rule" not in typed:
        for action in zelda.table()["legal_actions"]:
            if action["type"] in {"make_rule", "order_drink", "punish"} - typed:
                zelda.does(**action, text="her own words", key=secrets.token_hex(8))
                typed.add(action["type"])
        seat, action = next_move(seats)
        if seat is zelda and action["type"] == "play":
            action["cards"] = zelda.table()["state"]["hand"]
        elif seat is zelda and action["type"] == "give":
            action["cards"] = zelda.table()["state"]["hand"][:2]
        seat.does(**action, key=secrets.token_hex(8))


def test_nothing_in_redis_holds_an_erased_users_id_name_or_words(
    backend, other_backend, own_redis, receiver
):
    receiver.answer = lambda body: 500
    others = [f"user-{number}" for number in range(4)]
    # Zelda holds both 2s each round: the dealer's last cards at first, and then the President's.
    later = ["2C", "3C", "4C", "5C", "6C", "2D", "3D", "4D", "5D", "6D"]
    practice = {"decks": [later[1:5] + later[:1] + later[6:] + later[5:6], later, later, later]}
    metadata = {"by": [USER], "league": "north"}
    options = {"free_return": True}
    playing = backend.create(
        "president",
        [USER, *others],
        auto_deal={},
        metadata=metadata,
        practice=practice,
        options=options,
    )
    win_and_talk(playing)
    president = playing[0]
    gone, stays = backend.create(players=[USER, "bob-2"])
    gone.does("leave", key="k")
    (deleted,) = backend.create(players=[USER], auto_deal={})
    backend.does(deleted, "end")
    backend.delete(deleted)
    watcher = playing[1].via(other_backend.api)
    assert re.search(TRACES, str(watcher.log()))
    assert len(set(re.findall(TRACES, everything_in(own_redis.client)))) == 3

    assert ok(backend.erase(USER)) == {"tables": 2}
    watcher.does("opt_out", of="contact", key="k")
    assert re.findall(TRACES, everything_in(own_redis.client)) == []
    assert not re.search(TRACES, str([watcher.log(), stays.log(), backend.inspect(watcher)]))
    assert backend.inspect(watcher)["metadata"] == {"by": [None], "league": "north"}
    assert president.is_refused("step_away") == "invalid_token"
    assert code_of(backend.erase(USER)) == "user_not_found"

    receiver.answer = lambda body: 204
    assert [s["user_id"] for s in receiver.awaited(deleted, "game.ended", 60)["standings"]] == [
        None
    ] * 2
    eventually(lambda: watcher.table()["waiting_on"] != [president.id])


def test_an_erasure_that_was_cut_short_is_finished_by_the_next(start_redis, start_app, monkeypatch):
    redis = start_redis()
    backend = Backend(start_app(redis, operator_keys=KEY))
    _, bob = backend.create(players=["zelda-7", "bob-2"])
    bob.does("step_away", key="k")
    with monkeypatch.context() as patch:
        patch.setattr(Store, "erase", Mock(side_effect=UnavailableError))
        assert code_of(backend.erase("zelda-7")) == "unavailable"
    assert re.search(TRACES, everything_in(redis.client))
    assert ok(backend.erase("zelda-7")) == {"tables": 1}
    assert re.findall(TRACES, everything_in(redis.client)) == []
    assert bob.is_refused("step_away", key="k") == "already_applied"


def test_erasure_leaves_what_others_typed(backend):
    user = f"zelda-{secrets.token_hex(4)}"
    zelda, bob = backend.create(players=[user, "bob-2"], settings={"chat": True})
    zelda.does("say", text="her own words")
    bob.does("say", text="his own words")
    ok(backend.erase(user))
    notes = [event["note"] for event in bob.log() if event["type"] == "chat_message"]
    assert notes == [None, "his own words"]


def test_a_table_of_a_removed_game_is_named_and_can_be_deleted(service):
    backend = service.backend
    games = [*built_in_games(), high_card.GAME]
    app = create_app(Settings(redis_url=service.redis_server.url, operator_keys=KEY), games)
    earlier = Backend(Api("http://localhost", checked=False, transport=httpx.WSGITransport(app)))
    older, _ = backend.create(players=["zelda-7", "bob-2"])
    stuck, _ = earlier.create(high_card.GAME.name, ["zelda-7", "bob-2"])
    newer, _ = backend.create(players=["zelda-7", "bob-2"])

    for _ in range(2):
        refused = backend.erase("zelda-7")
        assert code_of(refused) == "table_too_new"
        assert re.findall("[0-9a-f]{24}", refused.json()["detail"]) == [stuck.table_id]
    assert not re.search(TRACES, str([backend.inspect(older), backend.inspect(newer)]))
    ok(backend.delete(stuck))
    assert code_of(backend.erase("zelda-7")) == "user_not_found"
    assert re.findall(TRACES, everything_in(service.redis)) == []


def test_a_table_with_a_newer_layout_is_not_deleted(service):
    ann, _ = service.backend.create()
    service.redis.hset(table_key(ann.table_id), "format", FORMAT + 1)
    assert code_of(service.backend.delete(ann)) == "table_too_new"
    assert service.redis.exists(table_key(ann.table_id))


@pytest.mark.parametrize(("sat_there", "match_id"), [(False, "42"), (True, None)])
def test_a_deleted_tables_webhook_is_changed_only_if_the_user_sat_there(
    service, receiver, sat_there, match_id
):
    backend = service.backend
    backend.create(players=["42"])
    ann, _ = backend.create(metadata={"match_id": "42"})
    if sat_there:
        backend.seat(ann, "42").does("leave")
    for action in ("deal", "end"):
        backend.does(ann, action)
    backend.delete(ann)
    assert ok(backend.erase("42")) == {"tables": 1}
    for name in service.redis.zrange("lastcall:{webhooks}", 0, -1):
        service.deliver(name.decode())
    assert receiver.awaited(ann, "game.ended")["metadata"] == {"match_id": match_id}


def test_a_user_whom_the_table_has_forgotten_goes_from_its_metadata(service):
    backend = service.backend
    zelda, bob = backend.create(players=["zelda-7", "bob-2"], metadata={"by": "zelda-7", "n": 1})
    zelda.does("leave")
    for number in range(101):
        backend.seat(bob, f"guest-{number}").does("leave")
    assert "zelda-7" not in str(backend.inspect(bob)["former_players"])
    assert ok(backend.erase("zelda-7")) == {"tables": 1}
    assert backend.inspect(bob)["metadata"] == {"by": None, "n": 1}
    assert re.findall(TRACES, everything_in(service.redis)) == []


def test_a_name_erases_nothing_of_the_operators_metadata(backend):
    metadata = {"league": "North", "North": 1}
    _, bob = backend.create(players=["north-9", "bob-2"], metadata=metadata | {"by": "north-9"})
    ok(backend.erase("north-9"))
    assert backend.inspect(bob)["metadata"] == metadata | {"by": None}
