"""Prometheus metrics. Workers share them through files, so that any worker reports for all."""

import os
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from service.tables.model.events import GameEnded
from service.tables.model.table import AnyTable
from service.tables.pipeline.pipeline import Observer
from service.tables.viewing.render import TableUpdate

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5)


class Metrics(Observer):
    """Every label comes from a fixed list: route templates, action names, statuses and codes."""

    def __init__(self) -> None:
        registry = self._registry = CollectorRegistry()
        self.streams = Gauge(
            "lastcall_streams", "Open streams.", multiprocess_mode="livesum", registry=registry
        )
        requests = Counter(
            "lastcall_requests",
            "Requests.",
            ("route", "action", "status", "code"),
            registry=registry,
        )
        seconds = Histogram(
            "lastcall_request_seconds",
            "Time to reply.",
            ("route",),
            buckets=_BUCKETS,
            registry=registry,
        )
        # Finding a series by its labels costs more than adding to it.
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)
        self._tables = Counter(
            "lastcall_tables_created", "New tables.", ("game", "kind"), registry=registry
        )
        self._games = Counter(
            "lastcall_games_finished", "Finished games.", ("game", "kind"), registry=registry
        )
        self._webhooks = Counter(
            "lastcall_webhooks", "Tries to deliver a webhook.", ("outcome",), registry=registry
        )
        for outcome in ("delivered", "retried", "failed", "superseded"):
            self._webhooks.labels(outcome)
        self.webhooks_waiting = Gauge(
            "lastcall_webhooks_waiting",
            "Webhooks that wait for delivery, on all instances together.",
            multiprocess_mode="mostrecent",
            registry=registry,
        )
        self.games_in_play = Gauge(
            "lastcall_games_in_play",
            "Games that have been dealt and haven't ended, on all instances together.",
            ("game",),
            multiprocess_mode="mostrecent",
            registry=registry,
        )

    def count(self, route: str, action: str, status: int, code: str, seconds: float) -> None:
        self._requests(route, action, status, code).inc()
        self._seconds(route).observe(seconds)

    def after_commit(self, before: AnyTable, update: TableUpdate) -> None:
        table = update.table
        labels = (table.game, "managed" if table.managed else "open")
        if not before.history:
            self._tables.labels(*labels).inc()
        if table.status == "finished" and any(isinstance(e.event, GameEnded) for e in update.log):
            self._games.labels(*labels).inc()

    def count_webhook(self, outcome: str) -> None:
        self._webhooks.labels(outcome).inc()

    def exposition(self) -> bytes:
        # Only `lastcall serve` has workers, and sets their folder.
        if "PROMETHEUS_MULTIPROC_DIR" not in os.environ:
            return generate_latest(self._registry)
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)
