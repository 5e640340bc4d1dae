"""Real Redis servers and real services, on loopback."""

import contextlib
import itertools
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import psutil
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from service.storage.local import find_server

ROOT = Path(__file__).parents[2]
LASTCALL = (sys.executable, "-m", "service")
# Below the ports that the system hands out, so none is taken before its server starts or restarts.
PORT_BLOCKS = range(11_000, 32_000, 500)


def _listener_on(port):
    with contextlib.suppress(OSError):
        return socket.create_server(("127.0.0.1", port))
    return None


@cache
def _own_block():
    """Listening on a block's first port keeps other test processes out of the block."""
    claim = next(filter(None, map(_listener_on, PORT_BLOCKS)))
    first = claim.getsockname()[1]
    return claim, itertools.cycle(range(first + 1, first + PORT_BLOCKS.step))


def free_port():
    _, ports = _own_block()
    with next(filter(None, map(_listener_on, ports))) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=20, ignoring=()):
    """Poll until `condition()` is true, and return what it gave."""
    deadline = time.monotonic() + seconds
    while True:
        with contextlib.suppress(*ignoring):
            if result := condition():
                return result
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.03)


@contextlib.contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def clean_environment(**variables):
    """This process's environment, less whatever would configure the service."""
    ours = ("LASTCALL_", "PORT", "REDIS_URL", "MAKEFLAGS", "MAKELEVEL", "ARGS")
    return {k: v for k, v in os.environ.items() if not k.startswith(ours)} | variables


class RedisServer:
    def __init__(self, folder, *flags):
        self.folder, self.flags, self.port = Path(folder), flags, free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis(port=self.port, host="127.0.0.1", retry=Retry(NoBackoff(), 0))

    def start(self):
        place = ("--port", str(self.port), "--bind", "127.0.0.1", "--dir", str(self.folder))
        command = [find_server(), *place, "--save", "", "--logfile", "redis.log", *self.flags]
        self.process = subprocess.Popen(command)
        eventually(self.client.ping, ignoring=[redis.ConnectionError])
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class Server:
    """`lastcall serve`, with its output in `folder`. It keeps its port across restarts."""

    def __init__(self, folder, *flags, command=(*LASTCALL, "serve"), env=None, cwd=None):
        self.folder, self.flags, self.command = Path(folder), flags, command
        self.folder.mkdir(parents=True, exist_ok=True)
        self.env, self.cwd, self.port = env or {}, cwd or self.folder, free_port()
        self.output_file, self.log_file = self.folder / "output.txt", self.folder / "service.log"

    def start(self, seconds=60):
        with self.output_file.open("w") as output, self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, *map(str, self.flags)],
                stdout=output,
                stderr=log,
                cwd=self.cwd,
                env=clean_environment(PORT=str(self.port)) | self.env,
                start_new_session=True,
            )
        self.url = eventually(self._announced_url, seconds)
        self.port = int(self.url.rpartition(":")[2])
        return self

    def _announced_url(self):
        assert self.process.poll() is None, self.log_file.read_text()
        found = re.search(r"running at (\S+)\n", self.output_file.read_text())
        return found and found[1]

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if "-I" not in child.cmdline()]

    def log_lines(self):
        return [json.loads(line) for line in self.log_file.read_text().splitlines()]

    def stop(self):
        """SIGTERM, as a deploy sends. Returns the exit status."""
        self.process.terminate()
        return self.process.wait(30)

    def kill(self):
        """`kill -9` of the master and its workers."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        # Ctrl-C is the quickest exit that still tidies up.
        self.process.send_signal(signal.SIGINT)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.kill()


def private_redis(server):
    family = psutil.Process(server.process.pid).children(recursive=True)
    return next(p for p in family if p.name().endswith("-server") and p.status() != "zombie")


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
