"""Bad input gets a 4xx that names the cause and changes nothing. Sloppy input just works."""

import json

import pytest

from tests.support.api import code_of, ok
from tests.support.decks import SMALL_DEAL


@pytest.fixture
def bob(api):
    return api.dealt(practice=SMALL_DEAL)[1]


def play(seat, content, **headers):
    path = f"{seat.path}/actions/play"
    return seat.api.request("POST", path, token=seat.token, content=content, headers=headers)


@pytest.mark.parametrize(
    ("body", "status", "code", "named"),
    [
        (b'{"cards": ["7C"', 400, "unreadable", "JSON"),
        (b"cards=7C", 400, "unreadable", "JSON"),
        (b'{"cards": ["\xff"]}', 400, "unreadable", "UTF-8"),
        (b'{"cards": ["\\ud800"]}', 400, "unreadable", "JSON"),
        (b'{"turn": NaN}', 400, "unreadable", "JSON"),
        (b'{"turn": 1e999}', 400, "unreadable", "range"),
        (b"[" * 8000 + b"]" * 8000, 400, "unreadable", "nested"),
        (b'{"a":' * 3000, 400, "unreadable", "nested"),
        (b" " * (16 * 1024 + 1), 413, "too_large", "16 KB"),
        (b'["7C"]', 422, "invalid_field", "object"),
        (b"null", 422, "invalid_field", "object"),
        (b"", 422, "invalid_field", "cards: This field is required"),
        (b'{"cards": null}', 422, "invalid_field", "required"),
        (b'{"cards": "7C"}', 422, "invalid_field", "list"),
        (b'{"cards": []}', 422, "invalid_field", "at least 1"),
        (b'{"cards": [7]}', 422, "invalid_field", "cards.0"),
        (b'{"cards": ["7C", null]}', 422, "invalid_field", "cards.1"),
        (b'{"cards": ["7C", "1X"]}', 422, "invalid_field", '"1X" is not a card'),
        (b'{"cards": ["7C"], "turn": 1.7}', 422, "invalid_field", "whole number"),
        (b'{"cards": ["7C"], "turn": true}', 422, "invalid_field", "whole number"),
        (b'{"cards": ["7C"], "turn": -1}', 422, "invalid_field", "turn: This must be at least 0"),
        (b'{"cards": [7], "turn": 1}', 422, "invalid_field", "cards.0"),
        (b'{"cards": ["7C"], "turn": "1"}', 422, "invalid_field", "whole number"),
        (b'{"cards": ["7C"], "type": "pass"}', 422, "invalid_field", "type"),
        (b'{"crads": ["7C"]}', 422, "unknown_field", "Did you mean cards?"),
        (b'{"cards": ["AS"]}', 409, "cards_not_held", "A♠"),
        (b'{"cards": ["7C", "7C"]}', 409, "cards_not_held", "copies"),
        (b'{"cards": ["7C", "10D"]}', 409, "mixed_ranks", "one rank"),
        (b'{"cards": ["7C"], "turn": 99}', 409, "stale_turn", "turn"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_play_names_its_cause_and_changes_nothing(bob, body, status, code, named):
    before = bob.table()
    response = play(bob, body)
    assert (response.status_code, code_of(response)) == (status, code)
    assert named in response.json()["detail"]
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert bob.table() == before


def test_a_chunked_body_is_bounded_too(bob):
    assert code_of(play(bob, iter([b" " * 4096] * 5))) == "too_large"


@pytest.mark.parametrize("card", ["10d", " 10 D ", "TD", "0d", "10♦", "t♦\ufe0f", "10♢", "１０ｄ"])
def test_a_card_is_read_however_it_is_written(bob, card):
    assert bob.does("play", cards=[card])["events"][0]["cards"] == ["10D"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded"])
def test_json_is_read_whatever_its_content_type_or_byte_order_mark(bob, encoding, kind):
    body = json.dumps({"cards": ["7♣"], "turn": None}, ensure_ascii=False).encode(encoding)
    assert ok(play(bob, body, **{"Content-Type": kind}))["table"]["state"]["top"] == ["7C"]


def test_the_wrong_player_phase_or_game_is_refused(api):
    ann, bob, *_ = api.create(practice=SMALL_DEAL)
    assert bob.is_refused("play", cards=["7C"]) == "wrong_phase"
    assert bob.is_refused("deal") == "not_host"
    ann.does("deal")
    assert ann.is_refused("deal") == "wrong_phase"
    assert ann.is_refused("play", cards=["3C"]) == "not_your_turn"
    assert ann.is_refused("pull", piles=[0, 1]) == "unknown_action"
    assert ann.is_refused("cheat") == "unknown_action"


def test_only_this_tables_acting_token_acts(api, bob):
    stranger = api.create()[1]
    path = f"{bob.path}/actions/play"
    refusals = {
        token: code_of(api.post(path, {"cards": ["7C"]}, token=token))
        for token in (None, "nonsense", stranger.token, bob.stream_token)
    }
    expected = ["missing_token", "invalid_token", "invalid_token", "read_only_token"]
    assert list(refusals.values()) == expected
    assert code_of(api.get(bob.path, token=stranger.token)) == "invalid_token"
    for route in ("events", "stream"):
        assert code_of(api.get(f"{bob.path}/{route}?stream_token={bob.token}")) == "invalid_token"


@pytest.mark.parametrize(
    ("fields", "code", "field"),
    [
        ({"game": "poker"}, "invalid_field", "game"),
        ({"game": None}, "invalid_field", "game"),
        ({"game": ["president"]}, "invalid_field", "game"),
        ({"players": []}, "invalid_field", "players"),
        ({"players": [""]}, "invalid_field", "players.0"),
        ({"players": [" \u200b\u3164"]}, "invalid_field", "players.0"),
        ({"players": ["Ann", "x" * 41]}, "invalid_field", "players.1"),
        ({"players": ["An\x00n"]}, "invalid_field", "players.0"),
        ({"players": ["Ann", " ANN"]}, "name_taken", "players"),
        ({"players": ["Straße", "STRASSE"]}, "name_taken", "players"),
        ({"players": ["Ann", "Ａ\u200bnn"]}, "name_taken", "players"),
        ({"players": ["Zoë", "zoe\u0308"]}, "name_taken", "players"),
        ({"players": ["Ann", "Bob"], "bots": 15}, "table_full", "players"),
        ({"options": {"jokres": True}}, "unknown_field", "options.jokres"),
        ({"options": {"ace_value": 1}}, "unknown_field", "options.ace_value"),
        ({"options": {"jokers": "yes"}}, "invalid_field", "options.jokers"),
        ({"options": {"hand_size": 14}}, "invalid_field", "options.hand_size"),
        ({"options": []}, "invalid_field", "options"),
        ({"settings": {"wording": "polite"}}, "invalid_field", "settings.wording"),
        ({"practice": {"seed": 2**70}}, "invalid_field", "practice.seed"),
        ({"practice": {"decks": [["3C"]]}}, "invalid_deck", "practice.decks.0"),
        ({"practice": {"decks": [["3C", "3C"]]}}, "invalid_deck", "practice.decks.0"),
        (
            {"game": "douchebag", "options": {"ace_value": True}},
            "invalid_field",
            "options.ace_value",
        ),
        (
            {"game": "douchebag", "options": {"variations": ["pussyplay"], "ace_value": 15}},
            "conflicting_options",
            "options.variations",
        ),
    ],
    ids=str,
)
def test_a_bad_table_is_refused_by_its_field(api, fields, code, field):
    problem = api.post("/v1/tables", {"game": "president", "players": ["Ann"]} | fields).json()
    assert (problem["code"], problem["field"]) == (code, field)


def test_names_take_any_script_and_emoji(api):
    names = ["李雷", "مریم", "Ἀθηνᾶ", "👩‍👩‍👧‍👦", "🍻", "<b>{0}</b>", "[[[[[[[[[[[[[[[[[[[["]
    ann = api.create(players=names)[0]
    assert [player["name"] for player in ann.table()["players"]] == names
    told = [names[0], f"\u2068{names[1]}\u2069", *names[2:]]
    assert [event["text"] for event in ann.log()] == [f"{n} joins the table." for n in told]


def test_codes_games_and_variations_ignore_case_and_stray_spaces(api):
    ann = api.create(" DoucheBag ", ["Ann"], options={"variations": [" Ｆull Circle"]})[0]
    bob = api.join(f" {ann.code[:3].lower()}-{ann.code[3:]} ", "  Bob\n the  builder ")
    assert bob.table()["options"]["target"] == "right"
    assert bob.table()["players"][1]["name"] == "Bob the builder"


@pytest.mark.parametrize("query", ["after=x", "after=-1", "limit=0", "wait=nan", "limit=inf"])
def test_a_bad_query_names_its_parameter(bob, query):
    assert bob.api.get(f"{bob.path}/events?{query}").json()["field"] == query.partition("=")[0]


def test_unknown_addresses_get_problems_too(api):
    assert code_of(api.get("/v1/tables/" + "0" * 24)) == "table_not_found"
    assert code_of(api.get("/v1/tables/}{")) == "table_not_found"
    assert code_of(api.get("/v2")) == "not_found"
    assert code_of(api.get("/web/%2e%2e/app.py")) == "not_found"
    assert code_of(api.post("/v1/join", {"code": "AAAAAA", "name": "Bob"})) == "unknown_code"
    assert code_of(api.request("DELETE", "/v1/games")) == "method_not_allowed"
    assert code_of(api.get("/v1/games?" + "x" * 9000)) == "too_large"
