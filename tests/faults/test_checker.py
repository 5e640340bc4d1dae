"""The checker and the search for secrets, each shown what it must find."""

import pytest

from service.storage.replies import pack
from tests.faults import leaks
from tests.faults.history import Acknowledged, History, Watched, violations

SECRET = "lct_" + "Ab3-" * 8


def drank(seq, note):
    return {"seq": seq, "type": "drank", "note": note}


def history(told="abc", logged="abc", streamed=(1, 2, 3), resets=0):
    """Each letter is one order: as the replies told of them, and as the final log has them."""
    log = [drank(seq, note) for seq, note in enumerate(logged, 1)]
    replies = [
        Acknowledged("p1", "order_drink", [seq], [drank(seq, note)], note)
        for seq, note in enumerate(told, 1)
        if note != "-"
    ]
    stream = Watched("p1", [log[seq - 1] for seq in streamed], resets)
    return History("t", "president", acknowledged=replies, streams=[stream], final_logs={"p1": log})


@pytest.mark.parametrize(
    ("flaw", "kinds"),
    [
        ({}, set()),
        ({"told": "abcd"}, {"lost"}),
        ({"logged": "axc"}, {"lost"}),
        ({"logged": "", "streamed": ()}, {"lost"}),
        ({"told": "a-b", "logged": "abb"}, {"twice", "unacknowledged"}),
        ({"told": "ab"}, {"unacknowledged"}),
        ({"streamed": (1, 3)}, {"stream"}),
        ({"streamed": (1, 2)}, {"stream"}),
        ({"streamed": (1, 2, 2, 3)}, {"stream"}),
        ({"streamed": (1, 3, 2)}, {"stream"}),
        ({"resets": 1}, {"stream"}),
    ],
)
def test_the_checker_names_each_flaw(flaw, kinds):
    assert {violation.kind for violation in violations(history(**flaw))} == kinds


def test_a_stream_that_showed_another_past_is_caught():
    flawed = history()
    flawed.streams[0].events[1] = drank(2, "x")
    assert [violation.kind for violation in violations(flawed)] == ["stream"]


def test_a_secret_is_found_wherever_it_is_planted(start_redis, tmp_path):
    redis, log = start_redis("--appendonly", "yes", "--appendfsync", "always"), tmp_path / "a.log"
    log.write_text("lct_" + "x" * 32)

    def found():
        return leaks.places_with({SECRET}, leaks.places_to_search(redis, [log]))

    assert found() == set()
    redis.client.lpush("t:replies", pack(f'{{"token":"{SECRET}"}}'.encode() * 3))
    assert found() == {"a kept reply", "a reply in the append-only file"}
    redis.client.delete("t:replies")
    redis.client.hset(f"t:{SECRET}", "data", f"x{SECRET.removeprefix('lct_')}x")
    log.write_text(f"GET /stream?stream_token={SECRET}&after=1")
    assert found() == {
        *("a Redis key", "a Redis value", "a.log"),
        *("the append-only file", "a reply in the append-only file"),
    }
