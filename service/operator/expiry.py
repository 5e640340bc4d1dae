"""Looking at each table when it would expire, to end its game or to take it out of the index."""

import gevent

from service.operator import background
from service.operator.search import lines_of
from service.storage.errors import MissingTableError
from service.storage.index import Index
from service.storage.store import Store
from service.tables.actions.draft import Draft
from service.tables.pipeline.commands import Change
from service.tables.pipeline.pipeline import Pipeline
from service.tables.viewing.feeds import TABLE_GONE

# How often one worker walks through Redis for tables that an earlier release stored with no index.
SWEEP_MS = 10 * 60_000


class Expiry:
    def __init__(self, pipeline: Pipeline, store: Store, index: Index) -> None:
        self._pipeline, self._store, self._index = pipeline, store, index

    def start(self) -> None:
        background.work_through(self._index, self._check, at_once=8, poll_seconds=10)
        background.repeat(self._sweep, after_failure=5)

    def _check(self, table_id: str) -> None:
        """Index a table as it is now, or remove it once it has expired."""
        try:
            table = self._pipeline.stored(table_id)
            if table.owes_a_result and table.expires_at <= self._store.clock.now_ms():
                self._pipeline.run(table, Change(_end_if_expired, even_when_full=True))
                table = self._pipeline.stored(table_id)
        except MissingTableError:
            self._index.remove_table(table_id)
        except TABLE_GONE:
            pass  # It is checked again when the lease ends, until it expires.
        else:
            expires_at = max(table.expires_at, self._store.clock.now_ms() + 1_000)
            self._index.add(table_id, expires_at, list(lines_of(table)))

    def _sweep(self) -> float:
        if self._index.claim_sweep(SWEEP_MS):
            for table_id in self._store.all_table_ids():
                if not self._index.has(table_id):
                    self._check(table_id)
                gevent.sleep(0.001)
        return 60


def _end_if_expired(draft: Draft) -> None:
    if draft.table.owes_a_result and draft.table.expires_at <= draft.now:
        draft.finish("abandoned")
