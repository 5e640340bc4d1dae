"""Tables that earlier releases really wrote, in the states that the migrations must handle."""

import contextlib
import hashlib
import json
from functools import cache

import pytest

from service.storage.store import table_key
from tests.compatibility.stored import as_far_as_known
from tests.support import releases
from tests.support.api import Api, code_of, ok, play_until
from tests.support.operator import KEY, Backend
from tests.support.processes import RedisServer, Server
from tests.support.tools import program

SHORT = {"hand_size": 2}


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    """The API of a release, or of this build. All share one Redis."""
    program("git")
    with contextlib.ExitStack() as stack:
        redis = stack.enter_context(RedisServer(tmp_path_factory.mktemp("redis")))
        flags = ("--redis-url", redis.url, "--rate-limits", "off", "--redis-timeout", 10)

        @cache
        def api(release=None):
            folder, env = tmp_path_factory.mktemp("release"), {"LASTCALL_OPERATOR_KEYS": KEY}
            if release:
                env |= releases.unpack(release, folder) or pytest.skip("this clone lacks it")
            server = stack.enter_context(Server(folder, *flags, env=env))
            return Api(server.url, checked=not release)

        api.redis = redis.client
        yield api


@pytest.mark.parametrize("release", releases.COMMITS)
def test_a_table_keeps_its_settings_and_the_operator_can_still_stop_abuse(serve, release):
    ann, bob, *_ = serve(release).dealt()
    then, ann = ann.table()["settings"], ann.via(serve())
    for action in ("mute", "remove_name", "kick"):
        now = Backend(serve()).does(ann, action, player_id=bob.id)["table"]["settings"]
    assert now.items() >= (then | {"host_claim_seconds": None, "moderation": False}).items()
    assert ann.is_refused("new_code") == "moderation_off"


@pytest.mark.parametrize("release", releases.COMMITS)
def test_a_finished_game_has_the_result_that_can_be_known(serve, release):
    for game, options in (("douchebag", {}), ("president", SHORT | {"max_rounds": 2})):
        seats = serve(release).dealt(game, options=options)
        then = play_until(seats).get("result")
        now = seats[0].via(serve()).table()["result"]
        places = [each["place"] for each in now["standings"]]
        assert (now["reason"], now["rounds"]) == ("played_out", options.get("max_rounds", 1))
        assert [each["won"] for each in now["standings"]] == [place == 1 for place in places]
        if then:
            assert places == [each["place"] for each in then["standings"]]
        else:
            assert len(places) == (0 if game == "president" else 5)


def test_turns_from_before_an_upgrade_count_as_a_players_own(serve):
    seats = serve("1.1.0").dealt("douchebag", ["Ann", "Bob"], settings={"bot_delay_ms": 0})
    table = play_until(seats, lambda table: table["turn"] > 20)
    awaited = next(seat for seat in seats if seat.id in table["waiting_on"]).via(serve())
    awaited.does("step_away")
    standings = Backend(serve()).does(awaited, "end")["table"]["result"]["standings"]
    assert [each["absent"] for each in standings] == [False, False]


def test_all_that_was_known_of_players_and_former_players_is_kept(serve):
    old, new = Backend(serve("1.2.0")), Backend(serve())
    users = ("ann-1", "bob-2", "cat-3", "dan-4", "eve-5", "fay-6", "gus-7")
    setup = {"options": SHORT, "settings": {"moderation": True, "bot_delay_ms": 0}}
    seats = old.create("president", users, host_user_id="ann-1", invite=True, **setup)
    ann, bob, cat, dan = seats[:4]
    ann.does("deal")
    old.does(ann, "mute", player_id=bob.id)
    old.does(ann, "kick", player_id=cat.id)
    ok(old.erase("dan-4"))
    play_until([ann, bob, *seats[4:]], lambda table: table["state"]["phase"] == "dealing")
    then, now = old.inspect(ann), new.inspect(ann)
    del then["legal_actions"]
    assert as_far_as_known(now, then) == then
    ann = ann.via(serve())
    assert ann.is_refused("unmute", player_id=bob.id) == "fixed_by_operator"
    invited = {"code": ann.code, "name": "Cat", "user_id": "cat-3"}
    assert code_of(new.request("POST", "/join", invited)) == "user_removed"
    result = new.does(ann, "end")["table"]["result"]
    gone = {each["player_id"]: each["departure"] for each in result["standings"][-2:]}
    assert (gone, result["rounds"]) == ({cat.id: "removed", dan.id: "left"}, 1)


def test_a_bot_replaces_someone_who_left_before_the_upgrade(serve):
    options = SHORT | {"small_table": True, "party_rules": False, "max_rounds": 2}
    old, users = Backend(serve("1.2.0")), ("ann-1", "bob-2", "cat-3")
    *staying, cat = old.create("president", users, options=options, settings={"bot_delay_ms": 0})
    old.does(cat, "deal")
    cat.does("leave")
    table = play_until([seat.via(serve()) for seat in staying], lambda t: not t["waiting_on"])
    assert (table["status"], table["result"]["rounds"]) == ("finished", 2)


def test_a_rule_made_before_the_upgrade_can_be_removed(serve):
    seats = serve("1.2.0").dealt(settings={"moderation": True})
    ann, key = seats[0], table_key(seats[0].table_id)
    table = json.loads(serve.redis.hget(key, "data"))
    table["state"]["rules"] = [{"player_id": "p2", "text": text} for text in ("Turnips", "Hats")]
    data = json.dumps(table).encode()
    serve.redis.hset(key, mapping={"data": data, "checksum": hashlib.sha1(data).hexdigest()})
    ann = ann.via(serve())
    listed = next(each for each in ann.table()["legal_actions"] if each.get("words") == "Turnips")
    assert [rule["text"] for rule in ann.does(**listed)["table"]["state"]["rules"]] == ["Hats"]
