"""A three-node Cluster, with games on one instance and their streams on another."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.storage.store import table_key
from tests.hosting.helpers import Follower, assert_unavailable, lasting, redis_warnings
from tests.support.api import Api, move, play_until
from tests.support.processes import eventually
from tests.support.redis_setups import Cluster


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


def slot_of(cluster, seat):
    return cluster.slot_of(table_key(seat.table_id))


def next_owner(cluster, slot):
    return cluster.nodes[cluster.nodes.index(cluster.owner_of(slot)) - 1]


def linger():
    """Keeps a slot half moved for long enough that requests meet it so."""
    time.sleep(0.05)


def play_during(task, seats):
    while not task.done():
        if seats[0].table()["status"] == "finished":
            seats[0].does("rematch")
        if seats[0].table()["status"] == "lobby":
            seats[0].does("deal")
        move(seats)
    task.result()


def test_every_node_is_checked_for_risky_settings(cluster, start_server):
    policies = ["allkeys-lru", "allkeys-lfu", "volatile-ttl"]
    for node, policy in zip(cluster.nodes, policies, strict=False):
        node.client.config_set("maxmemory-policy", policy)
    warnings = " ".join(redis_warnings(start_server("--redis-url", cluster.url)))
    for node in cluster.nodes:
        node.client.config_set("maxmemory-policy", "noeviction")
    assert all(policy in warnings for policy in policies)


def test_games_and_streams_go_on_while_their_slots_move(cluster, two_instances):
    here, there = two_instances(cluster.url)
    games = [here.dealt("douchebag"), here.dealt(options={"max_rounds": 2, "hand_size": 3})]
    followers = [Follower(seats[1].via(there)) for seats in games]
    with ThreadPoolExecutor() as pool:
        for seats in games * 3:
            slot = slot_of(cluster, seats[0])
            moving = pool.submit(cluster.move_slot, slot, next_owner(cluster, slot), linger)
            play_during(moving, seats)
    for seats in games:
        play_until(seats)
    for follower in followers:
        follower.assert_saw_everything_once()


def test_a_table_half_moved_to_a_new_node_is_unavailable_but_never_damaged(cluster, start_server):
    api = Api(start_server("--redis-url", cluster.url).url)
    seats = api.dealt()
    before, slot = seats[0].table(), slot_of(cluster, seats[0])
    target = cluster.add_node()
    cluster.wait_until_agreed()

    def try_the_table():
        assert_unavailable(api.get(seats[0].path))
        assert_unavailable(seats[0].post("lock"))

    cluster.move_slot(slot, target, after_each_key=try_the_table)
    assert lasting(seats[0].table()) == lasting(before)
    move(seats)


def test_a_killed_node_comes_back_with_its_tables_and_streams_go_on(cluster, two_instances):
    here, there = two_instances(cluster.url)
    seats = here.dealt()
    follower = Follower(seats[1].via(there))
    owner = cluster.owner_of(slot_of(cluster, seats[0]))
    owner.kill()
    assert_unavailable(Api(here.url).get(seats[0].path))
    owner.start()
    eventually(lambda: move(seats))
    follower.assert_saw_everything_once()


def test_a_promoted_replica_takes_over_a_game_and_its_stream(tmp_path, two_instances):
    with Cluster(tmp_path) as cluster:
        here, there = two_instances(cluster.url)
        seats = here.dealt()
        follower = Follower(seats[1].via(there))
        owner, replica = cluster.owner_of(slot_of(cluster, seats[0])), cluster.add_node()
        cluster.wait_until_agreed()
        replica.ask("CLUSTER", "REPLICATE", owner.id)
        eventually(lambda: replica.client.info().get("master_link_status") == "up")
        owner.kill()
        replica.ask("CLUSTER", "FAILOVER", "TAKEOVER")
        move(seats)
        follower.assert_saw_everything_once()
