"""A change to a table in the making. Nothing in it is real until it is committed."""

import random
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from service.engine.actions import Action, Move, Scene
from service.engine.cards import Cards
from service.engine.events import DealRecorded, Drank, Event, Punched
from service.engine.game import AnyGame
from service.engine.shapes import PlayerId
from service.tables.actions import forfeits
from service.tables.model import standings
from service.tables.model.events import GameEnded, HostChanged, SilentMove
from service.tables.model.results import FinalStanding, Reason
from service.tables.model.table import OPERATOR, AnyTable, Claims, KeptNote, LogEntry, without

REPLAYED_ROUNDS = 50
LISTED_MESSAGES = 10
MOST_KEPT_NOTES = 50


class Draft:
    def __init__(self, game: AnyGame, table: AnyTable, now: int) -> None:
        self.game = game
        self.table = table
        self.now = now
        self.events: list[Event] = []
        # Only the removal of a message looks into the log, and changes what is in it.
        self.find_entry: Callable[[int], LogEntry | None] = lambda seq: None
        self.silenced: list[LogEntry] = []
        self.removed_texts: list[str] = []  # The kept replies that hold these are dropped.
        self.round_standings: dict[int, list[FinalStanding]] = {}  # By the `seq` of each end.

    @property
    def next_seq(self) -> int:
        return self.table.seq + len(self.events) + 1

    @property
    def scene(self) -> Scene:
        return Scene(self.announce, self._shuffle_and_record, self.table.settings.notes)

    def change(self, **fields: Any) -> None:
        self.table = replace(self.table, **fields)

    def mention(self, event: Event, seat: PlayerId) -> None:
        """Announce an event that may name a former player."""
        if seat in self.table.former:
            self.change_player(seat, last_mention=self.next_seq)
        self.announce(event)

    def change_player(self, seat: PlayerId, **fields: Any) -> None:
        """A former player too."""
        among = "players" if seat in self.table.players else "former"
        players = getattr(self.table, among)
        self.change(**{among: players | {seat: replace(players[seat], **fields)}})

    def change_attendance(self, seat: PlayerId, **fields: Any) -> None:
        changed = replace(self.table.attendance_of(seat), **fields)
        self.change(attendance=self.table.attendance | {seat: changed})

    def change_host(self, seat: PlayerId | None) -> None:
        """The old host has seen the codes of any recoveries, so those end too."""
        self.change(host=seat, claims=Claims(), recoveries={})
        if seat:
            self.announce(HostChanged(seat))

    def announce(self, event: Event) -> None:
        if isinstance(event, Drank | Punched):
            event = forfeits.softened(event, self.table)
            self.change(players=forfeits.tallied(event, self.table))
        if event.typed_words():
            latest = [*self.table.messages.items(), (self.next_seq, event.note_author() or "")]
            self.change(messages=dict(latest[-LISTED_MESSAGES:]))
        if ended := event.round_result():
            self._close_round(ended.order)
        if self.table.settings.reveal:
            self._mark_round(event)
        elif isinstance(event, DealRecorded):
            return
        self.events.append(event)

    def is_playing(self, seat: PlayerId) -> bool:
        return self.table.status == "playing" and seat in self.game.seated(self.table.state)

    def waiting_on(self) -> tuple[PlayerId, ...]:
        return self.game.waiting_on(self.table.state) if self.table.status == "playing" else ()

    def start_game(self, dealer: PlayerId) -> None:
        if dealer == OPERATOR:
            dealer = self.table.host or self._first_dealer()
        for seat in self.table.roster().away:
            self.change_attendance(seat, unseen=True)
        announced = len(self.events)
        state = self.game.start(self.table.options, self.table.roster(), dealer, self.scene)
        self._ensure_event(announced, dealer)
        self.change(status="playing", state=state)
        self.next_turn()
        if self.game.is_over(state):
            self.finish("played_out")

    def play(self, move: Move[Any], seat: PlayerId, by_person: bool | None) -> None:
        """Make a move that is known to be legal. None counts neither for nor against a person."""
        if move.takes_turn and by_person is not None:
            self._count_turn(seat, by_person)
        announced, deals = len(self.events), self.table.deals
        state = move.apply(self.table.state, seat, self.scene)
        self._ensure_event(announced, seat)
        self.change(state=state)
        self._keep_notes(announced)
        if self.table.deals > deals:
            for dealt_in in self.table.attendance.keys() & self.game.seated(state):
                if not self.table.has_left(dealt_in):
                    self.change_attendance(dealt_in, undealt=False, missed=False)
        if move.ends_turn(state):
            self.next_turn()
        elif move.takes_turn:
            self.clear_deadline(seat)
        if self.game.is_over(state):
            self.finish("played_out")

    def next_turn(self) -> None:
        turn = self.table.turn + 1
        self.change(turn=turn, waiting_since=self.now, bots_due=None, clock=None, deadlines={})

    def clear_deadline(self, seat: PlayerId) -> None:
        self.change(deadlines=without(self.table.deadlines, seat))

    def erase_words(self, seat: PlayerId) -> None:
        self.change(messages={seq: by for seq, by in self.table.messages.items() if by != seat})
        if self.table.state is not None:
            self.change(state=self.game.erase_words(self.table.state, seat))
            self.forget_removed_notes()

    def forget_removed_notes(self) -> None:
        notes = self.table.kept_notes
        self.change(kept_notes={seq: note for seq, note in notes.items() if self._is_kept(note)})

    def finish(self, reason: Reason, ended_by: PlayerId | None = None) -> None:
        self.change(status="finished", state=self.game.end(self.table.state))
        self.change(clock=None, deadlines={}, bots_due=None, manners_due=None)
        self.change(abandon_at=None, idle_since=None, waiting_since=self.now)
        self.change(result=standings.result_of(self.game, self.table, reason))
        self.announce(GameEnded(None if ended_by == OPERATOR else ended_by))

    def _first_dealer(self) -> PlayerId:
        players = self.table.roster().players
        return players[0] if self.table.practice else random.SystemRandom().choice(players)

    def _count_turn(self, seat: PlayerId, by_person: bool) -> None:
        player, so_far = self.table.players[seat], self.table.attendance_of(seat)
        if player.left:
            self.change_attendance(seat, missed=True)
        # Or a host could make a rival absent by removing them.
        if player.bot or (player.left and not so_far.left_at):
            return
        step, left_at = (1, 0) if by_person else (-1, so_far.left_at)
        counts = {"in_game": so_far.in_game + step, "in_round": so_far.in_round + step}
        self.change_attendance(seat, **counts, undealt=False, left_at=left_at)

    def _close_round(self, ranked: tuple[PlayerId, ...]) -> None:
        table = self.table
        self.round_standings[self.next_seq] = standings.round_standings(table, ranked)
        attendance = {
            seat: replace(each, in_round=0, missed=each.missed or seat not in ranked)
            for seat, each in table.attendance.items()
        }
        self.change(attendance=attendance, rounds_ended=table.rounds_ended + 1)

    def _keep_notes(self, announced_before: int) -> None:
        for place, event in enumerate(self.events[announced_before:], announced_before):
            words, author = event.typed_words(), event.note_author()
            if words and author and self._is_kept(note := KeptNote(author, words)):
                notes = [*self.table.kept_notes.items(), (self.table.seq + place + 1, note)]
                self.change(kept_notes=dict(notes[-MOST_KEPT_NOTES:]))

    def _is_kept(self, note: KeptNote) -> bool:
        state = self.table.state
        return bool(self.game.remove_note(state, note.player_id, note.words) != state)

    def _mark_round(self, event: Event) -> None:
        """Note where each round begins and ends in the log, for its replay."""
        rounds, seq = self.table.rounds, self.next_seq
        if isinstance(event, DealRecorded):
            latest = list(({event.round: (seq, 0)} | rounds).items())
            self.change(rounds=dict(sorted(latest)[-REPLAYED_ROUNDS:]))
        elif isinstance(event, GameEnded) or event.round_result():
            self.change(rounds={n: (first, last or seq) for n, (first, last) in rounds.items()})

    def _ensure_event(self, announced_before: int, seat: PlayerId) -> None:
        """Commits and streams are counted in events, so a move without one would be lost."""
        if len(self.events) == announced_before:
            self.announce(SilentMove(seat))

    def _shuffle_and_record(self, cards: Cards, fewest: int) -> Cards:
        deck = self._shuffle(cards, fewest)
        if not self.game.records_deals:
            self.announce(DealRecorded(round=1, piles=(deck[::-1],)))
        return deck

    def _shuffle(self, cards: Cards, fewest: int) -> Cards:
        practice, deal = self.table.practice, self.table.deals
        self.change(deals=deal + 1)
        chance: random.Random = random.SystemRandom()
        if practice and practice.decks:
            self.change(practice=replace(practice, decks=practice.decks[1:]))
            # Players come and go after a deck is checked, and the table must not stall on it.
            stacked, players = practice.decks[0], len(self.table.roster().players)
            if len(stacked) >= fewest and not self.game.deck_flaw(
                stacked, self.table.options, players
            ):
                return stacked
        if practice and practice.seed is not None:
            chance = random.Random(f"{practice.seed} {deal}")
        deck = list(cards)
        chance.shuffle(deck)
        cut = chance.randrange(len(deck))
        return (*deck[cut:], *deck[:cut])


class TableAction(Action[Draft], frozen=True):
    """An action on the table itself, which works the same in every game."""

    def apply(self, draft: Draft, seat: PlayerId) -> None:
        raise NotImplementedError
