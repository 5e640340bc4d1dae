"""What each queue plays, as the queue file says. The file is checked at start-up."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import fields, replace

from service.engine.errors import RefusedError
from service.engine.game import AnyGame, seat_limit
from service.settings import SettingError, Settings
from service.tables.model.settings import TableSettings

BUILT_IN = Path(__file__).with_name("queues.toml")
NAME_PATTERN = r"[a-z0-9][a-z0-9_-]{0,39}"

# What suits strangers, unless the file says otherwise.
_FOR_STRANGERS = {
    "wording": "clean",
    "forfeits": "points",
    "chat": False,
    "notes": False,
    "auto_pass": True,
}


class _Entry(Struct):
    """A section of the file."""

    game: str
    label: str = ""
    seats: int | None = None
    wait_seconds: Annotated[int, Meta(ge=0, le=3600)] = 20
    rated: bool = False
    webhooks: bool = False
    options: dict[str, Any] = {}
    settings: dict[str, Any] = {}


class Queue(Struct, frozen=True, kw_only=True):
    name: str
    label: str
    game: AnyGame
    seats: int
    wait_seconds: int
    rated: bool
    webhooks: bool
    option_changes: Mapping[str, Any]
    options: Any
    settings: TableSettings


def load_queues(settings: Settings, games: Sequence[AnyGame]) -> dict[str, Queue]:
    """Raises SettingError, which names the fault."""
    path, by_name = Path(settings.queues or BUILT_IN), {game.name: game for game in games}
    try:
        sections = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise SettingError(f"Can't read the queue file {path}: {why}.") from None
    if not settings.queues:
        sections = {name: each for name, each in sections.items() if each["game"] in by_name}
    queues = {}
    for name, section in sections.items():
        try:
            queues[name] = _queue(name, section, by_name, settings.table_defaults)
        except (ValueError, RefusedError) as error:
            raise SettingError(f"The queue {name} in {path} can't be used. {error}") from None
    return queues


def _queue(name: str, section: Any, games: Mapping[str, AnyGame], usual: TableSettings) -> Queue:
    if not re.fullmatch(NAME_PATTERN, name):
        raise ValueError("A name has up to 40 small letters, digits, hyphens and underscores.")
    if not (isinstance(section, dict) and "game" in section):
        raise ValueError("Each queue is a section, such as [tycoon], that has a game.")
    entry = _Entry(**_checked(section, _Entry, "key"))
    if (game := games.get(entry.game)) is None:
        raise ValueError(f"There is no game {entry.game}. Use one of: {', '.join(games)}.")
    changes = _checked(entry.options, game.options_type, "option")
    options = game.change_options(game.options_type(), changes)
    if not game.has_an_end(options):
        raise ValueError(f"With these options {game.name} has no end. Set one that ends it.")
    fewest, most = game.fewest_players(options), seat_limit(game, options)
    seats = fewest if entry.seats is None else entry.seats
    if not fewest <= seats <= most:
        raise ValueError(f"With these options, seats must be from {fewest} to {most}.")
    given = _checked(entry.settings, TableSettings, "setting")
    if entry.rated and given.get("hints"):
        raise ValueError("A rated queue can't have hints.")
    return Queue(
        name=name,
        label=entry.label or game.label.clean or game.label.classic,
        game=game,
        seats=seats,
        wait_seconds=entry.wait_seconds,
        rated=entry.rated,
        webhooks=entry.webhooks,
        option_changes=changes,
        options=options,
        settings=replace(
            usual, **_FOR_STRANGERS | {"hints": usual.hints and not entry.rated} | given
        ),
    )


def _checked(given: Mapping[str, Any], shape: type[Struct], kind: str) -> dict[str, Any]:
    """Each value as the shape's field of that name has it."""
    types, values = {field.name: field.type for field in fields(shape)}, {}
    for name, value in given.items():
        if name not in types:
            raise ValueError(f"There is no {kind} {name}. Use one of: {', '.join(types)}.")
        try:
            values[name] = msgspec.convert(value, types[name])
        except msgspec.ValidationError as error:
            raise ValueError(f"The {kind} {name} can't be {value!r}: {error}.") from None
    return values
