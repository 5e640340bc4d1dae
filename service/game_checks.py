"""What a plug-in game must get right for the service to start, so that it can't harm the others."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct, inspect

from service.api.contract.document import contract
from service.api.reading import validation
from service.api.resources import RESOURCES
from service.engine.actions import Move
from service.engine.events import Event
from service.engine.game import AnyGame, GameError, seat_limit
from service.engine.reflection import fields_of, is_needed, peel
from service.engine.wording import Label
from service.games import is_plug_in
from service.tables.actions.dispatch import TABLE_ACTIONS
from service.tables.actions.hosting import Deal
from service.tables.model.codec import Decoder
from service.tables.model.events import TABLE_EVENTS
from service.tables.model.settings import TableSettings
from service.tables.viewing.catalogue import OPTION_KINDS, catalogue
from service.tables.viewing.views import EventHeader

_ATTRIBUTES = {
    "name": str,
    "label": Label,
    "description": str,
    "labels": Mapping,
    "options_type": type(Struct),
    "state_type": object,
    "view_type": type(Struct),
    "moves": Sequence,
    "events": Sequence,
}


def check_games(games: Sequence[AnyGame]) -> None:
    """Raises GameError for the first fault."""
    for name in _repeated(map(_name_of, games)):
        raise GameError(name, "two installed games have that name")
    checked = [game for game in games if not is_plug_in(game)]
    for game in filter(is_plug_in, games):
        checked.append(game)
        try:
            fault = next(_faults(game, checked), None)
        except RecursionError:
            fault = "one of the types that it sends or reads holds itself"
        except Exception as error:
            fault = f"describing it raised {error!r}"
        if fault:
            raise GameError(_name_of(game), fault)


def _name_of(game: AnyGame) -> str:
    return str(getattr(game, "name", type(game).__name__))


def _faults(game: AnyGame, served_with: Sequence[AnyGame]) -> Iterator[str]:
    for attribute, kind in _ATTRIBUTES.items():
        if not hasattr(game, attribute) or not isinstance(getattr(game, attribute), kind):
            yield f"its `{attribute}` is missing or has the wrong type"
    if not re.fullmatch(r"[A-Za-z][\w-]*", game.name, re.ASCII):
        yield "its name must be a letter followed by letters, digits or underscores"
    for key, label in game.labels.items():
        if not isinstance(label, Label):
            yield f"its label {key} must be a Label"
    yield from _option_faults(game)
    yield from _move_faults(game)
    yield from _event_faults(game)
    defaults = game.options_type()
    if game.fewest_players(defaults) > (most := seat_limit(game, defaults)):
        yield f"it needs more players than the {most} that it can seat"
    # Whatever else would otherwise fail in some later request.
    Decoder([game])
    catalogue([game], TableSettings(), TableSettings())
    contract(served_with, RESOURCES)


def _option_faults(game: AnyGame) -> Iterator[str]:
    for field in fields_of(game.options_type):
        kind = peel(field.type).type
        is_list = isinstance(kind, inspect.VarTupleType)
        if type(kind) not in OPTION_KINDS or (is_list and not _is_simple(kind.item_type)):
            yield f"its option {field.name} must be a bool, int, Literal or tuple of Literals"
        if field.required:
            yield f"its option {field.name} needs a default"


def _is_simple(item: inspect.Type) -> bool:
    return isinstance(peel(item).type, inspect.LiteralType | inspect.IntType | inspect.StrType)


def _move_faults(game: AnyGame) -> Iterator[str]:
    reserved = {kind.type_name() for kind in TABLE_ACTIONS if kind is not Deal}
    for move in game.moves:
        if not (isinstance(move, type) and issubclass(move, Move)):
            yield f"{move!r} in its `moves` isn't a subclass of Move"
        name = move.type_name()
        if name in reserved:
            yield f"its move {name} has the name of an action that every table has, so rename it"
        if not re.fullmatch(r"[\w-]+", name, re.ASCII):
            yield f"the tag of its move {name} may have only letters, digits and underscores"
        if not isinstance(getattr(move, "label", None), Label):
            yield f"its move {name} needs a `label`"
        if move.apply is Move.apply:
            yield f"its move {name} needs an `apply`"
        if name == Deal.type_name() and any(is_needed(move, field) for field in fields_of(move)):
            yield "its move deal can't have a required field, since the lobby's deal has none"
        try:
            validation.schema_for(move, game)
        except TypeError as error:
            yield f"its move {name} has a field that can't be read: {error}"
    for name in _repeated(move.type_name() for move in game.moves):
        yield f"two of its moves are called {name}"


def _event_faults(game: AnyGame) -> Iterator[str]:
    own = [event for event in game.events if event not in TABLE_EVENTS]
    for event in own:
        if not (isinstance(event, type) and issubclass(event, Event)):
            yield f"{event!r} in its `events` isn't a subclass of Event"
        if event.tell is Event.tell:
            yield f"its event {event.__name__} needs a `tell`"
        for name in set(event.private) - set(event.__struct_fields__):
            yield f"its event {event.__name__} has no field {name}, which its `private` names"
        for name in set(event.__struct_fields__) & set(EventHeader.__struct_fields__):
            yield f"its event {event.__name__} has a field called {name}, which is reserved"
    for tag in _repeated(event.__struct_config__.tag for event in (*TABLE_EVENTS, *own)):
        yield f"the tag of its event {tag} is used by another of its events, or by the table's own"


def _repeated(names: Iterable[Any]) -> list[Any]:
    return [name for name, count in Counter(names).items() if count > 1]
