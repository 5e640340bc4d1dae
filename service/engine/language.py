"""Sentences that can be translated. Each is a whole gettext message with named placeholders."""

from gettext import NullTranslations
from typing import Any

from msgspec import Struct


class Phrase(str):
    """English text that remembers its message, so that it can be translated once it is sent."""

    message: str
    plural_message: str | None
    values: dict[str, Any]

    def format(self, *_: object, **values: Any) -> "Phrase":
        return phrase(self.message, **values)


def phrase(message: str, /, **values: Any) -> Phrase:
    """With no values it only marks a message, whose placeholders `format` can fill later."""
    made = Phrase(message.format(**values) if values else message)
    made.message, made.plural_message, made.values = message, None, values
    return made


def plural(one: str, many: str, /, count: int, **values: Any) -> Phrase:
    made = phrase(one if count == 1 else many, count=count, **values)
    made.message, made.plural_message = one, many
    return made


def sentences(*whole: str) -> Phrase:
    """Whole sentences, one after another."""
    values = {f"sentence{number}": each for number, each in enumerate(whole)}
    placeholders = " ".join(f"{{{name}}}" for name in values)
    return phrase(placeholders, **values)


class Language(Struct, frozen=True, eq=False):
    tag: str
    translations: NullTranslations

    def say(self, text: str, /, **values: Any) -> str:
        """Translate a message or a Phrase, and fill in its values, which may be Phrases too."""
        if self is ENGLISH and not values:
            return str(text)  # A Phrase is its own English.
        if isinstance(text, Phrase):
            values = text.values | values
            if text.plural_message:
                text = self.translations.ngettext(
                    text.message, text.plural_message, values["count"]
                )
            else:
                text = self.translations.gettext(text.message)
        elif text:
            text = self.translations.gettext(text)
        if not values:
            return text
        for name, value in values.items():
            if isinstance(value, Phrase):
                values[name] = self.say(value)
        return text.format_map(values)

    def for_game(self, description: str) -> "Language":
        """English for a game that has no translation, so that no sentence mixes two languages."""
        return self if self.tag == "en" or self.say(description) != description else ENGLISH


ENGLISH = Language("en", NullTranslations())
