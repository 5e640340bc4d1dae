"""Labels and sentences, in the wording that a table chose."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from service.engine.cards import JOKER, spoken
from service.engine.language import ENGLISH, Language
from service.engine.text import isolated


class Label(Struct, frozen=True):
    """A traditional label, with stand-ins where it is crude or speaks of drinks or blows."""

    classic: str
    clean: str | None = None
    points: str | None = None

    def worded(self, clean: bool, points: bool) -> str:
        return (points and self.points) or (clean and self.clean) or self.classic


class Voice(Struct, frozen=True):
    """What it takes to word a sentence for one table, in one viewer's language."""

    names: Mapping[str, str]
    labels: Mapping[str, Label]
    clean: bool
    points: bool
    language: Language = ENGLISH
    forfeit_sentences: Mapping[str, str] = {}
    # Turns a `Drank` or a `Punched` into what is really owed, after caps and opt-outs.
    soften: Callable[[Any], Any] = lambda forfeit: forfeit
    notes: bool = True  # Whether the table lets a move take typed text.

    def say(self, text: str, /, **values: Any) -> str:
        return self.language.say(text, **values)

    def name(self, player_id: str) -> str:
        name = self.names.get(player_id)
        return isolated(name) if name else self.say("A former player")

    def label(self, key: str) -> str:
        return self.word(self.labels[key])

    def word(self, label: Label) -> str:
        return self.language.say(label.worded(self.clean, self.points))

    def cards(self, cards: Iterable[str]) -> str:
        return " ".join([self.say("Joker") if card == JOKER else spoken([card]) for card in cards])

    def listed(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        return self.say("{others} and {last}", others=", ".join(items[:-1]), last=items[-1])

    def quoting(self, sentence: str, note: str | None) -> str:
        """A sentence, with what a player typed."""
        if not note:
            return sentence
        return self.say(
            "{sentence}: “{note}”", sentence=sentence.removesuffix("."), note=isolated(note)
        )
