"""What keeps a worker from making its players wait."""

import http.client
import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Api, ok
from tests.support.processes import ROOT, Server, eventually, frozen

# The service, with one more route, which tells how its worker runs.
OBSERVED = """
import gc, socket, gevent
from service import cli
from service.process import server

def observe():
    from flask import request
    from service.api.resources import pages

    client = request.environ["gunicorn.socket"]
    return {
        "no_delay": bool(client.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)),
        "frozen_objects": gc.get_freeze_count(),
        "threshold": gc.get_threshold()[0],
        "keeps_stacks": gevent.spawn(int).spawning_stack is not None,
        "contracts_built": pages._contract.cache_info().misses,
    }

def load(self, load=server._Server.load):
    app = load(self)
    app.add_url_rule("/observe", view_func=observe)
    return app

server._Server.load = load
cli.main()
"""


@pytest.fixture
def observed(tmp_path, redis_server):
    command = (sys.executable, "-c", OBSERVED, "serve")
    return Server(tmp_path, "--redis-url", redis_server.url, command=command)


def test_a_worker_collects_garbage_seldom_and_never_builds_the_contract(observed):
    with observed:
        api = Api(observed.url, checked=False)
        assert api.get("/openapi.yaml").content == (ROOT / "openapi.yaml").read_bytes()
        found = ok(api.get("/observe"))
    assert found["frozen_objects"] > 10_000
    assert (found["threshold"], found["keeps_stacks"]) == (10_000, False)
    assert found["contracts_built"] == 0


def test_a_connection_made_during_the_start_sends_without_delay(observed, cleanup):
    early = http.client.HTTPConnection("127.0.0.1", observed.port, timeout=60)
    with ThreadPoolExecutor() as pool:
        started = pool.submit(cleanup.enter_context, observed)
        eventually(lambda: early.connect() is None, 60, ignoring=[ConnectionRefusedError])
        assert "running" not in observed.output_file.read_text()
        started.result()
    early.request("GET", "/observe")
    assert json.load(early.getresponse())["no_delay"]


def test_a_wave_of_connections_waits_for_a_busy_worker(start_server, redis_server, cleanup):
    server = start_server("--redis-url", redis_server.url)
    (worker,) = eventually(server.workers)
    with frozen(worker):
        # Past the backlog, the kernel ignores a connection, which then times out.
        for _ in range(500):
            last = cleanup.enter_context(socket.create_connection(("127.0.0.1", server.port), 5))
    last.settimeout(30)
    last.sendall(b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n")
    assert last.recv(12) == b"HTTP/1.1 200"
