"""The checker of queues, shown what it must find."""

import pytest

from tests.faults.queues import Career, violations


def table(id="a", joined=1, ended=2, status="finished", seats=1):
    log = [
        {"type": "joined", "player_id": "p1", "at": f"2030-01-01T00:00:0{joined}Z"},
        {"type": "game_ended", "at": f"2030-01-01T00:00:0{ended}.5Z"},
    ]
    standings = [{"player_id": "p1", "won": True}, {"player_id": "p2", "won": False}]
    players = [{"bot": False, "user_id": "ann"}] * seats + [{"bot": False, "user_id": "bob"}]
    result = {"standings": standings} if status == "finished" else None
    about = {"id": id, "queue": "quick", "seat": "p1", "status": status}
    return about | {"log": log, "players": players, "result": result}


def records(games, rating=1100):
    return [{"games": games, "wins": games, "rating": rating}] if games else []


@pytest.mark.parametrize(
    ("tables", "counted", "kinds"),
    [
        ([table(), table("b", joined=3, ended=4)], records(2), set()),
        ([table(), table("b", joined=2, ended=4)], records(2), {"seated twice"}),
        ([table(seats=2)], records(1), {"seated twice"}),
        ([table(status="lobby")], records(0), {"hanging"}),
        ([table()], records(2), {"miscounted"}),
        ([table()], records(0), {"miscounted"}),
        ([table()], records(1, rating=None), {"miscounted"}),
        ([table("b")], records(1), {"lost"}),
    ],
)
def test_the_checker_names_each_flaw(tables, counted, kinds):
    career = Career("Ann", "ann", given={"a"}, tables=tables, records=counted)
    assert {violation.kind for violation in violations(career)} == kinds
