"""Races and retries, with two processes on one Redis."""

import contextlib
import secrets
import socket
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.storage.store import KEPT_KEYS, KEPT_REPLIES
from tests.support.api import Api, code_of, next_move, play_until
from tests.support.decks import SMALL_DEAL
from tests.support.processes import Server


def at_once(calls):
    start = threading.Barrier(len(calls))

    def wait_and_call(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(wait_and_call, calls))


def twenty(api, other_api, call):
    return [lambda through=through: call(through) for through in (api, other_api) * 10]


def count(seat, kind):
    return sum(event["type"] == kind for event in seat.log())


def test_twenty_racing_copies_of_a_play_apply_once(api, other_api):
    bob, action = next_move(api.dealt(practice=SMALL_DEAL))
    replies = at_once(twenty(api, other_api, lambda through: bob.via(through).post(**action)))
    assert Counter(reply.json().get("code") for reply in replies) == {None: 1, "stale_turn": 19}
    assert count(bob, "played") == 1


def test_twenty_racing_copies_with_one_key_all_get_the_first_reply(api, other_api):
    ann = api.create()[0]
    replies = at_once(
        twenty(api, other_api, lambda through: ann.via(through).post("add_bot", key="k"))
    )
    assert len({reply.content for reply in replies}) == 1
    assert sum("Idempotent-Replayed" in reply.headers for reply in replies) == 19
    assert len(ann.table()["players"]) == 6


def test_twenty_orders_all_count_and_do_not_void_a_play(api, other_api):
    seats = api.dealt(options={"hand_size": 5})
    play_until(seats, lambda table: table["state"]["round"] == 2)
    president, play = next_move(seats)
    order = {"type": "order_drink", "player_id": seats[0].id}
    orders = twenty(api, other_api, lambda through: president.via(through).does(**order))
    sips = seats[0].table()["players"][0]["tally"]["sips"]
    at_once([*orders[:10], lambda: president.does(**play), *orders[10:]])
    assert seats[0].table()["players"][0]["tally"]["sips"] == sips + 20


def test_a_double_tapped_pull_is_stale(api):
    ann, pull = next_move(api.dealt("douchebag", options={"target": "left"}))
    ann.does(**pull)
    assert ann.is_refused(**pull) == "stale_turn"


def test_a_retried_create_or_join_gives_the_first_reply(api, other_api):
    def racing(path, body):
        key = secrets.token_hex(8)
        replies = at_once(twenty(api, other_api, lambda through: through.post(path, body, key=key)))
        assert len({reply.content for reply in replies}) == 1
        return (
            api.admitted(replies[0])[0],
            lambda: other_api.post(path, body, key=f'"{key}"'),
            replies[0],
        )

    ann, create_again, created = racing("/v1/tables", {"game": "douchebag", "players": ["Ann"]})
    _, join_again, joined = racing("/v1/join", {"code": ann.code, "name": "Bob"})
    assert len(ann.does("deal")["table"]["players"]) == 2
    for again, first in ((create_again(), created), (join_again(), joined)):
        assert (again.status_code, again.content) == (201, first.content)
        assert again.headers["Idempotent-Replayed"] == "true"


def test_a_key_with_another_request_is_refused(api):
    key, body = secrets.token_hex(8), {"game": "douchebag", "players": ["Ann", "Bob"]}
    ann, bob = api.admitted(api.post("/v1/tables", body, key=key))
    assert code_of(api.post("/v1/tables", body | {"bots": 1}, key=key)) == "idempotency_key_reused"
    assert code_of(api.post("/v1/tables", body, key="too short")) == "invalid_idempotency_key"
    ann.does("opt_out", of="alcohol", key="1")
    assert ann.is_refused("opt_out", of="contact", key="1") == "idempotency_key_reused"
    assert ann.is_refused("opt_in", of="alcohol", key="1") == "idempotency_key_reused"
    assert bob.does("opt_out", of="contact", key="1")["table"]["you"] == bob.id


def test_a_retried_leave_gets_its_reply_although_the_token_is_gone(api, other_api):
    bob = api.create()[1]
    assert bob.does("leave", key="bye") == bob.via(other_api).does("leave", key="bye")


def test_a_refusal_does_not_use_up_its_key(api):
    ann = api.create()[0]
    assert ann.is_refused("unlock", key="k") == "no_change"
    ann.does("lock")
    assert ann.does("unlock", key="k")["table"]["locked"] is False


def test_a_key_outlives_its_reply_and_no_seat_pushes_out_anothers(start_app, redis_server):
    api = start_app(redis_server, rate_limits="off")
    ann, bob, cat, *_ = api.create()
    tries = (
        lambda: api.post(
            "/v1/join", {"code": ann.code, "name": "Fay"}, key="the key of a slow phone"
        ),
        lambda: bob.post("opt_out", of="alcohol", key="k"),
        lambda: cat.post("leave", key="k"),
    )
    firsts = [attempt().raise_for_status().content for attempt in tries]
    anns_first = ann.does("add_bot", key="first")
    for number in range(1, KEPT_KEYS):
        ann.does("lock" if number % 2 else "unlock", key=str(number))
        if number == KEPT_REPLIES - 1:
            assert ann.does("add_bot", key="first") == anns_first
        if number in (KEPT_REPLIES, KEPT_KEYS - 1):
            assert [attempt().content for attempt in tries] == firsts
    assert ann.is_refused("add_bot", key="first") == "already_applied"


class ReplyDropper:
    """A relay to Redis that, once armed, loses the reply to the next commit."""

    def __init__(self, redis_port):
        self.redis_port, self.on_drop = redis_port, None
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"redis://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self.listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self.redis_port))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source, sink):
        with source, contextlib.suppress(OSError):
            while data := source.recv(65536):
                if self.on_drop and data.startswith(b"*4\r\n$9\r\ncommitted"):
                    on_drop, self.on_drop = self.on_drop, None
                    on_drop(sink)
                else:
                    sink.sendall(data)


@pytest.fixture(scope="module")
def relay(redis_server):
    relay = ReplyDropper(redis_server.port)
    with relay.listener:
        yield relay


@pytest.fixture(scope="module")
def unlucky(tmp_path_factory, relay):
    flags = ("--redis-url", relay.url, "--redis-timeout", 2)
    with Server(tmp_path_factory.mktemp("unlucky"), *flags) as server:
        yield Api(server.url)


@pytest.mark.parametrize("key", [None, "k"])
@pytest.mark.parametrize("how", ["cut", "silence"])
def test_a_commit_whose_reply_is_dropped_applies_once(api, relay, unlucky, key, how):
    ann, bob, *_ = api.create()

    def drop(connection):
        bob.does("step_away")  # Another commit lands on top before the service tries again.
        if how == "cut":
            connection.shutdown(socket.SHUT_RDWR)

    ann.via(unlucky).does("lock")
    relay.on_drop = drop
    reply = ann.via(unlucky).post("add_bot", key=key)
    assert (reply.status_code, reply.headers.get("Idempotent-Replayed")) == (200, None)
    assert [event["type"] for event in ann.log()[5:]] == ["lock_changed", "joined", "stepped_away"]
