"""An operator's backend, for tests: its calls, and a receiver of its webhooks."""

import base64
import contextlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook, WebhookVerificationError

from service.storage.errors import DamagedTableError
from service.storage.replies import unpack
from tests.support.api import ok
from tests.support.processes import eventually

KEY = "an-operator-key-of-enough-length-0001"
SECRET = "whsec_" + base64.b64encode(b"a webhook secret that is long enough.").decode()
TABLES = "/v1/operator/tables"


def users(*ids):
    return [{"name": user_id.partition("-")[0].title(), "user_id": user_id} for user_id in ids]


class Backend:
    def __init__(self, api, key=KEY):
        self.api, self.key = api, key

    def request(self, method, path, body=None, **more):
        return self.api.request(method, f"/v1/operator{path}", self.key, json=body, **more)

    def create(self, game="douchebag", players=("ann-1", "bob-2"), **fields):
        """The seats of a new managed table. It is for practice, so that its first seat deals."""
        body = {"game": game, "players": users(*players), "practice": {}, **fields}
        return self.api.admitted(self.request("POST", "/tables", body))

    def seat(self, at, user_id):
        (user,) = users(user_id)
        return self.api.admitted(self.request("POST", f"/tables/{at.table_id}/seats", user))[0]

    def inspect(self, at, **query):
        return ok(self.request("GET", f"/tables/{at.table_id}", params=query))

    def post(self, at, type, key=None, **fields):
        return self.request("POST", f"/tables/{at.table_id}/actions/{type}", fields, key=key)

    def does(self, at, type, **fields):
        return ok(self.post(at, type, **fields))

    def page(self, **query):
        return ok(self.request("GET", "/tables", params=query))

    def ids(self, **query):
        pages = [self.page(**query)]
        while pages[-1]["cursor"]:
            pages.append(self.page(**query, cursor=pages[-1]["cursor"]))
        return [table["id"] for page in pages for table in page["tables"]]

    def delete(self, at):
        return self.request("DELETE", f"/tables/{at.table_id}")

    def erase(self, user_id):
        return self.request("DELETE", f"/users/{user_id}")


class Receiver(ThreadingHTTPServer):
    """Checks each signature. `answer` is given each body, and returns the status to answer with."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hooks"
        self.flags = ("--operator-keys", KEY, "--webhook-url", self.url, "--webhook-secret", SECRET)
        self.answer, self.tries = lambda body: 204, []
        self.answer_headers = {}
        self.unverified = []  # The ids of those whose signature was wrong.

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A sender that was killed leaves a broken connection."""

    def delivered(self, at, type):
        return [
            each
            for each in self.tries
            if (each["status"], each["type"], each["data"]["table_id"]) == (204, type, at.table_id)
        ]

    def awaited(self, at, type, seconds=30):
        return eventually(lambda: self.delivered(at, type), seconds)[-1]["data"]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        raw = self.rfile.read(length)
        try:
            body = Webhook(SECRET).verify(raw, dict(self.headers))
        except (WebhookVerificationError, ValueError):
            if len(raw) == length:  # Or else its sender was killed halfway.
                self.server.unverified.append(self.headers["webhook-id"])
            raise
        status = self.server.answer(body)
        tried = {"id": self.headers["webhook-id"], "path": self.path, "status": status, "raw": raw}
        self.server.tries.append(body | tried | {"login": self.headers["Authorization"]})
        self.send_response(status)
        usual = {"Location": "/elsewhere", "Content-Length": "0"}
        for header in (usual | self.server.answer_headers).items():
            self.send_header(*header)
        self.end_headers()

    def log_message(self, *_):
        pass


def everything_in(redis):
    """Every key's name and contents, with kept replies unpacked."""
    readers = {
        b"string": lambda key: [redis.get(key) or b""],
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"hash": lambda key: [part for pair in redis.hgetall(key).items() for part in pair],
        b"zset": lambda key: redis.zrange(key, 0, -1),
        b"none": lambda key: [],
    }
    found = []
    for key in redis.scan_iter():
        for value in (key, *readers[redis.type(key)](key)):
            found.append(value)
            with contextlib.suppress(DamagedTableError):
                found.append(unpack(value))
    return b"\n".join(found).decode(errors="replace")
