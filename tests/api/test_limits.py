"""The stated limits, which instances share."""

import contextlib
import socket
import time

import psutil
import pytest
from flask import Request

from service.api.limits.addresses import client_address
from tests.support.api import Api, assert_limited, code_of, play_until
from tests.support.processes import Server, eventually

NEW_TABLE = {"game": "president", "players": ["Ann"]}


@pytest.fixture
def two_apps(start_redis, start_app):
    redis = start_redis()
    return lambda **settings: [start_app(redis, **settings) for _ in range(2)]


@pytest.fixture(scope="module")
def impatient(tmp_path_factory, redis_server):
    flags = ("--redis-url", redis_server.url, "--client-timeout", 2, "--rate-limits", "off")
    with Server(tmp_path_factory.mktemp("impatient"), *flags) as server:
        yield server


def test_new_tables_and_wrong_codes_are_limited_by_address(two_apps):
    one, two = two_apps(tables_per_minute=2, wrong_codes_per_minute=2)
    ann = one.create(players=["Ann"])[0]
    two.create()
    assert_limited(one.post("/v1/tables", NEW_TABLE, headers={"X-Forwarded-For": "192.0.2.9"}))
    for number in range(5):
        one.join(ann.code, f"Guest {number}")
    assert code_of(one.post("/v1/join", {"code": "AAAAAA", "name": "Bob"})) == "unknown_code"
    guess = {"code": ann.code, "recovery_code": "AAAAAAAA"}
    assert code_of(two.post("/v1/recover", guess)) == "wrong_recovery_code"
    assert_limited(two.post("/v1/join", {"code": ann.code, "name": "Bob"}))


def test_actions_are_limited_by_seat_and_refusals_count(two_apps):
    one, two = two_apps(actions_per_seat=3)
    ann, bob, *_ = one.create()
    ann.does("lock", key="first")
    ann.via(two).does("unlock")
    assert ann.is_refused("unlock") == "no_change"
    assert_limited(ann.via(two).post("lock"))
    assert ann.table()["locked"] is False
    assert ann.post("lock", key="first").headers["Idempotent-Replayed"] == "true"
    bob.does("step_away")


def test_streams_are_limited_by_table_with_room_kept_for_players(start_redis, start_server):
    flags = ("--redis-url", start_redis().url, "--streams-per-table", 4)
    one, two = (Api(start_server(*flags).url) for _ in range(2))
    ann = one.create()[0]
    with contextlib.ExitStack() as streams:
        for api in (one, two):
            streams.enter_context(ann.spectator().via(api).stream())
        assert_limited(one.get(f"{ann.path}/stream"), "too_many_streams")
        for api in (one, two, two):
            streams.enter_context(ann.via(api).stream())
    eventually(lambda: two.http.head(f"{ann.path}/stream").status_code == 200)


def test_streams_are_limited_by_worker(start_server, redis_server):
    api = Api(start_server("--redis-url", redis_server.url, "--streams-per-worker", 1).url)
    first, second = api.create()[0], api.create()[0]
    with first.stream():
        assert_limited(api.get(f"{second.path}/stream"), "too_many_streams")
        second.does("deal")


@pytest.mark.slow
def test_a_party_of_sixteen_behind_one_address_meets_no_limit(start_server):
    api = Api(start_server().url, checked=False)
    host = api.create(players=["Host"], options={"max_rounds": 1, "hand_size": 4})[0]
    seats = [host, *(api.join(host.code, f"Guest {number}") for number in range(15))]
    with contextlib.ExitStack() as streams:
        for seat in seats:
            streams.enter_context(seat.stream())
        for _ in range(50):
            host.does("lock")
            host.does("unlock")
        host.does("deal")
        assert play_until(seats)["status"] == "finished"


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1, 192.0.2.2, 192.0.2.3", "192.0.2.2"),
        (2, "192.0.2.1", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
        (1, "2001:db8::1:2:3:4", "2001:db8::/64"),
        (1, "::ffff:192.0.2.1", "192.0.2.1"),
    ],
)
def test_only_trusted_proxies_are_believed(proxies, forwarded, address):
    environ = {"REMOTE_ADDR": "127.0.0.1", "HTTP_X_FORWARDED_FOR": forwarded}
    assert client_address(Request(environ), proxies) == address


def test_typed_text_is_limited(api):
    ann = api.create()[0]
    response = ann.post("toast", text="x" * 201)
    assert (response.status_code, code_of(response)) == (413, "text_too_long")
    assert ann.is_refused("toast", text="x" * 200) == "wrong_phase"


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        (b"", b""),
        (b"POST /v1/tables HTTP/1.1\r\nHost: x\r\nX-Slow: ", b""),
        (b"POST /v1/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 9000\r\n\r\n{", b"HTTP/1.1 408"),
    ],
)
def test_a_trickling_client_loses_its_connection(impatient, sent, answer):
    received = []
    with socket.create_connection(("127.0.0.1", impatient.port)) as client:
        client.sendall(sent)
        client.settimeout(0.2)

        def closed():
            try:
                client.sendall(b" " if sent else b"")
                received.append(client.recv(4096))
            except ConnectionError:
                return True
            return not received[-1]

        eventually(closed, ignoring=[TimeoutError])
    assert b"".join(received)[:12] == answer


def test_a_sender_who_is_a_little_too_slow_can_finish_and_read_the_refusal(impatient):
    with socket.create_connection(("127.0.0.1", impatient.port), timeout=20) as client:
        client.sendall(b"POST /v1/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 4\r\n\r\n{")
        assert client.recv(12, socket.MSG_PEEK) == b"HTTP/1.1 408"
        for rest in (b" ", b" ", b"}"):
            time.sleep(0.05)  # Long enough for a closed socket to answer with a reset.
            client.sendall(rest)
        assert b"request_timeout" in client.makefile("rb").read()


def test_a_reader_who_stops_is_dropped_and_others_go_on(impatient):
    api = Api(impatient.url, checked=False)
    ann = api.create(bots=11)[0]
    with socket.socket() as stalled, ann.stream() as updates:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", impatient.port))
        stalled.sendall(f"GET {ann.path}/stream HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        eventually(lambda: "lastcall_streams 2.0" in api.get("/metrics").text)
        news = (update["events"] for update in updates if update["events"])
        for action in ("lock", "unlock") * 60:
            assert ann.does(action)["events"] == next(news)
        eventually(lambda: "lastcall_streams 1.0" in api.get("/metrics").text)
    assert all(line["level"] != "error" for line in impatient.log_lines())


@pytest.mark.parametrize("body", [b"zz\r\n", b"2\r\n{}xx\r\n", b"0\r\nno colon\r\n\r\n"])
def test_a_badly_chunked_body_is_the_clients_fault(server, body):
    head = b"POST /v1/tables HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as client:
        client.sendall(head + body)
        assert client.recv(12) == b"HTTP/1.1 400"


@pytest.mark.slow
@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_AS"), reason="needs Linux's memory cap")
def test_huge_and_deep_bodies_are_refused_under_a_memory_cap(start_server, redis_server):
    server = start_server("--redis-url", redis_server.url)
    api = Api(server.url)
    api.create()
    (worker,) = server.workers()
    cap = worker.memory_info().vms + 32 * 2**20
    worker.rlimit(psutil.RLIMIT_AS, (cap, cap))
    head = b"POST /v1/tables HTTP/1.1\r\nHost: x\r\n"
    # Each is answered before its body has been sent.
    for unfinished in (
        head + b"Content-Length: 10000000000\r\n\r\n",
        head + b"Transfer-Encoding: chunked\r\n\r\nffffffff\r\n" + b"[" * 40_000,
    ):
        with socket.create_connection(("127.0.0.1", server.port), timeout=5) as client:
            client.sendall(unfinished)
            assert client.recv(12) == b"HTTP/1.1 413"
    assert code_of(api.request("POST", "/v1/tables", content=b"[" * 2**26)) == "too_large"
    assert code_of(api.request("POST", "/v1/tables", content=b"[" * 16_000)) == "unreadable"
    api.create()
    assert server.workers() == [worker]


def test_a_body_that_is_cut_short_is_refused_although_it_reads_as_json(server):
    body = b'{"game": "president", "players": ["Ann"]}'
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as client:
        client.sendall(b"POST /v1/tables HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n" + body)
        client.shutdown(socket.SHUT_WR)
        assert client.recv(12) == b"HTTP/1.1 400"
