"""Opening a practice table in a scene. Its moves are found on a scratch draft, and then made."""

from collections.abc import Callable, Iterator, Mapping
from itertools import count, islice
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from service.engine.actions import Move
from service.engine.errors import INVALID_SCENE, RefusedError
from service.engine.game import AnyGame
from service.engine.language import phrase
from service.engine.practice import PracticeScene
from service.engine.shapes import PlayerId
from service.tables.actions import seats
from service.tables.actions.draft import Draft
from service.tables.model.names import name_key
from service.tables.model.settings import Practice

# Every game has this one, in which nothing is dealt.
LOBBY: PracticeScene[Any] = PracticeScene(
    "The players wait for the deal.", lambda state, seat: True
)
MOST_SHUFFLES = 20
# Over all of the shuffles. It is about as much work as a request at a table of instant bots.
MOST_MOVES = 2_000
# One shuffle has had its chance once it would deal a third round.
MOST_DEALS = 2
MOVES_BETWEEN_BREAKS = 4

_NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal")
_MORE_NAMES = ("Ida", "Jon", "Kim", "Lee", "Max", "Ned", "Oli", "Pam")


class Script(Struct, frozen=True):
    """The shuffle and the moves that lead to a scene."""

    practice: Practice
    moves: tuple[tuple[PlayerId, Move[Any]], ...]


def scenes_of(game: AnyGame) -> Mapping[str, PracticeScene[Any]]:
    return {"lobby": LOBBY, **game.scenes}


def asked_for(game: AnyGame, practice: Practice | None) -> PracticeScene[Any] | None:
    if practice is None or practice.scene is None:
        return None
    if scene := scenes_of(game).get(practice.scene):
        return scene
    detail = phrase(
        'This game has no scene "{name}". It has {scenes}.',
        name=practice.scene,
        scenes=", ".join(scenes_of(game)),
    )
    raise RefusedError(INVALID_SCENE.saying(detail))


def fewest_players(game: AnyGame, options: Any, scene: PracticeScene[Any]) -> int:
    return max(scene.fewest_players, game.fewest_players(options))


def supply_players(draft: Draft, scene: PracticeScene[Any]) -> list[PlayerId]:
    """People, so that the scene holds still. A managed table's are all users, so it gets bots."""
    table = draft.table
    lacking = max(0, fewest_players(draft.game, table.options, scene) - len(table.players))
    if table.managed:
        for _ in range(lacking):
            seats.add_player(draft, None, bot=True)
        return []
    taken = {name_key(player.name) for player in table.players.values()}
    free = (name for name in _NAMES + _MORE_NAMES if name_key(name) not in taken)
    return [seats.add_player(draft, name) for name in islice(free, lacking)]


def rehearse(
    seated: Draft, scene: PracticeScene[Any], let_others_run: Callable[[], object]
) -> Script:
    table, spent = seated.table, count(1)
    assert table.practice
    practice, seed = table.practice, table.practice.seed or 0
    if scene.deck and not practice.decks:
        practice = replace(practice, decks=(scene.deck(table.options, len(table.players)),))
    for attempt in range(MOST_SHUFFLES):
        # Each seed has its own row of shuffles, and stays within a seed's bounds.
        tried = replace(practice, seed=(seed * MOST_SHUFFLES + attempt) % 2**63)
        draft, moves = Draft(seated.game, replace(table, practice=tried), seated.now), []
        draft.start_game(_first(draft))
        for seat, move in _moves_towards(draft, scene):
            if (made := next(spent)) > MOST_MOVES:
                break
            draft.play(move, seat, by_person=True)
            moves.append((seat, move))
            if made % MOVES_BETWEEN_BREAKS == 0:
                let_others_run()
        if scene.reached(draft.table.state, _first(draft)):
            return Script(tried, tuple(moves))
    raise RefusedError(INVALID_SCENE)


def perform(draft: Draft, script: Script) -> None:
    draft.change(practice=script.practice)
    draft.start_game(_first(draft))
    for seat, move in script.moves:
        draft.play(move, seat, by_person=True)


def _first(draft: Draft) -> PlayerId:
    return next(iter(draft.table.players))


def _moves_towards(draft: Draft, scene: PracticeScene[Any]) -> Iterator[tuple[PlayerId, Move[Any]]]:
    """Each is to be made before the next is asked for."""
    game, first = draft.game, _first(draft)
    bot = game.bot_for(draft.table.options, "normal")
    while (awaited := draft.waiting_on()) and draft.table.deals <= MOST_DEALS:
        state, seat = draft.table.state, awaited[0]
        if scene.reached(state, first):
            return
        legal = game.legal_actions(state, seat)
        turns = [move for move in legal if move.takes_turn and not move.needs]
        steered = scene.steer and scene.steer(state, first, legal)
        yield seat, steered or bot.bot_action(game.view(state, seat), turns) or turns[0]
