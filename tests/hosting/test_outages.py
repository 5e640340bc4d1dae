"""Redis down, full, read-only or slow."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.storage.connection import CLUSTER_POOL_SIZE
from service.storage.store import table_key
from service.tables.pipeline.pipeline import QUEUE_SECONDS
from tests.hosting.helpers import Follower, RetryingApi, assert_unavailable, wait_until_ready
from tests.support.api import Api, move, next_move, ok
from tests.support.deployment import compose_redis
from tests.support.processes import RedisServer, Server, eventually, free_port, frozen
from tests.support.redis_setups import Cluster, Sentinels

TIMEOUT = 0.5
SLACK = 3  # For a busy machine.


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with compose_redis(tmp_path_factory.mktemp("redis")) as redis:
        yield redis


@pytest.fixture(scope="module")
def instances(tmp_path_factory, redis):
    flags = ("--redis-url", redis.url, "--redis-timeout", TIMEOUT)
    with (
        Server(tmp_path_factory.mktemp("here"), *flags) as here,
        Server(tmp_path_factory.mktemp("there"), *flags) as there,
    ):
        yield here, there


@contextlib.contextmanager
def down(redis):
    redis.kill()
    try:
        yield
    finally:
        redis.start()


def slow(redis):
    return frozen(redis.process)


@contextlib.contextmanager
def configured(redis, name, value):
    usual = redis.client.config_get(name)[name]
    redis.client.config_set(name, value)
    try:
        yield
    finally:
        redis.client.config_set(name, usual)


def full(redis):
    return configured(redis, "maxmemory", 1)


def short_of_replicas(redis):
    return configured(redis, "min-replicas-to-write", 1)


@contextlib.contextmanager
def read_only(redis):
    redis.client.replicaof("127.0.0.1", free_port())
    try:
        yield
    finally:
        redis.client.replicaof("NO", "ONE")


def assert_refused_within(seconds, request):
    started = time.monotonic()
    assert_unavailable(request())
    assert time.monotonic() - started < seconds + SLACK


def stored(redis, seat):
    keys = [table_key(seat.table_id) + part for part in ("", ":log", ":keys", ":replies")]
    # A stream or a read renews its lease whenever that is due.
    table = redis.client.hgetall(keys[0]) | {b"presence": None}
    return [table, *(redis.client.lrange(key, 0, -1) for key in keys[1:])]


@pytest.mark.parametrize("outage", [down, slow, full, read_only, short_of_replicas])
def test_an_outage_gives_quick_503s_and_everything_goes_on_after_it(redis, instances, outage):
    here, there = (RetryingApi(server.url) for server in instances)
    seats = here.dealt()
    follower, api = Follower(seats[1].via(there)), Api(here.url)
    (seat, action), before = next_move(seats), stored(redis, seats[0])
    version = seat.table()["version"]

    with outage(redis):
        for request in (
            lambda: seat.via(api).post(**action, key="the-move"),
            lambda: api.post("/v1/tables", {"game": "douchebag", "players": ["Ann"]}),
            lambda: api.post("/v1/join", {"code": seat.code, "name": "Fay"}),
            lambda: api.get("/readyz"),
        ):
            assert_refused_within(2 * TIMEOUT, request)
        ok(api.get("/healthz"))
        if outage in (down, slow):
            assert_refused_within(2 * TIMEOUT, lambda: api.get(seat.path))
        else:
            assert seat.table()["version"] == version
            assert Follower(seat).updates[0]["table"]["version"] == version

    wait_until_ready(api)
    # A slow Redis runs what it was sent once it wakes, which is why a retry carries its key.
    if outage is not slow:
        assert stored(redis, seat) == before
    assert seat.does(**action, key="the-move")["table"]["version"] == version + 1
    move(seats)
    follower.assert_saw_everything_once()
    assert not any("traceback" in line for server in instances for line in server.log_lines())


def test_a_crowd_waiting_on_a_slow_redis_is_refused_together(redis, instances):
    seat = RetryingApi(instances[0].url).dealt()[0].via(api := Api(instances[0].url))
    requests = [lambda: api.get(seat.path)] * (CLUSTER_POOL_SIZE + 10) + [
        lambda: seat.post("lock")
    ] * 20
    longest = QUEUE_SECONDS + 3 * TIMEOUT
    with slow(redis), ThreadPoolExecutor(len(requests)) as pool:
        refused = [pool.submit(assert_refused_within, longest, request) for request in requests]
        ok(api.get("/healthz"))
        for request in refused:
            request.result()
    wait_until_ready(api)


@pytest.mark.parametrize("kind", [Sentinels, Cluster])
def test_the_wait_does_not_grow_with_the_number_of_nodes_that_hang(kind, tmp_path, start_server):
    with kind(tmp_path) as setup:
        nodes = setup.nodes if kind is Cluster else [setup.master, *setup.sentinels]
        api = Api(start_server("--redis-url", setup.url).url)
        seats = RetryingApi(api.url).dealt()
        with contextlib.ExitStack() as hung:
            for node in nodes:
                hung.enter_context(slow(node))
            started = time.monotonic()
            for _ in range(2):
                assert_unavailable(api.get(seats[0].path))
            # One second for each node and try would come to 10 or more.
            assert time.monotonic() - started < 2 * 3 + SLACK
        move(seats)


def test_redis_filling_up_in_play_refuses_whole_moves_only(redis, instances):
    api = Api(instances[0].url)
    seats = RetryingApi(api.url).dealt()
    host, acknowledged = seats[0].via(api), [seats[0].table()["seq"]]

    def is_refused():
        name = "unlock" if len(acknowledged) % 2 == 0 else "lock"
        response = host.post(name, key=f"key-{len(acknowledged)}")
        if response.is_success:
            acknowledged.append(response.json()["table"]["seq"])
        return response.status_code == 503

    with configured(redis, "maxmemory", redis.client.info()["used_memory"] + 30_000):
        eventually(is_refused, 60)
    assert [event["seq"] for event in seats[0].log()] == list(range(1, acknowledged[-1] + 1))
    move(seats)


def test_bots_play_on_by_themselves_after_an_outage(redis, instances):
    api = RetryingApi(instances[0].url)
    (ann,) = api.dealt(players=["Ann"], bots=4, settings={"bot_delay_ms": 100})
    follower = Follower(ann)
    ann.does("step_away")
    with down(redis):
        assert_unavailable(Api(api.url).get(ann.path))
        seen = len(follower.updates)
    eventually(lambda: len(follower.updates) > seen + 3, 10)


def test_an_address_that_moves_to_a_new_master_is_followed(tmp_path_factory, cleanup, start_server):
    """As a managed Redis fails over: its name moves, and open connections reach a replica."""
    folder = tmp_path_factory.mktemp("silent_move")
    old, new = (
        cleanup.enter_context(RedisServer(folder / name, "--unixsocket", "s")) for name in "ab"
    )
    address = folder / "s"
    address.symlink_to(old.folder / "s")
    api = Api(start_server("--redis-url", f"unix://{address}").url)
    wait_until_ready(api)
    address.unlink()
    address.symlink_to(new.folder / "s")
    old.client.replicaof("127.0.0.1", new.port)
    assert new.client.exists(table_key(api.create()[0].table_id))
