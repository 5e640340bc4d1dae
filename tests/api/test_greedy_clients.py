"""What one client can make a server hold, store or work on."""

import contextlib
import random
import secrets
import socket
import time
import unicodedata

import greenlet
import pytest

from service.games.president import President
from service.storage import store
from service.tables.viewing.render import PAGE_BYTES
from tests.support.api import Api, assert_limited, code_of, move, ok, play_until
from tests.support.processes import Server, eventually

NEW_TABLE = {"game": "president", "players": ["Ann"]}
EMOJI = [chr(code) for code in range(0x1F400, 0x1F4FD)]


def a_president(api):
    seats = api.dealt(options={"hand_size": 2})
    table = play_until(seats, lambda table: table["state"]["round"] == 2)
    return next(seat for seat in seats if seat.id == table["state"]["seats"][0]["player_id"])


def long_order(president, **more):
    text = "".join(random.Random(1).choices(EMOJI, k=200))
    return president.post("order_drink", player_id=president.id, text=text, **more)


@pytest.fixture(scope="module")
def flooded(server):
    president = a_president(Api(server.url, checked=False))
    for _ in range(520):
        ok(long_order(president))
    return president


@pytest.fixture(scope="module")
def patient(tmp_path_factory, redis_server):
    """It never drops a reader for being slow, and has the usual limits on a seat's streams."""
    flags = ("--redis-url", redis_server.url, "--client-timeout", 600, "--tables-per-minute", 10**6)
    with Server(tmp_path_factory.mktemp("patient"), *flags) as server:
        yield server


def test_pages_and_messages_are_bounded_in_bytes_and_still_bring_every_event(flooded):
    page = flooded.api.get(f"{flooded.path}/events")
    assert (page.json()["more"], len(page.content) < PAGE_BYTES + 10_000) == (True, True)
    log, streamed = flooded.log(), []
    assert [event["seq"] for event in log] == list(range(1, flooded.table()["seq"] + 1))
    with flooded.stream(after=0) as updates:
        for update in updates:
            assert len(update["events"]) < 150
            streamed += update["events"]
            if not update.get("more"):
                break
    assert streamed == log


@pytest.mark.slow
def test_a_reader_who_stalls_holds_little_memory(flooded, start_server, redis_server, cleanup):
    flags = ("--rate-limits", "off", "--client-timeout", 120)
    server = start_server("--redis-url", redis_server.url, *flags)
    api = Api(server.url)
    flooded.via(api).page()
    (worker,), readers = server.workers(), 100
    before = worker.memory_info().rss
    for _ in range(readers):
        stalled = cleanup.enter_context(socket.socket())
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(f"GET {flooded.path}/stream?after=0 HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        assert stalled.recv(12) == b"HTTP/1.1 200"
    assert f"lastcall_streams {readers}.0" in api.get("/metrics").text
    assert (worker.memory_info().rss - before) / readers < 300_000


@pytest.mark.slow
def test_a_table_stops_growing(flooded, redis_server):
    president = a_president(flooded.api)

    def size_after(orders):
        for _ in range(orders):
            ok(long_order(president, key=secrets.token_hex(8)))
        keys = redis_server.client.keys(store.table_key(president.table_id) + "*")
        return sum(redis_server.client.memory_usage(key, 0) for key in keys)

    full, later = size_after(1_250), size_after(250)
    assert store.LOG_BYTES < later < full * 1.02
    assert president.page(after=0)["reset"]
    assert president.log()[-1]["seq"] == president.table()["seq"]


def test_a_limited_request_makes_no_bot_think(start_app, redis_server, monkeypatch):
    api = start_app(redis_server, actions_per_seat=3, tables_per_minute=10**6)
    (ann,) = api.dealt(players=["Ann"], bots=15, settings={"bot_delay_ms": 0})
    first = ann.does("step_away", key="k")
    ann.does("come_back")
    monkeypatch.setattr(President, "bot_action", None)
    assert_limited(ann.post("step_away"))
    assert ann.does("step_away", key="k") == first


def test_a_seats_newest_stream_replaces_its_oldest(patient):
    api = Api(patient.url)
    ann, bob, *_ = api.create()
    with contextlib.ExitStack() as streams:
        opened = []
        for _ in range(210):
            opened.append(streams.enter_context(bob.stream()))
            if len(opened) > 6:
                assert len(list(opened.pop(0))) == 1
        opened.append(streams.enter_context(ann.stream()))
        ann.does("lock")
        assert all(next(u for u in updates if u["events"]) for updates in opened)


@pytest.mark.parametrize("together", [1, 20], ids=["while it writes", "before it writes"])
def test_a_replaced_stream_that_has_stalled_is_dropped_at_once(together, flooded, patient, cleanup):
    url = f"{flooded.path}/stream?after=0&stream_token={flooded.stream_token}"
    for _ in range(20 // together):
        stalled = [cleanup.enter_context(socket.socket()) for _ in range(together)]
        for each in stalled:
            each.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            each.connect(("127.0.0.1", patient.port))
            each.sendall(f"GET {url} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        assert all(each.recv(12) == b"HTTP/1.1 200" for each in stalled)
    eventually(lambda: "lastcall_streams 6.0" in Api(patient.url).get("/metrics").text)
    assert all(
        line["level"] == "info" for line in patient.log_lines() if "Redis" not in line["message"]
    )


def test_one_address_fills_only_its_own_places(start_server, start_redis):
    flags = ("--streams-per-address", 4, "--trusted-proxies", 1)
    api = Api(start_server("--redis-url", start_redis().url, *flags).url)
    ann, bob, cat, *_ = api.create()
    with contextlib.ExitStack() as streams:
        for _ in range(2):
            streams.enter_context(ann.spectator().stream())
        assert_limited(api.get(f"{ann.path}/stream"), "too_many_streams")
        for seat in (ann, bob, bob):
            streams.enter_context(seat.stream())
        assert_limited(api.get(f"{ann.path}/stream", token=cat.token), "too_many_streams")
        streams.enter_context(cat.stream(headers={"X-Forwarded-For": "192.0.2.9"}))


def test_one_address_adds_only_so_much_and_turns_are_refused_last(start_redis, start_app):
    redis, settings = start_redis(), {"actions_per_seat": 10**6, "trusted_proxies": 1}
    settings["messages_per_seat"] = 10**6
    one, two = (start_app(redis, megabytes_per_address=1, **settings) for _ in range(2))
    playing, president = one.dealt(), a_president(one)
    before, kept = redis.client.info()["used_memory"], ok(long_order(president, key="k"))
    while (response := long_order(president)).is_success:
        pass
    assert code_of(response) == "rate_limited"
    assert code_of(one.post("/v1/tables", NEW_TABLE)) == "rate_limited"
    assert ok(long_order(president, key="k")) == kept
    move(playing)
    assert one.post("/v1/tables", NEW_TABLE, headers={"X-Forwarded-For": "192.0.2.9"}).is_success
    assert sum(long_order(president.via(two)).is_success for _ in range(100)) < 50
    assert 300_000 < redis.client.info()["used_memory"] - before < 1_000_000


def test_near_maxmemory_new_tables_are_refused_and_games_go_on(start_redis, start_app):
    redis = start_redis()
    api = start_app(redis)
    seats = api.dealt(options={"max_rounds": 1, "hand_size": 3})
    redis.client.set("ballast", b"x" * 10_000_000)
    redis.client.config_set("maxmemory", int(redis.client.info()["used_memory"] / 0.85))
    keys = redis.client.dbsize()
    refused = api.post("/v1/tables", NEW_TABLE)
    assert (code_of(refused), redis.client.dbsize()) == ("unavailable", keys)
    assert "too full for new tables" in refused.json()["detail"]
    api.join(seats[0].code, "Fay")
    assert play_until(seats)["status"] == "finished"
    redis.client.config_set("maxmemory", 1)
    assert "storage is full" in seats[0].post("rematch").json()["detail"]


def test_length_is_checked_before_text_is_normalised(start_app, redis_server, monkeypatch):
    api, lengths, real = start_app(redis_server, rate_limits="off"), [0], unicodedata.normalize

    def counting(form, text):
        lengths.append(len(text))
        return real(form, text)

    for name in ("unicodedata", "service.engine.cards", "service.api.reading.validation"):
        monkeypatch.setattr(f"{name}.normalize", counting)
    ann, accents = api.dealt()[0], "a" + "\u0301\u0316" * 3_900
    refused = [
        api.post("/v1/tables", NEW_TABLE | {"players": [accents]}),
        api.post("/v1/tables", NEW_TABLE | {"game": accents}),
        api.post("/v1/join", {"code": accents, "name": "Bob"}),
        api.post("/v1/recover", {"code": ann.code, "recovery_code": accents}),
        api.get(f"/v1/games?wording={accents[:600]}"),
        ann.post("play", cards=[accents]),
        ann.post("toast", text=accents),
    ]
    assert list(map(code_of, refused)) == ["invalid_field"] * 6 + ["text_too_long"]
    assert 0 < max(lengths) < 50


def test_invitations_to_made_up_codes_count_as_guesses(start_redis, start_app):
    api = start_app(start_redis(), wrong_codes_per_minute=3)
    code = api.create()[0].code
    assert all(api.get(f"/v1/invites/{each}").is_success for each in [code] * 10 + ["AAAAAA"] * 3)
    assert_limited(api.get("/v1/invites/BBBBBB"))
    assert_limited(api.post("/v1/join", {"code": "BBBBBB", "name": "Bob"}))


def test_seats_that_come_and_go_leave_no_replies_behind(api, redis_server):
    ann = api.create()[0]
    for number in range(30):
        body = {"code": ann.code, "name": "Fay"}
        (fay,) = api.admitted(api.post("/v1/join", body, key=secrets.token_hex(8)))
        fay.does("leave", key=str(number))
    # For each of the last four: the seat, its join and its leave.
    assert redis_server.client.hlen(store.table_key(ann.table_id) + ":spared") == 4 * 3


def test_a_busy_address_waits_only_while_other_addresses_are_playing(
    start_app, redis_server, monkeypatch
):
    api = start_app(redis_server, trusted_proxies=1, percent_per_address=1, tables_per_minute=10**6)
    waits = []
    monkeypatch.setattr(
        "service.api.limits.shares.gevent.sleep",
        lambda seconds: waits.append(1) or time.sleep(seconds),
    )
    monkeypatch.setattr("service.api.limits.shares.SHARED_SECONDS", 60)

    def waited(path, address):
        waits.clear()
        api.http.get(path, headers={"X-Forwarded-For": address})
        return bool(waits)

    try:
        assert not any(
            waited("/v1/games", "192.0.2.1") or waited("/healthz", "192.0.2.2") for _ in range(30)
        )
        assert not any(waited("/nowhere", f"198.51.100.{number}") for number in range(30))
        ann = api.create()[0]
        assert any(waited(ann.path, "192.0.2.1") for _ in range(50))
        assert not waited(ann.path, "192.0.2.3")
    finally:
        greenlet.settrace(None)
