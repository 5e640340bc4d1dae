"""Tables that the operator creates: one kind that clients play, and one that nobody opens."""

import random

from tests.faults.history import OPERATOR, Managed
from tests.faults.party import BOT_LEVELS, Party
from tests.support.operator import KEY, users
from tests.support.operator import TABLES as OPERATOR_TABLES


class ManagedParty(Party):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.history.managed = Managed()

    def read_final_logs(self):
        super().read_final_logs()
        with self._noting_surprises():
            if self.history.path:
                self.history.final_logs[OPERATOR] = self._log(self._operator_path, KEY)
                self.history.managed.table = self._client.get(self._operator_path, KEY)

    @property
    def _operator_path(self):
        return f"{OPERATOR_TABLES}/{self.history.table_id}"

    def _gather(self, chance):
        body = self._new_table(chance)
        self._create(body | {"players": users(*body["players"])}, chance)
        self._admit("join", f"{self._operator_path}/seats", users("dan-4")[0], chance, KEY)
        for action in ("add_bot", "deal"):
            self._as_host({"type": action}, chance)

    def _create(self, body, chance):
        self._admit("create", OPERATOR_TABLES, body, chance, KEY)

    def _take_turns(self, first, chance):
        super()._take_turns(first, chance)
        if self._table(first)["status"] == "playing":
            self._as_host({"type": "end"}, chance)

    def _as_host(self, action, chance):
        return self._act(OPERATOR, action, chance)

    def _route_of(self, seat):
        return (self._operator_path, KEY) if seat == OPERATOR else super()._route_of(seat)


class UnwatchedParty(ManagedParty):
    """A read makes the moves that are due, so nothing reads this table until it has reported."""

    # One round, since the bots stop soon after the only person has timed out.
    rounds, settings = 1, {}

    def play(self):
        chance = random.Random(self.history.name)
        self.history.managed.unwatched = True
        pace = {"turn_seconds": 1, "bot_delay_ms": 50, "bot_level": chance.choice(BOT_LEVELS)}
        body = {
            "game": self.history.game,
            "players": users("ann-1"),
            "options": {"max_rounds": self.rounds, "hand_size": 3},
            "settings": pace | self.settings,
            "practice": {"seed": chance.getrandbits(32)},
            "auto_deal": {"seats": 3, "wait_seconds": 1},
        }
        with self._noting_surprises():
            self._create(body, chance)
        return self.history


class AbandonedParty(UnwatchedParty):
    """Too long a game for the bots to finish, so it ends only because its person is away."""

    rounds, settings = 50, {"abandon_seconds": 1}
