"""`players[].connected`, across instances."""

import time

import pytest

from service.storage.connection import Database
from tests.support.api import Api
from tests.support.online import lose_connection
from tests.support.processes import eventually


def connected(table):
    return [player["connected"] for player in table["players"]]


@pytest.fixture
def seats(api):
    return api.create("douchebag", ["Ann", "Bob"], bots=1)


@pytest.mark.parametrize(
    "sign_of_life",
    [
        lambda seat: seat.table(),
        lambda seat: seat.page(),
        lambda seat: seat.does("opt_out", of="alcohol"),
        lambda seat: seat.is_refused("deal"),
    ],
    ids=["read", "poll", "action", "refused action"],
)
def test_any_request_on_any_instance_connects_a_seat(seats, other_api, own_redis, sign_of_life):
    ann, bob = seats
    assert connected(ann.table()) == [True, True, True]
    lose_connection(own_redis, bob)
    assert connected(ann.table()) == [True, False, True]
    sign_of_life(bob.via(other_api))
    assert connected(ann.does("lock")["table"]) == [True, True, True]


def test_a_move_learns_who_is_connected_in_its_one_round_trip(start_app, own_redis, monkeypatch):
    ann, bob = start_app(own_redis, rate_limits="off").create("douchebag", ["Ann", "Bob"])
    for seat in (ann, bob):
        lose_connection(own_redis, seat)
    trips, run = [], Database.run

    def counted(database, script, keys, arguments):
        trips.extend(key for key in keys[:1] if ann.table_id in key)
        return run(database, script, keys, arguments)

    monkeypatch.setattr(Database, "run", counted)
    assert connected(ann.does("lock")["table"]) == [True, False]
    assert len(trips) == 1


def test_a_seat_never_sees_itself_as_not_connected(seats, own_redis):
    ann, _ = seats
    lose_connection(own_redis, ann)
    assert connected(ann.table())[0]
    lose_connection(own_redis, ann)
    with ann.stream() as updates:
        assert connected(next(updates)["table"])[0]


def test_a_change_reaches_a_stream_and_an_etag_but_not_the_log(seats, api, other_api, own_redis):
    ann, bob = seats
    tag = api.get(ann.path, token=ann.token).headers["ETag"]
    with ann.stream() as updates:
        first = next(updates)
        lose_connection(own_redis, bob, in_seconds=1)
        gone = next(updates)
        assert api.get(ann.path, token=ann.token, headers={"If-None-Match": tag}).status_code == 200
        bob.via(other_api).table()
        back = next(updates)
    assert [connected(each["table"])[1] for each in (first, gone, back)] == [True, False, True]
    assert gone["events"] == back["events"] == []
    assert first["id"] == gone["id"] == back["id"] == ann.table()["history"]


def test_a_change_ends_a_long_poll(seats, own_redis):
    ann, bob = seats
    cursor = ann.page()["cursor"]
    lose_connection(own_redis, bob, in_seconds=2)
    page = ann.page(after=cursor, wait=60)
    assert (connected(page["table"]), page["events"]) == ([True, False, True], [])


@pytest.mark.slow
def test_a_stream_keeps_its_seat_connected_until_ten_seconds_after_the_last_one_closes(
    seats, other_api
):
    ann, bob = seats
    with bob.stream():
        with bob.via(other_api).stream():
            time.sleep(6)
        for _ in range(15):
            time.sleep(1)
            assert connected(ann.table())[1]
    closed_at = time.monotonic()
    eventually(lambda: not connected(ann.table())[1])
    assert time.monotonic() - closed_at >= 10


@pytest.mark.slow
def test_the_seats_of_a_killed_instance_lapse_within_a_minute(seats, own_redis, start_server):
    ann, bob = seats
    doomed = start_server("--redis-url", own_redis.url)
    with bob.via(Api(doomed.url)).stream(), ann.stream() as updates:
        time.sleep(10)  # By then the instance has taken a long lease.
        doomed.kill()
        killed_at = time.monotonic()
        assert next(each for each in updates if not connected(each["table"])[1])
    assert 15 < time.monotonic() - killed_at < 60
