"""`make bench`: the figures of docs/performance.md."""

import argparse
import contextlib
import secrets
from functools import partial
from statistics import median

from benchmarks import loads, systems
from benchmarks.greedy import greedy
from benchmarks.operator import operator
from benchmarks.users import users
from service.storage.store import LOG_LENGTH, table_key
from tests.support import releases
from tests.support.api import Api, next_move

TABLES = 8
# What a frontend with no rules of its own asks for.
REAL = {"QUERY": "include=guide,board", "GZIP": "yes", "CLOCK": "yes"}
LAST_RELEASE = list(releases.COMMITS)[-1]
SYSTEMS = {
    "Last Call, with guide, board, gzip and a clock": partial(systems.lastcall, **REAL),
    "Last Call, the same in Spanish": partial(
        systems.lastcall, **REAL | {"QUERY": REAL["QUERY"] + "&locale=es"}
    ),
    "Last Call, plain": systems.lastcall,
    "boardgame.io on PostgreSQL": systems.peer_on_postgres,
    "boardgame.io on PostgreSQL, compressed": partial(systems.peer_on_postgres, DEFLATE="yes"),
    "boardgame.io in memory": systems.peer_in_memory,
    "boardgame.io in memory, compressed": partial(systems.peer_in_memory, DEFLATE="yes"),
}


def medians(runs):
    return {name: median(run[name] for run in runs) for name in runs[0]}


def spread(runs, figure="cpu", unit=" ms"):
    values = [run[figure] for run in runs]
    middle = f"{median(values):.2f}{unit}"
    return f"{middle} ({min(values):.2f} to {max(values):.2f})" if len(runs) > 1 else middle


def ratio(runs):
    """Of the CPU a move to that of the first system, within each run."""
    return spread(runs, "ratio", "")


def compared(starts, seconds, repeats):
    """Each system's runs, by name. Every run starts the systems afresh."""
    runs = []
    for _ in range(repeats):
        with contextlib.ExitStack() as stack:
            started = [stack.enter_context(start()) for start in starts.values()]
            runs.append(loads.in_turns(started, TABLES, seconds))
        for run in runs[-1]:
            run["ratio"] = run["cpu"] / runs[-1][0]["cpu"]
    return dict(zip(starts, zip(*runs, strict=True), strict=True))


def moves(seconds, repeats):
    runs = compared(SYSTEMS, seconds, repeats)
    print("| System | CPU a move | Database | Ratio | Moves/s | p50 | p99 | Bytes a push |")
    print("|---" * 8 + "|")
    for name, results in runs.items():
        m = medians(results)
        print(
            f"| {name} | {spread(results)} | {m['database']:.2f} ms | {ratio(results)} "
            f"| {m['rate']:,.0f} | {m['p50']:.1f} ms | {m['p99']:.1f} ms | {m['bytes']:,.0f} |"
        )


def release(seconds, repeats):
    """This checkout against the last release."""
    for name, asking in {"With guide, board, gzip and a clock": REAL, "Plain": {}}.items():
        starts = {each: partial(systems.lastcall, each, **asking) for each in (LAST_RELEASE, None)}
        old, new = compared(starts, seconds, repeats).values()
        print(f"{name}: {spread(new)} a move, {ratio(new)} times {LAST_RELEASE}'s {spread(old)}")


def streams(seconds, repeats):
    count, runs = 10_000, []
    for _ in range(repeats):
        with systems.lastcall(GZIP="yes") as system:
            # Long enough for two rounds of keep-alives, at the rate that the sizing plans for.
            runs.append(loads.paced(system, count // 5, max(seconds, 30), rate=100))
    m = medians(runs)
    print(
        f"{count:,} streams on one worker: {m['memory'] / count / 1000:.1f} KB each; at "
        f"{m['rate']:.0f} moves a second, p50 {m['p50']:.1f} ms, p99 {m['p99']:.1f} ms (worst run "
        f"{max(run['p99'] for run in runs):.1f} ms), {m['bytes']:,.0f} bytes a push, "
        f"CPU a move {spread(runs)}; the service used {m['server'] * m['rate'] / 1000:.0%} of a "
        f"core, and Redis {m['database'] * m['rate'] / 1000:.0%}"
    )


@contextlib.contextmanager
def with_tables(count):
    with systems.lastcall() as system:
        loads.store_tables(system, count - TABLES)
        yield system


def stored(seconds, repeats):
    starts = {count: partial(with_tables, count) for count in (100, 10_000)}
    for count, results in compared(starts, seconds, repeats).items():
        print(f"{count:,} stored tables: CPU a move {spread(results)}, ratio {ratio(results)}")


def rounds(seconds, repeats):
    """Short runs, since the tables play about two rounds a second."""
    starts = {number: partial(systems.lastcall, FROM_ROUND=str(number)) for number in (10, 100)}
    for number, results in compared(starts, min(seconds, 5), repeats).items():
        print(f"From round {number}: CPU a move {spread(results)}, ratio {ratio(results)}")


def memory(seconds, repeats):
    """Whole-pack deals, which make longer rounds than the seven cards of the other runs."""
    with systems.lastcall() as system:
        redis, api = system.redis.client, Api(f"http://127.0.0.1:{system.port}", checked=False)
        seats = api.dealt(practice={"seed": 1})
        table = seats[0].table()
        stages = {
            "just dealt": lambda: True,
            "after ten rounds": lambda: table["state"]["round"] > 10,
            "with a full log": lambda: table["seq"] > LOG_LENGTH * 1.2,
        }
        for stage, reached in stages.items():
            while not reached():
                seat, action = next_move(seats)
                table = seat.does(**action, key=secrets.token_hex(16))["table"]
            keys = [*redis.keys(table_key(table["id"]) + "*"), f"lastcall:code:{seats[0].code}"]
            size = sum(redis.memory_usage(key, samples=0) or 0 for key in keys)
            print(f"A table {stage} ({table['version']:,} commits): {size / 1000:.0f} KB of Redis")


if __name__ == "__main__":
    parts = {
        part.__name__: part
        for part in (moves, release, streams, stored, rounds, memory, greedy, operator, users)
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--seconds", type=int, default=5, help="measured in each run")
    parser.add_argument("--repeats", type=int, default=1, help="runs of each part")
    asked = parser.parse_args()
    for name in [asked.only] if asked.only else parts:
        parts[name](asked.seconds, asked.repeats)
        print(flush=True)
