"""What is kept in Redis: for how long, how much, and what happens when it is damaged."""

import gc
import hashlib

import pytest
from cachetools import LRUCache

from service.storage.store import FORMAT, LOG_LENGTH, table_key
from service.tables.model.table import Table
from service.tables.pipeline import pipeline
from service.tables.viewing import steady
from tests.support.api import Api, code_of, play_until
from tests.support.processes import eventually


def keys_of(redis, seat):
    return sorted(redis.keys(table_key(seat.table_id) + "*"))


def test_a_table_is_kept_for_seven_days_after_its_last_action(api, redis_server):
    redis, ann = redis_server.client, api.create()[0]
    ann.does("lock", key="1")
    for key in keys_of(redis, ann):
        redis.expire(key, 100)
    ann.does("unlock")
    lifetimes = [redis.ttl(key) for key in keys_of(redis, ann)]
    assert lifetimes == [pytest.approx(7 * 86_400, abs=60)] * 5


def test_a_code_lasts_as_long_as_its_table_and_then_both_go(start_redis, start_server):
    redis = start_redis()
    api = Api(start_server("--redis-url", redis.url, "--table-ttl", 2, "--rate-limits", "off").url)
    (ann,) = api.create(players=["Ann"])
    created = redis.client.time()[0]
    eventually(lambda: ann.does("set_options") and redis.client.time()[0] > created + 5)
    with api.join(ann.code, "Fay").stream() as updates:
        assert len(list(updates)) == 1
    assert code_of(api.get(ann.path)) == "table_not_found"
    assert code_of(api.post("/v1/join", {"code": ann.code, "name": "Gus"})) == "unknown_code"
    eventually(lambda: redis.client.keys() == [b"lastcall:{index}:swept"])


@pytest.mark.slow
def test_a_very_long_game_keeps_its_last_events_in_bounded_memory(server, redis_server):
    redis = redis_server.client
    (ann,) = Api(server.url, checked=False).dealt(
        players=["Ann"], bots=4, settings={"bot_delay_ms": 0}
    )
    key = table_key(ann.table_id)

    def size_after(rounds):
        play_until([ann], lambda table: table["state"]["round"] > rounds)
        return redis.hstrlen(key, "data"), sum(
            redis.memory_usage(k, 0) for k in keys_of(redis, ann)
        )

    (early_state, _), (_, full), (late_state, late) = map(size_after, (10, 80, 100))
    assert late_state < early_state * 1.2
    assert late < full * 1.1
    seq = ann.table()["seq"]
    assert [event["seq"] for event in ann.log()] == list(range(seq - LOG_LENGTH + 1, seq + 1))
    assert not ann.page(after=seq - LOG_LENGTH)["reset"]
    assert ann.page(after=seq - LOG_LENGTH - 1)["reset"]
    with ann.stream(after=0) as updates:
        first = next(updates)
    assert (first["reset"], first["events"], first["table"]["seq"]) == (True, [], seq)
    with ann.stream(after=seq - 1200) as updates:
        assert [len(next(updates)["events"]) for _ in range(3)] == [500, 500, 200]


def unreadable_state(redis, key):
    data = b'{"game": "president"}'
    checksum = hashlib.sha1(data).hexdigest()
    redis.hset(key, mapping={"data": data, "checksum": checksum, "history": "6-AAAAAAAA"})


DAMAGE = {
    "changed bytes": lambda r, key: r.hset(
        key, "data", r.hget(key, "data").replace(b"Ann", b"Amn")
    ),
    "unreadable state": unreadable_state,
    "evicted log": lambda r, key: r.delete(key + ":log"),
    "short log": lambda r, key: r.lpop(key + ":log"),
    "evicted table": lambda r, key: r.delete(key),
    "wrong type": lambda r, key: r.set(key, "x"),
    "newer format": lambda r, key: r.hset(key, "format", FORMAT + 1),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_table_says_so_is_left_alone_and_harms_no_other(api, redis_server, kind):
    redis, ann, neighbour = redis_server.client, api.dealt()[0], api.dealt()[0]
    DAMAGE[kind](redis, table_key(ann.table_id))
    before = [redis.dump(key) for key in keys_of(redis, ann)]
    replies = (
        ann.post("lock", key="k"),
        api.get(ann.path),
        api.get(f"{ann.path}/stream"),
        api.post("/v1/join", {"code": ann.code, "name": "Fay"}),
    )
    expected = "table_too_new" if kind == "newer format" else "table_damaged"
    assert [code_of(reply) for reply in replies] == [expected] * 4
    assert [redis.dump(key) for key in keys_of(redis, ann)] == before
    neighbour.does("lock")


def test_with_its_keys_evicted_a_retry_is_refused_rather_than_doubled(api, redis_server):
    ann = api.create()[0]
    ann.does("add_bot", key="k")
    redis_server.client.delete(table_key(ann.table_id) + ":keys")
    assert ann.is_refused("add_bot", key="k") == "table_damaged"


def test_a_worker_holds_copies_of_only_its_latest_tables(start_app, redis_server, monkeypatch):
    monkeypatch.setattr(pipeline, "CACHED_TABLES", 5)
    monkeypatch.setattr(steady, "_kept", LRUCache(5 * 6, steady._weight))
    api = start_app(redis_server, rate_limits="off")
    hosts = [api.create()[0] for _ in range(20)]
    gc.collect()
    held = {each.id for each in gc.get_objects() if isinstance(each, Table)}
    assert [host.table_id in held for host in hosts] == [False] * 15 + [True] * 5
    assert hosts[0].does("lock")["table"]["locked"]
