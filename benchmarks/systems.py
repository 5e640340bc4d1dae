"""The servers under test, on loopback."""

import contextlib
import glob
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from tests.support import releases
from tests.support.processes import RedisServer, Server, eventually, free_port

HERE = Path(__file__).parent
RAISED = 1_000_000
DURABLE = ("--appendonly", "yes", "--appendfsync", "always")


@dataclass
class System:
    client: str
    port: int
    server: psutil.Process
    database: psutil.Process | None = None
    redis: RedisServer | None = None
    proxied: bool = False  # Whether it takes a client's address from X-Forwarded-For.
    # GZIP, QUERY, CLOCK and FROM_ROUND, for the load generator.
    asking: dict = field(default_factory=dict)


@contextlib.contextmanager
def lastcall(release=None, **asking):
    """This checkout or, given a version, that release."""
    limits = ("--tables-per-minute", RAISED, "--actions-per-seat", RAISED)
    # As variables, which a release that lacks them ignores.
    raised = {f"LASTCALL_{name}_PER_ADDRESS": str(RAISED) for name in ("MEGABYTES", "STREAMS")}
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(folder, *DURABLE) as redis,
        Server(
            folder, "--redis-url", redis.url, *limits, env=raised | _code(release, folder)
        ) as server,
    ):
        processes = psutil.Process(server.process.pid), psutil.Process(redis.process.pid)
        yield System("lastcall", server.port, *processes, redis, asking=asking)


@contextlib.contextmanager
def lastcall_with_default_limits():
    """Its `server` is the one worker. Only typed words are let through as fast as other actions,
    or filling a log with them would take minutes."""
    flags = ("--trusted-proxies", 1, "--messages-per-seat", 200)
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(folder, *DURABLE) as redis,
        Server(folder, "--redis-url", redis.url, *flags) as server,
    ):
        (worker,) = eventually(server.workers)
        database = psutil.Process(redis.process.pid)
        yield System("lastcall", server.port, worker, database, redis, proxied=True)


def _code(release, folder):
    if release is None:
        return {}
    return releases.unpack(release, folder) or sys.exit(f"This clone lacks release {release}.")


@contextlib.contextmanager
def _running(command, port, **options):
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    try:
        eventually(
            lambda: socket.create_connection(("127.0.0.1", port)), ignoring=[OSError]
        ).close()
        yield process
    finally:
        process.terminate()
        process.wait()


@contextlib.contextmanager
def peer_in_memory(**variables):
    port, environment = free_port(), os.environ | {"NODE_ENV": "production"} | variables
    with _running(["node", HERE / "peer.js", str(port)], port, env=environment) as server:
        yield System("peer", port, server)


@contextlib.contextmanager
def peer_on_postgres(**variables):
    """PostgreSQL with its defaults, which sync every commit to disk."""
    found = [shutil.which("initdb"), *sorted(glob.glob("/usr/lib/postgresql/*/bin/initdb"))]
    if not any(found):
        sys.exit("The durable peer needs PostgreSQL's server: apt install postgresql.")
    programs, port = Path(next(filter(None, found))).resolve().parent, free_port()
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        initdb = [programs / "initdb", "--auth=trust", "--username=peer", folder]
        subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **options)
        place = ["-h", "127.0.0.1", "-p", str(port)]
        with _running(
            [programs / "postgres", "-D", folder, "-k", folder, *place], port, **options
        ) as database:
            eventually(
                lambda: subprocess.call([programs / "pg_isready", "-q", "-U", "peer", *place]) == 0
            )
            url = f"postgres://peer@127.0.0.1:{port}/postgres"
            with peer_in_memory(POSTGRES_URL=url, **variables) as peer:
                peer.database = database
                yield peer
