"""Users, for tests: their calls, and an identity provider on loopback."""

import json
import re
import threading
import time
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec

from service.storage.store import table_key
from tests.support.api import Api, ok

ISSUER, AUDIENCE = "https://accounts.example.com", "cards"


@dataclass
class Person:
    api: Api
    id: str
    token: str

    def via(self, api):
        return replace(self, api=api)

    def request(self, method, path, body=None, **more):
        return self.api.request(method, f"/v1{path}", self.token, json=body, **more)

    def profile(self):
        return ok(self.request("GET", "/me"))

    def record(self, queue):
        return next((each for each in self.profile()["records"] if each["queue"] == queue), None)

    def tables(self, **query):
        return ok(self.request("GET", "/me/tables", params=query))["tables"]

    def seated(self, path, body=None, **more):
        return self.api.admitted(self.request("POST", path, body, **more))[0]

    def joins(self, queue, **more):
        return self.seated(f"/queues/{queue}/join", **more)

    def leaderboard(self, queue, **query):
        return ok(self.request("GET", f"/queues/{queue}/leaderboard", params=query))


def signed_in(api, response):
    assert response.status_code == 201, response.text
    return Person(api, response.json()["user"]["id"], response.json()["user_token"])


def guest(api, name="Ann", **more):
    return signed_in(api, api.post("/v1/users", {"name": name}, **more))


def own_user(backend, user_id, name="Ann", **more):
    response = backend.request("POST", f"/users/{user_id}/tokens", {"name": name}, **more)
    return signed_in(backend.api, response)


def lose_connection(redis, seat, in_seconds=0):
    """As if the seat had last been heard of long ago."""
    key, ends = table_key(seat.table_id), int((time.time() + in_seconds) * 1000) - 1
    leases = redis.client.hget(key, "presence").decode()
    redis.client.hset(key, "presence", re.sub(rf"\b{seat.id}=\d+", f"{seat.id}={ends}", leases))
    redis.client.publish(key, "presence")


class Provider(ThreadingHTTPServer):
    """Serves `published` as its keys, once `answers` is set."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/jwks.json"
        self.flags = ("--jwks-url", self.url, "--jwt-issuer", ISSUER, "--jwt-audience", AUDIENCE)
        self.key = ec.generate_private_key(ec.SECP256R1())
        public = jwt.algorithms.ECAlgorithm.to_jwk(self.key.public_key(), as_dict=True)
        self.published, self.requests = {"keys": [public | {"kid": "one"}]}, 0
        self.answers = threading.Event()
        self.answers.set()

    def token(self, sub="ann-1", key=None, algorithm="ES256", kid="one", **claims):
        claims = {"sub": sub, "iss": ISSUER, "aud": AUDIENCE, "exp": time.time() + 600} | claims
        given = {name: value for name, value in claims.items() if value is not None}
        key = None if algorithm == "none" else key or self.key
        return jwt.encode(given, key, algorithm, headers={"kid": kid})

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answers.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A service that gave up waiting leaves a broken connection."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.server.answers.wait(30)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(self.server.published).encode())

    def log_message(self, *_):
        pass
