"""A frontend that knows no game finishes each one by picks, with the JavaScript client."""

import json
import shutil
from pathlib import Path

import pytest

from service.games import president
from tests.plug_ins.serving import registered, server_with


@pytest.fixture(scope="module")
def finish(project, tmp_path_factory, redis_server):
    """Plays a game to its end, and gives the types of the moves that were picked."""
    shutil.copy(Path(__file__).with_name("picking.js"), project.folder)
    folder = tmp_path_factory.mktemp("picking")
    variables = registered(folder, high_card="examples.high_card.lastcall_high_card:GAME")
    with server_with(variables, folder, redis_server) as server:

        def play(game, **options):
            body = {"game": game, "players": list("ABCDE"), "options": options}
            new_table = json.dumps(body | {"practice": {"seed": 1}})
            output = project.run("node", "picking.js", SERVER_URL=server.url, NEW_TABLE=new_table)
            return set(json.loads(output))

        yield play


def test_douchebag(finish):
    assert finish("douchebag") == {"pull", "choose_target"}


@pytest.mark.parametrize("preset", president.GAME.presets)
def test_each_preset_of_president(finish, preset):
    assert finish("president", preset=preset, max_rounds=2, exchange="manual") == {"play", "give"}


def test_a_game_that_describes_no_board(finish):
    assert finish("high_card") == {"play"}
