"""What waiting for a replica saves and costs: `python -m tests.faults.failovers`."""

import argparse
import contextlib
import itertools
import statistics
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.faults.faults import in_groups
from tests.hosting.helpers import RetryingApi
from tests.support.api import next_move
from tests.support.processes import Server
from tests.support.redis_setups import QuickSentinels

TABLES = 10
THINKING_SECONDS = 0.05
TIMED_MOVES = 1_000
PLAY_BETWEEN_SECONDS = 1


def moves(url):
    """Plays table after table. Yields each acknowledged move's seat, events and milliseconds."""
    api = RetryingApi(url, checked=False)
    while True:
        # The game is over, or a failover has undone what this client was told.
        with contextlib.suppress(AssertionError, IndexError, StopIteration):
            seats = api.dealt("douchebag", ["Ann", "Bob"])
            while True:
                seat, action = next_move(seats)
                started = time.perf_counter()
                events = seat.does(**action)["events"]
                yield seat, events, (time.perf_counter() - started) * 1000


def fail_over_during_play(url, redis, failovers):
    """The acknowledged moves, each with the kind of the failover that it came before or during."""
    kinds = list(itertools.islice(itertools.cycle(in_groups("failovers")), failovers))
    told, over, kind = [], threading.Event(), kinds[0]

    def play():
        for seat, events, _ in moves(url):
            told.append((seat, events, kind.name))
            if over.wait(THINKING_SECONDS):
                return

    with ThreadPoolExecutor(TABLES) as pool:
        players = [pool.submit(play) for _ in range(TABLES)]
        try:
            for kind in kinds:
                time.sleep(PLAY_BETWEEN_SECONDS)
                kind.cause(redis, None)
        finally:
            over.set()
        for player in players:
            player.result()
    return Counter(kind.name for kind in kinds), told


def count_lost(told):
    logs, lost = defaultdict(list), Counter()
    for seat, events, kind in told:
        if seat.token not in logs:
            with contextlib.suppress(AssertionError):  # The whole table was lost.
                logs[seat.token] = seat.log()
        lost[kind] += any(event not in logs[seat.token] for event in events)
    return lost


def measure(folder, waiting, failovers):
    with QuickSentinels(folder / "redis") as redis:
        flags = ("--redis-url", redis.url, "--rate-limits", "off", *waiting)
        with Server(folder, *flags) as server:
            times = [ms for *_, ms in itertools.islice(moves(server.url), TIMED_MOVES)]
            started = time.monotonic()
            kinds, told = fail_over_during_play(server.url, redis, failovers)
            seconds, lost = time.monotonic() - started, count_lost(told)
    percentiles = statistics.quantiles(times, n=100)
    print(" ".join(waiting) or "Default settings")
    print(f"  One client's moves: median {percentiles[49]:.2f} ms, 99th {percentiles[98]:.2f} ms")
    print(f"  {len(told):,} moves acknowledged in {seconds:.0f} s of failovers")
    for kind, count in kinds.items():
        print(f"  {lost[kind]:,} lost in {count} {kind}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tests.faults.failovers", description=__doc__)
    parser.add_argument("--failovers", type=int, default=10, help="how many, with each setting")
    arguments = parser.parse_args()
    for waiting in (("--redis-replicas", "0"), ()):
        with tempfile.TemporaryDirectory(prefix="lastcall-failovers-") as folder:
            measure(Path(folder), waiting, arguments.failovers)
