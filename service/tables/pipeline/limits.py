"""The limits on writes. Redis counts them, and a worker remembers who is past one.

So a request that is over a limit is refused before any of its work is done.
"""

import contextlib
from functools import lru_cache

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from service.engine.shapes import PlayerId
from service.storage.clock import ticks_ms
from service.storage.counters import Counters
from service.storage.errors import RateLimitedError, UnavailableError
from service.storage.store import Checks
from service.tables.actions.moderation import has_text
from service.tables.pipeline.commands import Act, Command

REMEMBERED = 20_000
WINDOW_MS = 10 * 60_000
# A worker tells Redis of an address's writes in batches of this many bytes, not on every move.
REPORT_BYTES = 32_000
# An address earns half of its allowance back in each window, and may owe a little under the other
# half. So no window can hold more than the whole. The last of it is kept for taking turns.
_MOST_DEBT_MS = {False: WINDOW_MS * 8 // 10, True: WINDOW_MS * 9 // 10}


class _Account(Struct):
    unreported_bytes: int = 0
    in_debt_until: int = 0


class WriteLimits:
    """A limit of 0 is no limit."""

    def __init__(
        self,
        counters: Counters,
        actions_per_seat: int,
        messages_per_seat: int,
        bytes_per_address: int,
    ) -> None:
        self._counters, self._bytes_per_address = counters, bytes_per_address
        self._actions_per_seat, self._messages_per_seat = actions_per_seat, messages_per_seat
        self._paused_until: LRUCache[tuple[str, str], int] = LRUCache(REMEMBERED)
        self._account_of = lru_cache(REMEMBERED)(lambda address: _Account())

    def counted(self, checks: Checks, seat: PlayerId, command: Command) -> Checks:
        """Has the commit count the seat's action. Typed words have a count of their own."""
        if has_text(command.body):
            checks = replace(checks, counter=f"{seat}:chat", most=self._messages_per_seat)
        elif seat:
            checks = replace(checks, counter=seat, most=self._actions_per_seat)
        return checks

    def check(self, table_id: str, counter: str, command: Command) -> None:
        if command.body is None:
            return  # Nobody asked for it: it is due.
        most_debt = _MOST_DEBT_MS[isinstance(command, Act) and command.body.takes_turn]
        in_debt_until = self._account_of(command.sender.address).in_debt_until - most_debt
        until = max(in_debt_until, self._paused_until.get((table_id, counter), 0))
        if (wait_ms := until - ticks_ms()) > 0:
            raise RateLimitedError(wait_ms)

    def pause(self, table_id: str, counter: str, wait_ms: int) -> None:
        self._paused_until[table_id, counter] = ticks_ms() + wait_ms

    def charge(self, address: str, size: int) -> None:
        """Count bytes that an address has added to Redis. An empty address has no limit."""
        if not (address and self._bytes_per_address):
            return
        account = self._account_of(address)
        account.unreported_bytes += size
        if account.unreported_bytes < REPORT_BYTES:
            return
        size, account.unreported_bytes = account.unreported_bytes, 0
        # The request has succeeded by now, and must not fail for this.
        with contextlib.suppress(UnavailableError):
            cost_ms = size * 2 * WINDOW_MS // self._bytes_per_address
            debt_ms = self._counters.add_debt(f"bytes:{address}", cost_ms)
            account.in_debt_until = ticks_ms() + debt_ms
