"""Douchebag: pull cards from a star of five piles, and pass on what they count."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from service.engine.actions import Move, Scene
from service.engine.cards import PACK, Cards, missing_from
from service.engine.events import Forfeit
from service.engine.game import Game, Roster
from service.engine.language import phrase
from service.engine.shapes import PlayerId
from service.engine.wording import Label, Voice
from service.games.douchebag import flow, guide
from service.games.douchebag.board import DouchebagBoard
from service.games.douchebag.events import EVENTS
from service.games.douchebag.moves import ChooseTarget, Drink, Pull, Punch
from service.games.douchebag.options import CHOICE_LABELS, DouchebagOptions, change_options
from service.games.douchebag.scenes import SCENES
from service.games.douchebag.state import DouchebagState, State, view


class Douchebag(Game[DouchebagOptions, State, DouchebagState]):
    name = "douchebag"
    label = Label("Douchebag", clean="Five-Point Star")
    description = "Turn cards from a star of five piles, and pick who pays for the difference."
    labels = {
        "dealer": Label("Dealer"),
        "target": Label("Bitch", clean="Target"),
        "previous_dealer": Label("Douchebag", clean="Previous Dealer"),
        "finale.dealer": Label("Ultimate Douchebag", clean="Final Dealer"),
        "finale.target": Label("Last Bitch", clean="Last Target"),
        "phase.initial_pull": Label("Pull two cards"),
        "phase.choosing": Label("Pick a player"),
        "phase.drinking": Label("Drink up", points="Take the points"),
        "phase.second_pull": Label("Pull one card"),
        "phase.punching": Label("Punch", points="Give the points"),
        "phase.finished": Label("Game over"),
        "reason.pull": Label("for the difference"),
        "reason.finale": Label("for the centre cards"),
        **CHOICE_LABELS,
    }
    options_type = DouchebagOptions
    state_type = State
    view_type = DouchebagState
    moves = (Pull, ChooseTarget, Drink, Punch)
    events = EVENTS
    choice_descriptions = guide.CHOICES
    forfeit_sentences = guide.FORFEIT_SENTENCES
    locale_folder = Path(__file__).with_name("locales")
    records_deals = True
    board_maker = DouchebagBoard()
    scenes = SCENES

    def fewest_players(self, options: DouchebagOptions) -> int:
        return 2

    def change_options(
        self, options: DouchebagOptions, changes: Mapping[str, Any]
    ) -> DouchebagOptions:
        return change_options(options, changes)

    def deck_flaw(self, deck: Cards, options: DouchebagOptions, players: int) -> str | None:
        if extra := missing_from(PACK, deck):
            return phrase("It has one {card} too many for a pack of 52.", card=extra[0])
        if lacking := missing_from(deck, PACK):
            return phrase(
                "It needs all 52 cards, and lacks {lacking}, such as {card}.",
                lacking=len(lacking),
                card=lacking[0],
            )
        return None

    def start(
        self, options: DouchebagOptions, roster: Roster, host: PlayerId, scene: Scene
    ) -> State:
        return flow.deal(options, roster.players, host, scene)

    def seated(self, state: State) -> Sequence[PlayerId]:
        return state.seats

    def waiting_on(self, state: State) -> tuple[PlayerId, ...]:
        return (state.to_play,) if state.to_play else ()

    def view(self, state: State, seat: PlayerId | None) -> DouchebagState:
        return view(state)

    def pending_forfeit(self, state: State) -> Forfeit | None:
        return flow.pending_forfeit(state)

    def bot_action(self, view: DouchebagState, legal: Sequence[Move[State]]) -> Move[State] | None:
        # No choice beats another, so the bot only varies them by what is on show.
        return legal[(sum(view.pile_sizes) + view.owed) % len(legal)] if legal else None

    def explain_turn(self, state: State, seat: PlayerId, voice: Voice) -> str:
        return guide.explain_turn(state, seat, voice)

    def explain_wait(self, state: State, seat: PlayerId | None, voice: Voice) -> str:
        return guide.explain_wait(state, voice)

    def explain_hint(self, view: DouchebagState, move: Move[State], voice: Voice) -> str:
        return guide.explain_hint(move, voice)

    def explain_rules(self, options: DouchebagOptions, voice: Voice) -> list[tuple[str, str]]:
        return guide.explain_rules(options, voice)

    def is_over(self, state: State) -> bool:
        return state.phase == "finished"

    def end(self, state: State) -> State:
        return flow.finish(state)


GAME = Douchebag()
