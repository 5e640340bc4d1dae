"""Language tags, such as `es-MX`: making them from gettext's names, and finding the nearest."""

import re
from collections.abc import Iterable, Iterator

from babel.core import parse_locale
from langcodes import Language, tag_distance, tag_is_valid

_SCRIPTS = {"latin": "Latn", "cyrillic": "Cyrl", "devanagari": "Deva"}
# gettext's name for a locale. Its encoding and `@euro` say nothing of the language.
_LOCALE = re.compile(r"([a-z]{2,3}(?:_\w+)?)(?:\.\w+)?(?:@euro|@([a-z]{4}|[a-z\d]{5,}))?")
# Within this distance, two codes name one language, as `no` and `nb` do.
_SAME_LANGUAGE = 1


def language_tag(name: str) -> str:
    """`sr_RS@latin` is `sr-Latn-RS`. Raises ValueError for a name that isn't a locale's."""
    if not (found := _LOCALE.fullmatch(name.replace("-", "_").lower())):
        raise ValueError(f"'{name}' isn't a language's code, such as fr, pt_BR or sr@latin")
    language, region, script, variant, *_ = parse_locale(found[1])
    modifier = _SCRIPTS.get(found[2], found[2] or "")
    if len(modifier) == 4:  # A script has four letters, and a variant five to eight.
        script = modifier.title()
    elif modifier:
        variant = modifier
    parts = (language, script, region, variant and variant.lower())
    return "-".join(part[:8] for part in parts if part)


def in_full(tag: str) -> str:
    """With its usual script and region, so that `es` and `es-ES` are both `es-Latn-ES`."""
    return Language.get(tag).maximize().to_tag()


def broader(tag: str) -> Iterator[str]:
    """`es-MX`, and then `es`."""
    while tag:
        yield tag
        tag = tag.rpartition("-")[0]


def nearest(asked: str, tags: Iterable[str]) -> str | None:
    """In the same language. `es-AR` prefers `es` to `es-MX`, and `zh-TW` `zh-Hant` to `zh`."""
    wanted = _registered(asked)

    def remoteness(tag: str) -> tuple[bool, bool, int]:
        other = _registered(tag)
        in_another_script = other.maximize().script != wanted.maximize().script
        return in_another_script, tag not in broader(asked), tag_distance(wanted, other)

    def is_alike(tag: str) -> bool:
        # Whole tags would make too many pairs for the library to remember.
        one, other = (Language.make(each.language) for each in (wanted, _registered(tag)))
        return tag_distance(one, other) <= _SAME_LANGUAGE

    alike = filter(is_alike, tags) if wanted.language else ()
    return min(alike, key=remoteness, default=None)


def _registered(tag: str) -> Language:
    """Without made-up parts, since the library remembers every pair that it has compared."""
    return Language.get(next(filter(tag_is_valid, broader(tag)), "und"))
