"""Taking a player's report of another, with a copy of what it is about."""

import contextlib
import hashlib
from collections.abc import Callable

from msgspec.structs import replace

from service.engine.errors import UNKNOWN_PLAYER, RefusedError
from service.engine.shapes import PlayerId
from service.operator import webhooks
from service.operator.erasure import Erasure
from service.operator.typed_words import words_of
from service.storage.reports import Party, Report, ReportStore
from service.storage.webhook_queue import WebhookQueue
from service.tables.model.table import AnyTable, Player
from service.tables.pipeline.pipeline import Pipeline
from service.tables.refusals import INVALID_PLAYER
from service.tables.viewing.feeds import TABLE_GONE

COPIED_MESSAGES = 10
SEARCHED_EVENTS = 2_000


class Reporting:
    def __init__(
        self,
        pipeline: Pipeline,
        reports: ReportStore,
        queue: WebhookQueue,
        erasure: Erasure,
        now_ms: Callable[[], int],
    ) -> None:
        self._pipeline, self._reports, self._queue = pipeline, reports, queue
        self._erasure, self._now_ms = erasure, now_ms

    def report(
        self, table: AnyTable, by: PlayerId, seat: PlayerId, spend: Callable[[], None]
    ) -> Report:
        """Safe to repeat. `spend` is called only for a new report, and may refuse it."""
        if (reported := table.anyone(seat)) is None:
            raise RefusedError(UNKNOWN_PLAYER)
        if seat == by or reported.bot or reported.erased:
            raise RefusedError(INVALID_PLAYER)
        report_id = hashlib.blake2b(f"{table.id} {by} {seat}".encode(), digest_size=12).hexdigest()
        if (report := self._reports.get([report_id]).get(report_id)) is None:
            spend()
            report = self._reports.add(self._new(report_id, table, table.players[by], reported))
        if report.owes_webhook:
            webhook = webhooks.of_report(table, report)
            self._queue.add(webhooks.decode(webhook).name, table.seq, webhook)
            self._reports.change_one(report.id, lambda stored: replace(stored, owes_webhook=False))
        self._follow_erasures(table)
        return report

    def _new(self, report_id: str, table: AnyTable, reporter: Player, reported: Player) -> Report:
        words = words_of(self._pipeline, table.id, reported.id, table.seq - SEARCHED_EVENTS)
        sends_webhooks = table.managed is not None and table.managed.webhooks
        return Report(
            report_id,
            self._now_ms(),
            table.id,
            Party(reporter.id, reporter.name, reporter.user_id),
            Party(reported.id, reported.name, reported.user_id),
            dict(list(words.items())[-COPIED_MESSAGES:]),
            owes_webhook=sends_webhooks and self._queue.has_receiver(),
        )

    def _follow_erasures(self, table: AnyTable) -> None:
        """One that ran since the table was read has missed the copies that were just made."""
        with contextlib.suppress(*TABLE_GONE):
            latest = self._pipeline.stored(table.id)
            for player in latest.everyone():
                if player.erased and (user_id := table.user_of(player.id)):
                    self._erasure.erase_copies(user_id, {table.id})
