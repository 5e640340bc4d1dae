"""A table that an earlier release stored mid-play opens whole, and plays on."""

import json
from importlib.metadata import version

import pytest
from packaging.version import Version

from service.conformance.tabletop import Tabletop
from service.games import built_in_games
from service.tables.model.codec import encode_table
from tests.compatibility.stored import (
    FOLDER,
    SHAPES,
    as_far_as_known,
    load_keys,
    stored_shapes,
    unreadable,
)
from tests.hosting.helpers import lasting
from tests.support.api import NAMES, Api, Seat, ok, play_until
from tests.support.releases import COMMITS


def test_both_games_are_kept_as_every_release_stored_them():
    current = version("lastcall")
    releases = set(COMMITS) if Version(current).is_devrelease else {*COMMITS, current}
    assert len(list(SHAPES.glob("*.json"))) == len(releases)
    for release in releases:
        for game in ("douchebag", "president"):
            assert list(FOLDER.glob(f"{game}-{release}-format-*.json"))


# What service/tables/model/migrations.py rewrites. test_migrations.py checks each.
MIGRATED = ("former_names", "last_mentions", "round_marks", "muted", "users", "erased", "removed")
MIGRATED += ("fixed", "sat_out", "tally", "fled", "host_claim_seconds", "moderation")


@pytest.mark.parametrize("file", sorted(SHAPES.glob("*.json")), ids=lambda file: file.stem)
def test_whatever_a_release_could_store_is_read_with_the_same_defaults(file):
    faults = unreadable(json.loads(file.read_text()), stored_shapes())
    assert [
        fault for fault in faults if fault.partition(":")[0].split(".")[-1] not in MIGRATED
    ] == []


@pytest.mark.parametrize(
    ("old", "new", "report"),
    [
        ('"default": "clear"', '"default": "high"', "twos: default changed"),
        ('"four_clears"', '"fours_clear"', "four_clears: was removed"),
        ('["clear", "high", "wild"]', '["clear", "high"]', "wild was removed"),
        ('["swept"]}, ', '["swept"]}, {"type": "integer"}, ', "was removed"),
    ],
)
def test_a_change_that_would_misread_a_stored_table_is_caught(old, new, report):
    shapes = json.dumps(stored_shapes())
    changed = json.loads(shapes.replace(old, new))
    assert report in "\n".join(unreadable(stored_shapes(), changed))


@pytest.mark.parametrize("game", built_in_games(), ids=lambda game: game.name)
def test_an_option_or_a_setting_that_is_not_used_is_not_stored(game):
    """So a new one makes an older release refuse only the tables that use it."""
    top = Tabletop(game, NAMES)
    top.post("p1", "deal")
    stored = json.loads(encode_table(top.table))
    assert (stored["options"], stored["state"]["options"], stored["settings"]) == ({}, {}, {})


@pytest.mark.parametrize("file", sorted(FOLDER.glob("*.json")), ids=lambda file: file.stem)
def test_a_stored_table_opens_replays_its_reply_and_plays_to_the_end(file, api, redis_server):
    stored = json.loads(file.read_text())
    load_keys(redis_server.client, stored["redis"])
    then, kept = stored["table"], stored["kept"]
    seats = {
        seat: Seat(api, then["id"], then["code"], seat, token, None)
        for seat, token in stored["tokens"].items()
    }
    viewer = seats[then["you"]]

    now = viewer.table()
    assert now["status"] == "playing"
    # A later release may offer more.
    offered = {action["type"] for action in then["legal_actions"]}
    now["legal_actions"] = [action for action in now["legal_actions"] if action["type"] in offered]
    if any(player.get("muted") for player in then["players"] if player["id"] == viewer.id):
        # A muted player is no longer shown the code, or offered hosting.
        actions = [action for action in then["legal_actions"] if action["type"] != "claim_host"]
        shown = then | {"code": None, "legal_actions": actions}
    else:
        shown = then
    assert as_far_as_known(lasting(now), lasting(shown)) == lasting(shown)
    assert as_far_as_known(viewer.log(), stored["log"]) == stored["log"]

    # A replayed reply is the old release's, without the fields added since.
    replayed = viewer.via(Api(api.url, checked=False)).post(**kept["action"], key=kept["key"])
    assert replayed.headers["Idempotent-Replayed"] == "true"
    assert ok(replayed) == kept["reply"]

    finished = play_until(list(seats.values()))
    assert [event["seq"] for event in viewer.log()] == list(range(1, finished["seq"] + 1))
    if then["code"]:
        assert api.join(then["code"], "Fay").table_id == then["id"]
