"""Douchebag's practice scenes. Each is about the first player, here called `you`."""

from collections.abc import Mapping, Sequence

from service.engine.actions import Move
from service.engine.practice import PracticeScene
from service.engine.shapes import PlayerId
from service.games.douchebag.moves import ChooseTarget
from service.games.douchebag.state import Phase, State


def _pick_you(state: State, you: PlayerId, legal: Sequence[Move[State]]) -> Move[State] | None:
    return ChooseTarget(you) if ChooseTarget(you) in legal else None


def _your_turn(phase: Phase, description: str, **options: str) -> PracticeScene[State]:
    def reached(state: State, you: PlayerId) -> bool:
        return (state.phase, state.to_play) == (phase, you) and not state.finale

    return PracticeScene(description, reached, options, fewest_players=3, steer=_pick_you)


SCENES: Mapping[str, PracticeScene[State]] = {
    "initial_pull": _your_turn("initial_pull", "You turn two cards."),
    "choosing": _your_turn("choosing", "You pick a player.", target="chosen"),
    "drinking": _your_turn("drinking", "You were picked, and take the forfeit."),
    "second_pull": _your_turn("second_pull", "You have taken over as dealer, and turn one card."),
    "punching": _your_turn("punching", "You give the previous dealer their forfeit."),
    "waiting": PracticeScene(
        "It is somebody else's turn.", lambda state, you: state.to_play != you, fewest_players=3
    ),
    "finale": PracticeScene(
        "The centre cards are turned, and the last target takes the forfeit.",
        lambda state, you: state.finale and state.phase == "drinking",
        fewest_players=3,
        steer=_pick_you,
    ),
    "game_over": PracticeScene(
        "The game is over.", lambda state, you: state.phase == "finished", fewest_players=3
    ),
}
