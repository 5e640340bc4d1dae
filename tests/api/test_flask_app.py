"""`create_app` gives an ordinary Flask app, which its own test client drives."""

import re
from functools import partial
from typing import Annotated

import pytest
import yaml
from flask import Flask, Response, g, url_for
from msgspec import Struct

from service.api.contract.document import contract
from service.api.reading.arguments import TableId
from service.api.reading.sources import Query
from service.api.reading.viewer import AnyViewer
from service.api.replies.successes import json_response
from service.api.routing import Resource, Tag
from service.app import create_app
from service.engine.shapes import doc
from service.games import installed_games
from service.settings import Settings
from tests.support.contract import document
from tests.support.operator import KEY


@pytest.fixture
def app(redis_server):
    return create_app(Settings(redis_url=redis_server.url, rate_limits="off"), installed_games())


def test_every_path_in_the_contract_matches_a_rule(app):
    assert isinstance(app, Flask)
    urls = app.url_map.bind("localhost")
    for path, operations in document()["paths"].items():
        for method in operations:
            assert urls.test(re.sub(r"\{\w+\}", "x", path), method.upper()), (method, path)


def test_the_test_client_plays_a_game_and_reaches_every_other_route(app):
    client = app.test_client()
    body = {"game": "douchebag", "players": ["Ann"], "bots": 1, "settings": {"bot_delay_ms": 0}}
    created = client.post("/v1/tables", json=body)
    table, path = created.json["table"], created.headers["Location"]
    auth = {"Authorization": f"Bearer {created.json['credentials'][0]['token']}"}
    while table["status"] != "finished":
        action = table["legal_actions"][0]
        table = client.post(f"{path}/actions/{action['type']}", json=action, headers=auth).json
        table = table["table"]
    assert client.post("/v1/join", json={"code": table["code"], "name": "Bob"}).status_code == 201
    assert client.post(f"{path}/actions/deal").json["code"] == "missing_token"
    others = ("/v1/games", f"/v1/invites/{table['code']}", "/healthz", "/readyz", "/openapi.yaml")
    assert [client.get(other).status_code for other in (path, *others)] == [200] * 6
    assert 'action="deal"' in client.get("/metrics").text


def test_the_test_clients_long_poll_is_woken_by_a_bot(app):
    client = app.test_client()
    body = {"game": "president", "players": ["Ann"], "bots": 4, "settings": {"bot_delay_ms": 200}}
    created = client.post("/v1/tables", json=body)
    path, token = created.headers["Location"], created.json["credentials"][0]["token"]
    dealt = client.post(f"{path}/actions/deal", headers={"Authorization": f"Bearer {token}"}).json
    page = client.get(f"{path}/events?after={dealt['table']['seq']}&wait=20").json
    assert page["events"][0]["type"] == "played"


def test_a_path_tells_its_methods_apart(app):
    client = app.test_client()
    for _ in range(2):
        assert client.get("/healthz").status_code == 200
        assert client.post("/healthz").status_code == 405
        assert set(client.options("/healthz").allow) == {"GET", "HEAD", "OPTIONS"}


class Cheer(Struct):
    """A cheer."""

    words: str


def contract_with(routes):
    return contract(installed_games(), [routes])


def test_one_declaration_routes_validates_and_documents(app):
    routes = Resource("cheers", Tag("Cheers", "For testing."))

    @routes.operation("GET", "/v1/tables/<table_id>/cheer", id="getCheer", reply=Cheer)
    def get_cheer(
        table_id: TableId,
        viewer: AnyViewer,
        times: Annotated[int, doc("How often.", ge=1, le=3), Query()] = 1,
    ) -> Response:
        """Cheer a table.

        Loudly.
        """
        return json_response(Cheer("hip " * times))

    app.register_blueprint(routes)
    client = app.test_client()
    created = client.post("/v1/tables", json={"game": "douchebag", "players": ["Ann"]})
    path = created.headers["Location"] + "/cheer"
    assert client.get(path, headers={"Authorization": "Bearer lct_x"}).status_code == 401
    assert client.get(f"{path}?times=2").json == {"words": "hip hip "}
    assert client.get(f"{path}?times=4").json["detail"] == "times: This must be at most 3."
    served = yaml.load(client.get("/openapi.yaml").text, yaml.CSafeLoader)
    entry = served["paths"]["/v1/tables/{table_id}/cheer"]["get"]
    assert (entry["summary"], entry["description"]) == ("Cheer a table", "Loudly.")
    assert served["components"]["parameters"]["Times"]["schema"]["maximum"] == 3
    assert {"404", "422"} <= set(entry["responses"])


def test_a_players_route_cannot_name_a_table_without_checking_its_viewer():
    routes = Resource("cheers", Tag("Cheers", "For testing."))
    with pytest.raises(TypeError, match="AnyViewer"):

        @routes.operation("GET", "/v1/tables/<table_id>/cheer", id="getCheer", reply=Cheer)
        def get_cheer(table_id: TableId) -> Response: ...


@pytest.mark.parametrize("spectators", [True, False])
def test_every_players_route_of_a_table_refuses_a_wrong_token(app, spectators):
    client = app.test_client()
    body = {"game": "douchebag", "players": ["Ann"], "settings": {"spectators": spectators}}
    ours, theirs = (client.post("/v1/tables", json=body).json for _ in range(2))
    wrong = {"Authorization": f"Bearer {theirs['credentials'][0]['token']}"}
    rules = [r for r in app.url_map.iter_rules() if r.rule.startswith("/v1/tables/<")]
    assert len(rules) >= 7
    for rule in rules:
        path = rule.rule.replace("<table_id>", ours["table"]["id"]).replace("<name>", "leave")
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            call = partial(client.open, path, method=method)
            assert call(headers=wrong).json["code"] == "invalid_token", rule
            assert spectators or call().json["code"] == "missing_token", rule


def test_a_route_can_build_its_own_address(app):
    app.add_url_rule("/here", "here", lambda: url_for("here", _external=True))
    assert app.test_client().get("/here", "https://cards.test").text == "https://cards.test/here"


@pytest.mark.parametrize("host", ["a..b", "x" * 300, "[", "caf\xe9:x", ""])
def test_an_odd_host_header_is_never_the_servers_fault(app, host):
    response = app.test_client().get("/healthz", environ_overrides={"HTTP_HOST": host})
    assert response.json["status"] in ("ok", 400)


@pytest.mark.parametrize(
    ("kind", "query"), [(int, ""), (int, "?times="), (str, ""), (int | None, "?other=1")]
)
def test_a_parameter_with_no_default_is_required_and_refused_by_name(app, kind, query):
    routes = Resource("cheers", Tag("Cheers", "For testing."))

    @routes.operation("GET", "/v1/cheer", id="getCheer", reply=Cheer)
    def get_cheer(times: Annotated[kind, doc("How often."), Query()]) -> Response:
        return json_response(Cheer(str(times)))

    app.register_blueprint(routes)
    client = app.test_client()
    problem = client.get(f"/v1/cheer{query}").json
    assert (problem["status"], problem["field"]) == (422, "times")
    assert problem["detail"] == "times: This field is required."
    assert client.get("/v1/cheer?times=2").json == {"words": "2"}
    assert contract_with(routes)["components"]["parameters"]["Times"]["required"]


def test_any_route_under_the_operators_prefix_needs_the_key_and_has_no_limits(start_redis):
    app = create_app(Settings(redis_url=start_redis().url, operator_keys=KEY), installed_games())
    routes = Resource("cheers", Tag("Cheers", "For testing."))

    @routes.operation("GET", "/v1/operator/cheer", id="getCheer", reply=Cheer)
    def get_cheer(user_id: Annotated[str, doc("Whom to cheer."), Query()] = "") -> Response:
        return json_response(Cheer(f"counted as '{g.address}'"))

    app.register_blueprint(routes)
    app.add_url_rule("/v1/operator/plain", "plain", lambda: "secret")
    client, key = app.test_client(), {"Authorization": f"Bearer {KEY}"}
    for path in ("/v1/operator/cheer", "/v1/operator/plain"):
        assert client.get(path).json["code"] == "missing_token"
        assert client.get(path, headers={"Authorization": "Bearer x"}).status_code == 401
    cheered = client.get("/v1/operator/cheer?user_id=ann&locale=es", headers=key)
    assert cheered.json == {"words": "counted as ''"}
    documented = contract_with(routes)["paths"]["/v1/operator/cheer"]["get"]
    assert documented["security"] == [{"operatorKey": []}]

    for path in ("/v1/operator/cheer", "/v1/operator/tables"):
        problem = client.get(f"{path}?userid=nobody", headers=key).json
        assert (problem["code"], problem["field"]) == ("unknown_field", "userid")
        assert problem["detail"].endswith("Did you mean user_id?")
    assert client.get("/v1/games?userid=nobody").status_code == 200
