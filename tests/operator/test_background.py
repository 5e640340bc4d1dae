"""What a worker's own work costs Redis, and the requests beside it."""

import time

import gevent
import pytest

from service.operator import share
from tests.support.api import Api, moment
from tests.support.operator import Backend
from tests.support.processes import eventually

IDLE_SECONDS = 10


@pytest.mark.slow
def test_an_idle_worker_sends_two_commands_a_second_and_sees_anothers_clock_in_time(
    start_redis, start_server, start_app, receiver
):
    redis = start_redis()
    backend = Backend(Api(start_server("--redis-url", redis.url, *receiver.flags).url))
    ann, _ = backend.create(auto_deal={}, settings={"turn_seconds": 600})
    with ann.stream() as updates:  # From now on the worker has a subscriber too.
        next(updates)
    receiver.awaited(ann, "turn.started")
    time.sleep(1)
    before = redis.client.info("stats")["total_commands_processed"]
    time.sleep(IDLE_SECONDS)
    sent = redis.client.info("stats")["total_commands_processed"] - before - 1
    assert 0 < sent <= 2 * IDLE_SECONDS

    other = Backend(start_app(redis, operator_keys=backend.key))
    bob, _ = other.create(auto_deal={}, settings={"turn_seconds": 1})
    deadline = moment(bob.table()["deadline"])
    eventually(lambda: b"timed_out" in b"".join(redis.client.lrange(log_of(bob), 0, -1)))
    timed_out = next(event for event in bob.log() if event["type"] == "timed_out")
    assert 0 <= moment(timed_out["at"]) - deadline < 1


def log_of(seat):
    return f"lastcall:{{{seat.table_id}}}:log"


def test_unwatched_play_gets_its_burst_and_then_only_its_share(monkeypatch):
    """On a pretended clock, where each table takes a tenth of a second."""
    clock = {"wall": 1_000.0, "cpu": 0.0}
    monkeypatch.setattr(share.time, "monotonic", lambda: clock["wall"])
    monkeypatch.setattr(share.time, "thread_time", lambda: clock["cpu"])
    monkeypatch.setattr(gevent, "sleep", lambda s: clock.update(wall=clock["wall"] + s + 1e-6))
    unwatched, rested = share.Share(), []
    for _ in range(200):
        with unwatched.turn():
            rested.append(clock["wall"] - 1_000 - clock["cpu"])
            clock.update(wall=clock["wall"] + 0.1, cpu=clock["cpu"] + 0.1)
    assert rested[20] == pytest.approx(0, abs=1e-3)
    assert 10 / (10 + rested[199] - rested[99]) == pytest.approx(0.25, abs=0.01)
