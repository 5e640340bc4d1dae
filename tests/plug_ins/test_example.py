"""examples/high_card, built and installed by pip, then served and tested as its author would."""

import shutil
import subprocess
import sys
from importlib.metadata import distributions

import pytest

from service.engine.cards import PACK
from tests.plug_ins.serving import LISTING_EVERY_GAME, ServedApi, server_with
from tests.support.api import move, ok
from tests.support.contract import document
from tests.support.processes import ROOT, clean_environment

EXAMPLE = ROOT / "examples/high_card"


def python(*arguments, cwd=None, **variables):
    command, env = [sys.executable, "-m", *arguments], clean_environment(**variables)
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    python("pip", "install", "--no-deps", "--target", folder, EXAMPLE)
    return str(folder)


@pytest.fixture(scope="module")
def api(installed, tmp_path_factory, redis_server):
    folder = tmp_path_factory.mktemp("example")
    with server_with({"PYTHONPATH": installed}, folder, redis_server) as server:
        yield ServedApi(server.url)


def test_installing_it_would_fetch_no_package_called_lastcall(installed):
    (package,) = distributions(path=[installed])
    assert not package.requires


def test_the_catalogue_and_the_contract_describe_it(api):
    game = api.game("high_card")
    assert (game["min_players"], game["max_players"]) == (2, 10)
    assert "high_card" in api.schemas["Table"]["discriminator"]["mapping"]
    assert "card" in api.schemas["HighCardPlayBody"]["properties"]
    assert {"HighCardPlayAction", "HighCardPlayedEvent", "HighCardDealtEvent"} <= set(api.schemas)
    assert {"not_your_card", "too_low"} <= set(api.contract.codes("play", 409))


def test_the_built_in_games_schemas_are_unchanged(api):
    # Its events and its move all have tags that President has too.
    assert api.changed_schemas() == LISTING_EVERY_GAME - {"UnknownEvent", "UnknownAnyMove"}
    for name in ("PlayBody", "PlayAction", "PlayedEvent", "DealtEvent", "PresidentTable"):
        assert api.schemas[name] == document()["components"]["schemas"][name]


def test_people_play_it(api):
    ann, bob = api.dealt("high_card", ["Ann", "Bob"], practice={"decks": [PACK]})
    assert ann.is_refused("play", card="2D") == "not_your_card"
    assert ann.is_refused("play", cards=["2C"]) == "unknown_field"
    ann.does("play", card="2C")
    assert bob.does("play", card="3D")["table"]["state"]["played"] == {ann.id: "2C", bob.id: "3D"}
    assert [event["text"] for event in bob.log()[2:]] == [
        "Everyone is dealt 5 cards.",
        "Ann plays 2♣.",
        "Bob plays 3♦.",
        "Ann takes 1 sip for the lowest card.",
        "The game is over.",
    ]


def test_it_speaks_spanish_to_whoever_asks(api):
    ann, _ = api.dealt("high_card", ["Ann", "Bob"], practice={"decks": [PACK]})
    page = ann.page(locale="es", include="guide")
    assert page["events"][-1]["text"] == "Cada jugador recibe 5 cartas."
    assert page["table"]["guide"]["prompt"].startswith("Juega una carta.")
    hint = ok(api.get(f"{ann.path}/hint", token=ann.token, params={"locale": "es"}))
    assert hint["text"].endswith("Es tu carta más alta.")
    assert ann.log()[-1]["text"] == "Everyone is dealt 5 cards."


def test_president_still_plays_beside_it(api):
    played = move(api.dealt("president"))["events"][0]
    assert played["type"] == "played"
    api.contract.check("PlayedEvent", played)


def test_its_own_tests_pass(installed, tmp_path):
    # Without the game's source beside them, they test what was installed.
    for name in ("pyproject.toml", "test_high_card.py"):
        shutil.copy(EXAMPLE / name, tmp_path)
    summary = python("pytest", "-q", cwd=tmp_path, PYTHONPATH=installed).splitlines()[-1]
    assert "passed" in summary
    assert "skipped" not in summary
