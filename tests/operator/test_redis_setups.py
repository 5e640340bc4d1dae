"""The operator's features on Sentinel and on Cluster."""

import re

import pytest
import redis

from tests.support.api import Api, code_of, ok
from tests.support.operator import Backend, everything_in
from tests.support.processes import eventually
from tests.support.redis_setups import HOST, PASSWORD, Cluster, Sentinels

pytestmark = pytest.mark.slow


def masters_of(setup):
    if isinstance(setup, Cluster):
        return [node.client for node in setup.nodes]
    return [redis.Redis(HOST, setup.master.port, db=3, password=PASSWORD)]


@pytest.mark.parametrize("kind", [Sentinels, Cluster])
def test_a_managed_table_from_its_clock_to_its_expiry(
    kind, tmp_path, cleanup, start_server, receiver
):
    setup = cleanup.enter_context(kind(tmp_path / "redis"))
    masters = masters_of(setup)
    flags = ("--redis-url", setup.url, "--redis-timeout", 10, "--rate-limits", "off")

    def start(*more):
        return Backend(Api(start_server(*flags, *receiver.flags, *more).url))

    def stored():
        return "".join(map(everything_in, masters))

    backend, short_lived = start(), start("--table-ttl", 1)
    expiring, _ = short_lived.create(players=("eve-5", "fay-6"))

    timed, _ = backend.create(auto_deal={}, settings={"turn_seconds": 1})
    # Straight from Redis, since asking the service would itself make the due moves.
    eventually(lambda: "timed_out" in stored())
    backend.does(timed, "end")
    assert receiver.awaited(timed, "game.ended")["user_ids"]
    eventually(lambda: expiring.table_id not in stored())

    lobbies = [backend.create(players=("zelda-7", "bob-2"))[0] for _ in range(6)]
    newest_first = [seat.table_id for seat in reversed(lobbies)]
    assert backend.ids(limit=4) == [*newest_first, timed.table_id]
    assert backend.ids(status="finished") == backend.ids(user_id="ann-1") == [timed.table_id]
    assert backend.ids(user_id="zelda-7") == newest_first

    zelda = lobbies[0]
    report = zelda.api.post(f"{zelda.path}/reports", {"player_id": "p2"}, token=zelda.token).json()
    overview = ok(backend.request("GET", "/overview"))
    assert (overview["open_reports"], overview["redis_memory"]["used_bytes"] > 0) == (1, True)
    assert backend.ids(idle_seconds=0, limit=4) == newest_first[::-1]
    assert ok(backend.request("PATCH", "/users/zelda-7", {"banned": True}))["banned"]

    assert "Zelda" in stored()
    assert ok(backend.erase("zelda-7")) == {"tables": 6}
    assert not re.search("[Zz]elda", stored())

    ok(backend.request("DELETE", f"/reports/{report['id']}"))
    for seat in (timed, *lobbies):
        ok(backend.delete(seat))
    assert code_of(backend.delete(timed)) == "table_not_found"
    # Only the service's notes to itself may stay.
    notes = {b"lastcall:{index}:swept", b"lastcall:replicas", b"lastcall:{webhooks}:receiver"}
    eventually(lambda: {key for master in masters for key in master.scan_iter()} <= notes)
