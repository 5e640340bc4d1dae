"""The bodies of the requests that aren't actions."""

from typing import Annotated, Any

from msgspec import Struct

from service.api.schemas import Changes
from service.engine.game import MAX_SEATS, AnyGame
from service.engine.shapes import doc
from service.tables.names import Code, Name
from service.tables.settings import Practice, TableSettings


class NewTable(Struct, frozen=True):
    """A table to create."""

    game: Annotated[str, doc("The game's name, from the catalogue.")]
    players: Annotated[
        tuple[Name, ...],
        doc(
            "The first hosts. Name several when they share one phone.",
            min_length=1,
            max_length=MAX_SEATS,
        ),
    ]
    bots: Annotated[int, doc("How many bots to seat.", ge=0, le=MAX_SEATS - 1)] = 0
    options: Annotated[dict[str, Any], doc("The game's options.")] = {}
    settings: Annotated[dict[str, Any], doc("Whatever is left out is the server's default.")] = {}
    practice: Practice | None = None


class Join(Struct, frozen=True):
    """A new player."""

    code: Code
    name: Name


class Recover(Struct, frozen=True):
    """A player who is moving their seat to this device."""

    code: Annotated[Code, doc("The table's code.")]
    recovery_code: Annotated[Code, doc("The code that the host got from `offer_recovery`.")]


class InviteCode(Struct, frozen=True):
    code: Code


def changes_for(game: AnyGame) -> Changes:
    return {"options": game.options_type, "settings": TableSettings}
