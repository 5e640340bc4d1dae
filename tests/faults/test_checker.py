"""The checker and the search for secrets, each shown what it must find."""

import json
import time

import httpx
import pytest

from service.storage.replies import pack
from tests.faults import leaks, webhooks
from tests.faults.history import OPERATOR, Acknowledged, History, Managed, Watched, violations
from tests.support import operator

SECRET = "lct_" + "Ab3-" * 8


def drank(seq, note):
    return {"seq": seq, "type": "drank", "note": note, "at": f"12:00:0{seq}"}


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


def test_only_the_commit_of_a_time_out_needs_no_reply():
    played = history(told="a", logged="abcd", streamed=(1, 2, 3, 4))
    _, time_out, its_move, _ = played.final_logs["p1"]
    time_out |= {"type": "timed_out", "at": its_move["at"]}
    assert [each.detail for each in violations(played)] == ["no reply told of drank at 4"]


def test_a_stream_that_showed_another_past_is_caught():
    flawed = history()
    flawed.streams[0].events[1] = drank(2, "x")
    assert [violation.kind for violation in violations(flawed)] == ["stream"]


@pytest.mark.parametrize(("left_in_log", "kinds"), [(None, []), ("b", ["not removed"])])
def test_removed_words_may_have_been_told_but_must_not_stay(left_in_log, kinds):
    moderated = history()
    moderated.removed.add(2)
    moderated.final_logs["p1"][1] = drank(2, left_in_log)
    assert [violation.kind for violation in violations(moderated)] == kinds


ANN = {"player_id": "p1", "user_id": "ann-1", "place": 1}
SCORE = {"score": 3, "left": False, "absent": False}
ENDING = {"reason": "played_out", "rounds": 1}


def tried(type, seq, status=204, id=None, at="noon", **data):
    body = {"type": type, "timestamp": at, "data": {"table_id": "t", "seq": seq, **data}}
    return body | {"id": id or f"msg_{seq}", "status": status, "raw": json.dumps(body)}


def round_ended(seq=2, **changes):
    return tried("round.ended", seq, **{"round": 1, "standings": [ANN]} | changes)


def game_ended(seq=3, **changes):
    return tried("game.ended", seq, **{"standings": [ANN | SCORE]} | ENDING | changes)


def managed(*tries):
    log = [
        {"type": "dealt"},
        {"type": "round_ended", "round": 1, "ranks": [{"player_id": "p1"}]},
        {"type": "game_ended"},
    ]
    log = [event | {"seq": seq, "at": "noon"} for seq, event in enumerate(log, 1)]
    result = {"standings": [ANN | SCORE]} | ENDING
    table = {"players": [{"id": "p1", "user_id": "ann-1"}], "result": result}
    return History("t", "president", "t", Managed(False, tries, table), final_logs={OPERATOR: log})


def kinds_among(*tries):
    return {violation.kind for violation in webhooks.violations(managed(*tries))}


def test_webhooks_may_be_refused_repeated_and_out_of_order():
    tries = (game_ended(status=500), game_ended(), round_ended(), game_ended())
    assert kinds_among(*tries, tried("turn.started", 1)) == set()


@pytest.mark.parametrize(
    "tries", [[round_ended()], [game_ended()], [round_ended(), game_ended(status=500)]]
)
def test_an_end_that_was_never_accepted_is_caught(tries):
    assert kinds_among(*tries) == {"unreported"}


def test_typed_words_that_were_never_posted_are_caught():
    silent = managed(round_ended(), game_ended())
    silent.final_logs[OPERATOR][0]["note"] = "typed"
    assert [violation.kind for violation in webhooks.violations(silent)] == ["unreported"]


@pytest.mark.parametrize(
    "flawed",
    [
        tried("turn.started", 4),
        tried("turn.started", 1, at="dawn", status=500),
        game_ended(seq=1),
        game_ended(standings=[ANN | SCORE | {"score": 4}]),
        game_ended(standings=[ANN | SCORE | {"user_id": "bob-2"}]),
        game_ended(reason="abandoned"),
        tried("message.posted", 1, text="never typed"),
        round_ended(round=2),
        round_ended(standings=[ANN | {"place": 2}]),
    ],
)
def test_a_webhook_that_does_not_fit_the_log_is_caught(flawed):
    assert "uncommitted" in kinds_among(round_ended(), game_ended(), flawed)


@pytest.mark.parametrize("repeat", [game_ended(id="msg_other"), game_ended(metadata={"a": 1})])
def test_a_repeat_with_another_id_or_body_is_caught(repeat):
    assert kinds_among(round_ended(), game_ended(), repeat) == {"webhook id"}


def test_a_wrong_signature_and_an_unknown_table_are_caught():
    with operator.Receiver() as receiver:
        receiver.tries.append(game_ended())
        assert webhooks.strays(receiver, [managed()]) == []
        headers = {"webhook-id": "msg_1", "webhook-timestamp": str(int(time.time()))}
        headers["webhook-signature"] = "v1,AAAA"
        with pytest.raises(httpx.TransportError):
            httpx.post(receiver.url, json={}, headers=headers, trust_env=False)
    assert {stray.kind for stray in webhooks.strays(receiver, [])} == {"uncommitted", "signature"}


@pytest.mark.parametrize("secret", [operator.KEY, operator.SECRET])
def test_an_operators_secret_is_found_in_a_sorted_set(start_redis, secret):
    redis = start_redis()
    redis.client.zadd("t:outbox", {f'{{"secret":"{secret}"}}': 1})
    assert leaks.places_with({secret}, leaks.places_to_search(redis, [])) == {"a Redis value"}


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
