"""What bounds a request for events: its size, its wait and its seat."""

from concurrent.futures import ThreadPoolExecutor

from service.api.resources import events
from service.api.streams.waiters import Waiter
from tests.support.api import code_of
from tests.support.processes import eventually


def test_a_larger_limit_gets_no_more_than_a_page(start_app, redis_server, monkeypatch):
    monkeypatch.setattr(events, "PAGE", 4)
    page = start_app(redis_server, rate_limits="off").dealt()[0].page(limit=1_000_000)
    assert (len(page["events"]), page["more"]) == (4, True)


def test_a_longer_wait_gets_no_more_than_a_minute(start_app, redis_server, monkeypatch):
    waits = []
    monkeypatch.setattr(Waiter, "poll", lambda _, cursor, limit, seconds: waits.append(seconds))
    ann = start_app(redis_server, rate_limits="off").create()[0]
    ann.page(after=ann.table()["seq"], wait=3_600)
    assert waits == [60]


def test_a_poll_whose_seat_is_lost_while_it_waits_is_refused(api, redis_server):
    ann, bob, *_ = api.dealt()
    query = {"after": bob.table()["seq"], "wait": 25}
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(api.get, f"{bob.path}/events", token=bob.token, params=query)
        eventually(lambda: redis_server.client.pubsub_channels(f"*{bob.table_id}*"))
        ann.does("kick", player_id=bob.id)
        assert code_of(poll.result()) == "invalid_token"
