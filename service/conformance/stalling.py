"""Play beside a seat that goes silent and a guest who spams, neither of whom may hold it up."""

from collections.abc import Callable
from random import Random
from typing import Any

from service.conformance.cases import seat_range
from service.conformance.guesses import Posted, ready
from service.conformance.tabletop import Result, Tabletop
from service.engine.actions import Move
from service.engine.game import AnyGame
from service.engine.shapes import PlayerId
from service.tables.actions.draft import Draft
from service.tables.actions.hosting import HostAction
from service.tables.actions.seats import Leave
from service.tables.model.table import AnyTable, Status

TURN_SECONDS = 2
TICK_MS = 200  # Shorter than a bot's delay, so that spam lands within every wait.
SPAM_A_TICK = 2
LONGEST_STANDSTILL_MS = 60_000
LONGEST_GAME_MS = 2 * 3_600_000
# Some games have out-of-turn moves only from their second round, and by rank.
ROUNDS = 3


def _chance_of(kind: type[Move[Any]]) -> float:
    """A spammer who never played, or did every drastic thing at once, would always rank last."""
    if kind.drastic:
        return 0.01
    return 0.5 if kind.takes_turn else 1


class _NotingDraft(Draft):
    def __init__(self, game: AnyGame, table: AnyTable, now: int, movers: list[PlayerId]) -> None:
        super().__init__(game, table, now)
        self._movers = movers

    def play(self, move: Move[Any], seat: PlayerId, by_person: bool | None) -> None:
        if move.takes_turn:
            self._movers.append(seat)
        super().play(move, seat, by_person)


class AwkwardParty(Tabletop):
    """`silent` does nothing once the table is `silent_from`. p1 hosts at first, and p3 spams.

    A game with room for only two has no spammer.
    """

    def __init__(self, game: AnyGame, seed: int, silent: PlayerId, silent_from: Status) -> None:
        allowed = seat_range(game, {})
        seats = min(max(allowed[0], 4), allowed[-1])
        people = min(seats, 3)
        self.chance, self.spammer = Random(seed), "p3" if people == 3 else None
        self.spammed: set[str] = set()
        self._silent, self._silent_from = silent, silent_from
        self._willing = ["p1", "p2"]
        self._movers: list[PlayerId] = []  # Who took a turn in the latest commit.
        self._deadlines: dict[PlayerId, int] = {}  # Kept apart from the table's, to check those.
        self._moved_at = 0
        names = [f"Guest {n}" for n in range(people)]
        settings = {"turn_seconds": TURN_SECONDS, "host_claim_seconds": 3, "chat": True}
        super().__init__(game, names, seats - people, settings=settings, seed=seed)

    def draft(self) -> Draft:
        return _NotingDraft(self.game, self.table, self.now, self._movers)

    def run(self, change: Callable[[Draft], Result]) -> Result:
        before, awaited_bots = self.table, self._awaited_bots()
        self._movers.clear()
        result = super().run(change)
        if self._movers or self.table.status != before.status:
            self._moved_at = self.now
        elif before.bots_due and awaited_bots & self._awaited_bots():
            due = self.table.bots_due
            assert self._comes_by(due, before.bots_due), (
                f"a bot's turn was delayed by {self._latest_events()}"
            )
        self._check_deadlines(before)
        return result

    def play_to_a_rematch(self) -> None:
        began = self._moved_at = self.now
        while not (self.table.status == "lobby" and self.table.turn):
            if self.table.status == self._silent_from and self._silent in self._willing:
                self._willing.remove(self._silent)
            for _ in range(SPAM_A_TICK):
                self._spam()
            self.wait(TICK_MS)
            self._move_on()
            assert self.now - self._moved_at <= LONGEST_STANDSTILL_MS, (
                f"the table is stranded: it is {self.table.status}, {self.table.host} hosts, "
                f"and it waits on {self.draft().waiting_on()}"
            )
            assert self.now - began <= LONGEST_GAME_MS, f"play never ends: {self.table.state}"

    def _awaited_bots(self) -> set[PlayerId]:
        return {seat for seat in self.draft().waiting_on() if not self.table.players[seat].present}

    def _comes_by(self, due: int | None, latest: int) -> bool:
        return due is not None and self.now < due <= latest

    def _latest_events(self) -> list[object]:
        return [logged.event for logged in self.log]

    def _check_deadlines(self, before: AnyTable) -> None:
        table = self.table
        if table.turn != before.turn:
            self._deadlines.clear()
        for seat in self._movers:
            self._deadlines.pop(seat, None)
        for seat in self.draft().waiting_on():
            player = table.players[seat]
            if player.bot:
                continue
            deadline = self._deadlines.setdefault(seat, self.now + TURN_SECONDS * 1000)
            clock = table.clock.deadline if table.clock else None
            due = clock if player.present else table.bots_due
            assert self._comes_by(due, deadline), f"{seat} gained time from {self._latest_events()}"

    def _spam(self) -> None:
        """Anything listed that keeps the seat and isn't a host's business."""
        if self.spammer is None:
            return
        by_type: dict[str, list[Posted]] = {}
        luck = self.chance.random()
        for action in self.legal_actions(self.spammer):
            kind = self.kinds[action["type"]]
            held_back = issubclass(kind, Move) and luck >= _chance_of(kind)
            if not (held_back or issubclass(kind, HostAction | Leave)):
                by_type.setdefault(action["type"], []).append(action)
        types = list(by_type)
        # Of the kinds of turn only the first, which is the plainest.
        turns = [type for type in types if self.kinds[type].takes_turn]
        type = self.chance.choice([type for type in types if type not in turns[1:]])
        self.spammed.add(type)
        self.post(self.spammer, **ready(self._one_of(by_type[type])))

    def _move_on(self) -> None:
        """One action by a player who wants the game to go on, if any of them has one."""
        table = self.table
        if table.status == "playing" and table.deals <= ROUNDS:
            wanted = {"keep_host"}
        else:
            wanted = {"keep_host", "deal", "end", "rematch"}
            wanted |= set() if table.host in self._willing else {"claim_host"}
        for seat in self._willing:
            listed = self.legal_actions(seat)
            business = [action for action in listed if action["type"] in wanted]
            turns = [action for action in listed if self.kinds[action["type"]].takes_turn]
            if business or turns:
                self.post(seat, **ready(self._one_of(business or turns)))
                return

    def _one_of(self, actions: list[Posted]) -> Posted:
        """Turns are listed plainest first. At random, people would never outrank a bot."""
        takes_turn = self.kinds[actions[0]["type"]].takes_turn
        return actions[0] if takes_turn else self.chance.choice(actions)
