"""Rare orders of events, brought about one step at a time with no background work running."""

import contextlib
from unittest.mock import Mock

import gevent
import pytest

from service.storage.errors import UnavailableError
from service.storage.index import Index
from service.storage.reminders import Reminders
from service.storage.store import FORMAT, Store, table_key
from service.storage.webhook_queue import WebhookQueue
from service.tables.pipeline.pipeline import Pipeline
from tests.support.api import code_of, ok
from tests.support.operator import everything_in

REMINDERS, QUEUE = "lastcall:{reminders}", "lastcall:{webhooks}"
with_a_replica = pytest.mark.parametrize("service", [1], indirect=True)


@pytest.fixture
def after_next(monkeypatch):
    """Has something happen once, just after the next call of a method."""

    def arrange(owner, name, interruption):
        method = getattr(owner, name)

        def interrupted(*arguments, **more):
            monkeypatch.setattr(owner, name, method)
            result = method(*arguments, **more)
            interruption()
            return result

        monkeypatch.setattr(owner, name, interrupted)

    return arrange


def fail_to_commit(monkeypatch, backend, at, action):
    """Leaves the reminders of a commit that never landed."""
    with monkeypatch.context() as patch:
        patch.setattr(Store, "commit", Mock(side_effect=UnavailableError))
        assert code_of(backend.post(at, action)) == "unavailable"


def test_a_worker_that_read_just_before_the_commit_leaves_its_reminder(
    service, after_next, monkeypatch
):
    ann, _ = service.backend.create(settings={"turn_seconds": 600})
    fail_to_commit(monkeypatch, service.backend, ann, "deal")
    reminder = f"{ann.table_id} 2 due"

    def commit_and_let_another_worker_look():
        service.backend.does(ann, "deal")
        service.look_at(reminder)

    after_next(Pipeline, "stored", commit_and_let_another_worker_look)
    service.look_at(reminder)
    assert service.redis.zscore(REMINDERS, reminder)


def test_giving_up_on_one_commit_leaves_the_reminder_of_the_next(service, after_next, monkeypatch):
    ann, _ = service.backend.create(auto_deal={})
    fail_to_commit(monkeypatch, service.backend, ann, "end")
    reminder = f"{ann.table_id} 2 outbox"
    service.redis.zadd(REMINDERS + ":held", {reminder: 0})
    after_next(Reminders, "await_commit", lambda: service.backend.does(ann, "end"))
    service.look_at(reminder)
    assert service.redis.zscore(REMINDERS, reminder)


def test_a_due_move_that_fails_holds_back_no_webhook(service, monkeypatch, receiver):
    ann, _ = service.backend.create(auto_deal={})
    monkeypatch.setattr("service.tables.model.table.Table.due", 1)
    monkeypatch.setattr(Pipeline, "run", Mock(side_effect=ZeroDivisionError))
    service.look_at(f"{ann.table_id} 1 outbox")
    service.deliver(ann.table_id)
    assert receiver.delivered(ann, "turn.started")


def test_a_turn_at_a_table_that_a_newer_release_wrote_is_not_dropped(service, receiver):
    ann, _ = service.backend.create(auto_deal={})
    service.look_at(f"{ann.table_id} 1 outbox")
    service.redis.hset(table_key(ann.table_id), "format", FORMAT + 1)
    service.deliver(ann.table_id)
    assert receiver.delivered(ann, "turn.started")


def test_outdated_lines_of_the_index_cut_no_list_short(service, monkeypatch):
    older, newer = (service.backend.create(auto_deal={})[0] for _ in range(2))
    monkeypatch.setattr("service.storage.index.Index.remove", Mock(side_effect=UnavailableError))
    for action in ("end", "rematch") * 4:
        service.backend.does(newer, action)
    assert service.backend.ids(status="playing", limit=1) == [newer.table_id, older.table_id]


@pytest.mark.parametrize("cut_short", [False, True])
def test_an_id_is_erased_from_webhooks_that_are_about_other_users(service, monkeypatch, cut_short):
    _, _, zelda = service.backend.create(
        players=("ann-1", "bob-2", "zelda-7"), metadata={"by": "zelda-7"}
    )
    zelda.does("leave")
    for action in ("deal", "end"):
        service.backend.does(zelda, action)
    if cut_short:
        with monkeypatch.context() as patch:
            patch.setattr(WebhookQueue, "everything", Mock(side_effect=UnavailableError))
            assert code_of(service.backend.erase("zelda-7")) == "unavailable"
    ok(service.backend.erase("zelda-7"))
    stored = everything_in(service.redis)
    assert ("game.ended" in stored, "zelda-7" in stored) == (True, False)


def test_two_erasures_at_once_undo_none_of_each_other(service, monkeypatch):
    zelda, _ = service.backend.create(players=("zelda-7", "yusuf-8"), auto_deal={})
    service.backend.does(zelda, "end")
    service.backend.delete(zelda)
    service.deliver(zelda.table_id)  # Drops the turn, so that only the game's end waits.
    rewrite = WebhookQueue.rewrite

    def let_the_other_go_first(*arguments):
        monkeypatch.setattr(WebhookQueue, "rewrite", rewrite)
        ok(service.backend.erase("yusuf-8"))
        rewrite(*arguments)

    monkeypatch.setattr(WebhookQueue, "rewrite", let_the_other_go_first)
    ok(service.backend.erase("zelda-7"))
    stored = everything_in(service.redis)
    assert [text for text in ("game.ended", "zelda", "yusuf") if text in stored] == ["game.ended"]


def test_reminders_that_piled_up_pass_each_webhook_on_once(service, monkeypatch):
    ann, _ = service.backend.create(auto_deal={}, settings={"chat": True})
    for number in range(10):
        ann.does("say", text=f"No. {number}")
    added, add = [], WebhookQueue.add
    monkeypatch.setattr(WebhookQueue, "add", lambda *given: added.append(given[3]) or add(*given))
    reminders = [each.decode() for each in service.redis.zrange(REMINDERS, 0, -1)]
    gevent.joinall([gevent.spawn(service.look_at, each) for each in reminders], raise_error=True)
    assert len(added) == len(set(added)) == 11  # With the first turn.


def undoing(redis, at):
    """A function that takes the table back to how it is now, as a failover would."""
    pattern = table_key(at.table_id) + "*"
    saved = {key: (redis.pttl(key), redis.dump(key)) for key in redis.keys(pattern)}

    def undo():
        redis.delete(*redis.keys(pattern))
        for key, dump in saved.items():
            redis.restore(key, *dump)

    return undo


def test_a_removal_that_read_from_a_replaced_master_is_not_taken_as_done(service, after_next):
    ann, _ = service.backend.create(auto_deal={}, settings={"chat": True})
    as_the_old_master = undoing(service.redis, ann)
    seq = ann.does("say", text="you turnip")["events"][0]["seq"]
    as_the_new_master = undoing(service.redis, ann)
    as_the_old_master()
    after_next(Store, "read", as_the_new_master)
    assert code_of(service.backend.post(ann, "remove_message", seq=seq)) == "unavailable"
    service.backend.does(ann, "remove_message", seq=seq)
    assert "turnip" not in everything_in(service.redis)


def test_a_message_that_a_replaced_master_lacks_is_still_told(service, after_next, receiver):
    ann, _ = service.backend.create(settings={"chat": True})
    as_the_old_master = undoing(service.redis, ann)
    ann.does("say", text="Hello")
    service.look_at(f"{ann.table_id} 2 outbox")
    (name,) = service.redis.zrange(QUEUE, 0, -1)
    after_next(Store, "read", undoing(service.redis, ann))
    as_the_old_master()
    with contextlib.suppress(UnavailableError):
        service.deliver(name.decode())
    service.deliver(name.decode())
    assert receiver.delivered(ann, "message.posted")


@with_a_replica
def test_a_webhook_is_not_queued_until_the_replica_has_its_move(service, after_next):
    ann, _ = service.backend.create(auto_deal={})
    service.look_at(f"{ann.table_id} 1 outbox")  # So that Redis has the queue's script.

    def end_without_the_replica():
        after_next(Index, "add", service.replica.kill)  # The last write before the commit.
        assert code_of(service.backend.post(ann, "end")) == "unavailable"

    after_next(Store, "confirm", end_without_the_replica)
    with pytest.raises(UnavailableError):
        service.look_at(f"{ann.table_id} 1 outbox")
    assert "game.ended" in everything_in(service.redis)
    assert service.redis.zrange(QUEUE, 0, -1) == [ann.table_id.encode()]  # Only the first turn.


@with_a_replica
def test_a_move_that_is_undone_and_made_again_keeps_its_reminder(service, after_next):
    ann, _ = service.backend.create(auto_deal={})
    undo, reminder = undoing(service.redis, ann), f"{ann.table_id} 2 outbox"
    service.backend.does(ann, "end")
    after_next(Pipeline, "stored", undo)
    with contextlib.suppress(UnavailableError):
        service.look_at(reminder)
    # The retry may have written this reminder already, and be about to commit.
    assert service.redis.zscore(REMINDERS, reminder)


@with_a_replica
def test_a_turn_that_a_failover_brings_back_is_still_told(service, after_next, receiver):
    ann, _ = service.backend.create(auto_deal={})
    service.look_at(f"{ann.table_id} 1 outbox")
    undo = undoing(service.redis, ann)
    service.backend.does(ann, "end")
    after_next(Pipeline, "stored", undo)
    with contextlib.suppress(UnavailableError):
        service.deliver(ann.table_id)
    service.deliver(ann.table_id)
    assert receiver.delivered(ann, "turn.started")
