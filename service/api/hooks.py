"""What every reply gets, errors too: a language, an id, a log line and metrics."""

import itertools
import logging
import re
import secrets
import time

from flask import Response, g, request

from service.api.limits.addresses import client_address
from service.api.metrics import Metrics
from service.api.operator_keys import is_for_the_operator
from service.api.services import services

log = logging.getLogger(__name__)

_request_ids = map(f"{secrets.token_hex(4)}-{{:x}}".format, itertools.count(1))
_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
_METHODS = ("GET", "HEAD", "POST", "PATCH", "DELETE", "OPTIONS")


def begin() -> None:
    app, headers = services(), request.headers
    sent_id = headers.get("X-Request-ID", "")
    g.started = time.perf_counter()
    # Routes add to this line. It never holds the URL, which can hold a token.
    g.log = {"request_id": sent_id if _REQUEST_ID.fullmatch(sent_id) else next(_request_ids)}
    g.address, g.operator_key = client_address(request, app.settings.trusted_proxies), ""
    # Never from Accept-Language, which browsers send unasked.
    g.locale = locale = request.args.get("locale")
    g.language = app.languages.find(locale) if locale else app.languages.english


def finish(response: Response) -> Response:
    app, line, add = services(), g.log, response.headers.add
    if is_for_the_operator(request.path):
        response.headers["Cache-Control"] = "no-store"
    if g.locale:
        add("Content-Language", g.language.tag)
    add("X-Request-ID", line["request_id"])
    add("X-Content-Type-Options", "nosniff")
    _record(app.metrics, response.status_code, line, time.perf_counter() - g.started)
    return response


def _record(metrics: Metrics, status: int, line: dict[str, str], seconds: float) -> None:
    method, rule = request.method, request.url_rule
    route = rule.rule if rule else "other"
    metrics.count(route, line.get("action", ""), status, line.get("code", ""), seconds)
    fields = {
        "method": method if method in _METHODS else "other",
        "route": route,
        "status": status,
        "ms": round(seconds * 1000, 2),
        **line,
    }
    log.log(logging.ERROR if status >= 500 else logging.INFO, "request", extra={"fields": fields})
