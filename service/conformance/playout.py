"""Seeded random play, checked after every commit."""

import random
from collections import defaultdict
from collections.abc import Callable
from typing import Any, Self

from service.conformance import checks
from service.conformance.cards import Ledger, WatchedDraft
from service.conformance.cases import mixed_options, seat_range
from service.conformance.guesses import ready
from service.conformance.motion import check_motion
from service.conformance.replaying import check_replays
from service.conformance.tabletop import Result, Tabletop, as_sent
from service.engine.actions import Move
from service.engine.errors import RefusedError
from service.engine.game import MAX_SEATS, AnyGame
from service.engine.shapes import PlayerId
from service.tables.actions.draft import Draft
from service.tables.model.table import AnyTable, LogEntry
from service.tables.refusals import TABLE_FULL

MOST_STEPS = 6_000
# The costly checks run whenever a commit's event types are new to the playout, and this often.
AUDIT_CHANCE = 0.02
# Chaos that lasted would keep a table from ever finishing.
DISTURBANCES = 30
_WEIGHTS = {"come_back": 8, "step_away": 3, "kick": 2, "leave": 2, "rematch": 8, "set_options": 8}


class Playout(Tabletop):
    """`chaos` is the chance that a step of play is an arrival, a departure or the like.

    `strict` is as in ConformanceSuite.
    """

    def __init__(
        self,
        game: AnyGame,
        people: int,
        seed: int,
        chaos: float = 0.0,
        strict: bool = False,
        **setup: Any,
    ) -> None:
        self.chance, self.chaos = random.Random(seed), chaos
        self.ledger = Ledger(game, strict)
        self.sentences: set[str] = set()
        self.event_types: set[str] = set()
        self._whole_log: list[LogEntry] = []
        self._situations: set[frozenset[str]] = set()
        super().__init__(game, [f"Guest {n}" for n in range(people)], seed=seed, **setup)

    def draft(self) -> Draft:
        return WatchedDraft(self.game, self.table, self.now, self.ledger)

    def run(self, change: Callable[[Draft], Result]) -> Result:
        self.ledger.start_commit()
        before = self.table
        try:
            result = super().run(change)
            if self.table.version > before.version:
                self._check(before)
        except AssertionError as error:
            error.add_note(f"Options: {self.table.options}\nState: {self.table.state}")
            error.add_note(f"Latest events: {[logged.event for logged in self.log]}")
            raise
        return result

    def _check(self, before: AnyTable) -> None:
        self.table = checks.saved_and_loaded(self)
        checks.check_someone_can_act(self)
        news = self.update()
        events, owed = as_sent(news.events_for(None)), news.table_for(None).forfeit
        self.sentences.update(event["text"] for event in events)
        self.sentences.update([owed.text] if owed else [])
        situation = frozenset(event["type"] for event in events)
        self.event_types |= situation
        if situation not in self._situations or self.chance.random() < AUDIT_CHANCE:
            self._situations.add(situation)
            people = self._people()
            awaited = [seat for seat in self.draft().waiting_on() if seat in people]
            for viewer in dict.fromkeys([*awaited[:1], self.chance.choice([*people, None])]):
                audit = checks.Audit(self, self.ledger, viewer, self.chance)
                audit.run()
                self.sentences |= audit.sentences
            # Whoever moved sees their cards leave the hand.
            moved = () if before.status != "playing" else self.game.waiting_on(before.state)
            for viewer in dict.fromkeys([*moved[:1], *awaited[:1], None]):
                check_motion(self, before, self.ledger, viewer)
        self._whole_log += self.log
        if self.table.settings.reveal and (
            situation & {"deal_recorded", "game_ended"}
            or any(logged.event.round_result() for logged in self.log)
        ):
            check_replays(self, self.ledger, self._whole_log)

    def play(self, deals: int = 2) -> Self:
        """Until the game is over or, if it has no end, has played out this many deals."""
        disturbances = DISTURBANCES if self.chaos else 0
        for _ in range(MOST_STEPS):
            status = self.table.status
            if not disturbances and (status == "finished" or self.table.deals > deals):
                return self
            if disturbances and self.chance.random() < (self.chaos if status == "playing" else 0.6):
                self._disturb()
                disturbances -= 1
                deals = max(deals, self.table.deals)
            else:
                self._move_on()
        raise AssertionError(
            f"the table is stuck: {MOST_STEPS} random steps neither ended the game "
            f"nor dealt again. State: {self.table.state}"
        )

    def _people(self) -> list[PlayerId]:
        return [seat for seat, p in self.table.players.items() if not (p.bot or p.left)]

    def _move_on(self) -> None:
        table, chance = self.table, self.chance
        present = [seat for seat, player in table.players.items() if player.present]
        awaited = self.draft().waiting_on()
        able = [seat for seat in awaited if seat in present]
        if table.host is None:
            self.join(f"Guest {table.arrivals + MAX_SEATS}")
        elif not present:
            self.post(table.host, "come_back")
        elif not awaited:
            listed = {action["type"] for action in self.legal_actions(table.host)}
            ways_on = [type for type in ("deal", "rematch", "add_bot", "end") if type in listed]
            self.post(table.host, ways_on[0])
        elif table.due and (not able or chance.random() < 0.1):
            self.wait(max(0, table.due - self.now))
        elif chance.random() < 0.15:
            self._make_a_move(present, takes_turn=False)
        else:
            self._make_a_move(able, takes_turn=True)

    def _make_a_move(self, seats: list[PlayerId], takes_turn: bool) -> None:
        by_kind: dict[type | None, list[tuple[PlayerId, Move[Any]]]] = defaultdict(list)
        state = self.table.state
        for seat in filter(self.draft().is_playing, seats):
            for move in self.game.legal_actions(state, seat):
                if move.takes_turn == takes_turn:
                    # Out of turn, kinds that list every player would crowd out the rest.
                    by_kind[None if takes_turn else type(move)].append((seat, move))
        if by_kind:
            seat, move = self.chance.choice(self.chance.choice(list(by_kind.values())))
            self.post(seat, **ready(as_sent(move)))

    def _disturb(self) -> None:
        """An arrival, or any table business that somebody's legal actions list."""
        chance, table = self.chance, self.table
        if table.host is None or chance.random() < 0.15:
            try:
                self.join(f"Guest {table.arrivals + MAX_SEATS}")
            except RefusedError as error:
                self.sentences.add(error.refusal.detail)
            return
        seat = chance.choice([table.host, chance.choice(self._people())])
        moves = {kind.type_name() for kind in self.game.moves}
        listed = [action for action in self.legal_actions(seat) if action["type"] not in moves]
        types = list(dict.fromkeys(action["type"] for action in listed))
        (type,) = chance.choices(types, [_WEIGHTS.get(type, 1) for type in types])
        action = chance.choice([action for action in listed if action["type"] == type])
        if type == "set_options":
            action["options"] = mixed_options(self.game, chance)
        try:
            self.post(seat, **ready(action))
        except RefusedError as error:
            # The new options may seat fewer than the table has.
            if (type, error.refusal.code) != ("set_options", TABLE_FULL.code):
                raise


def party(
    game: AnyGame, seed: int, chaos: float = 0.0, strict: bool = False, **settings: Any
) -> Playout:
    """A table with a random mix of options, people, bots, clocks and caps."""
    chance = random.Random(f"party {seed}")
    options = mixed_options(game, chance)
    allowed = seat_range(game, options)
    seats = min(allowed[0] + chance.randrange(3), allowed[-1])
    people = chance.randint(1, seats)
    drawn = {
        "bot_delay_ms": chance.choice([0, 800]),
        "turn_seconds": chance.choice([None, 1, 30]),
        "max_shots_per_turn": chance.choice([None, 0, 3]),
        "max_punches_per_turn": chance.choice([None, 0, 3]),
        "host_claim_seconds": chance.choice([None, 1, 30]),
        "reveal": chance.random() < 0.5,
        "chat": chance.random() < 0.5,
        "moderation": seed % 4 == 1,
    }
    setup = {"bots": seats - people, "options": options, "settings": drawn | settings}
    return Playout(game, people, seed, chaos, strict, **setup)
