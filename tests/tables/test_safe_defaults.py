"""What a table does with no settings, and what the operator's word fixes."""

import pytest

from service.engine.errors import RefusedError
from service.settings import load_settings
from service.tables.model.table import AutoDeal, Managed
from tests.support import douchebag_talk, president_talk
from tests.support.api import code_of, ok
from tests.support.operator import KEY, Backend


@pytest.mark.parametrize("given", [{}, {"turn_seconds": None, "abandon_seconds": None}])
def test_a_table_with_no_host_has_a_clock_and_an_end(given):
    game = douchebag_talk.lobby(managed=Managed(), settings=given)
    game.operator.does("set_options", settings=given)
    settings = game.table["settings"]
    assert (settings["turn_seconds"], settings["abandon_seconds"]) == (60, 300)


def test_a_lobby_does_not_deal_while_everyone_in_it_is_away():
    game = president_talk.lobby(players=1, managed=Managed(auto_deal=AutoDeal(10)))
    game.ann.does("step_away")
    game.waits(60)
    assert (game.table["status"], game.table["auto_deal_at"]) == ("lobby", None)
    game.ann.does("come_back")
    game.waits(10)
    assert game.table["status"] == "playing"


def test_the_table_passes_for_whoever_can_do_nothing_else():
    game = president_talk.facing("KC", "3C 4C", cat="AC 3D", settings={"auto_pass": True})
    game.waits(0.799)
    assert game.table["waiting_on"] == ["bob"]
    game.waits(0.001)
    assert [event["player_id"] for event in game.events("passed")] == ["bob"]
    assert game.tabletop.table.attendance_of(game.bob.id).in_game == 0
    game.waits(600)
    assert game.table["waiting_on"] == ["cat"]


def test_hints_can_be_switched_off(api):
    _, bob, *_ = api.dealt(settings={"hints": False})
    assert code_of(api.get(f"{bob.path}/hint", token=bob.token)) == "hints_off"


def test_an_opt_out_outlasts_leaving_and_coming_back():
    for managed in (None, Managed()):
        game = douchebag_talk.lobby(managed=managed)
        game.bob.does("opt_out", of="alcohol")
        game.bob.does("leave")
        game.seats_again("bob") if managed else game.joins("BOB")
        assert game.table["players"][-1]["opted_out"] == ["alcohol"]


FLAGS = {"wording": "clean", "forfeits": "points", "max_shots_per_turn": "3"}
FLAGS |= dict.fromkeys(("chat", "notes", "spectators", "hints"), "off")
LOOSER = [{"wording": "classic"}, {"forfeits": "drinks"}]
LOOSER += [{"max_shots_per_turn": most} for most in (4, None)]
LOOSER += [{name: True} for name in ("chat", "notes", "spectators", "hints")]


@pytest.fixture
def strict_api(start_app, redis_server):
    loaded = load_settings(FLAGS | {"turn_seconds": "30", "bot_level": "hard"}, {})
    given = {"table_defaults": loaded.table_defaults, "table_flags": loaded.table_flags}
    return start_app(redis_server, rate_limits="off", operator_keys=KEY, **given)


def test_no_player_loosens_a_flag(strict_api):
    (ann,) = strict_api.create(players=["Ann"], settings={"max_shots_per_turn": 1})
    assert ann.table()["fixed"] == sorted(f"settings.{name}" for name in FLAGS)
    listed = ok(strict_api.get("/v1/games?forfeits=drinks"))["settings"]
    assert {each["name"] for each in listed if each["fixed"]} == set(FLAGS)
    for looser in LOOSER:
        body = {"game": "president", "players": ["Ann"], "settings": looser}
        for reply in (
            strict_api.post("/v1/tables", body),
            ann.post("set_options", settings=looser),
        ):
            assert (code_of(reply), reply.json()["field"]) == (
                "fixed_by_operator",
                f"settings.{next(iter(looser))}",
            )
    assert ann.is_refused("set_chat", on=True) == "fixed_by_operator"
    assert code_of(strict_api.post(f"{ann.path}/screen", token=ann.token)) == "fixed_by_operator"
    free = {"max_shots_per_turn": 3, "turn_seconds": None, "bot_level": "easy"}
    assert ann.does("set_options", settings=free)["table"]["settings"].items() >= free.items()


def test_a_flag_that_leaves_nothing_to_loosen_fixes_nothing(start_app, redis_server):
    loaded = load_settings({"chat": "on", "wording": "classic"}, {})
    api = start_app(
        redis_server,
        table_defaults=loaded.table_defaults,
        table_flags=loaded.table_flags,
        rate_limits="off",
    )
    assert "fixed" not in api.create(settings={"chat": False, "wording": "clean"})[0].table()


def test_the_operators_call_beats_its_flag(strict_api):
    ann, _ = Backend(strict_api).create(host_user_id="ann-1", settings={"chat": True})
    ok(ann.post("say", text="Hello"))


def test_the_operators_lock_and_preset_hold_at_an_open_table():
    game = president_talk.lobby(players=1)
    game.ann.does("lock")
    game.operator.does("lock")
    game.operator.does("set_options", options={"preset": "tycoon"})
    assert {"locked", "options.preset", "options.party_rules"} <= set(game.table["fixed"])
    assert game.ann.cannot("unlock") == "fixed_by_operator"
    assert game.ann.cannot("set_options", options={"party_rules": True}) == "fixed_by_operator"
    game.ann.does("set_options", options={"runs": True})
    game.ann.does("leave")
    with pytest.raises(RefusedError, match="locked"):
        game.joins("bob")
    game.operator.does("unlock")
    game.joins("bob")
    game.bob.does("lock")
    game.bob.does("unlock")
