"""The named ways to play, and the options that can't work without another."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from service.engine.errors import CONFLICTING_OPTIONS, RefusedError
from service.engine.house_rules import as_titled
from service.engine.language import phrase
from service.games.president.labels import LABELS
from service.games.president.options import PresidentOptions

_JAPANESE = {
    "small_table": True,
    "jokers": True,
    "joker_use": "wild",
    "twos": "high",
    "three_beats_joker": True,
    "eight_cuts": True,
    "revolution": True,
    "twos_reverse": True,
    "bankruptcy": True,
    "pass_locks_out": True,
    "free_return": True,
    "last_leads": True,
    "three_of_clubs_leads": True,
    "party_rules": False,
    "titles": "tycoon",
}
PRESETS: dict[str, dict[str, Any]] = {
    "classic": {},
    "tycoon": _JAPANESE | {"max_rounds": 3},
    "daifugo": _JAPANESE | {"runs": True, "suit_lock": True, "no_finish_on_two": True},
    "house_party": {
        "small_table": True,
        "equal_plays": "skip",
        "four_clears": True,
        "bigger_sets_win": True,
        "social_card": "4",
        "three_of_clubs_opens": True,
    },
}
# An option with this value needs that other option to have that value.
NEEDS = (
    ("three_beats_joker", True, "joker_use", "wild"),
    ("three_beats_joker", True, "jokers", True),
    ("joker_use", "wild", "jokers", True),
    ("twos_reverse", True, "twos", "high"),
)


def change_options(options: PresidentOptions, changes: Mapping[str, Any]) -> PresidentOptions:
    if "preset" in changes:
        options = PresidentOptions(**PRESETS[changes["preset"]])
    options = replace(options, **changes)
    for name, value, other, needed in NEEDS:
        if getattr(options, name) == value and getattr(options, other) != needed:
            detail = phrase(
                "“{option}” works only with “{other}”. Change one of them.",
                option=as_titled(PresidentOptions, name, value, LABELS),
                other=as_titled(PresidentOptions, other, needed, LABELS),
            )
            field = f"options.{name}"
            raise RefusedError(CONFLICTING_OPTIONS.saying(detail, field))
    return options
