"""Giving a seat back to a player who lost their phone."""

import time

import pytest

from service.engine.errors import RefusedError
from service.games import douchebag
from service.tables.actions import arrivals, dispatch, recovery
from service.tables.actions.draft import Draft
from tests.support.api import code_of


def offer(host, seat):
    table = host.does("offer_recovery", player_id=seat.id)["table"]
    return {"code": host.code, "recovery_code": table["recoveries"][0]["recovery_code"]}


def test_a_seat_moves_to_a_new_phone_once_the_veto_time_has_passed(api):
    ann, bob, *_ = api.dealt()
    hand, body = bob.table()["state"]["hand"], offer(ann, bob)
    early = api.post("/v1/recover", body)
    assert code_of(early) == "recovery_pending"
    time.sleep(int(early.headers["Retry-After"]))
    first = api.post("/v1/recover", body, key="the key of a new phone")
    (new_bob,) = api.admitted(first)
    assert (new_bob.id, new_bob.table()["state"]["hand"]) == (bob.id, hand)
    assert bob.is_refused("step_away") == "invalid_token"
    assert api.admitted(api.post("/v1/recover", body, key="the key of a new phone")) == [new_bob]
    assert code_of(api.post("/v1/recover", body)) == "wrong_recovery_code"


def test_everyone_sees_an_offer_but_only_the_host_sees_its_code(api):
    ann, bob, cat, *_ = api.dealt()
    assert cat.is_refused("offer_recovery", player_id=bob.id) == "not_host"
    secret = offer(ann, bob)["recovery_code"]
    for viewer in (bob, cat, cat.spectator()):
        page = viewer.page()
        assert page["events"][-1]["step"] == "offered"
        assert page["table"]["recoveries"][0]["player_id"] == bob.id
        assert secret not in str(page)


@pytest.mark.parametrize(
    "action", [{"type": "veto_recovery"}, {"type": "opt_out", "of": "contact"}]
)
def test_a_present_player_vetoes_by_doing_anything(api, action):
    ann, bob, *_ = api.dealt()
    body = offer(ann, bob)
    assert action in bob.table()["legal_actions"]
    assert bob.does(**action)["events"][-1]["step"] == "vetoed"
    assert code_of(api.post("/v1/recover", body)) == "wrong_recovery_code"


def test_an_unused_offer_lapses():
    setup = arrivals.Setup(douchebag.GAME, ("Ann", "Bob"))
    draft = Draft(setup.game, arrivals.blank_table(setup, "id", "CODE"), now=0)
    arrivals.seat_founders(draft, setup)
    dispatch.act(draft, "p1", recovery.OfferRecovery("p2"))
    offered = draft.table.recoveries["p2"]
    assert recovery.recover(Draft(draft.game, draft.table, offered.closes_at), offered.code) == "p2"
    with pytest.raises(RefusedError, match="out of date"):
        recovery.recover(Draft(draft.game, draft.table, offered.closes_at + 1), offered.code)
