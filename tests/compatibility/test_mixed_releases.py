"""Each earlier release beside this build on one Redis, as during a deploy."""

import hashlib
import json
import secrets

import msgspec
import pytest

from service.storage.store import table_key
from tests.compatibility.stored import as_far_as_known
from tests.support import releases
from tests.support.api import Api, code_of, move, play_until
from tests.support.operator import Backend, Receiver, users
from tests.support.processes import Server
from tests.support.tools import program


@pytest.fixture(scope="module", params=releases.COMMITS)
def old_api(request, tmp_path_factory, redis_server):
    program("git")
    folder = tmp_path_factory.mktemp("release")
    env = releases.unpack(request.param, folder) or pytest.skip("this clone lacks that commit")
    flags = ("--redis-url", redis_server.url, "--rate-limits", "off", "--redis-timeout", 10)
    with Server(folder, *flags, env=env) as server:
        yield Api(server.url, checked=False)


def stored(redis, seat):
    keys = [table_key(seat.table_id) + part for part in ("", ":log", ":keys", ":replies")]
    return [redis.dump(key) for key in keys]


@pytest.mark.parametrize("game", ["president", "douchebag"])
def test_a_game_moves_to_the_new_release_and_the_old_one_then_leaves_it_alone(
    api, old_api, redis_server, game
):
    seats = old_api.dealt(game, options={"max_rounds": 2} if game == "president" else {})
    for _ in range(6):
        move(seats)
    ann, new_seats = seats[0], [seat.via(api) for seat in seats]
    log = ann.log()
    assert as_far_as_known(new_seats[0].log(), log) == log
    move(seats)  # Being read by the new release has changed nothing for the old one.

    with ann.stream() as updates:
        next(updates)
        move(new_seats)
        assert list(updates) == []
    before = stored(redis_server.client, ann)
    refused = (
        ann.post("lock", key="k"),
        old_api.get(ann.path),
        old_api.post("/v1/join", {"code": ann.code, "name": "Fay"}),
    )
    assert [(r.status_code, code_of(r)) for r in refused] == [(503, "table_too_new")] * 3
    assert stored(redis_server.client, ann) == before

    assert new_seats[0].does("lock", key="k")["table"]["locked"]
    finished = play_until(new_seats)
    assert as_far_as_known(new_seats[0].log()[: len(log)], log) == log
    assert [event["seq"] for event in new_seats[0].log()] == list(range(1, finished["seq"] + 1))


def test_a_retry_that_reaches_the_new_release_gets_the_old_ones_reply(api, old_api):
    body = {"game": "President", "players": ["Ann"], "bots": 3, "settings": {"turn_seconds": 99}}
    key = secrets.token_hex(16)
    created = old_api.post("/v1/tables", body, key=key)
    (ann,) = old_api.admitted(created)
    join = ("/v1/join", {"code": ann.code, "name": "Bob"})
    joined = old_api.post(*join, key=key[::-1])
    changed = ann.post("set_options", key="k", options={"jokers": True})
    api = Api(api.url, checked=False)  # These replies lack the fields added since.
    ann.via(api).does("lock")
    assert api.post("/v1/tables", body, key=key).content == created.content
    assert api.post(*join, key=key[::-1]).content == joined.content
    again = ann.via(api).post("set_options", key="k", options={"jokers": True})
    assert again.content == changed.content


@pytest.mark.parametrize(
    ("place", "new"),
    [("round", {"wagers": 3}), ("options", {"twos": "low"}), ("options", {"hand_size": 20})],
    ids=["a field", "a choice", "a wider bound"],
)
def test_what_this_build_does_not_know_is_never_erased(api, other_api, redis_server, place, new):
    """As a later release or a newer version of a plug-in would write, in the same format."""
    redis, seats = redis_server.client, api.dealt()
    key = table_key(seats[0].table_id)
    table = json.loads(redis.hget(key, "data"))
    table["state"][place] |= new
    data = json.dumps(table).encode()
    redis.hset(key, mapping={"data": data, "checksum": hashlib.sha1(data).hexdigest()})
    assert seats[0].via(other_api).is_refused("lock") == "table_too_new"
    assert redis.hget(key, "data") == data
    assert api.dealt()[0].via(other_api).does("lock")


def test_an_event_that_this_build_does_not_know_is_not_called_damage(api, redis_server):
    ann = api.dealt()[0]
    log = table_key(ann.table_id) + ":log"
    redis_server.client.lset(log, 0, b"AAAAAAAA" + msgspec.msgpack.encode([1, ["wagered", 3]]))
    assert code_of(api.get(f"{ann.path}/events")) == "table_too_new"
    redis_server.client.lset(log, 0, b"AAAAAAAA" + msgspec.msgpack.encode([1, ["joined", 3]]))
    assert code_of(api.get(f"{ann.path}/events")) == "table_damaged"


def test_a_managed_table_and_its_webhooks_cross_an_upgrade_from_1_1_0(
    tmp_path, start_redis, start_server
):
    env = releases.unpack("1.1.0", tmp_path) or pytest.skip("this clone lacks that commit")
    create = ("POST", "/tables", {"game": "president", "players": users("ann-1"), "bots": 3})
    with Receiver() as receiver:
        flags = ("--redis-url", start_redis().url, "--redis-timeout", 10, *receiver.flags)
        old_server, receiver.answer = start_server(*flags, env=env), lambda body: 500
        old = Backend(Api(old_server.url, checked=False))
        created = old.request(*create, key="create")
        (ann,) = old.api.admitted(created)
        seat = ("POST", f"/tables/{ann.table_id}/seats", users("bob-2")[0])
        old.request(*seat, key="seat")
        for action in ("deal", "end"):
            old.does(ann, action)
        old_server.stop()

        new = Backend(Api(start_server(*flags).url, checked=False))
        receiver.answer = lambda body: 204
        # Its body now reads with more fields, so the retry is refused, but never applied twice.
        assert code_of(new.request(*create, key="create")) == "idempotency_key_reused"
        assert new.ids() == [ann.table_id]
        assert receiver.awaited(ann, "game.ended", 60)["user_ids"] == ["ann-1", "bob-2"]
        assert new.inspect(ann)["result"]["rounds"] == 0


def test_a_deadline_and_a_bots_pending_manner_carry_over(api, old_api):
    ann, bob, *_ = old_api.dealt(settings={"turn_seconds": 600})
    deadline = ann.table()["deadline"]
    bob.via(api).does("step_away")
    assert bob.via(api).does("come_back")["table"]["deadline"] == deadline

    seats = old_api.dealt(options={"hand_size": 2}, settings={"bot_delay_ms": 1_500})
    table = play_until(seats, lambda table: table["state"]["round"] == 2)
    last = next(seat for seat in seats if seat.id == table["state"]["seats"][-1]["player_id"])
    seq = last.does("step_away")["table"]["seq"]
    assert last.via(api).page(after=seq, wait=20)["events"][0]["type"] == "toasted"
