"""gunicorn's gevent worker, made to drain quickly, drop slow clients and keep URLs out of logs."""

import contextlib
import gc
import signal
import time
from socket import IPPROTO_TCP, SO_SNDBUF, SOL_SOCKET, TCP_NODELAY
from typing import Any

import gevent
from gunicorn import glogging
from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.ggevent import GeventWorker

from service.process.logs import log_as_json
from service.process.sockets import RequestSocket

# While a worker drains, how long a connection may take to come up with a request.
LAST_REQUEST_SECONDS = 2
READ_BYTES = 8192
REQUESTS_BETWEEN_BREAKS = 8
# What the kernel may hold for a reader who has stopped, before a write times out.
SEND_BUFFER = 64 * 1024
# New objects between collections. Requests leave few cycles behind.
GC_THRESHOLD = 10_000
_UNTIMED = contextlib.nullcontext()


class Logger(glogging.Logger):  # type: ignore[misc]
    def setup(self, cfg: Any) -> None:
        log_as_json()
        self.error_log.propagate = True

    def access(self, *request: Any) -> None:
        """The application writes this line, without the URL."""


class Worker(GeventWorker):  # type: ignore[misc]
    def init_process(self) -> None:
        self._sockets: dict[Any, RequestSocket] = {}
        self._client_timeout: int = self.app.settings.client_timeout
        super().init_process()

    def run(self) -> None:
        # A collection stops every table, and with thousands of streams that sets the worst latency.
        gc.freeze()
        gc.set_threshold(GC_THRESHOLD)
        # Or each greenlet keeps a copy of the stack that spawned it, which only debuggers use.
        gevent.config.track_greenlet_tree = False
        super().run()

    def init_signals(self) -> None:
        super().init_signals()
        signal.pthread_sigmask(signal.SIG_SETMASK, ())

    def handle_exit(self, number: int, frame: Any) -> None:
        super().handle_exit(number, frame)
        gevent.spawn(self._drain)

    def _drain(self) -> None:
        from service.api.services import services

        if hasattr(self, "wsgi"):
            services(self.wsgi).watching.close()
        # Connections that were kept alive would hold up the exit until they timed out.
        while True:
            gevent.sleep(0.5)
            for connection, socket in list(self._sockets.items()):
                if (
                    socket.idle_since
                    and time.monotonic() - socket.idle_since > LAST_REQUEST_SECONDS
                ):
                    gevent.kill(connection, StopIteration)

    def handle(self, listener: Any, client: Any, address: Any) -> None:
        client.setsockopt(SOL_SOCKET, SO_SNDBUF, SEND_BUFFER)
        # One that was made before gunicorn had the listening socket didn't inherit this.
        client.setsockopt(IPPROTO_TCP, TCP_NODELAY, 1)
        connection = gevent.getcurrent()
        self._sockets[connection] = RequestSocket(client, self._client_timeout)
        try:
            super().handle(listener, self._sockets[connection], address)
        finally:
            del self._sockets[connection]

    def timeout_ctx(self) -> contextlib.nullcontext[None]:
        """Comes before the wait for a request's headers, which the socket itself times."""
        socket = self._sockets[gevent.getcurrent()]
        socket.expect_headers(self.cfg.keepalive if socket.requests else 0)
        return _UNTIMED

    def handle_request(
        self, listener: Any, request: Any, socket: RequestSocket, address: Any
    ) -> None:
        socket.expect_body()
        try:
            super().handle_request(listener, request, socket.client, address)
        except OSError:  # The client was too slow, has gone, or was disconnected.
            raise StopIteration from None  # How gunicorn says "close the connection".
        socket.expect_body()  # Afresh, so that a slow sender can finish and read its refusal.
        _discard_body(request)
        socket.requests += 1
        # Or a client whose next request is always waiting would keep the worker to itself.
        if socket.requests % REQUESTS_BETWEEN_BREAKS == 0:
            gevent.sleep(0)

    def handle_error(self, request: Any, client: Any, address: Any, error: BaseException) -> None:
        """gunicorn's own would log the request line, stream token included, and reply in HTML."""
        from service.api.replies import problems

        if isinstance(error, LimitRequestHeaders | LimitRequestLine):
            refusal = problems.BODY_TOO_LARGE.saying("The request's URL or headers are too long.")
        elif isinstance(error, ParseException):
            refusal = problems.UNREADABLE.saying("The request isn't valid HTTP.")
        elif isinstance(error, Exception):
            self.log.exception("A request failed outside the application.")
            refusal = problems.INTERNAL
        else:
            return
        with contextlib.suppress(OSError):
            client.settimeout(self._client_timeout)
            client.sendall(problems.as_raw_reply(self.wsgi, refusal))


def _discard_body(request: Any) -> None:
    """Or the rest of a refused request would be timed as the start of the next one."""
    try:
        while request.body.read(READ_BYTES):
            pass
    except (OSError, ParseException):
        raise StopIteration from None
