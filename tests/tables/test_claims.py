"""Taking over from a host who has gone silent."""

import pytest

from service.games import president
from service.tables.actions.claims import LONGEST_PAUSE_MS
from tests.support.api import moment
from tests.support.table_talk import Player, Talk


def table(status="lobby", seconds=30):
    game = Talk(president.GAME, 5, Player, settings={"host_claim_seconds": seconds})
    for action in {"lobby": [], "playing": ["deal"], "finished": ["deal", "end"]}[status]:
        game.ann.does(action)
    return game


def steps(game):
    return [(event["player_id"], event["step"]) for event in game.events("host_claim")]


@pytest.mark.parametrize("status", ["lobby", "playing", "finished"])
def test_hosting_passes_from_a_silent_host_until_they_come_back(status):
    game = table(status)
    game.bob.does("claim_host")
    assert steps(game) == [("bob", "made")]
    assert game.table["host_claim"]["player_id"] == "bob"
    assert (game.ann.may("keep_host"), game.cat.cannot("claim_host")) == (True, "cannot_claim")
    game.waits(29.999)
    assert game.table["host"] == "ann"
    game.waits(0.001)
    assert (game.table["host"], game.table["host_claim"]) == ("bob", None)
    assert (game.table["stands_in_for"], game.table["players"][0]["away"]) == ("ann", True)
    for action in ("kick", "mute", "remove_name", "offer_recovery"):
        assert game.bob.cannot(action, "ann") == "invalid_player"
    game.ann.does("come_back")
    assert (game.table["host"], "stands_in_for" in game.table) == ("ann", False)


@pytest.mark.parametrize("action", ["keep_host", "lock", "deal", "add_bot"])
def test_any_action_by_the_host_cancels_a_claim(action):
    game = table()
    game.bob.does("claim_host")
    game.ann.does(action)
    assert steps(game) == [("bob", "cancelled")]
    game.waits(60)
    assert (game.table["host"], game.ann.may("keep_host")) == ("ann", False)


def test_a_clock_that_moves_for_the_host_does_not_cancel_a_claim():
    game = Talk(president.GAME, 5, Player, settings={"host_claim_seconds": 5, "turn_seconds": 1})
    game.ann.does("deal")
    game.eve.does("claim_host")
    for _ in range(5):
        game.waits(1)
    assert game.table["host"] == "eve"


def test_each_cancelled_claim_makes_its_guest_wait_longer_but_not_the_others():
    game = table()
    for pause in (120, 240, 480, LONGEST_PAUSE_MS / 1000):
        game.bob.does("claim_host")
        game.ann.does("keep_host")
        game.waits(pause - 1)
        assert (game.bob.may("claim_host"), game.cat.may("claim_host")) == (False, True)
        assert game.bob.cannot("claim_host") == "cannot_claim"
        game.waits(1)
        assert steps(game) == [("bob", "allowed_again")]


@pytest.mark.parametrize("exit", ["step_away", "leave"])
def test_going_and_coming_back_neither_keeps_a_claim_nor_lifts_the_pause(exit):
    game = table()
    game.bob.does("claim_host")
    game.bob.does(exit)
    assert game.table["host_claim"] is None
    game.joins("fay") if exit == "leave" else game.bob.does("come_back")
    returned = game.fay if exit == "leave" else game.bob
    assert not returned.may("claim_host")
    game.waits(120)
    assert (returned.may("claim_host"), game.tabletop.table.due) == (True, None)


def test_the_setting_cannot_be_unset():
    game = table(seconds=None)
    assert game.table["settings"]["host_claim_seconds"] == 60
    game.ann.does("set_options", settings={"host_claim_seconds": None})
    assert game.bob.may("claim_host")


def test_a_loan_outlasts_its_stand_ins_and_ends_when_the_host_leaves():
    game = table()
    game.ann.does("step_away")
    game.bob.does("transfer_host", "cat")
    game.dan.does("claim_host")
    game.waits(30)
    game.cat.does("come_back")
    assert (game.table["host"], game.table["stands_in_for"]) == ("dan", "ann")
    game.ann.does("leave")
    assert (game.table["host"], "stands_in_for" in game.table) == ("dan", False)


def test_a_muted_player_hosts_only_while_nobody_else_can():
    game = table()
    game.ann.does("mute", "bob")
    assert game.bob.cannot("claim_host") == "cannot_claim"
    game.ann.does("leave")
    assert game.table["host"] == "cat"
    for name in ("dan", "eve"):
        game.player(name).does("step_away")
    game.bob.does("claim_host")
    game.waits(30)
    assert game.table["host"] == "bob"
    game.dan.does("come_back")
    assert (game.table["host"], game.table["stands_in_for"]) == ("dan", "cat")


def test_only_whoever_holds_up_play_can_be_marked_away():
    game = table()
    assert (game.ann.may("mark_away"), game.operator.may_name("mark_away")) == (False, "ann")
    game.ann.does("deal")
    assert (game.ann.may_name("mark_away"), game.cat.cannot("mark_away", "bob")) == (
        "bob",
        "not_host",
    )
    assert game.ann.cannot("mark_away", "cat") == "invalid_player"
    game.ann.does("mark_away", "bob")
    assert game.events("stepped_away")[0]["cause"] == "marked"
    game.waits(1)
    assert game.table["waiting_on"] == ["cat"]
    game.bob.does("come_back")


def test_a_watcher_on_another_process_sees_hosting_pass(api, other_api):
    ann, bob, *_ = api.create(settings={"host_claim_seconds": 1})
    with ann.via(other_api).stream() as updates:
        claim = bob.does("claim_host")["table"]["host_claim"]
        changed = next(u for u in updates if u["table"]["host"] == bob.id)["events"][0]
    assert changed["type"] == "host_changed"
    assert moment(changed["at"]) >= moment(claim["takes_effect_at"])
