"""Which pages on other origins may call the API. None may call the operator's routes."""

import re

from flask import Flask, Response, request
from flask_cors import CORS

from service.api.operator_keys import PREFIX

_EXPOSED = ("Date", "ETag", "Idempotent-Replayed", "Location", "Retry-After", "X-Request-ID")


def allow(app: Flask, origins: list[str]) -> None:
    is_open = "*" in origins
    CORS(
        app,
        resources=re.compile(f"(?!{PREFIX})"),
        # As plain text, an IPv6 address would be taken for a pattern.
        origins="*" if is_open else [re.compile(re.escape(each) + "$") for each in origins],
        send_wildcard=is_open,
        methods=("GET", "HEAD", "POST", "PATCH", "DELETE", "OPTIONS"),
        expose_headers=_EXPOSED,
        max_age=7200,
        vary_header=False,
        intercept_exceptions=False,  # Problems are ordinary replies already.
    )
    app.before_request(_accept_preflight)
    if not is_open:
        app.after_request(_vary_by_origin)


def _accept_preflight() -> Response | None:
    """On any path, so that a page can read the problem that its mistyped request gets."""
    if request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers:
        return Response(status=204)
    return None


def _vary_by_origin(response: Response) -> Response:
    """flask-cors marks only the replies that it allows, so a cache could give anyone the rest."""
    response.headers.add("Vary", "Origin")
    return response
