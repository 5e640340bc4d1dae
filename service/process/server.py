"""Starting the service: the port, Redis, and gunicorn's master process.

The master imports neither Flask nor redis-py, which must load after a worker has set gevent up.
"""

import contextlib
import errno
import logging
import multiprocessing
import os
import resource
import shutil
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import segno
from gunicorn.app.base import BaseApplication
from msgspec.structs import replace

from service import network
from service.engine.game import AnyGame
from service.games import installed_games, is_plug_in
from service.locales.loading import Languages
from service.online.queues import load_queues
from service.process.logs import log_as_json
from service.settings import SettingError, Settings
from service.storage.local import local_redis

log = logging.getLogger(__name__)

# The workers of a killed server hold its port until they notice, within a second or two.
PORT_WAIT_SECONDS = 2.5
# Connections and files that a worker needs beside its streams.
SPARE_CONNECTIONS = 2_000
# Connections that may wait to be accepted, as when every phone comes back after a deploy.
BACKLOG = 2_048


def serve(settings: Settings) -> None:
    log_as_json()
    games = installed_games()
    if any(map(is_plug_in, games)) or len({game.name for game in games}) < len(games):
        _in_a_child(_check_games)
    Languages(games, settings.locale_dir)  # A broken catalogue stops the start, not each worker.
    load_queues(settings, games)  # So does a broken queue file.
    with contextlib.ExitStack() as stack:
        listener = _listen(settings.host, settings.port)
        url = settings.redis_url or stack.enter_context(local_redis(Path(settings.data_dir)))
        settings = replace(settings, port=listener.getsockname()[1], redis_url=url)
        for warning in _in_a_child(_check_redis, settings):
            log.warning(warning)
        contract = _in_a_child(_build_contract)  # In a worker, it would stop every table.
        stack.enter_context(_metrics_folder())
        _hold_signals_across_forks()
        _Server(_fit_open_files(settings), games, contract, listener).run()


def _in_a_child(check: Callable[..., Any], *arguments: Any) -> Any:
    """For checks that import what the master must not."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as child:
        return child.submit(check, *arguments).result()


def _check_games() -> None:
    from service.game_checks import check_games

    check_games(installed_games())


def _build_contract() -> bytes:
    from service.api.contract.document import contract_yaml
    from service.api.resources import RESOURCES

    return contract_yaml(installed_games(), RESOURCES)


def _hold_signals_across_forks() -> None:
    """A worker told to stop before it has handlers of its own would never hear of it.

    It lets the signals in again itself, in `Worker.init_signals`.
    """
    stops = (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT)
    os.register_at_fork(
        before=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, stops),
        after_in_parent=lambda: signal.pthread_sigmask(signal.SIG_UNBLOCK, stops),
    )


@contextlib.contextmanager
def _metrics_folder() -> Iterator[None]:
    master = os.getpid()
    folder = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="lastcall-")
    try:
        yield
    finally:
        # Forked workers unwind through here too.
        if os.getpid() == master:
            shutil.rmtree(folder, ignore_errors=True)


def _listen(host: str, port: int) -> socket.socket:
    give_up = time.monotonic() + PORT_WAIT_SECONDS
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    while True:
        try:
            return socket.create_server(
                (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
            )
        except (OSError, TypeError, ValueError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                why = str(getattr(error, "strerror", error)).partition(" (while")[0]
                raise SettingError(f"Can't listen on {host}, port {port}: {why}.") from None
            if time.monotonic() > give_up:
                raise SettingError(
                    f"Port {port} is in use. Set another with --port or PORT."
                ) from None
            time.sleep(0.1)


def _check_redis(settings: Settings) -> list[str]:
    from service.storage.connection import REDIS_ERRORS, Database, in_brief
    from service.storage.inspection import risky_settings

    try:
        database = Database(settings.redis_url, settings.redis_timeout, settings.redis_replicas)
        return risky_settings(database)
    except REDIS_ERRORS as error:
        where = database.target.place
        raise SettingError(f"Can't use Redis at {where}: {in_brief(error)}") from None
    except (ValueError, TypeError) as error:
        raise SettingError(f"Can't read the Redis URL: {error}.") from None


def _fit_open_files(settings: Settings) -> Settings:
    wanted = settings.streams_per_worker + SPARE_CONNECTIONS
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed != resource.RLIM_INFINITY and allowed < wanted:
        with contextlib.suppress(ValueError, OSError):
            raised = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (raised, most))
            allowed = raised
        if allowed < wanted:
            streams = min(settings.streams_per_worker, allowed * 3 // 4)
            log.warning("The open-file limit allows only %d streams a worker.", streams)
            return replace(settings, streams_per_worker=streams)
    return settings


def _welcome(settings: Settings) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    here = network.url_for(host, settings.port)
    if settings.trusted_proxies:
        shared, advice = settings.public_url, "the proxy's address, which --public-url sets"
    else:
        shared = settings.public_url or network.shared_url(settings.host, settings.port) or ""
        advice = "start with --host 0.0.0.0 to let your Wi-Fi in"
    print(
        f"Last Call is running at {here}\n"
        f"  Play:      {here}/\n"
        f"  API docs:  {here}/docs\n"
        f"  Friends:   {shared or advice}",
        flush=True,
    )
    if shared and sys.stdout.isatty():
        segno.make_qr(shared).terminal(compact=True)
        sys.stdout.flush()


def _forget_worker(arbiter: Any, worker: Any) -> None:
    from prometheus_client.multiprocess import mark_process_dead

    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]


class _Server(BaseApplication):  # type: ignore[misc]
    def __init__(
        self, settings: Settings, games: Sequence[AnyGame], contract: bytes, listener: socket.socket
    ) -> None:
        self.settings, self._games, self._contract = settings, games, contract
        # Only once: on SIGHUP gunicorn loads its configuration again, and replaces its workers.
        self._address = f"fd://{listener.detach()}"
        super().__init__()

    def load_config(self) -> None:
        settings = self.settings
        config = {
            "bind": self._address,
            "workers": settings.workers,
            "worker_class": "service.process.worker.Worker",
            "worker_connections": settings.streams_per_worker + SPARE_CONNECTIONS,
            "keepalive": settings.keep_alive,
            "graceful_timeout": settings.client_timeout + 5,
            # The application reads a proxy's headers itself.
            "secure_scheme_headers": {},
            "forwarder_headers": "",
            "control_socket_disable": True,
            "loglevel": "warning",
            "logger_class": "service.process.worker.Logger",
            "when_ready": lambda arbiter: _welcome(settings),
            "child_exit": _forget_worker,
        }
        for name, value in config.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from service.app import create_app

        app = create_app(self.settings, self._games)
        app.config["CONTRACT"] = self._contract
        return app
