"""Practice scenes: the named situations in which a table can open."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from service.engine.actions import Move
from service.engine.cards import Cards
from service.engine.shapes import PlayerId

State = TypeVar("State")


class PracticeScene(Struct, Generic[State], frozen=True):
    """The table plays as its bots would until `reached`. If that fails, it tries another shuffle.

    A scene is about the first player, whose seat each of these functions is given.
    """

    description: str
    reached: Callable[[State, PlayerId], bool]
    # Those that it needs. They win over the table's own.
    options: Mapping[str, Any] = {}
    fewest_players: int = 1
    # For what bots and chance seldom bring about. Given the awaited seat's legal moves, it returns
    # one of them, or None to leave it to the bot.
    steer: Callable[[State, PlayerId, Sequence[Move[State]]], Move[State] | None] | None = None
    # The first deal's cards, given the options and the number of players.
    deck: Callable[[Any, int], Cards] | None = None
