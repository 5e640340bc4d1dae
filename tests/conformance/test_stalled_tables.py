"""The suite's checks on stalling can fail: each finds a fault that is put into the service."""

import pytest

from service.conformance.stalling import AwkwardParty
from service.games.president import President
from service.tables.actions import claims, clocks, seats
from service.tables.refusals import CANNOT_CLAIM


def play(silent="p2", silent_from="lobby"):
    """With the suite's seeds."""
    game = President()  # A new one, so that no listing made without a fault is remembered for it.
    for seed in range(3):
        AwkwardParty(game, seed, silent, silent_from).play_to_a_rematch()


def test_the_spammer_tries_the_tables_actions_and_the_games():
    of_the_table = {"step_away", "come_back", "opt_out", "opt_in", "claim_host", "say"}
    untried = of_the_table | {"request_refill", "touch_pile", "order_drink"}
    # The pile is seldom touched, so it can take a few parties.
    for seed in range(20):
        party = AwkwardParty(President(), seed, "p2", "lobby")
        party.play_to_a_rematch()
        if not (untried := untried - party.spammed):
            break
    assert not untried


def test_a_clock_that_restarts_is_found(monkeypatch):
    set_away = seats.set_away

    def with_a_new_clock(draft, seat, away):
        draft.clear_deadline(seat)
        set_away(draft, seat, away)

    monkeypatch.setattr(seats, "set_away", with_a_new_clock)
    with pytest.raises(AssertionError, match="p3 gained time"):
        play()


def test_manners_that_use_up_a_bots_turn_are_found(monkeypatch):
    play_bot = clocks._play_bot

    def with_one_time(draft, chosen, **_):
        play_bot(draft, chosen, manners_due=None, bots_due=None)

    monkeypatch.setattr(clocks, "_play_bot", with_one_time)
    with pytest.raises(AssertionError, match="a bot's turn was delayed"):
        play()


@pytest.mark.parametrize("status", ["lobby", "finished"])
def test_a_host_who_cannot_be_replaced_is_found(monkeypatch, status):
    monkeypatch.setattr(claims.ClaimHost, "barred", lambda *_: CANNOT_CLAIM)
    with pytest.raises(AssertionError, match=f"stranded: it is {status}, p1 hosts"):
        play("p1", status)
