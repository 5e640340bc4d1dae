"""Who may use the operator's routes, and what nobody else can do or see."""

import re

import pytest

from service.settings import SettingError, Settings
from service.tables.actions.dispatch import HOST_ACTIONS
from tests.support.api import Api, assert_limited, code_of, ok
from tests.support.contract import document
from tests.support.operator import KEY, SECRET, Backend, users


def operations(prefix, table_id):
    for path, methods in document()["paths"].items():
        if path.startswith(prefix):
            filled = path.replace("{table_id}", table_id).replace("{user_id}", "ann-1")
            yield from ((method.upper(), filled) for method in methods)


def test_with_no_key_the_routes_do_not_exist(api):
    for method, path in [
        *operations("/v1/operator", api.create()[0].table_id),
        ("PUT", "/v1/operator/tables"),
    ]:
        assert code_of(api.request(method, path, KEY)) == "not_found"


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"operator_keys": f"{KEY},hunter2"}, "at least 32"),
        ({"operator_keys": ","}, "at least 32"),
        ({"webhook_url": "http://localhost/hunter2", "webhook_secret": SECRET}, "--operator-keys"),
        ({"operator_keys": KEY, "webhook_url": "ftp://hunter2"}, "http://"),
        ({"operator_keys": KEY, "webhook_url": "http://u:hunter2@127.0.0.1:85300/"}, "its port"),
        ({"operator_keys": KEY, "webhook_url": "http://u:hunter2@a..b/"}, "its host"),
        ({"operator_keys": KEY, "webhook_url": "http://u:hunter2@[1:2]/"}, "its host"),
        (
            {"operator_keys": KEY, "webhook_url": "http://localhost", "webhook_secret": "hunter2"},
            "whsec_",
        ),
    ],
)
def test_a_bad_secret_is_refused_without_being_quoted(settings, named):
    with pytest.raises(SettingError, match=named) as refused:
        Settings(**settings)
    assert not re.search(f"hunter2|{KEY}", str(refused.value))


def test_keys_rotate_have_no_limits_and_stay_out_of_the_log(start_server):
    limits = ("--tables-per-minute", 1, "--wrong-codes-per-minute", 2, "--open-tables", "off")
    server = start_server("--operator-keys", f"{KEY}, {KEY[::-1]}", *limits)
    api = Api(server.url)
    assert (
        code_of(api.post("/v1/tables", {"game": "president", "players": ["A"]})) == "tables_closed"
    )
    wrong = Backend(api, KEY[:-1])
    assert [code_of(wrong.request("GET", "/tables")) for _ in range(2)] == [
        "invalid_operator_key"
    ] * 2
    assert_limited(wrong.request("GET", "/tables"))
    for key in (KEY, KEY[::-1]) * 2:
        Backend(api, key).create()
    listed = Backend(api).request("GET", "/tables", params={"user_id": "ann-1"})
    assert (len(listed.json()["tables"]), "Access-Control-Allow-Origin" in listed.headers) == (
        4,
        False,
    )
    ok(Backend(api).erase("ann-1"))
    assert not re.search(f"{KEY[:20]}|{KEY[:-20:-1]}|ann-1", server.log_file.read_text())
    assert (
        'lastcall_tables_created_total{game="douchebag",kind="managed"} 4.0'
        in api.get("/metrics").text
    )


@pytest.mark.parametrize("reached", [[], ["deal"], ["deal", "end"]], ids=str)
def test_no_token_or_code_gives_a_power_or_shows_a_user_id(backend, reached):
    setup = {"metadata": {"league": "secret-league"}, "settings": {"host_claim_seconds": 1}}
    ann, bob = backend.create(players=("ann-secret", "bob-secret"), **setup)
    for action in reached:
        backend.does(ann, action)
    api, code, before = backend.api, backend.api.create()[0].code, backend.inspect(ann)
    assert (ann.code, ann.table()["code"], before["host"]) == (None, None, None)
    powers = {kind.type_name(): kind.example for kind in HOST_ACTIONS} | {"claim_host": {}}
    assert not powers.keys() & {action["type"] for action in ann.table()["legal_actions"]}

    shown = []
    for secret in (ann.token, ann.stream_token, code, ann.table_id, None):
        for method, path in operations("/v1/operator", ann.table_id):
            assert api.request(method, path, secret, json={}).status_code == 401
        for method, path in operations("/v1/tables/", ann.table_id):
            name = path.rpartition("/")[2]
            if name in powers:
                assert api.post(path, powers[name], token=secret).status_code in (401, 403, 409)
            elif method == "GET" and name != "stream":
                shown.append(api.get(path, token=secret, params={"seat": bob.id}).text)
    assert code_of(api.post(f"{ann.path}/actions/end", token=KEY)) == "invalid_token"
    assert backend.inspect(ann) == before

    with ann.stream(after=0) as updates:
        shown += [str(next(updates)), str(ann.does("step_away")), str(next(updates))]
    assert not re.search("secret|user_id|metadata", "".join(shown))
    assert [player["user_id"] for player in before["players"]] == ["ann-secret", "bob-secret"]


def test_knowing_the_operators_idempotency_key_gives_no_seat(backend):
    key, body = "match-0000000001", {"game": "douchebag", "players": users("ann-1")}
    first, again = (backend.request("POST", "/tables", body, key=key) for _ in range(2))
    assert (first.content, again.headers["Idempotent-Replayed"]) == (again.content, "true")
    guess = backend.api.post("/v1/tables", {"game": "douchebag", "players": ["Ann"]}, key=key)
    assert guess.json()["table"]["id"] != first.json()["table"]["id"]


@pytest.mark.parametrize("token", ["operator", "p1", KEY[:-1]])
def test_knowing_the_operators_idempotency_key_replays_none_of_its_replies(backend, token):
    ann, _ = backend.create()
    backend.does(ann, "lock", key="guessable")
    refused = backend.api.post(f"{ann.path}/actions/lock", token=token, key="guessable")
    assert code_of(refused) == "invalid_token"
