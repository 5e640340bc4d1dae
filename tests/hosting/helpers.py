"""A client that retries as the docs say to, and ways to look at what it got."""

import secrets
import threading

import httpx

from tests.support.api import Api, code_of, ok
from tests.support.processes import eventually


class KeyedApi(Api):
    def post(self, path, body=None, key=None, **more):
        return super().post(path, body, key=key or secrets.token_hex(16), **more)


class RetryingApi(KeyedApi):
    def request(self, method, path, **more):
        def answer():
            response = Api.request(self, method, path, **more)
            return response.status_code != 503 and response

        return eventually(answer, 90)


class Follower:
    """Reads one stream in the background, and never reconnects.

    It passes over a message that only says who is connected, since that can come at any time.
    """

    def __init__(self, seat):
        self.seat, self.updates = seat, []
        self._thread = threading.Thread(target=self._read, daemon=True)
        self._thread.start()
        eventually(lambda: self.updates)

    def _read(self):
        try:
            with self.seat.via(Api(self.seat.api.url)).stream(after=0) as updates:
                for update in updates:
                    if update["events"] or update.get("reset") or not self.updates:
                        self.updates.append(update)
        except httpx.TransportError:
            return  # The test is over, and its server has gone.

    def wait_for(self, table, seconds=10):
        """Sooner than the heartbeat, which would hide a subscriber that hears nothing."""
        eventually(lambda: self.updates[-1]["id"] == table["history"], seconds)

    def assert_saw_everything_once(self):
        self.wait_for(self.seat.table())
        assert not any(update.get("reset") for update in self.updates)
        assert [event for update in self.updates for event in update["events"]] == self.seat.log()


def lasting(table):
    """Less who is connected, which lapses if a restart or a failover takes ten seconds."""
    return table | {"players": [player | {"connected": None} for player in table["players"]]}


def assert_unavailable(response):
    assert (response.status_code, code_of(response)) == (503, "unavailable")
    assert response.headers["Retry-After"] == "1"


def wait_until_ready(api):
    eventually(lambda: api.get("/readyz").status_code == 200, 60)
    ok(api.get("/healthz"))


def redis_warnings(server):
    warnings = [line["message"] for line in server.log_lines() if line["level"] == "warning"]
    return [warning for warning in warnings if "Redis" in warning]
