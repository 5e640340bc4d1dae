"""The process that owns the private Redis. It runs as a script, in the data folder.

It restarts the server after a crash, and stops it when the pipe from the service closes, which
happens even after a `kill -9`.
"""

import contextlib
import fcntl
import os
import select
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

SOCKET = "redis.sock"
# Names the socket's path, while the data folder can't hold it.
SOCKET_NOTE = Path("socket-path")
RESTORED = Path("appendonly.aof")
LONGEST_SOCKET_PATH = 100
LOCK_SECONDS = 5
FLAGS = (
    *("--port", "0", "--unixsocketperm", "600", "--dir", "."),
    *("--appendonly", "yes", "--appendfsync", "always", "--save", ""),
    *("--maxmemory-policy", "noeviction", "--logfile", "redis.log"),
)


class KeeperError(Exception):
    pass


def _ask(address: str, command: bytes) -> bytes | None:
    """The server's answer, or None if none listens."""
    with socket.socket(socket.AF_UNIX) as connection, contextlib.suppress(OSError):
        connection.settimeout(LOCK_SECONDS)
        connection.connect(address)
        connection.sendall(command + b"\r\n")
        return connection.recv(64)
    return None


def _within(seconds: float, succeeds: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + seconds
    while not succeeds():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def _take_lock(descriptor: int) -> bool:
    with contextlib.suppress(BlockingIOError):
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def _start(server: list[str], address: str) -> subprocess.Popen[bytes]:
    quiet = subprocess.DEVNULL
    # Newer servers exit if LANG names a locale that isn't installed.
    environment = os.environ | {"LC_ALL": "C"}
    command = [*server, *FLAGS, "--unixsocket", address]
    process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=environment)

    def has_ended_or_answers() -> bool:
        return process.poll() is not None or _ask(address, b"PING") == b"+PONG\r\n"

    _within(float("inf"), has_ended_or_answers)
    return process


def _folder_holds_sockets() -> bool:
    """Windows drives under WSL don't, nor do many shared folders."""
    with socket.socket(socket.AF_UNIX) as probe, contextlib.suppress(OSError):
        Path(SOCKET).unlink(missing_ok=True)
        probe.bind(SOCKET)
        Path(SOCKET).unlink()
        return True
    return False


@contextlib.contextmanager
def _socket_paths() -> Iterator[tuple[str, Path]]:
    """Where the server listens, and a path to it that is short enough for the service to use."""
    path, is_held = Path.cwd() / SOCKET, _folder_holds_sockets()
    if is_held and len(os.fsencode(path)) <= LONGEST_SOCKET_PATH:
        yield SOCKET, path
        return
    with tempfile.TemporaryDirectory(prefix="lastcall-", dir="/tmp") as folder:
        elsewhere = Path(folder, SOCKET)
        if is_held:
            elsewhere.symlink_to(path)
        else:
            SOCKET_NOTE.write_text(str(elsewhere))
        yield SOCKET if is_held else str(elsewhere), elsewhere


def _stop_earlier_server() -> None:
    """One whose keeper was killed may still be running on this data."""
    address = SOCKET_NOTE.read_text() if SOCKET_NOTE.exists() else SOCKET
    if not _within(LOCK_SECONDS, lambda: _ask(address, b"SHUTDOWN") is None):
        raise KeeperError("an earlier Redis on it won't stop")
    SOCKET_NOTE.unlink(missing_ok=True)


def _keep(server: list[str]) -> None:
    lock = os.open("lock", os.O_CREAT | os.O_RDWR, 0o600)
    if not _within(LOCK_SECONDS, lambda: _take_lock(lock)):
        raise KeeperError("another lastcall is using it")
    if RESTORED.exists() and not RESTORED.stat().st_size:
        # Redis refuses a backup that was cut short, but takes an empty one for a new database.
        raise KeeperError(f"the backup {RESTORED} there is empty. Restore another, or delete it")
    _stop_earlier_server()
    with _socket_paths() as (address, path):
        process = _start(server, address)
        if process.poll() is not None:
            raise KeeperError("Redis didn't start; redis.log there says why")
        try:
            print("ready", path, flush=True)
            while not select.select([sys.stdin], [], [], 0.5)[0]:
                if process.poll() is not None:
                    process = _start(server, address)
        finally:
            process.terminate()
            process.wait()


if __name__ == "__main__":
    try:
        _keep(sys.argv[1:])
    except (KeeperError, OSError) as failure:
        print("failed", getattr(failure, "strerror", failure), flush=True)
