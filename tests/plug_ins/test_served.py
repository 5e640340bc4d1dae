"""What a plug-in may do. One server has all these games, and each reply must fit its contract."""

import pytest

from tests.plug_ins.games import CONTRACT_NAMES
from tests.plug_ins.serving import LISTING_EVERY_GAME, ServedApi, registered, server_with
from tests.support.api import code_of, play_until

GAMES = ("quiet", "follow", "rich", "left", "right", "talker")


@pytest.fixture(scope="module")
def api(tmp_path_factory, redis_server):
    folder = tmp_path_factory.mktemp("plug-ins")
    targets = {name: f"tests.plug_ins.games:{name.upper()}" for name in GAMES}
    targets["high_card"] = "examples.high_card.lastcall_high_card:GAME"
    with server_with(registered(folder, **targets), folder, redis_server) as server:
        yield ServedApi(server.url)


def told(events):
    return [(event["type"], event["player_id"]) for event in events]


def test_a_start_and_a_move_that_announce_nothing_are_saved(api):
    ann, bob = api.create("quiet", ["Ann", "Bob"])
    assert told(ann.does("deal")["events"]) == [("silent_move", ann.id)]
    assert bob.table()["status"] == "playing"
    reply = ann.does("nod")
    assert [event["text"] for event in reply["events"]] == ["Ann makes a move."]
    assert reply["table"]["waiting_on"] == [bob.id]
    assert bob.table()["state"]["turns"] == 1


@pytest.mark.parametrize("delay", [0, 50])
def test_a_bots_move_that_announces_nothing_is_saved(api, delay):
    (ann,) = api.dealt("follow", ["Ann"], bots=1, settings={"bot_delay_ms": delay})
    reply = ann.does(**ann.table()["legal_actions"][0])
    if delay:
        ann.page(after=reply["table"]["history"], wait=10)
    assert told(ann.log()[-2:]) == [("silent_move", ann.id), ("silent_move", "p2")]
    assert ann.table()["state"]["turns"] == 2


def test_a_hand_that_holds_no_cards_does_not_break_the_guide(api):
    ann, bob = api.dealt("talker", ["Ann", "Bob"])
    table = ann.page(include="guide")["table"]
    assert table["guide"]["buttons"][0]["label"] == "Say a number: 1"
    assert bob.is_refused("guess", number=1) == "not_your_turn"
    assert ann.does(**table["legal_actions"][0])["table"]["waiting_on"] == [bob.id]


def test_chat_works_beside_plug_ins(api):
    (ann,) = api.create("president", ["Ann"], settings={"chat": True})
    assert ann.does("say", text="Hello")["events"][0]["note"] == "Hello"


def test_the_catalogue_gives_the_seat_cap(api):
    assert api.game("follow")["max_players"] == 3


def test_a_table_over_the_seat_cap_is_not_created(api):
    body = {"game": "follow", "players": ["Ann"], "bots": 3}
    assert code_of(api.post("/v1/tables", body)) == "table_full"
    assert api.post("/v1/tables", body | {"options": {"chairs": 4}}).status_code == 201


def test_a_table_at_the_seat_cap_takes_nobody_else(api):
    (ann,) = api.create("follow", ["Ann"], bots=1)
    api.join(ann.code, "Bob")
    assert code_of(api.post("/v1/join", {"code": ann.code, "name": "Cat"})) == "table_full"
    assert ann.is_refused("add_bot") == "table_full"
    assert "add_bot" not in [action["type"] for action in ann.table()["legal_actions"]]


def test_options_cannot_lower_the_seat_cap_below_those_seated(api):
    (ann,) = api.create("follow", ["Ann"], bots=2, options={"chairs": 4})
    assert ann.is_refused("set_options", options={"chairs": 2}) == "table_full"
    assert ann.does("set_options", options={"chairs": 3})["table"]["options"]["chairs"] == 3


def test_a_new_refusal_code_is_in_the_served_contract(api):
    (ann,) = api.dealt("follow", ["Ann"])
    assert ann.is_refused("lay", card="JK") == "no_such_card"
    assert "no_such_card" in api.contract.codes("lay", 409)
    assert "no_such_card" in api.schemas["ErrorCode"]["x-extensible-enum"]


@pytest.mark.parametrize(("game", "field"), [("left", "west"), ("right", "east")])
def test_two_plug_ins_may_have_the_same_class_names_and_tags(api, game, field):
    (ann,) = api.dealt(game, ["Ann"], options={field: 7})
    reply = ann.does("wave", **{field: 2})
    assert reply["table"]["options"] == {field: 7}
    assert reply["table"]["state"]["player"] == {field: 1}
    assert (reply["events"][0]["type"], reply["events"][0][field]) == ("waved", 1)


def test_the_later_of_two_shapes_with_one_name_gets_its_games_name_first(api):
    assert "west" in api.schemas["WaveBody"]["properties"]
    assert "east" in api.schemas["RightWaveBody"]["properties"]


@pytest.mark.parametrize("name", CONTRACT_NAMES)
def test_a_class_named_like_one_of_the_contracts_own_gets_a_prefix(api, name):
    assert "east" not in api.schemas[name].get("properties", {})
    shape = api.contract.resolved(api.schemas["RightView"]["properties"][name.lower()])
    assert list(shape["properties"]) == ["east"]


def test_plug_ins_change_only_the_schemas_that_list_every_game(api):
    assert api.changed_schemas() == LISTING_EVERY_GAME


def test_a_view_may_hold_lists_floats_dicts_and_nested_shapes(api):
    (ann,) = api.dealt("rich", ["Ann"])
    state = ann.table()["state"]
    assert state["by_seat"] == {"p1": [{"x": 1.5}]}
    assert state["shapes"][0] == {"type": "circle", "centre": {"x": 2.0}}
    with pytest.raises(AssertionError, match=r"by_seat\.p1\.0\.x doesn't fit"):
        api.contract.check("RichView", state | {"by_seat": {"p1": [{"x": "far"}]}})
    with pytest.raises(AssertionError, match="'y' was unexpected"):
        api.contract.check("RichView", state | {"by_seat": {"p1": [{"x": 1, "y": 2}]}})


def test_bots_options_and_points_come_with_the_table(api):
    settings = {"bot_delay_ms": 0, "forfeits": "points"}
    seats = api.dealt("high_card", ["Ann"], bots=3, options={"hand_size": 3}, settings=settings)
    table = play_until(seats)
    assert (len(table["state"]["played"]), len(table["state"]["hand"])) == (4, 2)
    assert sum(player["tally"]["points"] for player in table["players"]) == 1
