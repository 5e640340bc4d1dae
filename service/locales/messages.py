"""The template that a translator starts from: every message of the service and of its games."""

import inspect
import io
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po
from msgspec import Struct

from service.engine.game import AnyGame
from service.engine.reflection import fields_of, peel
from service.games import built_in_games
from service.locales.loading import SHIPPED
from service.tables.model.settings import TableSettings

_SERVICE = Path(__file__).parents[1]
_SPEAKING = ("api", "engine", "online", "operator", "tables")
# The calls whose arguments are messages. Each of a Label's three needs a pass of its own.
_PASSES: tuple[Any, ...] = (
    {"phrase": (1,), "plural": (1, 2), "say": (1,), "saying": (1,), "Refusal": (2,), "Label": (1,)},
    {"Label": (2,)},
    {"Label": (3,)},
)


def template(games: Sequence[AnyGame]) -> Catalog:
    """The service's messages, and those of these games."""
    messages = _empty()
    sources = [file for folder in _SPEAKING for file in sorted((_SERVICE / folder).rglob("*.py"))]
    _add_messages(messages, sources, TableSettings)
    for game in games:
        for message in filter(lambda message: message.id, game_template(game)):
            messages[message.id] = message
    return messages


def game_template(game: AnyGame) -> Catalog:
    messages = _empty()
    messages.add(game.description, locations=[(game.name, 0)])
    _add_messages(messages, _sources_of(game), game.options_type)
    return messages


def shipped_templates() -> dict[Path, Catalog]:
    """Each folder of translation files that ships, with the messages that it must hold."""
    games = {g.locale_folder: game_template(g) for g in built_in_games() if g.locale_folder}
    return {SHIPPED: template([]), **games}


def as_po(messages: Catalog) -> bytes:
    text = io.BytesIO()
    write_po(text, messages, width=100, include_lineno=False, ignore_obsolete=True)
    return text.getvalue()


def _empty() -> Catalog:
    return Catalog(project="Last Call", fuzzy=False, header_comment="# Last Call's messages.")


def _add_messages(messages: Catalog, sources: Iterable[Path], form: type[Struct]) -> None:
    for file in sources:
        for keywords in _PASSES:
            for _, message, _, _ in extract_from_file("python", file, keywords):
                messages.add(message, locations=[(f"{file.parent.name}/{file.name}", 0)])
    for field in fields_of(form):
        about = peel(field.type).about
        for words in filter(None, (about.get("title"), about.get("description"))):
            messages.add(words, locations=[(form.__name__, 0)])


def _sources_of(game: AnyGame) -> Iterator[Path]:
    file = Path(inspect.getfile(type(game)))
    in_a_package = file.with_name("__init__.py").exists()
    yield from sorted(file.parent.rglob("*.py")) if in_a_package else (file,)
