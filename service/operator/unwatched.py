"""Running managed tables that nobody has open, and passing their webhooks to the queue."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product, starmap
from typing import Protocol

from gevent.lock import Semaphore

from service.operator import background, webhooks
from service.operator.share import Share
from service.storage.errors import DamagedTableError, MissingTableError, NewerFormatError
from service.storage.reminders import Reminders
from service.storage.store import Store
from service.storage.webhook_queue import WebhookQueue
from service.tables.model.table import AnyTable
from service.tables.pipeline.commands import Command
from service.tables.pipeline.pipeline import Observer, Pipeline
from service.tables.viewing.render import TableUpdate

AT_ONCE = 32
# No clock is shorter than this, so even one that a dead worker started is seen before it runs out.
POLL_SECONDS = 1


def _reminder(table_id: str, version: int, kind: str = "due") -> str:
    return f"{table_id} {version} {kind}"


class Ledger(Protocol):
    """Keeps its own account of managed tables. Its entries go through the outbox as webhooks do,
    so each is settled at least once, and only if its commit happened."""

    def owed(self, before: AnyTable, update: TableUpdate) -> list[bytes]: ...

    def is_own(self, entry: bytes) -> bool: ...

    def settle(self, entry: bytes) -> None: ...


class ReminderWriter(Observer):
    def __init__(self, reminders: Reminders, ledger: Ledger) -> None:
        self._reminders, self._ledger = reminders, ledger

    def before_commit(self, before: AnyTable, update: TableUpdate) -> Sequence[bytes]:
        """Leave the reminders that a commit will need, and return what it owes."""
        table = update.table
        if not table.managed:
            return ()
        owed = list(webhooks.owed(before, update)) if table.managed.webhooks else []
        owed += self._ledger.owed(before, update)
        times = {}
        if due := table.due:
            times[_reminder(table.id, table.version)] = min(due, table.expires_at)
        if owed:
            times[_reminder(table.id, table.version, "outbox")] = update.log[-1].at
        if times:
            # The reminder of `before` is still needed if this commit fails.
            self._reminders.add(times, outdated=_reminder(table.id, before.version - 1))
        return owed


class Unwatched:
    def __init__(
        self,
        pipeline: Pipeline,
        store: Store,
        reminders: Reminders,
        queue: WebhookQueue,
        ledger: Ledger,
    ) -> None:
        self._pipeline, self._store = pipeline, store
        self._reminders, self._queue, self._ledger = reminders, queue, ledger
        self._share = Share()
        self._line_at = lru_cache(AT_ONCE)(lambda table_id: Semaphore())

    def start(self) -> None:
        background.work_through(self._reminders, self._look_at, AT_ONCE, POLL_SECONDS)

    def empty_outbox(self, table_id: str) -> None:
        """Safe to repeat, and to stop at any point: the queue takes each webhook once."""
        # After an outage a table has many reminders, and each would pass on the whole outbox.
        with self._line_at(table_id):
            while stored := self._store.read_outbox(table_id):
                self._pass_on(stored)
                self._store.clear_outbox(table_id, stored)

    def _pass_on(self, stored: Sequence[bytes]) -> None:
        has_receiver = self._queue.has_receiver()
        for each in stored:
            if self._ledger.is_own(each):
                self._ledger.settle(each)
            elif has_receiver:
                webhook = webhooks.decode(each)
                self._queue.add(webhook.name, webhook.body.data.seq, each)

    def forget(self, table: AnyTable) -> None:
        """For a deleted table, once its outbox is empty."""
        names = product((table.id,), (table.version - 1, table.version), ("due", "outbox"))
        self._reminders.remove(*starmap(_reminder, names))

    def _look_at(self, reminder: str) -> None:
        table_id, version, kind = reminder.split()
        if kind == "due" and self._share.is_crowded:
            return  # It comes round again, and meanwhile holds up no webhook.
        try:
            table = self._pipeline.stored(table_id)
            # The other kind makes no move, so that one that fails can't hold back what is owed.
            if kind == "due" and table.is_due(self._store.clock.now_ms()):
                with self._share.turn():
                    self._pipeline.run(table, Command())
                table = self._pipeline.stored(table_id)
            # If a failover undoes this version, the commit that takes its place needs the reminder.
            self._store.confirm(table_id, table.history)
        except NewerFormatError:
            return  # A newer instance takes it when the lease ends.
        except (MissingTableError, DamagedTableError):
            table = None
        if kind == "outbox":
            self.empty_outbox(table_id)
        # Only a table's first commit can land where there is no table.
        may_yet_land = table.version < int(version) if table else version == "1"
        if may_yet_land:
            if not self._reminders.await_commit(reminder) and table and (due := table.due):
                # A failover or a restore may have taken the table back.
                self._reminders.add({_reminder(table_id, table.version): due}, outdated="")
        elif table and (due := table.due) and reminder == _reminder(table_id, table.version):
            self._reminders.postpone(reminder, min(due, table.expires_at))
        else:
            self._reminders.remove(reminder)
