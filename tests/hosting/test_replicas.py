"""Nothing is acknowledged before a replica has it."""

import pytest
import redis

from service.storage.connection import Database
from service.storage.inspection import risky_settings
from service.storage.replicas import ReplicaWait
from service.storage.store import table_key
from tests.hosting.helpers import RetryingApi, assert_unavailable, redis_warnings
from tests.support.api import Api, move, ok
from tests.support.processes import RedisServer, Server, eventually, frozen
from tests.support.redis_setups import Cluster, Sentinels, has_a_replica
from tests.support.relay import Network

WAITING = ("--redis-replicas", 1, "--redis-timeout", 0.4)


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("master"), "--repl-diskless-sync", "no") as master:
        yield master


@pytest.fixture(scope="module")
def replica(tmp_path_factory, master):
    flags = ("--replicaof", "127.0.0.1", str(master.port))
    with RedisServer(tmp_path_factory.mktemp("replica"), *flags) as replica:
        wait_for_link(replica)
        yield replica


@pytest.fixture(scope="module")
def network():
    with Network() as network:
        yield network


@pytest.fixture(scope="module")
def waiting(tmp_path_factory, master, replica, network):
    url = f"redis://127.0.0.1:{network.relay(master.port)}"
    flags = ("--redis-url", url, "--rate-limits", "off", *WAITING)
    with Server(tmp_path_factory.mktemp("server"), *flags) as server:
        assert not any("replica" in warning for warning in redis_warnings(server))
        yield server.url


@pytest.fixture
def ann(waiting):
    return RetryingApi(waiting).create()[0].via(Api(waiting))


def wait_for_link(replica):
    eventually(lambda: replica.client.info().get("master_link_status") == "up")


def test_neither_a_move_nor_its_retry_is_acknowledged_until_the_replica_has_it(ann, replica):
    key = "k" * 32
    with frozen(replica.process):
        assert_unavailable(ann.post("lock", key=key))
        assert ann.table()["locked"]  # Reads don't wait.
        assert_unavailable(ann.post("lock", key=key))
    retried = ann.via(RetryingApi(ann.api.url)).post("lock", key=key)
    assert "Idempotent-Replayed" in retried.headers
    on_replica = replica.client.hget(table_key(ann.table_id), "history")
    assert on_replica.decode() == ok(retried)["table"]["history"]


def test_a_commit_that_is_sent_again_waits_too(ann, replica, network):
    """The second try is on a new connection, where the script finds that it has nothing to do."""
    with frozen(replica.process):
        network.cut_next_replies()
        assert_unavailable(ann.post("lock"))
    assert eventually(ann.table, ignoring=[AssertionError])["locked"]


def test_a_write_comes_before_each_wait(ann, master):
    """From Redis 7.2, WAIT returns at once on a connection that has written nothing."""
    patient = ann.via(RetryingApi(ann.api.url))
    patient.does("lock", key="k" * 32)
    with master.client.monitor() as monitor:
        patient.does("lock", key="k" * 32)
        sent = []
        while "WAIT" not in sent:
            sent.append(monitor.next_command()["command"].split()[0])
    assert sent[-3:] == ["SET", "INFO", "WAIT"]


def test_by_default_nothing_waits_on_one_server(master, replica, start_app):
    master.client.config_resetstat()
    with frozen(replica.process):
        move(start_app(master).dealt())
    assert "cmdstat_wait" not in master.client.info("commandstats")


def test_in_a_cluster_a_move_waits_for_its_own_nodes_replica(tmp_path, start_server):
    with Cluster(tmp_path) as cluster:
        plain = Api(start_server("--redis-url", cluster.url).url)
        server = start_server("--redis-url", cluster.url, *WAITING)
        assert any("0 replicas" in warning for warning in redis_warnings(server))
        ann = plain.create()[0].via(Api(server.url))
        assert_unavailable(ann.post("lock"))

        slot = cluster.slot_of(table_key(ann.table_id))
        new_owner = cluster.nodes[cluster.nodes.index(cluster.owner_of(slot)) - 1]
        cluster.move_slot(slot, new_owner)
        replica = cluster.add_node()
        cluster.wait_until_agreed()
        replica.ask("CLUSTER", "REPLICATE", new_owner.id)
        wait_for_link(replica)
        # Not a deal, which also writes the index, whose node may have no replica.
        ann.via(RetryingApi(server.url)).does("unlock")
        with frozen(replica.process):
            assert_unavailable(ann.post("lock"))


def test_by_default_a_move_in_a_cluster_waits_if_its_node_has_a_replica(tmp_path, start_server):
    with Cluster(tmp_path) as cluster:
        ann = Api(start_server("--redis-url", cluster.url).url).create()[0]
        owner = cluster.owner_of(cluster.slot_of(table_key(ann.table_id)))
        replica = cluster.add_node()
        cluster.wait_until_agreed()
        replica.ask("CLUSTER", "REPLICATE", owner.id)
        eventually(lambda: has_a_replica(owner), 60)
        ann.via(RetryingApi(ann.api.url)).does("lock")
        with frozen(replica.process):
            assert_unavailable(ann.post("unlock"))
        replica.kill()
        ann.via(RetryingApi(ann.api.url)).does("deal")


@pytest.fixture
def sentinels(tmp_path):
    with Sentinels(tmp_path / "redis") as sentinels:
        eventually(lambda: has_a_replica(sentinels.master))
        yield sentinels


def test_by_default_a_move_under_sentinel_waits_unless_the_setting_is_0(sentinels, start_server):
    default, hasty = (
        start_server("--redis-url", sentinels.url, *flags).url
        for flags in ((), ("--redis-replicas", 0))
    )
    ann = RetryingApi(default).create()[0]
    with frozen(sentinels.replica.process):
        assert_unavailable(ann.via(Api(default)).post("lock"))
        ann.via(Api(hasty)).does("deal")


def test_a_master_that_loses_its_replica_pauses_and_then_goes_on_alone(sentinels, start_server):
    """To the master, a promotion that the sentinels haven't yet announced looks just like this."""
    url = start_server("--redis-url", sentinels.url).url
    ann = RetryingApi(url).create()[0]
    sentinels.replica.kill()
    eventually(lambda: not has_a_replica(sentinels.master))
    assert_unavailable(ann.via(Api(url)).post("lock"))
    ann.does("deal")


def test_a_promoted_replica_does_not_pause(sentinels):
    wait = ReplicaWait(None, 1, under_sentinel=True)
    sentinels.master.ask(*wait.mark())
    sentinels.wait_for_replica()
    sentinels.replica.ask("REPLICAOF", "NO", "ONE")
    assert sentinels.replica.ask(*wait.mark()) == 0
    eventually(lambda: not has_a_replica(sentinels.master))
    assert sentinels.master.ask(*wait.mark()) == -1


def test_a_redis_that_forbids_what_waiting_needs_is_named_at_the_start(sentinels):
    database = Database(sentinels.url, 5)
    sentinels.master.ask("ACL", "SETUSER", "default", "-info")
    assert any("forbids INFO" in warning for warning in risky_settings(database))
    sentinels.master.ask("ACL", "SETUSER", "default", "-wait")
    with pytest.raises(redis.RedisError, match="--redis-replicas 0"):
        risky_settings(database)
