"""Plays tables through the Compose deployment while its processes are killed with `kill -9`."""

import itertools
import random
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from tests.faults import leaks
from tests.faults.client import Client
from tests.faults.history import Violation, violations
from tests.faults.party import TABLES, Party
from tests.support.deployment import Deployment, is_ready
from tests.support.processes import eventually

SABOTAGES = {
    "persistence": {"redis_flags": ("--appendonly", "no")},
    "idempotency": {
        "lastcall": (sys.executable, Path(__file__).with_name("without_idempotency.py"))
    },
}
VICTIMS = ("Redis", "an instance", "a worker")
DOWN_SECONDS = (0, 0.6)
# Every client has one address here. The limits stay on, so that their keys are written too.
_ROOMY = {"LASTCALL_TABLES_PER_MINUTE": 100_000, "LASTCALL_WRONG_CODES_PER_MINUTE": 100_000}


@dataclass
class Result:
    figures: Counter
    violations: list[Violation]

    def kinds(self):
        return Counter(violation.kind for violation in self.violations)


def run(folder, seed, tables, kills, without=None, seconds=900):
    """`tables` are in play at once; a finished one is replaced until the kills are over."""
    with Deployment(folder, env=_ROOMY, **SABOTAGES.get(without, {})) as deployment:
        client = Client(deployment.proxy.port, time.monotonic() + seconds)
        parties, kills_over = [], threading.Event()

        def keep_playing(place):
            for number in itertools.count():
                game = list(TABLES)[(place + number) % len(TABLES)]
                parties.append(party := Party(client, f"{seed}/{place}/{number}", game))
                party.play()
                if kills_over.is_set():
                    return

        with ThreadPoolExecutor(tables) as pool:
            places = [pool.submit(keep_playing, place) for place in range(tables)]
            try:
                _kill_repeatedly(deployment, client, random.Random(seed), kills, 3 * tables)
            except BaseException:
                client.deadline = 0
                raise
            finally:
                kills_over.set()
            for place in places:
                place.result()
        for party in parties:
            party.read_final_logs()
        histories = [party.history for party in parties]
        found = [violation for history in histories for violation in violations(history)]
        found += _leaks(deployment, client.secrets) + _crashes(deployment)
        return Result(_figures(histories, client), found)


def _kill_repeatedly(deployment, client, chance, kills, actions_between):
    victims = [VICTIMS[number % len(VICTIMS)] for number in range(kills)]
    chance.shuffle(victims)
    for victim in victims:
        goal = client.counts["actions acknowledged"] + actions_between
        eventually(lambda goal=goal: client.counts["actions acknowledged"] >= goal, 120)
        replica, down_for = chance.choice(deployment.replicas), chance.uniform(*DOWN_SECONDS)
        if victim == "a worker":
            (worker,) = replica.workers()
            worker.kill()
            eventually(lambda worker=worker: not worker.is_running())
        else:
            process = deployment.redis if victim == "Redis" else replica
            process.kill()
            time.sleep(down_for)
            process.start()
        client.count(f"kills of {victim}")
        eventually(lambda: all(is_ready(each.url) for each in deployment.replicas), 120)


def _leaks(deployment, secrets):
    logs = [deployment.proxy.access_log, deployment.proxy.error_log]
    logs.append(deployment.redis.folder / "redis.log")
    for replica in deployment.replicas:
        logs += [replica.log_file, replica.output_file]
    places = leaks.places_with(secrets, leaks.places_to_search(deployment.redis, logs))
    return [Violation("leak", "", f"a secret is in {place}") for place in sorted(places)]


def _crashes(deployment):
    return [
        Violation("crash", "", line["message"] + "\n" + line["traceback"])
        for replica in deployment.replicas
        for line in replica.log_lines()
        if "traceback" in line
    ]


def _figures(histories, client):
    streams = [stream for history in histories for stream in history.streams]
    figures = Counter(f"tables of {history.game}" for history in histories)
    figures.update(client.counts)
    figures["streams"] = len(streams)
    figures["stream reconnections"] = sum(max(0, stream.connections - 1) for stream in streams)
    figures["events streamed"] = sum(len(stream.events) for stream in streams)
    figures["secrets searched for"] = len(client.secrets)
    return figures
