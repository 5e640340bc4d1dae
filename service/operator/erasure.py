"""Deleting a table, and erasing a user."""

import contextlib
from collections.abc import Collection
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from service.operator import webhooks
from service.operator.search import Search
from service.operator.typed_words import typed_by
from service.operator.unwatched import Unwatched
from service.storage.errors import DamagedTableError, MissingTableError, NewerFormatError
from service.storage.index import Index
from service.storage.reports import Report, ReportStore
from service.storage.store import FROM_OLDEST, Store
from service.storage.webhook_queue import WebhookQueue
from service.tables.actions import seats
from service.tables.actions.draft import Draft
from service.tables.model import codec
from service.tables.model.events import OptionsChanged, PlayerErased
from service.tables.model.table import OPERATOR, AnyTable
from service.tables.pipeline.commands import Change
from service.tables.pipeline.pipeline import Pipeline
from service.tables.viewing.feeds import TABLE_GONE

ERASED_NAME = "Former player"


class UnreadableTablesError(Exception):
    """These still hold the user. Their game isn't installed, or a newer release wrote them."""

    def __init__(self, table_ids: list[str]) -> None:
        super().__init__(table_ids)
        self.table_ids = table_ids


class Erasure:
    def __init__(
        self,
        pipeline: Pipeline,
        store: Store,
        index: Index,
        search: Search,
        unwatched: Unwatched,
        queue: WebhookQueue,
        reports: ReportStore,
    ) -> None:
        self._reports = reports
        self._pipeline, self._store, self._index = pipeline, store, index
        self._search, self._unwatched, self._queue = search, unwatched, queue

    def delete_table(self, table_id: str) -> None:
        """Raises MissingTableError. Webhooks that the table owes, its result too, are sent."""
        # This refuses only a newer layout of keys. A table of an unknown game can be deleted.
        with contextlib.suppress(DamagedTableError):
            self._store.read(table_id, have="", after=FROM_OLDEST, limit=0, history="")
        table = self._table_if_readable(table_id)
        if table and table.owes_a_result:
            self._pipeline.run(table, Change(_end, even_when_full=True))
            table = self._table_if_readable(table_id)
        self._store.delete(table_id)
        self._unwatched.empty_outbox(table_id)
        if table:
            self._pipeline.codes.release(table.code, table_id)
            self._unwatched.forget(table)
        self._index.remove_table(table_id)

    def erase_user(self, user_id: str) -> int | None:
        """Returns how many tables held the user, or None if nothing did.

        Each step is safe to repeat and the index goes last, so a call that fails can be made again.
        Raises UnreadableTablesError once everything else is erased.
        """
        lines, unreadable = dict(self._search.every_table_of(user_id)), []
        count = len(lines)
        for table_id in lines:
            try:
                table = self._pipeline.stored(table_id)
                # A join that lost its race has left a line in the index too.
                if _surely_never_seated(table, user_id):
                    count -= 1
                self._erase_from_table(table, user_id)
            except MissingTableError:
                pass
            except DamagedTableError:
                self.delete_table(table_id)  # It can't be rewritten, and nobody can play it.
            except NewerFormatError:
                unreadable.append(table_id)
            self._unwatched.empty_outbox(table_id)
        had_copies = self.erase_copies(user_id, lines.keys())
        for table_id in lines.keys() - unreadable:
            self._index.remove(table_id, lines[table_id])
        if unreadable:
            raise UnreadableTablesError(unreadable)
        return count if lines or had_copies else None

    def erase_copies(self, user_id: str, table_ids: Collection[str]) -> bool:
        """From reports and waiting webhooks. Returns whether any held the user."""
        reports = self._reports.naming(user_id)
        for report in reports:
            self._reports.change_one(report.id, partial(_report_without, user_id=user_id))
        return self._erase_from_webhooks(user_id, table_ids) or bool(reports)

    def _table_if_readable(self, table_id: str) -> AnyTable | None:
        with contextlib.suppress(*TABLE_GONE):
            return self._pipeline.stored(table_id)
        return None

    def _erase_from_table(self, table: AnyTable, user_id: str) -> None:
        erase = Change(partial(_erase_seats, user_id=user_id), even_when_full=True)
        self._pipeline.run(table, erase)
        # The seats can type no more, so their words can be found at leisure.
        erased = {p.id for p in self._pipeline.stored(table.id).everyone() if p.erased}
        spoken = typed_by(self._pipeline, table.id, erased)
        self._store.erase(table.id, codec.without_words(spoken))

    def _erase_from_webhooks(self, user_id: str, table_ids: Collection[str]) -> bool:
        """The whole queue is searched, since a webhook can outlive its table."""
        found, quoted_id = False, msgspec.json.encode(user_id)
        for stored in self._queue.everything():
            webhook = webhooks.decode(stored)
            sat_there = webhook.body.data.table_id in table_ids
            if sat_there or quoted_id in stored:
                found |= self._erase_from_webhook(webhook.name, user_id, sat_there)
        return found

    def _erase_from_webhook(self, name: str, user_id: str, sat_there: bool) -> bool:
        """Repeats until nothing is left to erase, since another erasure may rewrite it too.

        It is changed as plain JSON, so that fields which this release doesn't know are kept.
        """
        found = False
        while stored := self._queue.get(name):
            webhook = msgspec.json.decode(stored)
            data, named = webhook["body"]["data"], webhook.get("users_in_metadata", [])
            if not (sat_there or user_id in named or user_id in data["user_ids"]):
                break  # The same text in others' metadata means something else.
            data["metadata"] = _scrubbed(data["metadata"], user_id)
            for users in (data["user_ids"], named):
                users[:] = [other for other in users if other != user_id]
            for holder in (data, data.get("reporter", {}), *data.get("standings", ())):
                if holder.get("user_id") == user_id:
                    holder["user_id"] = None
            if webhook == msgspec.json.decode(stored):
                break
            self._queue.rewrite(name, stored, msgspec.json.encode(webhook))
            found = True
        return found


def _end(draft: Draft) -> None:
    if draft.table.owes_a_result:
        draft.finish("ended")


def _surely_never_seated(table: AnyTable, user_id: str) -> bool:
    """A table that has forgotten or erased someone can't tell."""
    everyone = table.everyone()
    knows_all = len(everyone) == table.arrivals and not any(player.erased for player in everyone)
    return knows_all and user_id not in table.users()


def _erase_seats(draft: Draft, user_id: str) -> None:
    for player in draft.table.everyone():
        if player.user_id == user_id:
            draft.change_player(
                player.id, name=ERASED_NAME, opted_out=(), user_id=None, network="", erased=True
            )
            if not player.left:
                seats.remove_player(draft, player.id)
            draft.erase_words(player.id)
            draft.announce(PlayerErased(player.id))
    managed = draft.table.managed
    if managed and (metadata := _scrubbed(managed.metadata, user_id)) != managed.metadata:
        draft.change(managed=replace(managed, metadata=metadata))
        # A change is saved only with an event, and the table may have forgotten the user's seat.
        if not draft.events:
            draft.announce(OptionsChanged(OPERATOR))


def _report_without(report: Report, user_id: str) -> Report:
    if report.reporter.user_id == user_id:
        report = replace(report, reporter=replace(report.reporter, name=ERASED_NAME, user_id=None))
    if report.reported.user_id == user_id:
        nobody = replace(report.reported, name=ERASED_NAME, user_id=None)
        report = replace(report, reported=nobody, words={})
    return report


def _scrubbed(value: Any, user_id: str) -> Any:
    """JSON with null for each value that is the id."""
    if isinstance(value, dict):
        return {key: _scrubbed(item, user_id) for key, item in value.items()}
    if isinstance(value, list):
        return [_scrubbed(item, user_id) for item in value]
    return None if value == user_id else value
