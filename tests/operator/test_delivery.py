"""When a waiting webhook is tried, and what becomes of each answer."""

import base64
import json
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from service.operator import delivery
from service.operator.receiver import Receiver
from service.storage.store import table_key
from tests.support import releases
from tests.support.api import Api, ok
from tests.support.contract import check_schema
from tests.support.operator import SECRET, Backend
from tests.support.processes import eventually

QUEUE = "lastcall:{webhooks}"


def enqueue(service, name, age_seconds=0, type="game.ended", **fields):
    """As release 1.1.0 left it, for a table that is gone. Returns its body."""
    at = datetime.now(UTC) - timedelta(seconds=age_seconds)
    data = {"table_id": "0" * 24, "game": "douchebag", "seq": 7, "game_number": 1}
    data |= {"metadata": {}, "user_ids": ["ann-1"], **fields}
    body = {"type": type, "timestamp": at.isoformat(), "data": data}
    service.redis.hset(f"{QUEUE}:bodies", name, f"7 {json.dumps({'id': name, 'body': body})}")
    service.redis.zadd(QUEUE, {name: 0})
    return body


def wait_of(service, name):
    """In seconds. The service counts whole milliseconds, so its clock can be one ahead."""
    return round(service.redis.zscore(QUEUE, name) / 1000 - time.time(), 2)


def tries_of(receiver, *names):
    return [each for each in receiver.tries if each["id"] in names]


@pytest.fixture(autouse=True)
def _no_tries_are_left(receiver):
    yield
    receiver.tries.clear()


@pytest.mark.parametrize(("age", "wait"), [(8, 8), (600, 600), (20_000, 3_600)])
def test_a_wait_grows_with_the_webhooks_age_up_to_an_hour(service, receiver, age, wait):
    receiver.answer = lambda body: 500
    enqueue(service, "old", age)
    service.deliver("old")
    assert 0.8 * wait - 2 <= wait_of(service, "old") <= wait + 2


@pytest.mark.parametrize("age", [0, 3_600])
def test_once_one_gets_through_the_rest_follow_within_a_minute(service, receiver, age):
    backlog = [f"old-{number}" for number in range(600)]
    service.redis.zadd(QUEUE, dict.fromkeys(backlog, (time.time() + 3_000) * 1000))
    enqueue(service, "first", age)
    service.deliver("first")
    assert max(wait_of(service, name) for name in backlog) <= 30


def test_one_that_a_working_receiver_refuses_keeps_its_wait(service, receiver):
    for name, age, status in (("fine", 0, 204), ("refused", 600, 500), ("next", 0, 204)):
        receiver.answer = lambda body, status=status: status
        enqueue(service, name, age)
        service.deliver(name)
    assert wait_of(service, "refused") > 400


@pytest.mark.parametrize(
    ("status", "retry_after", "pause"),
    [
        (429, "120", 120),
        (503, "a date", 120),
        (429, "9" * 30, 3_600),
        (429, "soon", 5),
        (429, None, 5),
        (502, None, 5),
        (504, None, 5),
        (410, None, 3_600),
    ],
)
def test_a_receiver_that_asks_for_a_pause_is_sent_nothing_and_loses_nothing(
    service, receiver, status, retry_after, pause
):
    if retry_after == "a date":
        retry_after = format_datetime(datetime.now(UTC) + timedelta(seconds=pause), usegmt=True)
    receiver.answer = lambda body: status
    receiver.answer_headers = {"Retry-After": retry_after} if retry_after else {}
    for name in ("one", "two"):
        enqueue(service, name)
        service.deliver(name)
        assert pause - 3 <= wait_of(service, name) <= pause
    assert len(tries_of(receiver, "one", "two")) == 1

    service.redis.delete(*service.redis.keys(f"{QUEUE}:paused:*"))
    receiver.answer = lambda body: 204
    service.deliver("two")
    assert wait_of(service, "one") <= 30


def test_what_grows_a_day_old_during_a_pause_is_logged_as_an_error(service, receiver, caplog):
    receiver.answer = lambda body: 410
    for name, age in (("new", 0), ("old", delivery.GIVE_UP_MS / 1000)):
        enqueue(service, name, age)
        service.deliver(name)
    assert [(line.levelname, line.fields["webhook"]) for line in caplog.records] == [
        ("WARNING", "new"),
        ("ERROR", "old"),
    ]
    assert service.redis.zrange(QUEUE, 0, -1) == [b"new"]


def test_a_prompt_200_whose_body_stalls_is_delivered(backend, receiver, own_redis):
    receiver.answer, receiver.answer_headers = lambda body: 200, {"Content-Length": "10"}
    ann, _ = backend.create(auto_deal={})

    def tries():
        return [each for each in receiver.tries if each["data"]["table_id"] == ann.table_id]

    eventually(tries)
    eventually(lambda: own_redis.client.zscore(QUEUE, ann.table_id) is None, 8)
    assert len(tries()) == 1


def test_a_type_or_field_that_this_release_doesnt_know_is_kept(service, receiver):
    body = enqueue(service, "newer", type="cake.baked", flavour={"top": [1]})
    ok(service.backend.erase("ann-1"))
    service.deliver("newer")
    body["data"]["user_ids"] = []
    assert [json.loads(each["raw"]) for each in tries_of(receiver, "newer")] == [body]


@pytest.mark.parametrize(
    ("written", "meant"),
    [(odd, odd) for odd in ("p@ss", "a/b?c#d", "[1]:2", "100%", "pä ß€")] + [("a%2Fb%40", "a/b@")],
)
def test_a_password_may_hold_odd_characters(receiver, written, meant):
    url = receiver.url.replace("//", f"//user:{written}@") + "?to=a@b.example"
    assert Receiver(url, SECRET, 1).post("odd", b"{}", int(time.time() * 1000)) is None
    (tried,) = tries_of(receiver, "odd")
    assert tried["path"] == "/hooks?to=a@b.example"
    assert base64.b64decode(tried["login"].removeprefix("Basic ")).decode() == f"user:{meant}"


@pytest.mark.slow
def test_what_release_1_1_0_left_in_the_queue_and_in_an_outbox_is_delivered(
    start_redis, start_server, receiver, tmp_path
):
    if not (old_code := releases.unpack("1.1.0", tmp_path / "1.1.0")):
        pytest.skip("this checkout lacks the history")
    redis, receiver.answer = start_redis(), lambda body: 500
    flags = ("--redis-url", redis.url, *receiver.flags)
    old = start_server(*flags, env=old_code)
    backend = Backend(Api(old.url, checked=False))
    queued, in_outbox = (backend.create(auto_deal={})[0] for _ in range(2))
    backend.does(queued, "end")
    eventually(lambda: any(each["type"] == "game.ended" for each in receiver.tries))
    # With this command refused, no worker can empty an outbox.
    redis.client.execute_command("ACL", "SETUSER", "default", "-zrangebyscore")
    backend.does(in_outbox, "end")
    old.kill()
    assert redis.client.exists(table_key(in_outbox.table_id) + ":outbox")
    redis.client.execute_command("ACL", "SETUSER", "default", "+zrangebyscore")
    receiver.answer = lambda body: 204
    start_server(*flags)
    for seat in (queued, in_outbox):
        assert receiver.awaited(seat, "game.ended")["user_ids"]
        check_schema("Webhook", json.loads(receiver.delivered(seat, "game.ended")[0]["raw"]))
