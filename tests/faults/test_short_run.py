"""The fault run in short, and with each safeguard taken out."""

import random

from tests.faults.faults import FAULTS, cut_replies, in_groups, kill_redis, replace_live_master
from tests.faults.run import run
from tests.faults.schedule import plan


def only(cause):
    return [fault for fault in FAULTS if fault.cause is cause]


def test_faults_lose_nothing_repeat_nothing_and_leak_nothing(tmp_path):
    kinds = in_groups("kills", "freezes", "memory", "network")
    result = run(tmp_path, seed=1, tables=8, faults=len(kinds), kinds=kinds, seconds=240)
    assert result.violations == []
    assert all(result.figures[kind.name] == 1 for kind in kinds)
    for exercised in (
        *("requests retried", "stream reconnections", "replies dropped on purpose"),
        *(
            "stream connections compressed",
            "managed tables played",
            "managed tables left unwatched",
        ),
        *("webhooks accepted: game.ended", "webhook tries that the receiver failed"),
        *("webhooks accepted: message.posted", "messages removed", "replies with a board"),
        *("managed games finished: abandoned", "queue tables: finished", "users with a rating"),
    ):
        assert result.figures[exercised], exercised


def test_a_failover_loses_nothing_while_moves_wait_for_the_replica(tmp_path):
    result = run(tmp_path, seed=1, tables=4, faults=1, kinds=only(replace_live_master), seconds=240)
    assert result.violations == []
    assert result.figures["requests retried"]


def test_without_persistence_acknowledged_actions_are_lost(tmp_path):
    result = run(tmp_path, 1, 2, 1, only(kill_redis), without="persistence", seconds=240)
    assert result.kinds()["lost"]


def test_without_the_idempotency_check_actions_are_applied_twice(tmp_path):
    result = run(tmp_path, 1, 4, 1, only(cut_replies), without="idempotency", seconds=240)
    assert result.kinds()["twice"]
    assert result.kinds()["unacknowledged"]
    assert not result.kinds()["lost"]


def test_a_long_run_has_every_kind_many_times():
    faults = plan(FAULTS, 300, random.Random(1))
    assert len(faults) == 300
    assert min(map(faults.count, FAULTS)) >= 9
