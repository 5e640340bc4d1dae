"""One table's clients: the players in turn, a heckler who acts out of turn, and two streams."""

import contextlib
import random
import threading
from concurrent.futures import Future, ThreadPoolExecutor, wait

from service.games.president.presets import PRESETS
from tests.faults.client import SurpriseError
from tests.faults.history import Acknowledged, History, Watched

# A kill seldom falls between a commit and its reply, so some replies are also lost on purpose.
DROPPED_REPLIES = 0.05
THINKING_SECONDS = (0.02, 0.08)
HECKLING_SECONDS = (0.1, 0.4)
TABLES = {
    "douchebag": {"players": ["Ann", "Bob"]},
    "president": {"players": ["Ann", "Bob", "Cat"], "options": {"max_rounds": 2, "hand_size": 4}},
}
BOT_LEVELS = ("easy", "normal", "hard")
# The `turn` guard protects none of these, nor typed words, `join`, `add_bot` or moderation.
OUT_OF_TURN = ("opt_out", "opt_in", "request_refill", "toast")
TYPED = ("order_drink", "say")


class Party:
    def __init__(self, client, name, game, faults_over):
        self.history = History(name, game)
        self._client, self._stream_tokens = client, {}
        self._faults_over, self._game_over = faults_over, threading.Event()
        self._last_commit = Future()

    def play(self):
        chance = random.Random(self.history.name)
        with self._noting_surprises(), ThreadPoolExecutor() as pool:
            self._gather(chance)
            first, *_, last = self.history.tokens
            watchers = [pool.submit(self._watch, seat, seat == first) for seat in (first, last)]
            heckler = pool.submit(self._heckle, random.Random(chance.random()))
            try:
                with self._noting_surprises():
                    self._take_turns(first, chance)
            finally:
                self._game_over.set()
                wait([heckler])
                self._lock(chance)
            for task in (heckler, *watchers):
                task.result()
        return self.history

    def read_final_logs(self):
        with self._noting_surprises():
            for seat, token in self.history.tokens.items():
                self.history.final_logs[seat] = self._log(self.history.path, token)

    def _log(self, table_path, token):
        pages = [self._client.get(f"{table_path}/events", token)]
        while pages[-1]["more"]:
            path = f"{table_path}/events?after={pages[-1]['cursor']}"
            pages.append(self._client.get(path, token))
        return [event for page in pages for event in page["events"]]

    def _lock(self, chance):
        """The last commit, which tells the streams that they have everything."""
        table = None
        try:
            table = self._as_host({"type": "lock"}, chance)
        finally:
            self._last_commit.set_result(table and table["history"])

    def _new_table(self, chance):
        # Bots with no delay move within a request, so some reply tells of every event.
        settings = {"bot_delay_ms": 0, "bot_level": chance.choice(BOT_LEVELS)}
        settings |= {"chat": True, "moderation": True}
        setup = {"settings": settings, "practice": {"seed": chance.getrandbits(32)}}
        table = {"game": self.history.game, **TABLES[self.history.game], **setup}
        if self.history.game == "president":
            table["options"] = table["options"] | {"preset": chance.choice(list(PRESETS))}
            self._client.count(f"tables with the preset {table['options']['preset']}")
        return table

    def _gather(self, chance):
        table = self._admit("create", "/v1/tables", self._new_table(chance), chance)
        self._admit("join", "/v1/join", {"code": table["code"], "name": "Dan"}, chance)
        for action in ("add_bot", "deal"):
            self._as_host({"type": action}, chance)

    def _as_host(self, action, chance):
        return self._act(next(iter(self.history.tokens)), action, chance)

    def _admit(self, action, path, body, chance, token=None):
        dropped = chance.random() < DROPPED_REPLIES
        status, reply = self._client.post(path, body, new_key(chance), token, dropped)
        if status != 201:
            raise SurpriseError(f"{action} got {reply['code']}")
        for seat in reply["credentials"]:
            self.history.tokens[seat["player_id"]] = seat["token"]
            self._stream_tokens[seat["player_id"]] = seat["stream_token"]
            self._client.secrets.update((seat["token"], seat["stream_token"]))
        table, seat = reply["table"], reply["credentials"][0]["player_id"]
        self.history.table_id = table["id"]
        seqs = list(range(1 if action == "create" else table["seq"], table["seq"] + 1))
        self.history.acknowledged.append(Acknowledged(seat, action, seqs, []))
        self._client.count("actions acknowledged")
        return table

    def _take_turns(self, first, chance):
        table, has_typed = self._table(first), False
        while table["status"] == "playing" and not (has_typed and self._faults_over.is_set()):
            self._faults_over.wait(chance.uniform(*THINKING_SECONDS))
            seat = table["waiting_on"][0]
            table = self._table(seat)
            # So that every table repeats some words, however the timing falls.
            has_typed = has_typed or self._type(table, chance, dropping=1)
            if moves := [action for action in table["legal_actions"] if "turn" in action]:
                move = dict(chance.choice(moves[:2]))
                if chance.random() < 0.5:
                    del move["turn"]
                table = self._act(seat, move, chance) or table

    def _heckle(self, chance):
        with self._noting_surprises():
            while not self._game_over.wait(chance.uniform(*HECKLING_SECONDS)):
                seat = chance.choice(list(self.history.tokens))
                table = self._table(seat)
                others = [a for a in table["legal_actions"] if a["type"] in OUT_OF_TURN]
                if others and chance.random() < 0.4:
                    self._act(seat, chance.choice(others), chance)
                elif (note := self._type(table, chance)) and chance.random() < 0.5:
                    self._moderate(seat, note, chance)

    def _type(self, table, chance, dropping=DROPPED_REPLIES):
        """Returns the words, if they were taken. Only their key stops them from coming twice."""
        if not (actions := [a for a in table["legal_actions"] if a["type"] in TYPED]):
            return None
        note = f"Words {chance.getrandbits(48):x}"
        action = chance.choice(actions) | {"text": note}
        return note if self._act(table["you"], action, chance, dropping) else None

    def _moderate(self, seat, note, chance):
        (said,) = (reply for reply in self.history.acknowledged if reply.note == note)
        (seq,) = (event["seq"] for event in said.events if event.get("note") == note)
        if self._as_host({"type": "remove_message", "seq": seq}, chance):
            self.history.removed.add(seq)
            self._client.count("messages removed")
        for action in ("mute", "unmute"):
            self._as_host({"type": action, "player_id": seat}, chance)

    def _act(self, seat, action, chance, dropping=DROPPED_REPLIES):
        """The table after the action, or None if the rules refused it."""
        table_path, token = self._route_of(seat)
        path = f"{table_path}/actions/{action['type']}?include=board"
        dropped = chance.random() < dropping
        status, reply = self._client.post(path, action, new_key(chance), token, dropped)
        if status == 409:
            self._client.count("actions refused in a race")
            return None
        if status != 200:
            raise SurpriseError(f"{action['type']} got {reply['code']}")
        seqs = [event["seq"] for event in reply["events"]]
        told = Acknowledged(seat, action["type"], seqs, reply["events"], action.get("text"))
        self.history.acknowledged.append(told)
        self._client.count("actions acknowledged")
        if reply["table"].get("board"):
            self._client.count("replies with a board")
        if "turn" not in action:
            self._client.count("actions acknowledged with no turn guard")
        return reply["table"]

    def _route_of(self, seat):
        return self.history.path, self.history.tokens[seat]

    def _watch(self, seat, gzip):
        watched = Watched(seat)
        self.history.streams.append(watched)

        def connected():
            watched.connections += 1

        with self._noting_surprises():
            while not self._watch_from_the_start(watched, gzip, connected):
                watched.resets += 1
                watched.events.clear()

    def _watch_from_the_start(self, watched, gzip, on_connect):
        """False if the stream was reset before the last commit."""
        token = self._stream_tokens[watched.seat]
        news = self._client.updates(self.history.path, token, gzip, on_connect)
        with contextlib.closing(news):
            for update in news:
                if update.get("reset"):
                    return False
                watched.events += update["events"]
                table = update["table"]
                is_last = table["locked"] and not update.get("more")
                # A failover can still undo a lock that hasn't been acknowledged.
                if is_last and self._last_commit.result() in (table["history"], None):
                    return True
        raise AssertionError("the updates end only by raising")

    def _table(self, seat):
        return self._client.get(self.history.path, self.history.tokens[seat])

    @contextlib.contextmanager
    def _noting_surprises(self):
        try:
            yield
        except SurpriseError as surprise:
            self.history.surprises.append(str(surprise))


def new_key(chance):
    return f"key_{chance.getrandbits(128):032x}"
