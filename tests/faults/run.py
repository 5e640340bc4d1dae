"""Plays tables through the Compose deployment while its processes and its network fail."""

import contextlib
import itertools
import json
import random
import sys
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import redis

from tests.faults import figures, leaks, queues, schedule, webhooks
from tests.faults.client import Client
from tests.faults.faults import FAULTS
from tests.faults.history import OPERATOR, Violation, violations
from tests.faults.managed import AbandonedParty, ManagedParty, UnwatchedParty
from tests.faults.party import Party
from tests.faults.stage import Stage
from tests.support.operator import KEY, SECRET

PARTIES = (
    (UnwatchedParty, "president"),
    (Party, "president"),
    (ManagedParty, "douchebag"),
    (ManagedParty, "president"),
    (Party, "douchebag"),
    (AbandonedParty, "president"),
)
WEBHOOK_SECONDS = 120
QUEUE = "lastcall:{webhooks}"
SABOTAGES = {
    "persistence": {"redis_flags": ("--appendonly", "no")},
    "idempotency": {
        "lastcall": (sys.executable, Path(__file__).with_name("without_idempotency.py"))
    },
}


@dataclass
class Result:
    figures: Counter
    violations: list[Violation]

    def kinds(self):
        return Counter(violation.kind for violation in self.violations)


def run(folder, seed, tables, faults, kinds=FAULTS, without=None, seconds=900):
    """`tables` are in play at once; a finished one is replaced until the faults are over.

    If any kind is a failover, Redis runs under Sentinel and moves wait for its replica.
    """
    with_sentinel = any(kind.group == "failovers" for kind in kinds)
    with Stage(folder, with_sentinel, **SABOTAGES.get(without, {})) as stage:
        client = Client(stage.deployment.proxy.port, time.monotonic() + seconds)
        parties, faults_over, chance = [], threading.Event(), random.Random(seed)
        client.secrets.update((KEY, SECRET))
        answers = itertools.cycle((500, webhooks.ACCEPTED, webhooks.ACCEPTED))
        stage.receiver.answer = lambda _: next(answers)

        def keep_playing(place):
            for number in itertools.count():
                kind, game = PARTIES[(place + number) % len(PARTIES)]
                party = kind(client, f"{seed}/{place}/{number}", game, faults_over)
                # A stream can show a move that was never acknowledged, and that a failover undoes.
                party.history.may_reset = with_sentinel
                parties.append(party)
                party.play()
                if faults_over.is_set():
                    return

        crowd, joiners = queues.Crowd(client, faults_over), 3 + tables // 5
        with ThreadPoolExecutor(tables + joiners) as pool:
            places = [pool.submit(keep_playing, place) for place in range(tables)]
            places += [pool.submit(crowd.keep_joining, f"{seed}/user/{n}") for n in range(joiners)]
            try:
                planned = schedule.plan(kinds, faults, chance)
                schedule.cause_all(planned, stage, client, chance, actions_between=3 * tables)
            except BaseException:
                client.deadline = 0
                raise
            finally:
                faults_over.set()
            for place in places:
                place.result()
        histories = [party.history for party in parties]
        managed = [history for history in histories if history.managed and history.table_id]
        # Without a safeguard, tables may be gone that would be waited for in vain.
        deadline = time.monotonic() + (0 if without else min(seconds, WEBHOOK_SECONDS))
        unwatched = [history for history in managed if history.managed.unwatched]
        _collect_webhooks(stage, unwatched, webhooks.has_reported_its_end, deadline)
        stalled = [each for each in unwatched if not webhooks.has_reported_its_end(each)]
        waited_until = datetime.now(UTC)
        client.deadline = time.monotonic() + seconds  # The wait may have used up its time.
        crowd.await_the_end(deadline)
        for party in parties:
            party.read_final_logs()
        _collect_webhooks(stage, managed, lambda each: not any(webhooks.unreported(each)), deadline)
        found = [violation for history in histories for violation in violations(history)]
        found += [violation for history in managed for violation in webhooks.violations(history)]
        found += [_stall(history, waited_until) for history in stalled]
        found += [violation for career in crowd.careers for violation in queues.violations(career)]
        found += webhooks.strays(stage.receiver, managed)
        found += _leaks(stage, client.secrets) + _crashes(stage)
        counts = figures.of_play(histories, client) | figures.of_webhooks(managed)
        return Result(counts | queues.figures(crowd.careers), found)


def _stall(history, waited_until):
    """The last read makes what is due, so a later end means that the table itself stood still."""
    log = history.final_logs.get(OPERATOR)
    had_ended = log and datetime.fromisoformat(log[-1]["at"]) < waited_until
    detail = "ended, but its webhook hadn't come" if had_ended else "didn't end by itself"
    return Violation("stalled", history.name, detail)


def _collect_webhooks(stage, histories, is_complete, deadline):
    """Gives each history its webhooks, again and again until all are complete."""
    while True:
        tries = defaultdict(list)
        for each in stage.receiver.tries:
            tries[each["data"]["table_id"]].append(each)
        for history in histories:
            history.managed.tries = tries[history.table_id]
        if all(map(is_complete, histories)) or time.monotonic() > deadline:
            return
        _hasten_webhooks(stage)
        time.sleep(0.1)


def _hasten_webhooks(stage):
    """A webhook's next try is as far off as the webhook is old, which can be minutes."""
    soon = (time.time() + 20) * 1000  # Later than any lease.
    for node in stage.data_nodes:
        with contextlib.suppress(redis.RedisError):  # Only the master takes the write.
            for name in node.client.zrangebyscore(QUEUE, soon, "+inf"):
                node.client.zadd(QUEUE, {name: 0}, xx=True)


def _leaks(stage, secrets):
    logs = [stage.deployment.proxy.access_log, stage.deployment.proxy.error_log]
    for server, _ in stage.instances:
        logs += [server.log_file, server.output_file]
    places = set()
    for node in stage.data_nodes:
        searched = leaks.places_to_search(node, [*logs, node.folder / "redis.log"])
        places |= leaks.places_with(secrets, searched)
    return [Violation("leak", "", f"a secret is in {place}") for place in sorted(places)]


def _crashes(stage):
    def is_crash(line):
        if line.startswith("{"):
            return "traceback" in json.loads(line)
        return not line.startswith("lastcall: Can't use Redis")

    logs = [server.log_file.read_text().splitlines() for server, _ in stage.instances]
    crashes = ["\n".join(filter(is_crash, log)) for log in logs]
    return [Violation("crash", "", lines) for lines in crashes if lines]
