"""One connection that all of a worker's requests share.

Commands that come while Redis is busy go together in the next batch. A batch costs both sides one
write and one read, and Redis one sync to disk, so a move gets cheaper as the load grows.
"""

from collections.abc import Callable, Iterable
from typing import Any

import gevent
import hiredis
import redis
from gevent.event import AsyncResult

from service.storage.replicas import ReplicaWait

Argument = bytes | str | int
Batch = list[tuple[bytes, "AsyncResult[Any]"]]
_pack: Callable[[Any], bytes] = hiredis.pack_command


class Batches:
    def __init__(
        self,
        connect: Callable[[], Any],
        is_stale: Callable[[Any], bool],
        wait: ReplicaWait | None = None,
    ) -> None:
        self._wait = wait
        self._connect = connect
        self._is_stale = is_stale
        self._connection: Any = None
        self._waiting: Batch = []
        self._sending = False

    def execute(self, *command: Argument) -> Any:
        reply: AsyncResult[Any] = AsyncResult()
        self._waiting.append((_pack(command), reply))
        if not self._sending:
            self._sending = True
            gevent.spawn_raw(self._send_all)
        return reply.get()

    def drop_if_stale(self) -> None:
        """For an idle connection. A busy one is checked before each batch."""
        if not self._sending and self._connection and self._is_stale(self._connection):
            self._hang_up()

    def _send_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                self._exchange(batch)
            except Exception as error:
                self._hang_up()
                # Those who wait for the next batch fail too, or their waits would add up.
                failed, self._waiting = batch + self._waiting, []
                for _, reply in failed:
                    if not reply.ready():
                        reply.set_exception(error)
        self._sending = False

    def _exchange(self, batch: Batch) -> None:
        if self._connection is None or self._is_stale(self._connection):
            self._hang_up()
            self._connection = self._connect()
        commands = [command for command, _ in batch]
        if self._wait:
            commands.append(_pack(self._wait.mark()))
        self._connection.send_packed_command([b"".join(commands)])
        results: Iterable[Any] = (self._read() for _ in batch)
        if self._wait:
            results = list(results)
            self._wait.confirm(self._connection)
        for (_, reply), result in zip(batch, results, strict=True):
            if isinstance(result, Exception):
                reply.set_exception(result)
            else:
                reply.set(result)

    def _read(self) -> Any:
        """A reply, or an error that concerns only its own command."""
        try:
            return self._connection.read_response()
        except redis.ReadOnlyError:
            raise  # A managed Redis fails over by moving its name. A new connection sees it.
        except redis.ResponseError as error:
            return error

    def _hang_up(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.disconnect()
