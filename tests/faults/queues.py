"""Users who join queues while things fail, and the checks of where they sat and what counted."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count, pairwise

from tests.faults.client import SurpriseError
from tests.faults.history import found_by
from tests.faults.party import DROPPED_REPLIES, THINKING_SECONDS, new_key
from tests.support.operator import KEY, TABLES

# The second waits for long enough that those who close their tabs are taken out of its lobby.
QUEUE_FILE = "".join(
    f"""
[{name}]
game = "president"
seats = {seats}
wait_seconds = {wait_seconds}
rated = true
options = {{ small_table = true, party_rules = false, max_rounds = 1, hand_size = 3 }}
settings = {{ turn_seconds = 1, abandon_seconds = 1, bot_delay_ms = 0 }}
"""
    for name, seats, wait_seconds in (("quick", 3, 1), ("patient", 6, 14))
)
GAMES_A_USER = 4
NEVER = "9999"  # Sorts after every time.


@dataclass
class Career:
    """One user, as the service has them once the faults are over."""

    name: str
    id: str = ""
    token: str = ""
    given: set[str] = field(default_factory=set)  # The tables that replies seated them at.
    tables: list[dict] = field(default_factory=list)  # As the operator sees them, with their `log`.
    records: list[dict] = field(default_factory=list)
    surprises: list[str] = field(default_factory=list)


class Crowd:
    """Each user has an address of their own, so that they are rated against each other."""

    def __init__(self, client, faults_over):
        self.careers, self._client, self._faults_over = [], client, faults_over
        self._addresses = count()

    def keep_joining(self, name):
        for number in count():
            career, chance = Career(f"{name}/{number}"), random.Random(f"{name}/{number}")
            self.careers.append(career)
            client = self._client.coming_from(f"127.0.0.{2 + next(self._addresses) % 250}")
            try:
                self._sign_in(client, career, chance)
                for _ in range(GAMES_A_USER):
                    self._visit(client, career, chance)
                    if self._faults_over.is_set():
                        return
            except SurpriseError as surprise:
                career.surprises.append(str(surprise))
                return

    def await_the_end(self, deadline):
        """Only lists are read until then, since reading a table would make what is due happen."""
        for career in filter(lambda career: career.id, self.careers):
            try:
                while True:
                    listed = f"{TABLES}?former=true&user_id={career.id}"
                    career.tables = self._client.get(listed, KEY)["tables"]
                    career.records = self._client.get("/v1/me", career.token)["records"]
                    is_over = not (any(_hanging(career)) or any(_miscounted(career)))
                    if is_over or time.monotonic() > deadline:
                        break
                    time.sleep(0.2)
                for table in career.tables:
                    page = self._client.get(f"{TABLES}/{table['id']}/events", KEY)
                    table |= {"log": page["events"], "queue": page["table"]["queue"]}
            except SurpriseError as surprise:
                career.surprises.append(str(surprise))
                career.tables = []

    def _sign_in(self, client, career, chance):
        reply = _created(client, "/v1/users", {"name": "Ann"}, new_key(chance), None, chance)
        career.id, career.token = reply["user"]["id"], reply["user_token"]
        client.secrets.add(career.token)

    def _visit(self, client, career, chance):
        """From two tabs at once. Then the user plays, leaves at once, or closes both tabs."""
        queue = "quick" if chance.random() < 0.8 else "patient"

        def join(key):
            path = f"/v1/queues/{queue}/join"
            return _created(client, path, {}, key, career.token, random.Random(key))

        with ThreadPoolExecutor() as tabs:
            replies = list(tabs.map(join, [new_key(chance), new_key(chance)]))
        for reply in replies:
            career.given.add(reply["table"]["id"])
            client.secrets.add(reply["credentials"][0]["token"])
            client.count("queues joined")
        path, token = f"/v1/tables/{reply['table']['id']}", reply["credentials"][0]["token"]
        if (mood := chance.random()) < 0.15:
            client.post(f"{path}/actions/leave", {}, new_key(chance), token)
        elif mood < 0.85 and queue == "quick":
            _play(client, path, token, chance)


def _created(client, path, body, key, token, chance):
    status, reply = client.post(path, body, key, token, chance.random() < DROPPED_REPLIES)
    if status != 201:
        raise SurpriseError(f"{path} got {reply['code']}")
    return reply


def _play(client, path, token, chance):
    """A long fault can cost a user their place in a lobby."""
    while (table := client.get(path, token, unless=401)) and table["status"] != "finished":
        time.sleep(chance.uniform(*THINKING_SECONDS))
        if table["you"] in table["waiting_on"]:
            move = table["legal_actions"][0]
            client.post(f"{path}/actions/{move['type']}", move, new_key(chance), token)


def violations(career):
    checks = {
        "seated twice": _seated_twice,
        "hanging": _hanging,
        "miscounted": _miscounted,
        "lost": _lost,
        "surprise": lambda career: career.surprises,
    }
    return found_by(checks, career)


def _stays(career):
    """Each time that the user was seated: the queue, from when, and until when."""
    for table in career.tables:
        since = None
        for event in [*table["log"], {"type": "game_ended", "at": NEVER}]:
            is_own = event.get("player_id") == table["seat"]
            if is_own and event["type"] == "joined":
                since = event["at"]
            elif since and (event["type"] == "game_ended" or (is_own and event["type"] == "left")):
                yield table["queue"], since.rstrip("Z"), event["at"].rstrip("Z")
                since = None


def _seated_twice(career):
    for (queue, _, until), (next_queue, since, _) in pairwise(sorted(_stays(career))):
        if queue == next_queue and since < until:
            yield f"sat at two tables of {queue} at {since}"
    for table in career.tables:
        if [player.get("user_id") for player in table["players"]].count(career.id) > 1:
            yield f"has two seats at {table['id']}"


def _hanging(career):
    for table in career.tables:
        if table["status"] != "finished" and table["players"]:
            yield f"{table['id']} is still {table['status']}"


def _miscounted(career):
    """A game's count and its rating are one write, so one rated twice or never shows in both."""
    expected, is_rated = Counter(), False
    for table in career.tables:
        standings = {row["player_id"]: row for row in (table["result"] or {}).get("standings", ())}
        if own := standings.get(table["seat"]):
            expected.update(games=1, wins=own["won"])
            bots = sum(player["bot"] for player in table["players"])
            is_rated |= len(standings) - bots > 1
    counted = Counter()
    for record in career.records:
        counted.update(games=record["games"], wins=record["wins"])
    if counted != expected:
        yield f"has {dict(counted)} for {dict(expected)}"
    if is_rated != any(record["rating"] is not None for record in career.records):
        yield f"{'lacks' if is_rated else 'has'} a rating"


def _lost(career):
    for table_id in career.given - {table["id"] for table in career.tables}:
        yield f"was seated at {table_id}, which doesn't know them"


def figures(careers):
    tables = {table["id"]: table for career in careers for table in career.tables}.values()
    counts = Counter(f"queue tables: {'finished' if t['result'] else 'emptied'}" for t in tables)
    counts["users"] = len(careers)
    counts["users with a rating"] = sum(
        any(record["rating"] is not None for record in career.records) for career in careers
    )
    return counts
