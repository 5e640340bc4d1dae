"""What every reply gets, errors included: CORS headers, a request id, a log line and metrics."""

import itertools
import re
import secrets
import time
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import msgspec

from service import logs
from service.api import problems
from service.api.metrics import Metrics
from service.engine.errors import Refusal

Headers = list[tuple[str, str]]

_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_METHODS = ("GET", "HEAD", "POST", "OPTIONS")
_EXPOSED = "Date, ETag, Idempotent-Replayed, Location, Retry-After, X-Request-ID"
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", ", ".join(_METHODS)),
    # The wildcard doesn't cover Authorization, and old browsers don't know it.
    (
        "Access-Control-Allow-Headers",
        "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, *",
    ),
    ("Access-Control-Max-Age", "7200"),
]


class Middleware:
    def __init__(
        self, app: WSGIApplication, origins: str, metrics: Metrics, end_streams: Callable[[], None]
    ) -> None:
        self.end_streams = end_streams
        self._app = app
        self._metrics = metrics
        self._origins = {origin.strip().rstrip("/").lower() for origin in origins.split(",")}
        self._request_ids = map(f"{secrets.token_hex(4)}-{{:x}}".format, itertools.count(1))

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID", "")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = next(self._request_ids)
        # Routes add to this line. It never holds the URL, which can carry a stream token.
        line = environ["lastcall.log"] = {"request_id": request_id}

        def start(status: str, headers: Headers, exc_info: Any = None) -> Any:
            headers += self._cors(environ.get("HTTP_ORIGIN", ""))
            headers += (("X-Request-ID", request_id), ("X-Content-Type-Options", "nosniff"))
            self._record(environ, line, int(status[:3]), time.perf_counter() - started)
            return start_response(status, headers, exc_info)

        if (
            environ["REQUEST_METHOD"] == "OPTIONS"
            and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ
        ):
            start("204 No Content", list(_PREFLIGHT))
            return ()
        return self._app(environ, start)

    def raw_problem(self, refusal: Refusal) -> bytes:
        """A whole HTTP reply, for a request too broken to reach the application."""
        problem = problems.problem_for(refusal)
        body = msgspec.json.encode(problem)
        headers = [("Content-Type", problems.CONTENT_TYPE), ("Content-Length", str(len(body)))]
        headers += [("Connection", "close"), *self._cors("")]
        lines = [f"HTTP/1.1 {problem.status} {problem.title}", *map(": ".join, headers), "", ""]
        self._record({}, {"code": refusal.code}, refusal.status, 0)
        return "\r\n".join(lines).encode() + body

    def _cors(self, origin: str) -> Headers:
        exposed = ("Access-Control-Expose-Headers", _EXPOSED)
        if "*" in self._origins:
            return [("Access-Control-Allow-Origin", "*"), exposed]
        if origin and origin.lower() in self._origins:
            return [("Access-Control-Allow-Origin", origin), exposed, ("Vary", "Origin")]
        return [("Vary", "Origin")]

    def _record(
        self, environ: WSGIEnvironment, line: dict[str, Any], status: int, seconds: float
    ) -> None:
        rule = getattr(environ.get("werkzeug.request"), "url_rule", None)
        route = rule.rule if rule else line.pop("route", "other")
        method = environ.get("REQUEST_METHOD")
        self._metrics.count(route, line.get("action", ""), status, line.get("code", ""), seconds)
        logs.write(
            "error" if status >= 500 else "info",
            "request",
            method=method if method in _METHODS else "other",
            route=route,
            status=status,
            ms=round(seconds * 1000, 2),
            **line,
        )
