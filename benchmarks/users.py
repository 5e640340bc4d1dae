"""A leaderboard's page, a user's own place and joining, with 100 users and with 100,000."""

import contextlib
import random
import secrets
import time
from collections import defaultdict
from functools import partial
from statistics import median

from gevent.pool import Pool
from msgspec.structs import replace

from benchmarks import systems
from service.online.ratings import Finisher, after_game
from service.storage.connection import Database
from service.storage.users import User, UserStore
from service.tables.model import tokens
from tests.support.api import Api, ok
from tests.support.online import Person

COUNTS = (100, 100_000)
QUEUE, SEATS = "tycoon", 4
A_MONTH_MS = 30 * 86_400_000


def store_four(store, number):
    """Guests with one token and a few rated games each, written as the service writes them."""
    chance, people, users = random.Random(number), [], {}
    for seat in range(SEATS):
        user_id = tokens.guest_id(secret := tokens.new_secret())
        people.append((user_id, token := tokens.user_token(secret, user_id)))
        users[user_id] = User(user_id, f"Player {number + seat}", True, (tokens.digest(token),))
    for _ in range(chance.randint(1, 5)):
        order = enumerate(chance.sample(list(users), SEATS), 1)
        users = after_game(QUEUE, [Finisher(id_, n, n == 1, id_) for n, id_ in order], users)
    lately = {"expires_at": int(time.time() * 1000) + A_MONTH_MS}
    lately["lobbies"] = {QUEUE: secrets.token_hex(12)}
    store.change(list(users), lambda _: {id_: replace(u, **lately) for id_, u in users.items()})
    return people


@contextlib.contextmanager
def with_users(count):
    """Yields a hundred of the users, and Redis's bytes for one."""
    with systems.lastcall() as system:
        redis, api = system.redis.client, Api(f"http://127.0.0.1:{system.port}", checked=False)
        store = UserStore(Database(system.redis.url, timeout=30))
        tables = Pool(50).map(partial(store_four, store), range(0, count, SEATS))
        size = sum(redis.memory_usage(key, samples=0) for key in redis.keys("lastcall:{users}*"))
        sample = random.Random(1).sample([person for table in tables for person in table], 100)
        yield [Person(api, *person) for person in sample], size / count


def time_one_visit(person, count, times):
    def timed(name, call, *arguments, **more):
        started = time.perf_counter()
        result = call(*arguments, **more)
        times[name].append(time.perf_counter() - started)
        return result

    assert len(timed("The leaderboard's first page", person.leaderboard, QUEUE)["entries"]) == 50
    last = timed("Its last page", person.leaderboard, QUEUE, cursor=count - 50)
    assert (len(last["entries"]), last["cursor"]) == (50, None)
    assert timed("My own place", person.record, QUEUE)["place"]
    return timed("Joining", person.joins, QUEUE)


def users(seconds, repeats, counts=COUNTS):
    with contextlib.ExitStack() as stack:
        stored = {count: stack.enter_context(with_users(count)) for count in counts}
        times, end = {count: defaultdict(list) for count in counts}, time.monotonic()
        end += seconds * repeats
        while time.monotonic() < end:
            # In turns, so that both meet the same noise.
            for count in random.sample(counts, len(counts)):
                four = random.sample(stored[count][0], SEATS)
                for seat in [time_one_visit(person, count, times[count]) for person in four]:
                    ok(seat.post("leave"))
    print("| Request |", " | ".join(f"{count:,} users" for count in counts), "|")
    print("|---" * (len(counts) + 1) + "|")
    for name in times[counts[0]]:
        medians = (f"{median(times[count][name]) * 1000:.1f} ms" for count in counts)
        print(f"| {name} |", " | ".join(medians), "|")
    print(f"A user with one token and one rating: {stored[counts[-1]][1]:.0f} bytes of Redis")
