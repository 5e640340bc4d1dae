"""Putting the operator's parts together, and starting their background work."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from service.operator import background, delivery
from service.operator.erasure import Erasure
from service.operator.expiry import Expiry
from service.operator.receiver import Receiver
from service.operator.reporting import Reporting
from service.operator.search import IndexWriter, Search
from service.operator.unwatched import Ledger, ReminderWriter, Unwatched
from service.operator.waits import Waits
from service.settings import Settings
from service.storage.connection import Database
from service.storage.index import Index
from service.storage.inspection import memory_of
from service.storage.reminders import Reminders
from service.storage.reports import ReportStore
from service.storage.store import Store
from service.storage.webhook_queue import WebhookQueue
from service.tables.pipeline.pipeline import Observer, Pipeline


@dataclass(frozen=True)
class Operator:
    search: Search
    erasure: Erasure
    webhook_queue: WebhookQueue
    reports: ReportStore
    reporting: Reporting
    redis_memory: Callable[[], tuple[int, int | None] | None]


class OperatorWiring:
    """In two steps, since the pipeline needs the observers, and the rest needs the pipeline."""

    def __init__(self, settings: Settings, database: Database, ledger: Ledger) -> None:
        self._settings, self._database, self._ledger = settings, database, ledger
        self._reminders, self._reports = Reminders(database), ReportStore(database)
        self._index = Index(database, settings.table_ttl * 1000)
        self._waits = Waits(self._index)
        self._queue = WebhookQueue(database, delivery.LEASE_MS, bool(settings.webhook_url))

    def observers(self) -> list[Observer]:
        return [
            ReminderWriter(self._reminders, self._ledger),
            IndexWriter(self._index, self._waits),
        ]

    def start(
        self, store: Store, pipeline: Pipeline, count_webhook: Callable[[str], None]
    ) -> Operator:
        """Also with no operator's key, since another instance may have one."""
        settings, index, queue = self._settings, self._index, self._queue
        unwatched = Unwatched(pipeline, store, self._reminders, queue, self._ledger)
        search = Search(pipeline, index, self._waits, store.clock.now_ms)
        self._waits.start()
        unwatched.start()
        Expiry(pipeline, store, index).start()
        if settings.webhook_url:
            receiver = Receiver(settings.webhook_url, settings.webhook_secret, delivery.AT_ONCE)
            delivery.Delivery(receiver, queue, pipeline, store, count_webhook).start()
        reports = self._reports
        background.work_through(reports, reports.remove, at_once=8, poll_seconds=60)
        erasure = Erasure(pipeline, store, index, search, unwatched, queue, reports)
        reporting = Reporting(pipeline, reports, queue, erasure, store.clock.now_ms)
        return Operator(
            search, erasure, queue, reports, reporting, partial(memory_of, self._database)
        )
