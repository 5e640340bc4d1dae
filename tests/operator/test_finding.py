"""Finding a table by its code, its short id or its wait, the overview, and what they cost."""

from collections import Counter

import pytest

from service.api.resources import operator_overview
from service.operator import waits
from service.operator.expiry import Expiry
from service.storage.batches import Batches
from tests.support.api import code_of, moment, move, ok
from tests.support.online import guest
from tests.support.operator import KEY, Backend
from tests.support.processes import eventually

LINES = "lastcall:{index}:lines"


@pytest.fixture
def steps(monkeypatch, start_redis, start_app):
    """A backend whose repeated work is done only by `steps.take(name)`."""
    found, redis = {}, start_redis()
    monkeypatch.setattr(
        "service.operator.background.repeat", lambda step, **_: found.update({step.__name__: step})
    )
    backend = Backend(start_app(redis, operator_keys=KEY, rate_limits="off"))
    backend.take, backend.redis = lambda step: found[step.__name__](), redis.client
    return backend


def overview(backend):
    return ok(backend.request("GET", "/overview"))


def games(backend):
    return overview(backend)["games_in_play"], overview(backend)["idle_games"]


def waiting_lines(redis):
    return redis.zrangebylex(LINES, "[waiting ", "(waiting ~")


def test_a_table_is_found_by_its_code_as_typed_and_by_the_id_in_the_logs(backend):
    ann, *_ = backend.api.create()
    typed = f" {ann.code[:3]}-{ann.code[3:]} ".lower()
    for query in ({"code": typed}, {"short_id": ann.table_id[:8]}, {"short_id": ann.table_id}):
        (found,) = backend.page(**query)["tables"]
        assert (found["id"], found["code"]) == (ann.table_id, ann.code)
        assert backend.ids(**query, status="playing") == []

    assert backend.ids(code="AAAAAA") == backend.ids(short_id="0" * 12) == []
    assert code_of(backend.request("GET", "/tables?short_id=5f2")) == "invalid_field"
    ok(backend.delete(ann))
    assert backend.ids(code=ann.code) == backend.ids(short_id=ann.table_id[:8]) == []


def test_only_a_turn_or_a_new_status_starts_the_wait_afresh(backend):
    seats = backend.api.create(settings={"chat": True})

    def since():
        return backend.page(short_id=seats[0].table_id)["tables"][0]["waiting_since"]

    def time_of(update):
        return update["events"][-1]["at"]

    assert since() == seats[0].log()[0]["at"]
    dealt = time_of(seats[0].does("deal"))
    seats[1].does("say", text="Hello?")
    assert since() == dealt
    moved = time_of(move(seats))
    assert since() == moved
    backend.does(seats[0], "end")
    assert since() is None
    rematch = time_of(seats[0].does("rematch"))
    assert since() == rematch


def test_the_longest_waits_come_first_and_follow_moves(steps):
    tables = [steps.api.dealt() for _ in range(4)]
    lobby, *_ = steps.api.create()
    first, second, third, fourth = (seats[0].table_id for seats in tables)
    assert steps.ids(idle_seconds=0, limit=2) == [first, second, third, fourth, lobby.table_id]
    assert steps.ids(idle_seconds=60) == []

    move(tables[0])
    move(tables[1])
    steps.does(tables[1][0], "end")
    move(tables[2])
    ok(steps.delete(tables[2][0]))
    assert set(steps.ids(idle_seconds=0)) == {first, fourth, lobby.table_id}
    steps.take(waits.Waits.write_noted)
    assert steps.ids(idle_seconds=0, limit=1) == [fourth, lobby.table_id, first]
    assert steps.ids(idle_seconds=0, status="playing", game="president") == [fourth, first]
    assert len(waiting_lines(steps.redis)) == 4


def test_an_idle_game_is_not_in_play(steps, monkeypatch):
    monkeypatch.setattr(operator_overview, "IDLE_SECONDS", 1)
    steps.api.create()
    seats, _ = steps.api.dealt(), steps.api.dealt()
    eventually(lambda: games(steps) == (0, 2))

    def games_after_a_move():
        move(seats)
        steps.take(waits.Waits.write_noted)
        return games(steps)

    eventually(lambda: games_after_a_move() == (1, 1))
    steps.does(seats[0], "end")
    assert games(steps) == (0, 1)


def test_a_move_whose_worker_died_is_mended_by_the_next_list(steps, monkeypatch):
    seats = steps.api.dealt()
    steps.take(waits.Waits.write_noted)
    with monkeypatch.context() as patch:
        patch.setattr(waits.Waits, "note", lambda *_: None)
        moved_at = round(moment(move(seats)["events"][-1]["at"]) * 1000)

    assert steps.ids(idle_seconds=0) == [seats[0].table_id]
    steps.take(waits.Waits.write_noted)
    (line,) = waiting_lines(steps.redis)
    assert waits.rank_of(moved_at) in line.decode()


def test_a_table_that_an_earlier_release_indexed_gets_its_wait(steps):
    ann, *_ = steps.api.dealt()
    steps.redis.zrem(LINES, *(line for line in steps.redis.zrange(LINES, 0, -1) if b"wait" in line))
    steps.take(Expiry._sweep)
    assert steps.ids(idle_seconds=0) == [ann.table_id]


def test_the_overview_counts_queues_reports_webhooks_and_memory(service, receiver):
    backend, redis = service.backend, service.redis
    redis.config_set("maxmemory", 50_000_000)
    guest(backend.api).joins("tycoon")
    ann, bob = backend.create()
    ann.api.post(f"{ann.path}/reports", {"player_id": bob.id}, token=ann.token)

    shown = overview(backend)
    assert {queue["name"]: queue["waiting"] for queue in shown["queues"] if queue["waiting"]} == {
        "tycoon": 1
    }
    assert (shown["open_reports"], shown["waiting_webhooks"], shown["failing_webhooks"]) == (
        1,
        1,
        0,
    )
    assert 0 < shown["redis_memory"]["used_bytes"] < shown["redis_memory"]["max_bytes"] == 5 * 10**7

    receiver.answer, receiver.answer_headers = lambda body: 503, {"Retry-After": "600"}
    service.deliver(redis.zrange("lastcall:{webhooks}", 0, 0)[0].decode())
    redis.execute_command("ACL", "SETUSER", "default", "-info")
    shown = overview(backend)
    assert (shown["failing_webhooks"], shown["redis_memory"]) == (1, None)


def test_a_move_at_an_open_table_is_one_round_trip(steps, monkeypatch):
    seats, sent = steps.api.dealt(), []
    seat = next(seat for seat in seats if seat.id in seats[0].table()["waiting_on"])
    action, execute = seat.table()["legal_actions"][0], Batches._exchange
    monkeypatch.setattr(Batches, "_exchange", lambda *batch: sent.append(execute(*batch)))
    seat.does(**action)
    assert len(sent) == 1


def commands_for(backend, path):
    """Those that scripts run count too."""
    backend.redis.config_resetstat()
    ok(backend.request("GET", path))
    return Counter(
        {name: each["calls"] for name, each in backend.redis.info("commandstats").items()}
    )


def test_every_screens_calls_cost_the_same_with_many_tables(steps):
    def add_tables(numbers):
        for number in numbers:
            seat, other = steps.create(players=(f"ann-{number}", f"bob-{number}"), auto_deal={})
            seat.api.post(f"{seat.path}/reports", {"player_id": other.id}, token=seat.token)

    steps.api.checked = False
    ann, _ = steps.create(players=("regular-1", "bob-2"), invite=True)
    paths = [
        *("/overview", "/reports?limit=5", "/queues/tycoon/leaderboard"),
        *("/tables?idle_seconds=0&limit=5", "/tables?idle_seconds=3600"),
        *(f"/tables?code={ann.code}", f"/tables?short_id={ann.table_id[:8]}"),
        *("/tables?user_id=regular-1&former=true", f"/tables/{ann.table_id}/events"),
        *("/users/regular-1", "/exports/regular-1"),
    ]
    costs = []
    for numbers in (range(10), range(10, 110)):
        add_tables(numbers)
        for path in paths:
            ok(steps.request("GET", path))  # Redis then has every script.
        costs.append({path: commands_for(steps, path) for path in paths})
    assert costs[0] == costs[1]
    assert all(cost.total() > 1 for cost in costs[0].values())
