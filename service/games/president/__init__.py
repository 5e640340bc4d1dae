"""President: shed your cards first, and rule the table in the next round."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from service.engine.actions import Move, Scene, legal_among
from service.engine.cards import Card, Cards
from service.engine.errors import Refusal
from service.engine.game import BotLevel, Game, Roster
from service.engine.shapes import PlayerId
from service.engine.wording import Label, Voice
from service.games.president import (
    dealing,
    events,
    exchange,
    guide,
    manners,
    orders,
    party_events,
    presets,
    ranking,
    rules,
    tricks,
)
from service.games.president.board import PresidentBoard
from service.games.president.bots import PresidentBot
from service.games.president.labels import LABELS, LABELS_BY_TITLES
from service.games.president.options import PresidentOptions
from service.games.president.refusals import CAPTIVE
from service.games.president.scenes import SCENES
from service.games.president.state import MadeRule, State
from service.games.president.view import PresidentState, own_view, public_view, waiting_on

# In bots' delays: before the next deal, and before the lead that closes the toast.
PAUSE_FOR_THE_RESULT = 8
PAUSE_FOR_TOASTS = 6


class President(Game[PresidentOptions, State, PresidentState]):
    name = "president"
    label = Label("President (Asshole)", clean="President")
    description = "Shed your cards first to rule the next round. The last one out serves everyone."
    labels = LABELS
    options_type = PresidentOptions
    state_type = State
    view_type = PresidentState
    moves = (
        *(dealing.Deal, exchange.Give, tricks.Play, tricks.Pass, tricks.Sweep),
        *(orders.StopDrinking, manners.Toast, manners.Refill, manners.MakeRule),
        *(orders.OrderDrink, orders.SlowSweep, orders.Punish, orders.CallMeeting),
        *(exchange.Challenge, manners.RequestRefill, manners.TouchPile),
    )
    _other_turns = tuple(move for move in moves if move.takes_turn and move is not tricks.Play)
    _out_of_turn = tuple(move for move in moves if not move.takes_turn)
    events = (*events.EVENTS, *party_events.EVENTS)
    option_needs = presets.NEEDS
    presets = presets.PRESETS
    leaving_refusals = (CAPTIVE,)
    choice_descriptions = rules.CHOICES
    forfeit_sentences = guide.FORFEIT_SENTENCES
    locale_folder = Path(__file__).with_name("locales")
    records_deals = True
    board_maker = PresidentBoard()
    scenes = SCENES

    def fewest_players(self, options: PresidentOptions) -> int:
        return options.fewest_players

    def change_options(
        self, options: PresidentOptions, changes: Mapping[str, Any]
    ) -> PresidentOptions:
        return presets.change_options(options, changes)

    def labels_for(self, options: PresidentOptions) -> Mapping[str, Label]:
        return LABELS_BY_TITLES[options.titles]

    def has_forfeits(self, options: PresidentOptions) -> bool:
        return options.party_rules

    def deck_flaw(self, deck: Cards, options: PresidentOptions, players: int) -> str | None:
        return dealing.deck_flaw(deck, options, players)

    def start(
        self, options: PresidentOptions, roster: Roster, host: PlayerId, scene: Scene
    ) -> State:
        return dealing.deal(State(options, roster, roster.players), host, scene)

    def change_roster(self, state: State, roster: Roster, scene: Scene) -> State:
        return ranking.change_roster(state, roster, scene)

    def refuses_leaving(self, state: State, seat: PlayerId) -> Refusal | None:
        if not state.options.party_rules:
            return None
        if not state.titles:
            return CAPTIVE.saying("Nobody may leave in the first round. You can step away instead.")
        return None if state.titles.get(seat) == "president" else CAPTIVE

    def seated(self, state: State) -> Sequence[PlayerId]:
        return state.seats

    def waiting_on(self, state: State) -> tuple[PlayerId, ...]:
        return waiting_on(state)

    def legal_actions(self, state: State, seat: PlayerId) -> list[Move[State]]:
        open_kinds = self._out_of_turn if state.options.party_rules else (exchange.Challenge,)
        if seat not in waiting_on(state):
            return legal_among(open_kinds, state, seat)
        # A hand can have hundreds of plays, and `candidates` has put each through `flaw`'s check.
        plays = () if tricks.Play.barred(state, seat) else tricks.Play.candidates(state, seat)
        return [*plays, *legal_among((*self._other_turns, *open_kinds), state, seat)]

    def expecting(self, state: State) -> Sequence[PlayerId]:
        seats = [*state.round.meeting[:1]]
        if state.refills and (last := state.titled("last")):
            seats.append(last)
        if manners.toast_is_open(state) and not state.round.toasts:
            seats += [seat for seat in reversed(state.seats) if state.titles[seat] != "president"]
        return [*seats, *waiting_on(state)]

    def bot_pause(self, state: State, move: Move[State]) -> int:
        if state.phase == "dealing":
            return PAUSE_FOR_THE_RESULT
        return PAUSE_FOR_TOASTS if state.in_play and manners.toast_is_open(state) else 1

    def plainest(self, legal: Sequence[Move[State]]) -> Move[State]:
        return next((move for move in legal if isinstance(move, tricks.Pass)), legal[0])

    def view(self, state: State, seat: PlayerId | None) -> PresidentState:
        public = public_view(state)
        return own_view(state, seat, public) if seat else public

    def own_view(self, state: State, seat: PlayerId, public: PresidentState) -> PresidentState:
        return own_view(state, seat, public)

    def bot_action(self, view: PresidentState, legal: Sequence[Move[State]]) -> Move[State] | None:
        return self.bot_for(PresidentOptions(), "normal").bot_action(view, legal)

    def bot_for(self, options: PresidentOptions, level: BotLevel) -> PresidentBot:
        return PresidentBot(options, level)

    def explain_turn(self, state: State, seat: PlayerId, voice: Voice) -> str:
        return guide.explain_turn(state, seat, voice)

    def explain_wait(self, state: State, seat: PlayerId | None, voice: Voice) -> str:
        return guide.explain_wait(state, seat, voice)

    def explain_unplayable(self, state: State, seat: PlayerId, card: Card) -> Refusal | None:
        return guide.explain_unplayable(state, seat, card)

    def explain_rules(self, options: PresidentOptions, voice: Voice) -> list[tuple[str, str]]:
        return rules.explain_rules(options, voice)

    def explain_options(self, options: PresidentOptions, voice: Voice) -> list[tuple[str, str]]:
        return rules.explain_options(options, voice)

    def final_scores(self, state: State) -> Mapping[PlayerId, int]:
        return {score.player_id: score.score for score in state.all_scores()}

    def erase_words(self, state: State, seat: PlayerId) -> State:
        return replace(state, rules=tuple(rule for rule in state.rules if rule.player_id != seat))

    def forget_player(self, state: State, seat: PlayerId) -> State:
        return replace(state, scores=tuple(s for s in state.scores if s.player_id != seat))

    def remove_note(self, state: State, seat: PlayerId, note: str) -> State:
        removed = MadeRule(seat, note)
        return replace(state, rules=tuple(rule for rule in state.rules if rule != removed))

    def has_an_end(self, options: PresidentOptions) -> bool:
        return bool(options.max_rounds or options.target_score)

    def is_over(self, state: State) -> bool:
        return state.phase == "finished"

    def end(self, state: State) -> State:
        return replace(ranking.close_round(state), phase="finished")


GAME = President()
