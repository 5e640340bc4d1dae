"""The built-in queues, and reading a file of others."""

import re
import subprocess

import pytest

from examples.high_card import lastcall_high_card
from service.games import installed_games
from service.online.queues import load_queues
from service.settings import SettingError, Settings
from tests.support.api import ok
from tests.support.processes import LASTCALL, ROOT, clean_environment

TYCOON = '[quick]\ngame = "president"\noptions = { preset = "tycoon" }\n'


@pytest.fixture
def load(tmp_path):
    def loaded(text, games=None):
        (file := tmp_path / "queues.toml").write_bytes(text.encode())
        return load_queues(Settings(queues=str(file)), games or installed_games())

    return loaded


def test_the_built_in_queues_suit_strangers():
    queues = load_queues(Settings(), installed_games())
    rated = {name: queue.rated for name, queue in queues.items()}
    assert rated == {"president": True, "tycoon": True, "daifugo": True, "douchebag": False}
    for queue in queues.values():
        settings = queue.settings
        assert (settings.wording, settings.forfeits) == ("clean", "points")
        assert settings.auto_pass
        assert settings.hints != queue.rated
        assert (settings.chat, settings.notes, queue.webhooks) == (False, False, False)
        assert not getattr(queue.options, "party_rules", False)


def test_built_in_labels_are_translated(start_app, redis_server):
    api = start_app(redis_server)

    def labels(locale):
        listed = ok(api.get("/v1/queues", params={"locale": locale}))["queues"]
        return {queue["name"]: queue["label"] for queue in listed}

    assert labels("en")["douchebag"] == "Five-Point Star"
    assert labels("es")["president"] == "Presidente"
    assert labels("de")["douchebag"] != "Five-Point Star"


def test_the_manuals_file_is_read_also_as_notepad_saves_it(load):
    text = re.search(r"```toml\n(.*?)```", (ROOT / "docs/users.md").read_text(), re.DOTALL)[1]
    (blitz,) = load(text).values()
    assert (blitz.seats, blitz.options.max_rounds, blitz.settings.turn_seconds) == (4, 1, 15)
    assert load("\ufeff" + text.replace("\n", "\r\n")) == {"blitz": blitz}


def test_a_plug_in_game_can_have_a_queue(load):
    game = lastcall_high_card.GAME
    (queue,) = load(f'[high]\ngame = "{game.name}"', [game]).values()
    assert (queue.game, queue.seats) == (game, game.fewest_players(queue.options))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TYCOON + "wait = 3", "quick in .* There is no key wait."),
        (TYCOON + 'rated = "yes"', "The key rated can't be 'yes'"),
        (TYCOON + "wait_seconds = -1", "The key wait_seconds can't be -1"),
        (TYCOON + "seats = 2", "seats must be from 3 to"),
        (TYCOON + "settings = { clock = 3 }", "There is no setting clock."),
        (TYCOON + "settings = { turn_seconds = 0 }", "The setting turn_seconds can't be 0"),
        (TYCOON + "rated = true\nsettings = { hints = true }", "can't have hints"),
        (TYCOON.replace("preset", "variant"), "There is no option variant."),
        (TYCOON.replace("tycoon", "tyfoon"), "The option preset can't be 'tyfoon'"),
        (TYCOON.replace('"tycoon"', '"tycoon", jokers = false'), "works only with"),
        (TYCOON.replace("tycoon", "classic"), "president has no end"),
        (TYCOON.replace("president", "poker"), "There is no game poker."),
        (TYCOON.replace("quick", '"a/b"'), "a/b in .* A name has"),
        (TYCOON.replace("[quick]", ""), "Each queue is a section"),
        ("[quick]", "that has a game"),
        ("[quick", "Can't read the queue file"),
    ],
)
def test_a_fault_is_refused_by_name(load, text, words):
    with pytest.raises(SettingError, match=words):
        load(text)


def test_a_file_that_cannot_be_used_stops_the_start(tmp_path):
    command = [*LASTCALL, "serve", "--port", "0", "--queues", "missing.toml"]
    ended = subprocess.run(
        command, cwd=tmp_path, env=clean_environment(), capture_output=True, text=True, timeout=60
    )
    assert ended.returncode == 1
    assert ended.stderr.startswith("lastcall: Can't read the queue file missing.toml: No such file")
