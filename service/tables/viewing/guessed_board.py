"""The board of a game that describes none: its view's cards are zones, and the rest are facts."""

from collections.abc import Iterator, Mapping
from math import ceil, sqrt
from typing import Any

import msgspec
from msgspec.structs import replace

from service.engine.board import Board, BoardMaker, BoardZone, face_up
from service.engine.cards import Cards, cards_among
from service.engine.shapes import PlayerId
from service.engine.wording import Voice

# The way to a value in a view: names of fields, players' ids, and places in lists from 1.
Path = tuple[str, ...]
_HAND = ("hand",)


class GuessedBoardMaker(BoardMaker[Any, Any]):
    def describe(self, view: Any, options: Any, voice: Voice) -> Board:
        values = dict(_values(msgspec.to_builtins(view, str_keys=True)))
        places = {path: cards for path, value in values.items() if (cards := cards_among(value))}
        repeats = _repeats(places, voice)
        zones, facts = [], []
        for path, value in values.items():
            label, cards = _worded(path, voice), places.get(path, ())
            if not cards or path in repeats:
                facts.append(_fact(label, voice.cards(cards) if cards else value, voice))
            elif path != _HAND:
                owner = _owner(path, voice)
                zones.append(
                    BoardZone(".".join(path), label, "row", len(cards), face_up(cards), owner)
                )
        return Board(zones=_in_a_grid(zones), facts=tuple(facts))

    def describe_own(self, view: Any, seat: PlayerId, public: Board, voice: Voice) -> Board:
        # Any part of this view may differ from a spectator's.
        whole = replace(self.describe(view, None, voice), seats=public.seats)
        return super().describe_own(view, seat, whole, voice)


def _values(value: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Each plain value, or list of them, that has something to show."""
    if isinstance(value, Mapping):
        if path and isinstance(owner := value.get("player_id"), str):
            path = (*path, owner)
        for name, item in value.items():
            if not (path and name == "player_id"):
                yield from _values(item, (*path, name))
    elif isinstance(value, list | tuple) and not all(
        isinstance(i, str | float | int) for i in value
    ):
        for place, item in enumerate(value, 1):
            yield from _values(item, (*path, str(place)))
    elif value is not False and value not in (None, "", [], ()):
        yield path, value


def _owner(path: Path, voice: Voice) -> PlayerId | None:
    return next((step for step in path if step in voice.names), None)


def _repeats(places: Mapping[Path, Cards], voice: Voice) -> set[Path]:
    """Fields that name cards which lie somewhere else, such as the top of a pile."""
    drawn, repeats = set(places.get(_HAND, ())), set()
    # What is a player's own is always drawn: two players can lay the same card of two packs.
    for path in sorted(places, key=lambda path: (not _owner(path, voice), -len(places[path]))):
        if path != _HAND and not _owner(path, voice) and drawn.issuperset(places[path]):
            repeats.add(path)
        drawn.update(places[path])
    return repeats


def _worded(path: Path, voice: Voice) -> str:
    def word(step: str) -> str:
        if step in voice.names:
            return voice.name(step)
        if step in voice.labels:
            return voice.label(step)
        return voice.say(step.replace("_", " ").capitalize())

    # An owner's name says more than a place in a list.
    owned = _owner(path, voice)
    return " · ".join(word(step) for step in path if not (owned and step.isdigit()))


def _fact(label: str, value: Any, voice: Voice) -> str:
    if value is True:
        return label
    items = map(str, value if isinstance(value, list | tuple) else [value])
    words = [voice.name(item) if item in voice.names else item for item in items]
    return voice.say("{label}: {choice}", label=label, choice=", ".join(words))


def _in_a_grid(zones: list[BoardZone]) -> tuple[BoardZone, ...]:
    columns = ceil(sqrt(len(zones))) or 1
    rows = ceil(len(zones) / columns)
    return tuple(
        replace(
            zone,
            x=round((place % columns + 0.5) / columns, 2),
            y=round((place // columns + 0.5) / rows, 2),
        )
        for place, zone in enumerate(zones)
    )
