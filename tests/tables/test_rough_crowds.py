"""At tables with no settings, people go silent, leave, return, mute and kick at random."""

import copy
import random

import pytest

from service.conformance.tabletop import Tabletop
from service.games import douchebag, president
from service.tables.actions import arrivals
from service.tables.model.standings import result_of
from service.tables.model.table import OPERATOR, AutoDeal, Managed
from tests.support.table_talk import NAMES

ROUGH = ("leave", "step_away", "come_back", "mute", "kick", "mark_away", "claim_host")
GAMES = {
    "douchebag": (douchebag.GAME, {}),
    "president": (president.GAME, {"hand_size": 2, "max_rounds": 3}),
    "tycoon": (president.GAME, {"preset": "tycoon", "hand_size": 3}),
}
MOST_STEPS = 2_000


def turn_of(top, seat):
    return next((action for action in top.legal_actions(seat) if "turn" in action), None)


def place_now(top, seat):
    """If the game ended here."""
    result = top.table.result or result_of(top.game, top.table, "ended")
    return next((each.place for each in result.standings if each.player_id == seat), None)


def do_something_rough(top, chance):
    seat = chance.choice(top.table.people()).id
    if not (open_ := [each for each in top.legal_actions(seat) if each["type"] in ROUGH]):
        return
    kind = chance.choice(sorted({each["type"] for each in open_}))
    action = chance.choice([each for each in open_ if each["type"] == kind])
    before = place_now(top, seat) if top.table.status == "playing" else None
    top.post(seat, **action)
    # Bots may finish a game for its last leaver, and the cards then decide.
    if before and kind != "come_back" and getattr(top.table.result, "reason", None) != "played_out":
        assert place_now(top, seat) >= before, action


def bring_someone_back(top, chance):
    if not (gone := [p for p in top.table.everyone() if p.left and not p.bot]):
        return
    name = chance.choice(gone).name
    if name in [player.name for player in top.table.people()]:
        return
    if top.table.managed:
        top.run(lambda draft: arrivals.seat_user(draft, name, name, False, False))
    else:
        top.join(name)


def step_by(top, seat):
    """What one person does to move the table on while everyone else is silent."""
    table, listed = top.table, {each["type"]: each for each in top.legal_actions(seat)}
    lacks_players = len(table.roster().players) < top.game.fewest_players(table.options)
    needs_a_bot = lacks_players and not top.draft().waiting_on()
    wanted = ("come_back", "mark_away", *(["add_bot"] if needs_a_bot else []))
    action = turn_of(top, seat) or next((listed[name] for name in wanted if name in listed), None)
    if action := action or (None if table.move_due else listed.get("claim_host")):
        top.post(seat, **action)
    else:
        wait_for_the_table(top)


def wait_for_the_table(top):
    assert top.table.due, "the table is stuck"
    top.wait(max(0, top.table.due - top.now))


def assert_it_can_be_finished(top, chance):
    """By the clock alone where there is no host, and otherwise by any one person who may host."""
    top = copy.copy(top)
    people = top.table.people()
    able = [p.id for p in people if not p.muted_by] or [p.id for p in people]
    if not able:
        assert top.table.status != "playing"
        return
    seat = chance.choice(able)
    for _ in range(MOST_STEPS):
        if top.table.status == "finished":
            return
        if top.table.has_a_host:
            step_by(top, seat)
        elif top.table.status == "lobby" and top.table.players[seat].away:
            top.post(seat, "come_back")
        else:
            wait_for_the_table(top)
    pytest.fail("the game never ended")


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("has_a_host", [True, False])
@pytest.mark.parametrize("name", GAMES)
def test_the_table_can_always_move_on_and_no_rough_act_pays(name, has_a_host, seed):
    (game, options), chance = GAMES[name], random.Random(f"{name} {seed}")
    managed = None if has_a_host else Managed(auto_deal=AutoDeal(5, seats=6))
    top = Tabletop(game, NAMES[:5], options=options, seed=seed, managed=managed)
    for step in range(60):
        if top.table.status == "finished" or not top.table.people():
            break
        roll, awaited = chance.random(), top.draft().waiting_on() or [top.table.host]
        if roll < 0.25:
            do_something_rough(top, chance)
        elif roll < 0.33:
            bring_someone_back(top, chance)
        elif roll < 0.35 and not has_a_host:
            top.post(OPERATOR, "kick", player_id=chance.choice(top.table.people()).id)
        elif roll < 0.5 or not awaited[0] or not top.table.players[awaited[0]].present:
            top.wait(chance.choice([1_000, 61_000]))
        elif turn := turn_of(top, awaited[0]):
            top.post(awaited[0], **turn)
        if step % 20 == 10:
            assert_it_can_be_finished(top, chance)
    assert_it_can_be_finished(top, chance)
