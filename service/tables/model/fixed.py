"""What the operator has given, by a flag or in a call, and no player can loosen."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from service.engine.errors import Refusal
from service.engine.game import AnyGame
from service.tables.model.settings import TableSettings
from service.tables.refusals import FIXED_BY_OPERATOR

Fixed = dict[str, int | None]

LOCK = "locked"
_CAPS = ("max_shots_per_turn", "max_punches_per_turn")
_STRICT = {"wording": "clean", "forfeits": "points"}
_SWITCHES = ("chat", "notes", "spectators", "hints")


def by_flags(defaults: TableSettings, flags: Iterable[str]) -> Fixed:
    """Any other flag is only a default, and so is one that leaves nothing to loosen."""

    def is_strict(name: str) -> bool:
        value = getattr(defaults, name)
        if name in _CAPS:
            return value is not None
        return not value if name in _SWITCHES else name in _STRICT and value == _STRICT[name]

    return _settings({name: getattr(defaults, name) for name in flags if is_strict(name)})


def by_call(game: AnyGame, options: Mapping[str, Any], settings: Mapping[str, Any]) -> Fixed:
    named = (*options, *game.presets.get(options.get("preset", ""), ()))
    return dict.fromkeys(f"options.{name}" for name in named) | _settings(settings)


def _settings(given: Mapping[str, Any]) -> Fixed:
    return {f"settings.{name}": given[name] if name in _CAPS else None for name in given}


def loosening(fixed: Fixed, part: str, old: object, new: object) -> Refusal | None:
    """`part` is "options" or "settings". Values are compared, since a preset changes others."""
    for field, cap in fixed.items():
        of, _, name = field.partition(".")
        if of != part or (value := getattr(new, name)) == getattr(old, name):
            continue
        if cap is None or value is None or value > cap:
            return replace(FIXED_BY_OPERATOR, field=field)
    return None
