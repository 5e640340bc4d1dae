"""`include=board`, wherever a table is returned."""

import pytest

from tests.support.api import ok
from tests.support.operator import KEY, Backend

BOARD = {"include": "board"}


def test_every_reply_that_holds_a_table_can_include_its_board(api):
    body = {"game": "douchebag", "players": ["Ann"]}
    created = api.post("/v1/tables", body, params=BOARD)
    (ann,) = api.admitted(created)
    joined = api.post("/v1/join", {"code": ann.code, "name": "Bob"}, params=BOARD)
    dealt = api.post(f"{ann.path}/actions/deal", {}, token=ann.token, params=BOARD)
    assert [len(r.json()["table"]["board"]["seats"]) for r in (created, joined)] == [1, 2]
    board = ok(dealt)["table"]["board"]
    assert len(board["moves"]) == 10
    assert ann.page(**BOARD)["table"]["board"] == board
    with ann.stream(**BOARD) as updates:
        assert next(updates)["table"]["board"] == board
    assert ann.spectator().page(**BOARD)["table"]["board"]["moves"] == []


def test_each_choice_of_parts_has_its_own_etag(api):
    (ann,) = api.dealt("douchebag", ["Ann"], bots=1)
    tags = set()
    for parts in ([], ["guide"], ["board"], ["guide", "board"]):
        reply = api.get(ann.path, token=ann.token, params={"include": ", ".join(parts)})
        assert [part for part in ("guide", "board") if part in ok(reply)] == parts
        tags.add(reply.headers["ETag"])
    assert len(tags) == 4


def test_the_board_speaks_the_viewers_language(api):
    (ann,) = api.dealt("douchebag", ["Ann"], bots=1)
    assert ann.page(locale="es", **BOARD)["table"]["board"]["zones"][0]["label"] == "Montón 1"


def test_the_operator_sees_a_hand_only_as_that_seat(start_app, redis_server):
    backend = Backend(start_app(redis_server, operator_keys=KEY))
    (ann,) = backend.create("president", ["ann-1"], bots=4, auto_deal={})

    def layouts(**query):
        return [zone["layout"] for zone in backend.inspect(ann, **BOARD, **query)["board"]["zones"]]

    assert ("hand" in layouts(), "hand" in layouts(seat=ann.id)) == (False, True)


@pytest.mark.parametrize(
    ("include", "named"),
    [("noguide", "noguide"), ("gide", "gide"), ("guide,boards", "boards"), ("x" * 500, "x" * 20)],
)
def test_a_part_that_does_not_exist_is_refused_by_name_and_nothing_is_done(api, include, named):
    (ann,) = api.create("douchebag", ["Ann"], bots=1)
    asked = {"token": ann.token, "params": {"include": include}}
    replies = [api.get(ann.path + end, **asked) for end in ("", "/events", "/stream")]
    for reply in [*replies, api.post(f"{ann.path}/actions/deal", {}, **asked)]:
        problem = reply.json()
        assert (problem["code"], problem["field"]) == ("invalid_field", "include")
        assert f'"{named}"' in problem["detail"]
    assert ann.table()["status"] == "lobby"


@pytest.mark.parametrize("include", ["Guide,BOARD", "board guide", " guide, board,"])
def test_the_parts_may_be_typed_in_any_case_and_order(api, include):
    (ann,) = api.create("douchebag", ["Ann"])
    assert {"guide", "board"} <= ann.page(include=include)["table"].keys()


def test_only_a_practice_table_says_that_it_is_one(api):
    def facts(**fields):
        return api.create("douchebag", ["Ann"], **fields)[0].page(**BOARD)["table"]["board"][
            "facts"
        ]

    assert (facts(), facts(practice={"seed": 1})) == ([], ["Practice table"])
