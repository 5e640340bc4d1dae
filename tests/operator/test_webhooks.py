"""Webhooks: what they say, and that they arrive whatever fails."""

import json
import re
import sys
import threading
from datetime import timedelta

import httpx
import msgspec
import pytest

from service.operator import delivery, webhooks
from tests.support.api import Api, move, play_until
from tests.support.contract import check_schema
from tests.support.operator import Backend, everything_in
from tests.support.processes import eventually

QUEUE = "lastcall:{webhooks}"


def waiting(redis, seat):
    stored = (value.partition(b" ")[2] for value in redis.client.hvals(QUEUE + ":bodies"))
    return [w for w in map(webhooks.decode, stored) if w.body.data.table_id == seat.table_id]


def test_a_game_tells_of_its_turns_rounds_and_end_with_no_card_or_token(backend, receiver):
    setup = {"options": {"max_rounds": 2, "hand_size": 2}, "settings": {"bot_delay_ms": 0}}
    seats = backend.create("president", auto_deal={}, metadata={"match": 7}, **setup)
    table = seats[0].table()
    turn = receiver.awaited(seats[0], "turn.started")
    assert (turn["user_ids"], turn["seq"], turn["turn"]) == (["bob-2"], table["seq"], table["turn"])
    table = play_until(seats)
    ended = receiver.awaited(seats[0], "game.ended")
    user_ids = {"p1": "ann-1", "p2": "bob-2"}
    assert ended["standings"] == [
        standing | {"user_id": user_ids.get(standing["player_id"])}
        for standing in table["result"]["standings"]
    ]
    assert (ended["metadata"], ended["game_number"], ended["seq"]) == (
        {"match": 7},
        1,
        table["seq"],
    )
    eventually(lambda: len(receiver.delivered(seats[0], "round.ended")) == 2)
    rounds = {
        each["data"]["round"]: each["data"] for each in receiver.delivered(seats[0], "round.ended")
    }
    last_ranks = [seat["player_id"] for seat in table["state"]["seats"]]
    assert [standing["player_id"] for standing in rounds[2]["standings"]] == last_ranks
    for each in receiver.tries:
        check_schema("Webhook", json.loads(each["raw"]))
    sent = b"".join(each["raw"] for each in receiver.tries).decode()
    assert not re.search(r'"(10|[2-9JQKA])[CDHS]"|lc[ts]_', sent)


def test_a_turn_is_told_only_for_people_who_are_at_the_table(service):
    slow_bots = {"bot_delay_ms": 10_000}
    (ann,) = service.backend.create("president", ["ann-1"], bots=4, settings=slow_bots)
    service.backend.does(ann, "deal")
    bob, _ = service.backend.create(players=("bob-2", "cat-3"), settings=slow_bots)
    bob.does("step_away")
    service.backend.does(bob, "deal")
    assert (ann.table()["waiting_on"], bob.table()["waiting_on"]) == (["p2"], [bob.id])
    assert "turn.started" not in everything_in(service.redis)
    service.backend.create(auto_deal={})
    assert "turn.started" in everything_in(service.redis)


def test_an_open_table_sends_none(backend, receiver):
    ann = backend.api.dealt()[0]
    ann.does("end")
    receiver.awaited(backend.create(auto_deal={})[0], "turn.started")
    assert not any(each["data"]["table_id"] == ann.table_id for each in receiver.tries)


def test_a_failure_or_redirect_is_tried_again_with_the_same_id(backend, receiver):
    ann, _ = backend.create(auto_deal={})
    answers = iter((500, 307))
    receiver.answer = lambda body: (
        next(answers, 204)
        if (body["type"], body["data"]["table_id"]) == ("game.ended", ann.table_id)
        else 204
    )
    backend.does(ann, "end")
    backend.delete(ann)
    receiver.awaited(ann, "game.ended")
    tries = [
        t
        for t in receiver.tries
        if (t["type"], t["data"]["table_id"]) == ("game.ended", ann.table_id)
    ]
    assert [each["status"] for each in tries] == [500, 307, 204]
    assert len({(each["id"], each["raw"], each["path"]) for each in tries}) == 1


def test_a_hung_receiver_holds_up_no_move_and_only_the_latest_turn_waits(
    backend, receiver, own_redis
):
    revived = threading.Event()
    receiver.answer = lambda body: 204 if revived.wait(60) else 500
    try:
        seats = backend.create(auto_deal={})
        table = [move(seats) for _ in range(30)][-1]["table"]
        eventually(
            lambda: [w.body.data.turn for w in waiting(own_redis, seats[0])] == [table["turn"]]
        )
        assert re.search(r"lastcall_webhooks_waiting [1-9]", backend.api.get("/metrics").text)
    finally:
        revived.set()
    eventually(lambda: not waiting(own_redis, seats[0]))
    assert table["turn"] in [
        each["data"]["turn"] for each in receiver.delivered(seats[0], "turn.started")
    ]


def test_what_fails_for_a_day_is_logged_and_counted(start_redis, start_server, receiver):
    redis, receiver.answer = start_redis(), lambda body: 500
    server = start_server("--redis-url", redis.url, *receiver.flags)
    backend = Backend(Api(server.url))
    ann, _ = backend.create(auto_deal={})
    backend.does(ann, "end")
    (webhook,) = eventually(lambda: [w for w in waiting(redis, ann) if w.body.type == "game.ended"])
    webhook.body.timestamp -= timedelta(milliseconds=delivery.GIVE_UP_MS)
    redis.client.hset(
        QUEUE + ":bodies",
        webhook.id,
        b"%d %b" % (webhook.body.data.seq, msgspec.json.encode(webhook)),
    )
    eventually(lambda: 'webhooks_total{outcome="failed"} 1.0' in backend.api.get("/metrics").text)
    (line,) = (line for line in server.log_lines() if line["level"] == "error")
    assert (line["webhook"], line["cause"]) == (webhook.id, "status 500")
    assert (
        'games_finished_total{game="douchebag",kind="managed"} 1.0'
        in backend.api.get("/metrics").text
    )


DIES_AT_THE_END = """
import os, signal, sys
from service import cli
from service.process import server

when, load = sys.argv.pop(1), server._Server.load

def load_and_sabotage(self):
    from service.storage.store import Store
    commit = Store.commit

    def commit_and_die(store, table_id, checks, write):
        if not (write and b"game.ended" in b"".join(write.webhooks)):
            return commit(store, table_id, checks, write)
        if when == "after":
            commit(store, table_id, checks, write)
        os.killpg(0, signal.SIGKILL)

    Store.commit = commit_and_die
    return load(self)

server._Server.load = load_and_sabotage
cli.main()
"""


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_kill_at_the_commit_sends_the_webhook_only_if_it_landed(
    backend, receiver, own_redis, start_server, when
):
    command = (sys.executable, "-c", DIES_AT_THE_END, when, "serve")
    doomed = start_server("--redis-url", own_redis.url, *receiver.flags, command=command)
    ann, bob = backend.create(auto_deal={})
    with pytest.raises(httpx.TransportError):
        Backend(Api(doomed.url)).post(ann, "end")
    if when == "before":
        move([ann, bob])
        outboxes = f"{ann.table_id} * outbox"
        eventually(lambda: not any(own_redis.client.zscan_iter("lastcall:{reminders}", outboxes)))
        assert (ann.table()["status"], receiver.delivered(ann, "game.ended")) == ("playing", [])
        assert "game.ended" not in [webhook.body.type for webhook in waiting(own_redis, ann)]
    else:
        assert receiver.awaited(ann, "game.ended")["seq"] == ann.table()["seq"]
