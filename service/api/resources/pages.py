"""What is served outside the contract: the pages, the client, and the contract itself."""

from functools import cache
from pathlib import Path

import flask_swagger_ui
from flask import Blueprint, Response, current_app, request, send_from_directory
from werkzeug.http import generate_etag

from service.api.contract.document import contract_yaml
from service.api.joined_client import joined_client
from service.api.routing import Resource
from service.api.services import services

WEB = Path(__file__).parents[2] / "web"
SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'{styles}; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# The console holds the operator's key, so nothing in it may turn text into markup, or send a form.
_CONSOLE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"
)
# For a page's file that is opened by its own name, and so without the page's policy.
_INERT_POLICY = "default-src 'none'; frame-ancestors 'none'"

routes = Blueprint("pages", __name__)
_contract = cache(contract_yaml)
_tag_of = cache(generate_etag)


@routes.get("/")
def reference_page() -> Response:
    return _page("index.html", _POLICY.format(styles=""))


@routes.get("/console")
def console() -> Response:
    name = "index.html" if services().settings.operator_keys else "no-key.html"
    response = _page(f"console/{name}", _CONSOLE_POLICY)
    # Or a page of this origin that opened it could reach into it.
    response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
    return response


@routes.get("/client.js")
def client() -> Response:
    return _tagged(joined_client(), "text/javascript")


@routes.get("/web/<path:name>")
def page_file(name: str) -> Response:
    return _page(name, _INERT_POLICY)


@routes.get("/docs")
def docs() -> Response:
    return _page("docs/index.html", _POLICY.format(styles=" 'unsafe-inline'"))


@routes.get("/docs/<name>")
def docs_file(name: str) -> Response:
    return send_from_directory(SWAGGER_UI, name)


@routes.get("/openapi.yaml")
def openapi() -> Response:
    text = current_app.config.get("CONTRACT") or _contract_of_this_app()
    return _tagged(text, "application/yaml")


def _tagged(text: bytes, media_type: str) -> Response:
    response = Response(text, content_type=f"{media_type}; charset=utf-8")
    response.cache_control.no_cache = True
    response.set_etag(_tag_of(text))
    response.make_conditional(request)
    return response


def _contract_of_this_app() -> bytes:
    """For an app that `lastcall serve` didn't start, which may have had blueprints added."""
    resources = tuple(b for b in current_app.blueprints.values() if isinstance(b, Resource))
    return _contract(tuple(services().games.values()), resources)


def _page(name: str, policy: str) -> Response:
    response = send_from_directory(WEB, name)
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    return response
