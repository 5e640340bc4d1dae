"""The fault run in short, and with each safeguard taken out."""

from tests.faults.run import VICTIMS, run


def test_kills_lose_nothing_repeat_nothing_and_leak_nothing(tmp_path):
    result = run(tmp_path, seed=1, tables=8, kills=6, seconds=240)
    assert result.violations == []
    assert all(result.figures[f"kills of {victim}"] == 2 for victim in VICTIMS)
    for exercised in ("requests retried", "stream reconnections", "replies dropped on purpose"):
        assert result.figures[exercised]


def test_without_persistence_acknowledged_actions_are_lost(tmp_path):
    result = run(tmp_path, seed=1, tables=2, kills=1, without="persistence", seconds=240)
    assert result.figures["kills of Redis"] == 1
    assert result.kinds()["lost"]


def test_without_the_idempotency_check_actions_are_applied_twice(tmp_path):
    result = run(tmp_path, seed=1, tables=4, kills=1, without="idempotency", seconds=240)
    assert result.kinds()["twice"]
    assert result.kinds()["unacknowledged"]
    assert not result.kinds()["lost"]
