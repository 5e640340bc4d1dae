"""The words on an action's button."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import msgspec

from service.engine.actions import Action, Move
from service.engine.cards import Cards
from service.engine.reflection import card_field
from service.engine.shapes import PlayerId
from service.tables.actions.dispatch import FOLLOWING_PLAY
from service.tables.actions.draft import Draft
from service.tables.actions.seats import OptIn, OptOut
from service.tables.viewing.views import Button
from service.tables.viewing.voices import Voices

# More than a full table's orders to drink and its host's actions.
MOST_KEPT = 500

Actions = Sequence[Action[Any]]
Labels = dict[str, str]
Buttons = tuple[Button, ...]
# For a part of a listing: its labels, and the text of each action that gets a button.
_Part = tuple[Labels, list[str | None]]


class ButtonWords:
    """For one table's voices. Most buttons are the same for several seats, and for many turns."""

    def __init__(self, voices: Voices) -> None:
        self.voices = voices
        self._plain: dict[type[Action[Any]], str] = {}
        self._kept: dict[tuple[str, bytes], str] = {}
        self._steady: dict[PlayerId, _Part] = {}
        self._no_effect = (OptOut, OptIn) if voices.table.points else ()

    def for_listing(self, legal: Actions, draft: Draft, seat: PlayerId) -> tuple[Labels, Buttons]:
        """The words for each kind of action, and a button for each action that has any effect."""
        first = _count_while(legal, Move)
        last = len(legal) - _count_while(reversed(legal), FOLLOWING_PLAY)
        labels, texts = self._for_part(legal[:first], draft, seat)
        # The steady ones last as long as these voices do.
        if seat not in self._steady:
            self._steady[seat] = self._for_part(legal[first:last], draft, seat)
        for more_labels, more in (self._steady[seat], self._for_part(legal[last:], draft, seat)):
            labels |= more_labels
            texts += more
        return labels, tuple([Button(index, text) for index, text in enumerate(texts) if text])

    def _for_part(self, actions: Actions, draft: Draft, seat: PlayerId) -> _Part:
        labels: Labels = {}
        texts, latest_kind, label = [], None, ""
        for action in actions:
            if (kind := type(action)) is not latest_kind:
                latest_kind, label = kind, self.label(kind, draft, seat)
                labels[kind.type_name()] = label
            texts.append(None if kind in self._no_effect else self.with_its_choice(label, action))
        return labels, texts

    def plain_label(self, kind: type[Action[Any]]) -> str:
        if (label := self._plain.get(kind)) is None:
            voice = self.voices.game if issubclass(kind, Move) else self.voices.table
            label = self._plain[kind] = voice.word(kind.label)
        return label

    def label(self, kind: type[Action[Any]], draft: Draft, seat: PlayerId) -> str:
        """As it applies to this seat now."""
        if issubclass(kind, Move):
            return kind.button_words(draft.table.state, seat, self.voices.game)
        return self.plain_label(kind)

    def with_its_choice(self, label: str, action: Action[Any]) -> str:
        if action.takes_turn or len(self._kept) >= MOST_KEPT:
            return self._worded(label, action)
        # As JSON, since an action's fields needn't be hashable.
        key = label, msgspec.json.encode(action)
        if (words := self._kept.get(key)) is None:
            words = self._kept[key] = self._worded(label, action)
        return words

    def _worded(self, label: str, action: Action[Any]) -> str:
        voice = self.voices.game if isinstance(action, Move) else self.voices.table
        label = action.own_label(voice) or label
        if (choice := action.choice_words(voice)) is None:
            words = []
            for name in _choice_fields(type(action)):
                if name == card_field(type(action)):
                    words.append(voice.cards(cards_of(action)))
                elif (value := getattr(action, name)) not in ("", (), {}, None):
                    for item in map(str, value if isinstance(value, tuple) else (value,)):
                        words.append(voice.name(item) if item in voice.names else item)
            choice = ", ".join(words)
        return voice.say("{label}: {choice}", label=label, choice=choice) if choice else label


def _count_while(actions: Iterable[Action[Any]], kinds: Any) -> int:
    count = 0
    for action in actions:
        if not isinstance(action, kinds):
            break
        count += 1
    return count


@cache
def _choice_fields(kind: type[Action[Any]]) -> list[str]:
    return [name for name in kind.__struct_fields__ if name not in ("turn", "needs", "text")]


def cards_of(action: Action[Any]) -> Cards:
    cards = getattr(action, card_field(type(action)) or "", None) or ()
    return (cards,) if isinstance(cards, str) else cards
