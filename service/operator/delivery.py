"""Sending the queue's webhooks at least once each, and deciding when to try again."""

import contextlib
import logging
import random
from collections.abc import Callable

from service.operator import background, webhooks
from service.operator.receiver import TIMEOUT_SECONDS, Failure, Receiver
from service.storage.errors import (
    DamagedTableError,
    MissingTableError,
    NewerFormatError,
    StaleReadError,
)
from service.storage.store import Store
from service.storage.webhook_queue import WebhookQueue
from service.tables.pipeline.pipeline import Pipeline
from service.tables.viewing.render import Cursor

log = logging.getLogger(__name__)

AT_ONCE = 16
LEASE_MS = (TIMEOUT_SECONDS + 5) * 1000
POLL_SECONDS = 5
ANNOUNCE_SECONDS = 60
# Each wait is about as long as the webhook is old, so the waits double.
SHORTEST_WAIT_MS = 1_000
LONGEST_WAIT_MS = 3_600_000
GIVE_UP_MS = 86_400_000
# Once the receiver is back, all that waits is spread over this long. It is longer than a lease.
SOON_MS = 30_000


class Delivery:
    def __init__(
        self,
        receiver: Receiver,
        queue: WebhookQueue,
        pipeline: Pipeline,
        store: Store,
        count: Callable[[str], None],
    ) -> None:
        self._receiver, self._queue = receiver, queue
        self._pipeline, self._store, self._count = pipeline, store, count
        self._now_ms = store.clock.now_ms
        self._last_delivered_at = 0

    def start(self) -> None:
        background.work_through(self._queue, self.deliver, AT_ONCE, POLL_SECONDS)
        background.repeat(self._announce, after_failure=1)

    def _announce(self) -> float:
        self._queue.announce_receiver(GIVE_UP_MS)
        return ANNOUNCE_SECONDS

    def deliver(self, name: str) -> None:
        if (stored := self._queue.get(name)) is None:
            return
        webhook = webhooks.decode(stored)
        if (body := self._body_to_send(webhook, stored)) is None:
            self._finish(webhook, "superseded")
        elif pause_ms := self._queue.pause_left(self._receiver.name):
            self._wait_or_give_up(webhook, Failure("the receiver asked for a pause", pause_ms))
        elif failure := self._receiver.post(webhook.id, body, self._now_ms()):
            if failure.pause_ms:
                self._queue.pause(self._receiver.name, failure.pause_ms)
            if self._wait_or_give_up(webhook, failure):
                log.warning("A webhook will be tried again.", extra=_fields(webhook, failure))
                self._count("retried")
        else:
            self._finish(webhook, "delivered")
            # Not after every delivery, or one that the receiver always refuses would never rest.
            if not self._is_receiver_up() or self._age_ms(webhook) > SOON_MS:
                self._queue.hasten(SOON_MS)
            self._last_delivered_at = self._now_ms()

    def _wait_or_give_up(self, webhook: webhooks.Webhook, failure: Failure) -> bool:
        """Returns whether it waits."""
        age = self._age_ms(webhook)
        if age >= GIVE_UP_MS:
            log.error(
                "A webhook has failed for a day, and is dropped.", extra=_fields(webhook, failure)
            )
            self._finish(webhook, "failed")
            return False
        is_only_busy = failure.pause_ms and self._is_receiver_up()
        longest = SOON_MS if is_only_busy else LONGEST_WAIT_MS
        wait = min(max(age, SHORTEST_WAIT_MS), longest) * random.uniform(0.8, 1)
        until = self._now_ms() + max(int(wait), failure.pause_ms)
        self._queue.postpone(webhook.name, webhook.body.data.seq, until)
        return True

    def _finish(self, webhook: webhooks.Webhook, outcome: str) -> None:
        self._queue.remove(webhook.name, webhook.body.data.seq)
        self._count(outcome)

    def _age_ms(self, webhook: webhooks.Webhook) -> int:
        return self._now_ms() - int(webhook.body.timestamp.timestamp() * 1000)

    def _is_receiver_up(self) -> bool:
        return self._now_ms() - self._last_delivered_at < SOON_MS

    def _body_to_send(self, webhook: webhooks.Webhook, stored: bytes) -> bytes | None:
        if not webhook.is_message:
            return None if self._is_superseded(webhook) else webhooks.body_of(stored)
        # A message that has been removed, or has gone with its table, isn't sent.
        with contextlib.suppress(MissingTableError, DamagedTableError):
            data = webhook.body.data
            found = self._pipeline.read_stored(data.table_id, Cursor(data.seq - 1), 1)
            if found.table.seq < data.seq:
                raise StaleReadError("a read reached a master that has been replaced")
            entry = next(iter(found.log), None)
            # After a restore, another commit's event can have the same number.
            if entry and entry.nonce in webhook.id and (words := entry.event.typed_words()):
                return webhooks.body_with_text(stored, words)
        return None

    def _is_superseded(self, webhook: webhooks.Webhook) -> bool:
        """Nobody should be told of a turn that is over. The read also sets the clock."""
        data = webhook.body.data
        try:
            table = self._pipeline.stored(data.table_id)
            if not webhook.is_turn or (table.turn, table.status) == (data.turn, "playing"):
                return False
            self._store.confirm(table.id, table.history)  # A failover could bring the turn back.
        except NewerFormatError:
            return False  # During an upgrade, the turn may well be current.
        except (MissingTableError, DamagedTableError):
            return webhook.is_turn
        return True


def _fields(webhook: webhooks.Webhook, failure: Failure) -> dict[str, object]:
    pause = {"pause_seconds": failure.pause_ms // 1000} if failure.pause_ms else {}
    fields = {"webhook": webhook.id, "type": webhook.body.type, "cause": failure.cause}
    return {"fields": fields | pause}
