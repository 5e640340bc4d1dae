"""Failovers under real sentinels, with a game on one instance and its stream on another."""

import itertools
import time

import pytest

from tests.hosting.helpers import Follower, lasting
from tests.support.api import move, play_until
from tests.support.processes import eventually
from tests.support.redis_setups import Sentinels, has_a_replica

SHORT_GAME = {"max_rounds": 2, "hand_size": 3}


@pytest.fixture
def sentinels(tmp_path):
    with Sentinels(tmp_path) as sentinels:
        yield sentinels


@pytest.fixture
def game(sentinels, two_instances):
    here, there = two_instances(sentinels.url)
    seats = here.dealt(options=SHORT_GAME)
    follower = Follower(seats[1].via(there))
    follower.wait_for(move(seats)["table"])
    sentinels.wait_until_able_to_fail_over()
    sentinels.wait_for_replica()
    return seats, follower


def test_a_game_and_its_stream_outlive_the_master_and_a_sentinel(sentinels, game):
    seats, follower = game
    sentinels.sentinels.pop(0).kill()
    sentinels.master.kill()
    play_until(seats)
    follower.assert_saw_everything_once()


def test_a_planned_failover_is_followed_before_the_old_master_is_told(sentinels, game):
    """For several seconds it still takes writes, all of which would be lost."""
    seats, follower = game
    sentinels.ask_for_failover()
    eventually(sentinels.has_failed_over)
    # Without this, the old master's demotion would end the wait below just as well.
    sentinels.master.ask("ACL", "SETUSER", "default", "-slaveof", "-replicaof")

    def service_has_left():
        last_commands = {client["cmd"] for client in sentinels.master.client.client_list()}
        return not last_commands & {"eval", "evalsha", "wait", "zrange"}

    eventually(service_has_left, 10)
    follower.wait_for(move(seats)["table"])
    assert sentinels.master.client.info()["role"] == "master"
    play_until(seats)
    follower.assert_saw_everything_once()


def test_a_planned_failover_during_play_loses_no_acknowledged_move(sentinels, two_instances):
    here, _ = two_instances(sentinels.url)
    sentinels.wait_until_able_to_fail_over()
    eventually(lambda: has_a_replica(sentinels.master))
    ann, told = here.create()[0], []
    sentinels.ask_for_failover()
    for action in itertools.cycle(("lock", "unlock")):
        told += ann.does(action)["events"]
        if sentinels.has_failed_over():
            break
        time.sleep(0.06)  # Within a seat's limit.
    on_the_new_master = ann.via(two_instances(sentinels.url)[0]).log()
    assert on_the_new_master[-len(told) :] == told


def test_a_failover_that_loses_moves_resets_the_stream_and_play_goes_on(sentinels, game):
    seats, follower = game
    kept = seats[0].table()
    sentinels.replica.client.config_set("masterauth", "wrong")
    sentinels.master.client.client_kill_filter(_type="replica")
    lost = move(seats)["table"]
    follower.wait_for(lost)
    sentinels.master.kill()

    follower.wait_for(kept, seconds=90)
    assert follower.updates[-1]["reset"]
    assert lasting(seats[0].table()) == lasting(kept)
    assert seats[0].page(after=lost["history"])["reset"]
    resumed = len(follower.updates)
    follower.wait_for(play_until(seats))
    since = [event for update in follower.updates[resumed:] for event in update["events"]]
    assert since == follower.seat.log()[kept["seq"] :]
