"""With a clock and `abandon_seconds`, a game ends whoever goes silent, and its result is fair."""

from collections import Counter
from random import Random
from typing import Any

from service.conformance.cases import mixed_options, seat_range
from service.conformance.guesses import ready
from service.conformance.playout import MOST_STEPS
from service.conformance.tabletop import Tabletop
from service.engine.actions import Move
from service.engine.game import AnyGame
from service.engine.shapes import PlayerId
from service.tables.actions.draft import Draft
from service.tables.model.table import AnyTable

_SETTINGS = {"turn_seconds": 2, "abandon_seconds": 20}


class _CountingDraft(Draft):
    def __init__(self, game: AnyGame, table: AnyTable, now: int, turns: Counter[PlayerId]) -> None:
        super().__init__(game, table, now)
        self._turns = turns

    def play(self, move: Move[Any], seat: PlayerId, by_person: bool | None) -> None:
        self._turns[seat] += move.takes_turn
        super().play(move, seat, by_person)


class FadingParty(Tabletop):
    """Each person plays for a while, and then goes silent, steps away or leaves."""

    def __init__(self, game: AnyGame, seed: int) -> None:
        chance = self._chance = Random(seed)
        options = mixed_options(game, chance) if seed else {}
        allowed = seat_range(game, options)
        seats = min(allowed[0] + chance.randrange(2), allowed[-1])
        names = [f"Guest {n}" for n in range(chance.randint(1, seats))]
        # Kept apart from the table's own counts, to check those.
        self._turns: Counter[PlayerId] = Counter()
        self._own_turns: Counter[PlayerId] = Counter()
        super().__init__(game, names, seats - len(names), options, _SETTINGS, seed)
        self._patience = {p.id: chance.choice((0, 3, 10, 30)) for p in self.table.people()}
        self._leavers: list[PlayerId] = []

    def draft(self) -> Draft:
        return _CountingDraft(self.game, self.table, self.now, self._turns)

    def play_to_the_end(self) -> None:
        self.post("p1", "deal")
        for _ in range(MOST_STEPS):
            if self.table.status == "finished":
                return self._check_result()
            if willing := [seat for seat in self.draft().waiting_on() if seat in self._patience]:
                self._take_turn(willing[0])
            else:
                assert self.table.due, f"the game will never end. State: {self.table.state}"
                self.wait(self.table.due - self.now)
        raise AssertionError(f"the game goes on with nobody playing. State: {self.table.state}")

    def _take_turn(self, seat: PlayerId) -> None:
        listed = self.legal_actions(seat)
        if self._own_turns[seat] < self._patience[seat]:
            self._own_turns[seat] += 1
            self.post(seat, **ready(next(a for a in listed if self.kinds[a["type"]].takes_turn)))
            return
        del self._patience[seat]
        ways_out = [a["type"] for a in listed if a["type"] in ("step_away", "leave")]
        if way_out := self._chance.choice([None, *ways_out]):
            self._leavers += [seat] * (way_out == "leave")
            self.post(seat, way_out)

    def _check_result(self) -> None:
        assert self.table.result
        standings = self.table.result.standings
        for each in standings:
            seat, player = each.player_id, self.table.players.get(each.player_id)
            missed_most = 2 * self._own_turns[seat] < self._turns[seat]
            assert each.absent == (missed_most and not (player and player.bot)), each
            for other in standings:
                if not each.left and (other.left or other.absent > each.absent):
                    assert each.place < other.place, f"{other} isn't below {each}"
        left = [each.player_id for each in standings if each.left]
        assert left == self._leavers[::-1], "those who left must all be listed, the latest first"
