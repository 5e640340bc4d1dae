"""A client as the docs ask for: it retries with the same key, and resumes its streams."""

import contextlib
import copy
import http.client
import json
import threading
import time
import zlib
from collections import Counter

RETRY_SECONDS = 0.15
RETRIED_STATUSES = (502, 503, 504)
BROKEN = (OSError, http.client.HTTPException)
GZIP = {"Accept-Encoding": "gzip"}


class SurpriseError(Exception):
    """A reply that no fault should cause, or none before the deadline."""


class Client:
    def __init__(self, port, deadline):
        self.port, self.deadline = port, deadline
        self.secrets, self.counts = set(), Counter()
        self._counting, self._address = threading.Lock(), "127.0.0.1"

    def coming_from(self, address):
        """Another loopback address, with the same counts and secrets."""
        other = copy.copy(self)
        other._address = address
        return other

    def count(self, name):
        with self._counting:
            self.counts[name] += 1

    def get(self, path, token, unless=None):
        """None if the status is `unless`."""
        status, reply, _ = self._until_answered("GET", path, _bearer(token))
        if status == unless:
            return None
        if status != 200:
            raise SurpriseError(f"a read got {reply['code']}")
        return reply

    def post(self, path, body, key, token=None, drop_reply=False):
        """The status and the reply. With `drop_reply` the first is thrown away, as if lost."""
        self.secrets.add(key)
        request = ("POST", path, _bearer(token) | {"Idempotency-Key": key}, json.dumps(body))
        status, reply, replayed = self._until_answered(*request)
        if replayed:
            self.count("replies lost to a fault, then replayed")
        if drop_reply and status < 300:
            self.count("replies dropped on purpose")
            status, reply, _ = self._until_answered(*request)
        return status, reply

    def updates(self, path, stream_token, gzip, on_connect):
        """Every update from the table's first event on, across any number of connections."""
        path = f"{path}/stream?after=0&include=guide,board&stream_token={stream_token}"
        headers = dict(GZIP) if gzip else {}
        for _ in self._tries():
            with contextlib.suppress(*BROKEN), self._send("GET", path, headers) as response:
                if response.status in RETRIED_STATUSES:
                    continue
                if response.status != 200:
                    raise SurpriseError(f"a stream got {json.load(response)['code']}")
                on_connect()
                if _is_compressed(response):
                    self.count("stream connections compressed")
                fields = {}
                for line in _lines(response):
                    self._check_deadline()
                    if line:
                        name, _, fields[name] = line.partition(b": ")
                    elif b"data" in fields:
                        headers["Last-Event-ID"] = fields[b"id"].decode()
                        yield json.loads(fields.pop(b"data"))

    def _until_answered(self, method, path, headers, body=None):
        headers = headers | GZIP
        for _ in self._tries():
            with contextlib.suppress(*BROKEN), self._send(method, path, headers, body) as response:
                if response.status not in RETRIED_STATUSES:
                    replayed = "Idempotent-Replayed" in response.headers
                    return (
                        response.status,
                        json.loads(_unpacker(response)(response.read())),
                        replayed,
                    )
            self.count("requests retried")
        raise AssertionError("the tries end only by raising")

    def _tries(self):
        while True:
            self._check_deadline()
            yield
            time.sleep(RETRY_SECONDS)

    def _check_deadline(self):
        if time.monotonic() > self.deadline:
            raise SurpriseError("the run's time was up")

    @contextlib.contextmanager
    def _send(self, method, path, headers, body=None):
        connection = http.client.HTTPConnection(
            "127.0.0.1", self.port, timeout=40, source_address=(self._address, 0)
        )
        with contextlib.closing(connection):
            connection.request(method, path, body, headers)
            with connection.getresponse() as response:
                yield response


def _is_compressed(response):
    return response.headers["Content-Encoding"] == "gzip"


def _unpacker(response):
    return zlib.decompressobj(wbits=31).decompress if _is_compressed(response) else bytes


def _lines(response):
    """Each whole line, as soon as it has arrived."""
    unpack, rest = _unpacker(response), b""
    while chunk := response.read1():
        *lines, rest = (rest + unpack(chunk)).split(b"\n")
        yield from lines


def _bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}
