"""Tables that the operator runs."""

import secrets
import time

import pytest

from service.storage.store import table_key
from tests.support.api import Api, code_of, moment, ok, play_until
from tests.support.operator import KEY, Backend, everything_in, users
from tests.support.processes import eventually


def stored_seq(redis, seat):
    """Straight from Redis, since asking the service would itself make the due moves."""
    return int(redis.client.hget(table_key(seat.table_id), "history").partition(b"-")[0])


def test_two_users_share_a_name_and_the_operator_does_all_that_a_host_would(backend):
    one, two = backend.create(players=("sam-1", "sam-2"), metadata={"match": 7, "tags": ["a"]})
    table = backend.inspect(one)
    assert [(p["name"], p["user_id"]) for p in table["players"]] == [
        ("Sam", "sam-1"),
        ("Sam", "sam-2"),
    ]
    assert (table["managed"], table["metadata"]) == (True, {"match": 7, "tags": ["a"]})
    assert table["legal_actions"][0] == {"type": "deal", "turn": 0}
    changed = backend.does(one, "set_options", settings={"forfeits": "points"})
    assert changed["events"][0]["text"] == "The organiser changes the options."
    for action in ("add_bot", "lock", "unlock", "deal"):
        backend.does(one, action)
    assert backend.inspect(one, seat=one.id)["legal_actions"] == one.table()["legal_actions"]
    backend.does(one, "kick", player_id=two.id)
    assert two.is_refused("step_away") == "invalid_token"
    assert backend.does(one, "end", key="k") == backend.does(one, "end", key="k")
    table = backend.does(one, "rematch")["table"]
    former = {"id": two.id, "name": "Sam", "label": "Sam (2)", "user_id": "sam-2"}
    assert table["former_players"] == [former]
    assert code_of(backend.post(one, "transfer_host", player_id=one.id)) == "managed_table"
    assert code_of(backend.post(one, "pull", piles=[0, 1])) == "unknown_action"


def test_the_operator_moderates_an_open_table_too(backend):
    ann, bob, *_ = backend.api.create()
    assert backend.inspect(ann)["code"] == ann.code
    backend.does(ann, "deal")
    assert backend.inspect(ann, seat=bob.id)["state"]["hand"] == bob.table()["state"]["hand"]
    assert backend.does(ann, "kick", player_id=ann.id)["table"]["host"] == bob.id
    seating = backend.request("POST", f"/tables/{ann.table_id}/seats", users("fay-1")[0])
    assert code_of(seating) == "open_table"


def test_a_kick_is_told_as_the_operators_or_the_hosts(backend):
    ann, bob, cat, *_ = backend.api.create()
    backend.does(ann, "kick", player_id=bob.id)
    ann.does("kick", player_id=cat.id)
    kicks = [event for event in ann.page(locale="es")["events"] if event["type"] == "left"]
    assert [(event["by_operator"], event["text"]) for event in kicks] == [
        (True, "La organización expulsa a Bob."),
        (False, "El anfitrión expulsa a Cat."),
    ]


def test_seating_a_user_again_gives_fresh_tokens_for_the_same_seat(backend):
    ann, _ = backend.create(auto_deal={}, settings={"turn_seconds": 600})
    deadline, again = ann.table()["deadline"], backend.seat(ann, "ann-1")
    assert (again.id, again.table()["deadline"]) == (ann.id, deadline)
    assert ann.is_refused("step_away") == "invalid_token"
    latecomer = users("cat-3")[0] | {"only_in_lobby": True}
    refused = backend.request("POST", f"/tables/{ann.table_id}/seats", latecomer)
    assert (code_of(refused), backend.seat(ann, "cat-3").id) == ("wrong_phase", "p3")


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"players": users("ann-1", "ann-1")}, "players.1.user_id"),
        ({"players": [{"name": "Ann", "user_id": ""}]}, "players.0.user_id"),
        ({"players": users("/ann")}, "players.0.user_id"),
        ({"players": [{"name": "Ann", "user_id": "a\nb"}]}, "players.0.user_id"),
        ({"players": ["Ann"]}, "players.0"),
        ({"metadata": {"a": "x" * 2048}}, "metadata"),
        ({"metadata": []}, "metadata"),
        ({"auto_deal": {"seats": 17}}, "auto_deal.seats"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_managed_table_is_refused_by_its_field(backend, fields, field):
    body = {"game": "president", "players": users("ann-1")} | fields
    assert backend.request("POST", "/tables", body).json()["field"] == field


def test_a_table_deals_as_soon_as_its_seats_are_taken(backend):
    (ann,) = backend.create(players=["ann-1"], auto_deal={"wait_seconds": 600})
    assert (ann.table()["status"], bool(ann.table()["auto_deal_at"])) == ("lobby", True)
    table = backend.seat(ann, "bob-2").table()
    assert (table["status"], table["auto_deal_at"], len(table["players"])) == ("playing", None, 2)


def test_a_president_who_is_removed_is_replaced_by_a_bot(backend):
    ids = [f"user-{number}" for number in range(5)]
    seats = backend.create("president", ids, auto_deal={}, options={"hand_size": 2})
    table = play_until(seats, lambda table: table["state"]["phase"] == "dealing")
    (president,) = (seat for seat in seats if seat.id == table["state"]["seats"][0]["player_id"])
    table = backend.does(president, "kick", player_id=president.id)["table"]
    assert (len(table["waiting_on"]), sum(p["bot"] for p in table["players"])) == (1, 1)


def test_unwatched_a_table_deals_plays_on_time_and_once_and_then_rests(
    backend, own_redis, receiver
):
    settings = {"turn_seconds": 1, "bot_delay_ms": 1}
    (ann,) = backend.create(
        "president", ["ann-1"], auto_deal={"wait_seconds": 1, "seats": 6}, settings=settings
    )
    eventually(lambda: stored_seq(own_redis, ann) > 300, 60)

    def rests():
        """Until the game is abandoned, which is minutes away."""
        due = own_redis.client.zscan_iter("lastcall:{reminders}", f"{ann.table_id}*")
        return all(at > (time.time() + 100) * 1000 for _, at in due)

    eventually(rests, 60)
    seq, log = stored_seq(own_redis, ann), ann.log()
    assert (log[-1]["seq"], len(ann.table()["players"])) == (seq, 6)
    assert [event["type"] for event in log].count("timed_out") == 2
    first_turn = receiver.delivered(ann, "turn.started")[0]["data"]
    timed_out = next(e for e in log if e["type"] == "timed_out" and e["seq"] > first_turn["seq"])
    assert moment(timed_out["at"]) >= moment(first_turn["deadline"])


@pytest.mark.slow
def test_a_clock_runs_out_although_the_instance_that_started_it_is_dead(start_redis, start_server):
    redis = start_redis()
    flags = ("--redis-url", redis.url, "--operator-keys", KEY)
    first = start_server(*flags)
    ann, _ = Backend(Api(first.url)).create(auto_deal={}, settings={"turn_seconds": 2})
    first.kill()
    seq = stored_seq(redis, ann)
    start_server(*flags)
    eventually(lambda: stored_seq(redis, ann) > seq)


def test_the_list_pages_through_every_table_newest_first_and_filters(start_redis, start_server):
    redis = start_redis()
    from_before = Api(start_server("--redis-url", redis.url).url).dealt()[0]
    backend = Backend(Api(start_server("--redis-url", redis.url, "--operator-keys", KEY).url))
    eventually(lambda: backend.ids() == [from_before.table_id])
    hosts = [backend.create(players=("ann-1", f"bob-{n % 2}"))[0] for n in range(7)]
    for action in ("deal", "end", "rematch", "deal"):
        backend.does(hosts[2], action)
    newest_first = [host.table_id for host in hosts[::-1]]
    assert backend.ids(limit=3) == [*newest_first, from_before.table_id]
    assert backend.page(limit=8)["cursor"] is None
    assert backend.ids(game="President") == [from_before.table_id]
    assert backend.ids(status="playing", limit=1) == [hosts[2].table_id, from_before.table_id]
    assert (backend.ids(status="finished"), backend.ids(user_id="nobody")) == ([], [])
    assert backend.ids(user_id="bob-0", limit=1) == newest_first[::2]
    (mine,) = backend.page(user_id="ann-1", status="playing")["tables"]
    (theirs,) = backend.page(user_id="bob-0", status="playing")["tables"]
    assert [(t["seat"], t["waits_on_user"]) for t in (mine, theirs)] == [
        ("p1", True),
        ("p2", False),
    ]
    hosts[0].does("leave")
    assert backend.ids(user_id="ann-1") == newest_first[:-1]
    for query in ({"cursor": "x"}, {"game": "poker"}, {"status": "over"}, {"limit": 0}):
        assert backend.request("GET", "/tables", params=query).json()["field"] == next(iter(query))


def test_a_page_has_a_cap_whatever_limit_is_asked_for(service, monkeypatch):
    monkeypatch.setattr("service.api.resources.operator_tables.LONGEST_PAGE", 3)
    for _ in range(4):
        service.backend.create()
    page = service.backend.page(limit=1_000_000)
    assert (len(page["tables"]), bool(page["cursor"])) == (3, True)


def test_no_index_outlives_its_tables(start_redis, start_server, receiver):
    redis = start_redis()
    flags = ("--redis-url", redis.url, "--table-ttl", 5, "--rate-limits", "off", *receiver.flags)
    backend = Backend(Api(start_server(*flags).url))
    backend.api.dealt()
    # Dealt by a second commit, since a first one's reminder is held for 40 seconds in any case.
    ann, _ = backend.create(host_user_id="ann-1")
    backend.does(ann, "deal")
    assert len(backend.ids()) == 2
    assert receiver.awaited(ann, "game.ended")["reason"] == "abandoned"
    lasting = {b"lastcall:{index}:swept", b"lastcall:{webhooks}:receiver"}
    eventually(lambda: set(redis.client.keys()) == lasting, 60)


def test_a_deleted_table_leaves_nothing_and_its_streams_end(backend, other_backend, own_redis):
    user = f"ann-{secrets.token_hex(4)}"
    managed = backend.create(players=[user], auto_deal={}, settings={"turn_seconds": 600})[0]
    for ann in (managed, backend.api.create()[0]):
        ann.does("opt_out", of="contact", key="k")
        with ann.via(other_backend.api).stream() as updates:
            next(updates)
            assert ok(backend.delete(ann)) == {"id": ann.table_id}
            assert all(update["table"]["status"] == "finished" for update in updates)
        assert code_of(other_backend.delete(ann)) == "table_not_found"
        assert ann.via(other_backend.api).is_refused("step_away") == "table_not_found"
        eventually(lambda ann=ann: ann.table_id not in everything_in(own_redis.client), 60)
    assert (
        code_of(backend.api.post("/v1/join", {"code": ann.code, "name": "Fay"})) == "unknown_code"
    )
    assert backend.ids(user_id=user) == []


def test_a_damaged_table_is_left_out_of_the_list_and_can_be_deleted(backend, own_redis):
    ann, _ = backend.create()
    own_redis.client.delete(table_key(ann.table_id) + ":log")
    assert ann.table_id not in backend.ids()
    ok(backend.delete(ann))
    assert own_redis.client.keys(table_key(ann.table_id) + "*") == []


def test_a_game_that_is_deleted_in_play_sends_one_result(backend, receiver):
    playing, finished = (backend.create(auto_deal={})[0] for _ in range(2))
    backend.does(finished, "end")
    for ann in (finished, playing):
        ok(backend.delete(ann))
        assert receiver.awaited(ann, "game.ended")["reason"] == "ended"
    assert [len(receiver.delivered(ann, "game.ended")) for ann in (playing, finished)] == [1, 1]


def test_an_instance_with_no_key_or_no_webhook_url_loses_nothing(
    backend, own_redis, start_app, receiver
):
    without_key = start_app(own_redis, rate_limits="off")
    without_url = Backend(start_app(own_redis, operator_keys=backend.key))
    eventually(lambda: own_redis.client.exists("lastcall:{webhooks}:receiver"))
    managed = [seat.via(without_key) for seat in without_url.create(auto_deal={})]
    play_until(managed)
    assert receiver.awaited(managed[0], "game.ended")["reason"] == "played_out"
    assert managed[0].table_id in backend.ids(status="finished")
    assert without_key.dealt()[0].table_id in backend.ids(status="playing")


def test_with_no_receiver_anywhere_no_webhook_is_stored(start_redis, start_app):
    redis = start_redis()
    Backend(start_app(redis, operator_keys=KEY)).create(auto_deal={})
    assert "turn.started" not in everything_in(redis.client)
