"""Logs and metrics."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families

from service.app import create_app
from service.games import installed_games
from service.settings import Settings
from tests.support import operator
from tests.support.api import Api, play_until
from tests.support.processes import eventually

KEY = "a-secret-idempotency-key"


def test_logs_are_json_with_request_ids_and_no_secret_or_card(start_server):
    server = start_server()
    api = Api(server.url)
    body = {"game": "president", "players": ["Ann"], "bots": 4, "settings": {"bot_delay_ms": 0}}
    (ann,) = api.admitted(api.post("/v1/tables", body | {"options": {"max_rounds": 1}}, key=KEY))
    dealt = ann.post("deal", key=KEY)
    ann.is_refused("play", cards=["2C", "3C"])
    with ann.stream():
        play_until([ann])
    api.get(f"/{ann.token}?stream_token={ann.stream_token}", headers={"X-Request-ID": "mine-1"})
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(f"GET /?stream_token={ann.stream_token} HTTP/9 x\r\n\r\n".encode())
        assert client.recv(12) == b"HTTP/1.1 400"

    lines = {line.get("request_id"): line for line in server.log_lines()}
    assert lines[dealt.headers["X-Request-ID"]]["action"] == "deal"
    assert lines["mine-1"]["code"] == "not_found"
    text = server.log_file.read_text()
    assert not any(s in text for s in (ann.token, ann.stream_token, KEY, ann.table_id, ann.code))
    assert not re.search(r'"(10|[2-9JQKA])[CDHS]"|[♣♦♥♠]', text)


@pytest.mark.parametrize(("proxies", "warnings"), [(0, 1), (1, 0)])
def test_a_proxy_that_is_not_counted_is_logged_once(start_server, redis_server, proxies, warnings):
    server = start_server("--redis-url", redis_server.url, "--trusted-proxies", proxies)
    for _ in range(3):
        Api(server.url).get("/healthz", headers={"X-Forwarded-For": "192.0.2.9"})
    assert sum("--trusted-proxies" in line["message"] for line in server.log_lines()) == warnings


def test_metrics_need_an_operator_key_unless_they_are_scraped_from_a_private_address(redis_server):
    settings = Settings(
        redis_url=redis_server.url, operator_keys=operator.KEY, trusted_proxies=1, rate_limits="off"
    )
    client = create_app(settings, installed_games()).test_client()

    def status(peer, **headers):
        return client.get(
            "/metrics", environ_base={"REMOTE_ADDR": peer}, headers=headers
        ).status_code

    for peer in ("127.0.0.1", "10.1.2.3", "100.64.0.1", "fd00::1", "::ffff:172.18.0.2"):
        assert status(peer) == 200
    for header in ("X-Forwarded-For", "X-Real-IP", "Forwarded", "Via"):
        assert status("10.1.2.3", **{header: "10.0.0.9"}) == 401
    public = "11.0.0.1"  # Only written into the request: the test client opens no connection.
    assert status(public) == status(public, Authorization="Bearer wrong") == 401
    assert status(public, Authorization=f"Bearer {operator.KEY}") == 200


@pytest.mark.slow
def test_metrics_add_up_across_workers_and_have_bounded_labels(start_server):
    server = start_server("--workers", 2)
    ann = Api(server.url).create()[0]

    def visit(number):
        Api(server.url).get(f"/nowhere/{number}")
        ann.via(Api(server.url)).post(f"made_up_{number}")
        return Api(server.url).get("/healthz").headers["X-Request-ID"].partition("-")[0]

    visits, workers = 0, set()
    with ThreadPoolExecutor(8) as pool:
        while len(workers) < 2:
            workers |= set(pool.map(visit, range(visits, visits + 16)))
            visits += 16

    def counts():
        families = text_string_to_metric_families(Api(server.url).get("/metrics").text)
        return {
            (sample.labels["route"], sample.labels["action"], sample.labels["code"]): sample.value
            for family in families
            for sample in family.samples
            if sample.name == "lastcall_requests_total" and sample.labels["route"] != "/metrics"
        }

    expected = {
        ("/v1/tables", "", ""): 1,
        ("/healthz", "", ""): visits,
        ("other", "", "not_found"): visits,
        ("/v1/tables/<table_id>/actions/<name>", "", "unknown_action"): visits,
    }
    eventually(lambda: counts() == expected)
