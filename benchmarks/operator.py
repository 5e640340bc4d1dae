"""What the operator's calls cost as tables pile up, and how punctual unwatched clocks are."""

import contextlib
import math
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from service.storage.store import table_key
from tests.support.api import Api, moment
from tests.support.operator import KEY, TABLES, Backend, users
from tests.support.processes import RedisServer, Server

CLIENTS = 8
# As many tables are finished, and as many are the user's, however many are stored.
RARE = 20
# Each with the list in its reply, and that list's length. A table's own fields fill the braces.
CALLS = {
    "A page of 50": ("/tables", "tables", 50),
    f"The {RARE} finished tables": ("/tables?status=finished", "tables", RARE),
    f"A user's {RARE} tables": ("/tables?user_id=regular-1", "tables", RARE),
    "The 50 longest waits": ("/tables?idle_seconds=0", "tables", 50),
    "A table by its code": ("/tables?code={code}", "tables", 1),
    "A table by its short id": ("/tables?short_id={table_id:.8}", "tables", 1),
    "The overview": ("/overview", "queues", 4),
    "A page of 50 reports": ("/reports", "reports", 50),
    "A user": ("/users/regular-1", "records", 0),
    "What is stored about them": ("/exports/regular-1", "seats", RARE),
}
SIZES = (100, 10_000)
CLOCKS = 1_000
# A clock is set in whole seconds, so only tables made in the same part of a second share a moment.
SPAN = 0.1


def operator(seconds, repeats):
    _lists(seconds, repeats)
    runs = [_clocks() for _ in range(repeats)]
    middle = {name: median(run[name] for run in runs) for name in runs[0]}
    print(
        f"{CLOCKS:,} unwatched clocks due within {middle['span']:.2f} s: late by "
        f"{middle['p50']:.2f} s at the median, and {middle['most']:.2f} s at most "
        f"(worst run {max(run['most'] for run in runs):.2f} s)"
    )


@contextlib.contextmanager
def _service(*flags):
    with (
        tempfile.TemporaryDirectory() as folder,
        RedisServer(folder, "--appendonly", "yes", "--appendfsync", "always") as redis,
        Server(folder, "--redis-url", redis.url, "--operator-keys", KEY, *flags) as server,
    ):
        yield Backend(Api(server.url, checked=False)), redis.client


def _for_each(numbers, work):
    with ThreadPoolExecutor(CLIENTS) as pool:
        return list(pool.map(work, numbers))


def _store_tables(backend, count):
    """The rare tables are spread evenly, so that a list which searched would have to go far.

    Every table has a report, as far as they are kept. Returns a seat at the table in the middle.
    """

    def create(number):
        is_rare = number % (count // RARE) == 0
        first = "regular-1" if is_rare else f"ann-{number}"
        # With a long clock, so that no table moves while the calls are timed.
        seat, other = backend.create(
            players=(first, f"bob-{number}"),
            auto_deal={},
            invite=True,
            settings={"turn_seconds": 86_400},
        )
        body = {"player_id": other.id}
        backend.api.post(f"{seat.path}/reports", body, token=seat.token).raise_for_status()
        if is_rare:
            backend.does(seat, "end")
        return seat

    return _for_each(range(count), create)[count // 2]


def _lists(seconds, repeats):
    unlimited = ("--rate-limits", "off")  # Every report comes from this one address.
    with _service(*unlimited) as (few, _), _service(*unlimited) as (many, _):
        seats = {each: _store_tables(each, n) for each, n in zip((few, many), SIZES, strict=True)}
        print("| Request | {:,} tables | {:,} tables | Ratio |\n".format(*SIZES) + "|---" * 4 + "|")
        for name, (path, listed, length) in CALLS.items():
            times = {few: [], many: []}
            until = time.monotonic() + seconds * repeats / len(CALLS)
            # They take turns, so that a change in the machine's speed touches both.
            while time.monotonic() < until:
                for backend, taken in times.items():
                    own_path = path.format(**vars(seats[backend]))
                    started = time.perf_counter()
                    response = backend.request("GET", own_path)
                    taken.append((time.perf_counter() - started) * 1000)
                    assert len(response.json()[listed]) == length, name
            small, large = map(median, times.values())
            print(f"| {name} | {small:.1f} ms | {large:.1f} ms | {large / small:.2f} |")
        print()


def _clocks():
    """A clock has fired when Redis announces its commit. Nothing reads the tables."""
    with _service() as (backend, redis), redis.pubsub(ignore_subscribe_messages=True) as commits:
        deadlines = _set_clocks(backend)
        commits.subscribe(*map(table_key, deadlines))
        assert time.time() < min(deadlines.values()), "Making the tables took too long."
        waiting = {table_key(table_id).encode(): due for table_id, due in deadlines.items()}
        late, give_up = [], max(deadlines.values()) + 60
        while waiting:
            assert time.time() < give_up, f"{len(waiting)} clocks never fired."
            message = commits.get_message(timeout=1)
            if message and message["channel"] in waiting:
                late.append(time.time() - waiting.pop(message["channel"]))
    first, last = min(deadlines.values()), max(deadlines.values())
    return {"span": last - first, "p50": median(late), "most": max(late)}


def _set_clocks(backend):
    """Returns each table's deadline. All are aimed at the first SPAN of one second."""
    started = time.monotonic()
    _for_each(range(100), lambda _: backend.create(auto_deal={}))
    needed = (time.monotonic() - started) * CLOCKS / 100 / SPAN
    target = math.ceil(time.time() + 1.5 * needed + 5)

    def create(number):
        while (part := time.time() % 1) > SPAN:
            time.sleep(1 - part)
        body = {
            "game": "douchebag",
            "players": users(f"ann-{number}", f"bob-{number}"),
            "auto_deal": {},
            "settings": {"turn_seconds": max(1, target - int(time.time()))},
        }
        table = backend.api.post(TABLES, body, token=KEY).json()["table"]
        return table["id"], moment(table["deadline"])

    return dict(_for_each(range(CLOCKS), create))
