"""deploy/nginx.conf in a real nginx, before the instances and the Redis of docker-compose.yml."""

import socket
import socketserver
import threading
import time

import httpx
import pytest

from tests.hosting.helpers import KeyedApi
from tests.support.api import Api, code_of, move, ok, play_until
from tests.support.contract import check_schema
from tests.support.deployment import Deployment, PlainProxy, Proxy
from tests.support.dns import NameServer
from tests.support.operator import KEY
from tests.support.processes import eventually


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    env = {"LASTCALL_WRONG_CODES_PER_MINUTE": 3, "LASTCALL_REDIS_TIMEOUT": 10}
    env["LASTCALL_OPERATOR_KEYS"] = KEY
    with Deployment(tmp_path_factory.mktemp("deployment"), env=env) as deployment:
        yield deployment


@pytest.fixture(scope="module")
def proxied(shared):
    return Api(shared.proxy.url)


def assert_problem(response, status, code):
    assert (response.status_code, response.json()["code"]) == (status, code)
    assert response.json()["status"] == status
    check_schema("Problem", response.json())
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert "Retry-After" in response.headers["Access-Control-Expose-Headers"]
    assert response.headers.get("Retry-After") == ("1" if status >= 500 else None)


def requests_served(instance):
    return [line for line in instance.log_lines() if line.get("route", "").startswith("/v1")]


def test_a_game_is_played_across_both_instances_which_warn_of_nothing(shared, proxied):
    play_until(proxied.dealt(options={"max_rounds": 1, "hand_size": 3}))
    for instance in shared.instances:
        assert requests_served(instance)
        assert not [line for line in instance.log_lines() if "Redis" in line["message"]]


def test_each_move_passes_through_a_stream_before_the_next_is_made(proxied):
    seats = proxied.dealt()
    with seats[0].stream(headers={"Accept-Encoding": "identity"}) as updates:
        next(updates)
        for _ in range(5):
            assert move(seats)["table"]["history"] == next(updates)["id"]


def test_each_message_of_a_gzip_stream_arrives_at_once(proxied):
    seats, gzip = proxied.dealt(), {"Accept-Encoding": "gzip"}
    # Sooner than the heartbeat, which could push out a message that was held back.
    with proxied.http.stream("GET", f"{seats[0].path}/stream", headers=gzip, timeout=5) as response:
        assert response.headers["Content-Encoding"] == "gzip"
        messages = (line for line in response.iter_lines() if line.startswith("data: "))
        next(messages)
        for _ in range(5):
            assert move(seats)["table"]["history"] in next(messages)


def test_an_etag_weakened_by_compression_still_gives_304(proxied):
    seat = proxied.dealt(bots=11)[0]
    first = proxied.get(seat.path, token=seat.token)
    assert first.headers["Content-Encoding"] == "gzip"
    known = {"If-None-Match": first.headers["ETag"]}
    assert proxied.get(seat.path, token=seat.token, headers=known).status_code == 304


def test_an_invitation_links_to_the_address_that_the_client_used(proxied):
    outer = {"Host": "cards.example:8443"}
    invite = ok(proxied.get(f"/v1/invites/{proxied.create()[0].code}", headers=outer))
    assert "://cards.example:8443/" in invite["url"]


def test_a_forged_forwarded_address_does_not_escape_a_limit(proxied):
    def guess(number):
        forged = {"X-Forwarded-For": f"192.0.2.{number}"}
        return proxied.post("/v1/join", {"code": "BBBBBB", "name": "Zed"}, headers=forged)

    assert [guess(number).status_code for number in range(4)] == [404, 404, 404, 429]


def test_metrics_need_an_operator_key_through_the_proxy_but_not_beside_it(shared, proxied):
    for headers in ({}, {"X-Forwarded-For": ""}, {"X-Forwarded-For": "127.0.0.1"}):
        assert code_of(proxied.get("/metrics", headers=headers)) == "missing_token"
    assert "lastcall_" in proxied.get("/metrics", token=KEY).text
    assert "lastcall_" in Api(shared.instances[0].url).get("/metrics").text


def test_metrics_are_refused_through_an_nginx_that_adds_no_header(server, tmp_path):
    with PlainProxy(tmp_path, server.url) as proxy:
        assert code_of(Api(proxy.url).get("/metrics")) == "missing_token"


def test_messages_arrive_at_once_through_a_default_https_nginx_in_front(
    shared, proxied, certificate, tmp_path
):
    seats = proxied.dealt()
    with (
        PlainProxy(tmp_path, shared.proxy.url, certificate) as outer,
        # Sooner than the heartbeat, which could push out a message that was held back.
        httpx.Client(verify=False, trust_env=False, timeout=5) as client,
        client.stream("GET", f"{outer.url}{seats[0].path}/stream") as response,
    ):
        messages = (line for line in response.iter_lines() if line.startswith("data: "))
        next(messages)
        for _ in range(5):
            assert move(seats)["table"]["history"] in next(messages)


def test_the_proxy_refuses_what_is_too_large_and_passes_what_just_fits(proxied):
    body = b'{"game": "douchebag", "players": ["Ann"]}'.ljust(16 * 1024)
    assert proxied.request("POST", "/v1/tables", content=body).status_code == 201
    for refused in (
        proxied.request("POST", "/v1/tables", content=body + b" "),
        proxied.request("POST", "/v1/tables", content=iter([body, b" "])),
        proxied.get("/v1/games?" + "a" * 9000),
        proxied.get("/v1/games", headers={"X-Padding": "a" * 9000}),
    ):
        assert_problem(refused, 413, "too_large")


@pytest.fixture
def lone_proxy(tmp_path, cleanup):
    """A proxy whose one instance is a socket that accepts nothing."""
    listener = cleanup.enter_context(socket.create_server(("127.0.0.1", 0), backlog=0))
    names = cleanup.enter_context(NameServer("api"))
    names.addresses.append("127.0.0.1")
    proxy = Proxy(tmp_path / "proxy", names.address, listener.getsockname()[1])
    return cleanup.enter_context(proxy), listener, names


def test_an_instance_that_does_not_answer_gives_504_and_none_at_all_502(lone_proxy):
    proxy, listener, names = lone_proxy
    api = Api(proxy.url, checked=False)
    with socket.create_connection(listener.getsockname()):  # Fills the backlog.
        assert_problem(api.post("/v1/tables"), 504, "unavailable")
    listener.close()
    assert_problem(api.post("/v1/tables"), 502, "unavailable")
    names.addresses.clear()
    eventually(lambda: api.get("/v1/games").is_error and not proxy.log_lines()[-1]["upstream"])
    assert_problem(api.get("/v1/games"), 502, "unavailable")


def test_no_secret_is_logged_even_when_a_request_fails(lone_proxy):
    proxy, listener, _ = lone_proxy
    listener.close()
    api, table, secret = Api(proxy.url, checked=False), "0123456789abcdef01234567", "lcs_SECRET"
    stream = f"/v1/tables/{table}/stream?stream_token={secret}"
    api.get(stream, token=secret, key=secret, headers={"Referer": stream})
    api.get(f"/v1/tables/{table}/stream&stream_token={secret}")
    api.get(f"/v1/invites/{secret}")
    api.get(stream + "a" * 9000)
    api.request("POST", stream, content=b" " * 20_000)
    with socket.create_connection(("127.0.0.1", proxy.port)) as connection:
        connection.sendall(f"GET {stream} HTTP/1.1\r\nBad Header\r\n\r\n".encode())
        assert b'"code":"unreadable"' in connection.makefile("rb").read()
    eventually(lambda: len(proxy.log_lines()) == 6)
    logged = proxy.access_log.read_text() + proxy.error_log.read_text()
    assert secret not in logged
    assert table not in logged
    assert ("/v1/tables/01234567/stream", "502") in {
        (line["route"], line["upstream_status"]) for line in proxy.log_lines()
    }


def test_a_request_has_one_id_in_the_reply_and_in_both_logs(shared, proxied):
    request_id = proxied.get("/v1/games").headers["X-Request-ID"]
    eventually(lambda: request_id in shared.proxy.access_log.read_text())
    assert any(request_id in instance.log_file.read_text() for instance in shared.instances)


class Drop(socketserver.BaseRequestHandler):
    def handle(self):
        self.request.recv(1)


@pytest.mark.usefixtures("shared")  # Which skips where there is one loopback address.
def test_only_a_post_with_a_key_is_sent_on_after_an_instance_drops_it(server, tmp_path, cleanup):
    dropper = socketserver.TCPServer(("127.0.0.2", server.port), Drop)
    threading.Thread(target=cleanup.enter_context(dropper).serve_forever, daemon=True).start()
    cleanup.callback(dropper.shutdown)
    names = cleanup.enter_context(NameServer("api"))
    names.addresses += ["127.0.0.1", "127.0.0.2"]
    proxy = cleanup.enter_context(Proxy(tmp_path / "proxy", names.address, server.port))
    body = {"game": "douchebag", "players": ["Ann"]}

    def statuses(api):
        return {api.post("/v1/tables", body).status_code for _ in range(30)}

    assert statuses(Api(proxy.url, checked=False)) == {201, 502}
    assert statuses(KeyedApi(proxy.url)) == {201}
    assert {line["method"] for line in proxy.log_lines()} == {"POST"}


def test_instances_are_replaced_during_a_game_and_no_request_fails(deployment):
    seats = KeyedApi(deployment.proxy.url).dealt(options={"hand_size": 3})
    old = list(deployment.instances)
    with seats[0].stream(after=0) as updates:
        seen = [next(updates)]
        new = deployment.add_instance()
        time.sleep(3)  # As the docs say: each of nginx's workers has its own list of instances.
        eventually(lambda: move(seats) and requests_served(new))
        for instance in old:
            instance.process.terminate()
            eventually(lambda instance=instance: move(seats) and instance.process.poll() == 0)
            deployment.names.addresses.remove(instance.address)
        seen += updates
    move(seats)
    with seats[0].stream(headers={"Last-Event-ID": seen[-1]["id"]}) as updates:
        seen.append(next(updates))
        while seen[-1].get("more"):
            seen.append(next(updates))
    assert [event for update in seen for event in update["events"]] == seats[0].log()

    def only_the_new_one_is_tried():
        upstreams = [line["upstream"] for line in deployment.proxy.log_lines()[-6:]]
        return set(upstreams) == {f"{new.address}:{new.port}"}

    eventually(lambda: seats[0].table() and only_the_new_one_is_tried())
