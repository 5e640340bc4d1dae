"""A table's options, in words."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from service.engine.language import Phrase, phrase
from service.engine.reflection import fields_of, peel
from service.engine.wording import Label, Voice


def explain_changes(
    options: Struct, choices: Mapping[str, Label], voice: Voice, reworded: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """A title and a text for each. `reworded` has texts by option, and an empty one is left out."""
    defaults = type(options)()
    for field in fields_of(type(options)):
        name, value, about = field.name, getattr(options, field.name), peel(field.type).about
        if value == getattr(defaults, name):
            continue
        title = voice.say(about.get("title", name))
        if name in reworded:
            yield title, voice.say(reworded[name])
        elif isinstance(value, tuple) and value:
            yield title, " ".join(_one_of_several(name, each, choices, voice) for each in value)
        elif choice := choices.get(f"{name}.{value}"):
            yield title, voice.word(choice)
        elif value is True and "description" in about:
            yield title, voice.say(about["description"])
        else:
            yield (
                title,
                voice.say("{title}: {value}.", title=title, value=_named(name, value, voice)),
            )


def as_titled(kind: type[Struct], name: str, value: object, labels: Mapping[str, Label]) -> Phrase:
    """An option and its value as a form shows them, for a refusal."""
    field = next(field for field in fields_of(kind) if field.name == name)
    title = phrase(peel(field.type).about["title"])
    if value is True:
        return title
    label = labels.get(f"{name}.{value}")
    choice = phrase(label.clean or label.classic) if label else value
    return phrase("{label}: {choice}", label=title, choice=choice)


def _one_of_several(option: str, value: object, choices: Mapping[str, Label], voice: Voice) -> str:
    title = _named(option, value, voice)
    if choice := choices.get(f"{option}.{value}"):
        return voice.say("{title}: {text}", title=title, text=voice.word(choice))
    return f"{title}."


def _named(option: str, value: object, voice: Voice) -> str:
    if (key := f"{option}.{value}") in voice.labels:
        return voice.label(key)
    return voice.say("Off") if value is False or value in (None, ()) else str(value)
