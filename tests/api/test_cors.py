"""Calls from a page on another origin."""

import pytest

from service.settings import SettingError, load_settings
from tests.support.operator import KEY

ALLOWED = "Access-Control-Allow-Origin"


def preflight(api, path, method):
    headers = {
        "Origin": "http://app.example",
        "Access-Control-Request-Method": method,
        "Access-Control-Request-Headers": "authorization,idempotency-key",
    }
    return api.request("OPTIONS", path, headers=headers)


@pytest.mark.parametrize("method", ["GET", "POST", "PATCH", "DELETE"])
@pytest.mark.parametrize("path", ["/v1/tables", "/nowhere"])
def test_any_origin_may_call_by_default(api, path, method):
    response = preflight(api, path, method)
    assert (response.status_code, response.headers[ALLOWED]) == (204, "*")
    assert method in response.headers["Access-Control-Allow-Methods"]
    assert response.headers["Access-Control-Allow-Headers"] == "authorization, idempotency-key"


def test_a_page_may_read_how_long_to_wait(api):
    assert "Retry-After" in api.get("/v1/games").headers["Access-Control-Expose-Headers"]


def test_no_other_origin_may_call_the_operators_routes(start_app, redis_server):
    api, path = start_app(redis_server, operator_keys=KEY), "/v1/operator/tables"
    origin = {"Origin": "http://app.example"}
    replies = [api.get(path, token=token, headers=origin) for token in (KEY, None)]
    assert [reply.status_code for reply in replies] == [200, 401]
    for reply in (*replies, preflight(api, path, "GET")):
        assert not [name for name in reply.headers if name.lower().startswith("access-control")]


def test_origins_are_limited_to_those_listed_however_they_were_typed(start_app, redis_server):
    typed = """"https://a.example:443/", 'HTTP://B.example:80/game?x=1' http://[::1]:5173,
        capacitor://localhost,"""
    api = start_app(redis_server, cors_origins=typed)

    def allowed(origin):
        return api.get("/nowhere", headers={"Origin": origin}).headers.get(ALLOWED)

    listed = ["https://a.example", "http://b.example", "http://[::1]:5173", "capacitor://localhost"]
    assert [allowed(origin) for origin in listed] == listed
    others = ["http://a.example", "https://a.example.org", "https://a-example", "http://1:5173"]
    assert [allowed(origin) for origin in others] == [None] * 4
    assert ALLOWED not in api.get("/nowhere").headers


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("app.example.com", "https://app.example.com"),
        ("https://a.example, localhost:5173", "'localhost:5173'"),
        ("https://*.example.com", "wildcards"),
        ("https://bücher.example", "xn--"),
    ],
)
def test_an_origin_that_no_browser_sends_stops_the_start(typed, named):
    with pytest.raises(SettingError, match=named):
        load_settings({"cors_origins": typed}, {})
