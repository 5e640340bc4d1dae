"""`practice: {scene}` opens a table in a named situation."""

import json

import pytest

from service.cli import main
from service.conformance import ConformanceSuite
from service.conformance.tabletop import Tabletop
from service.engine.cards import PACK
from service.engine.errors import RefusedError
from service.engine.practice import PracticeScene
from service.games import douchebag, president
from service.games.president.presets import PRESETS
from service.tables.actions import scenes
from tests.plug_ins.games import variant
from tests.support.api import ok, play_until
from tests.support.operator import KEY, Backend


def opened(api, scene, game="president", players=("Ann",), **fields):
    return api.create(game, list(players), practice={"scene": scene}, **fields)


def offers(table, type):
    return any(action["type"] == type for action in table["legal_actions"])


def rank(table):
    return next(s["rank"] for s in table["state"]["seats"] if s["player_id"] == table["you"])


PRESIDENT = {
    "lobby": lambda t, s: t["status"] == "lobby" and offers(t, "deal"),
    "lead": lambda t, s: offers(t, "play") and not offers(t, "pass"),
    "follow": lambda t, s: offers(t, "play") and offers(t, "pass"),
    "must_pass": lambda t, s: offers(t, "pass") and not offers(t, "play"),
    "waiting": lambda t, s: s["top"] and t["waiting_on"] != [t["you"]],
    "out": lambda t, s: s["phase"] == "playing" and not s["hand"],
    "revolution": lambda t, s: s["reversed"] and offers(t, "play"),
    "eight_cut": lambda t, s: s["last_play"]["cards"][0][0] == "8" and not s["top"],
    "suit_lock": lambda t, s: s["locked_suits"] and offers(t, "pass"),
    "round_over": lambda t, s: s["phase"] == "dealing" and rank(t),
    "exchange": lambda t, s: offers(t, "give"),
    "president": lambda t, s: rank(t) == "president" and offers(t, "order_drink"),
    "meeting": lambda t, s: offers(t, "stop_drinking"),
    "sweep": lambda t, s: offers(t, "sweep"),
    "bankrupt": lambda t, s: s["bankrupt"] == t["you"],
    "game_over": lambda t, s: t["result"]["reason"] == "played_out" and offers(t, "rematch"),
}
DOUCHEBAG = {
    "lobby": lambda t, s: offers(t, "deal"),
    "initial_pull": lambda t, s: s["phase"] == "initial_pull" and offers(t, "pull"),
    "choosing": lambda t, s: offers(t, "choose_target"),
    "drinking": lambda t, s: offers(t, "drink"),
    "second_pull": lambda t, s: s["phase"] == "second_pull" and offers(t, "pull"),
    "punching": lambda t, s: offers(t, "punch"),
    "waiting": lambda t, s: t["waiting_on"] not in ([], [t["you"]]),
    "finale": lambda t, s: s["centre"] and t["forfeit"],
    "game_over": lambda t, s: t["result"]["reason"] == "played_out",
}
SHOWS = {"president": PRESIDENT, "douchebag": DOUCHEBAG}


@pytest.mark.parametrize("game", SHOWS)
def test_the_catalogue_lists_each_scene_and_each_opens_as_its_fixture_shows(
    api, game, capsysbinary
):
    listed = next(each for each in ok(api.get("/v1/games"))["games"] if each["name"] == game)
    assert [scene["name"] for scene in listed["scenes"]] == list(SHOWS[game])
    main(["scenes"])
    fixtures = json.loads(capsysbinary.readouterr().out)[game]
    for name, shows in SHOWS[game].items():
        seats = opened(api, name, game)
        table, fixture = seats[0].page(include="guide,board")["table"], fixtures[name]["table"]
        assert shows(table, table["state"]), name
        assert [seat.id for seat in seats] == [player["id"] for player in table["players"]]
        for part in ("state", "board", "guide", "legal_actions", "result"):
            assert fixture[part] == table[part], (name, part)


def test_a_scene_is_reached_by_real_moves_and_can_be_played_to_the_end(api):
    seats = opened(api, "bankrupt", options={"max_rounds": 2})
    types = [event["type"] for event in seats[0].log()]
    assert (types.count("dealt"), types.count("round_ended")) == (2, 1)
    assert "went_bankrupt" in types
    table = play_until(seats)
    assert table["state"]["seats"][-1]["player_id"] == seats[0].id


def test_it_keeps_the_players_and_bots_that_are_given_and_supplies_the_rest(api):
    seats = opened(api, "follow", players=["Zoe", "bob"], bots=1)
    table = seats[0].table()
    assert [player["name"] for player in table["players"]] == ["Zoe", "bob", "Bot 1", "Ann", "Cat"]
    assert ([seat.id for seat in seats], table["waiting_on"]) == (["p1", "p2", "p4", "p5"], ["p1"])


def test_a_managed_table_is_filled_with_bots(start_app, redis_server):
    backend = Backend(start_app(redis_server, operator_keys=KEY))
    (ann,) = backend.create("president", ["ann-1"], practice={"scene": "exchange"})
    assert [player["bot"] for player in ann.table()["players"]] == [False, *[True] * 4]
    assert offers(ann.table(), "give")


def test_a_seed_gives_other_cards_and_the_same_ones_each_time():
    def hands(seed):
        return Tabletop(president.GAME, ["Ann"], seed=seed, scene="follow").table.state.hands

    assert hands(1) == hands(1) != hands(2) != hands(-(2**63)) != hands(2**63 - 1)


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("bots", [0, 6, 15])
def test_presidents_scenes_open_under_every_preset_at_any_size(preset, bots):
    for name, scene in president.GAME.scenes.items():
        table = Tabletop(president.GAME, ["Ann"], bots, {"preset": preset}, scene=name).table
        assert scene.reached(table.state, "p1"), name


def test_douchebags_scenes_open_at_a_full_table():
    for name, scene in douchebag.GAME.scenes.items():
        assert scene.reached(Tabletop(douchebag.GAME, ["Ann"], 15, scene=name).table.state, "p1")


@pytest.mark.parametrize(
    ("practice", "options", "told"),
    [
        ({"scene": "folow"}, {}, 'no scene "folow". It has lobby, lead, follow'),
        ({"scene": "bankrupt"}, {"max_rounds": 1}, "can't be reached"),
        ({"scene": "revolution", "decks": [PACK[::4]]}, {}, "can't be reached"),
    ],
)
def test_a_scene_that_cannot_be_had_is_refused(api, practice, options, told):
    body = {"game": "president", "players": ["Ann"], "options": options, "practice": practice}
    problem = api.post("/v1/tables", body).json()
    assert (problem["code"], problem["field"]) == ("invalid_scene", "practice.scene")
    assert told in problem["detail"]


def test_the_search_for_a_scene_is_bounded():
    asked = []
    never = PracticeScene("It never comes.", lambda state, you: asked.append(state))
    with pytest.raises(RefusedError, match="can't be reached"):
        Tabletop(variant(rounds=10**6, scenes={"never": never}), ["Ann"], scene="never")
    assert scenes.MOST_MOVES < len(asked) < scenes.MOST_MOVES + 100


def test_a_plug_in_names_its_own_and_the_suite_finds_one_that_is_never_reached():
    class Suite(ConformanceSuite):
        game = variant(
            rounds=3,
            scenes={
                "second": PracticeScene("One nod is done.", lambda state, you: state.turns == 1),
                "never": PracticeScene("Too many nods.", lambda state, you: state.turns == 9),
            },
        )

    Suite().test_every_scene_opens_and_plays_on("second")
    with pytest.raises(AssertionError, match="the scene never can't be opened"):
        Suite().test_every_scene_opens_and_plays_on("never")
