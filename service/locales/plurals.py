"""Which of a message's plural forms goes with a count."""

import re
from collections.abc import Mapping
from gettext import c2py

from babel.messages.catalog import Catalog

_STATED = re.compile(r"nplurals\s*=\s*\d+\s*;\s*plural\s*=\s*([^;]+);?")
_UNFILLED = "nplurals=INTEGER"


class PluralRule:
    def __init__(self, header: str, tag: str) -> None:
        """From a file's `Plural-Forms`, or else from its language. Raises ValueError."""
        if not header or _UNFILLED in header:
            header = Catalog(locale=tag.partition("-")[0]).plural_forms
        try:
            if not (stated := _STATED.fullmatch(header)):
                raise ValueError
            self.form_for = c2py(stated[1])
            # No game counts to a million, for which French and Spanish have a form of their own.
            self.needed = sorted({self.form_for(count) for count in range(1000)})
        except (ValueError, ZeroDivisionError):
            raise ValueError(
                "its Plural-Forms must be a rule such as `nplurals=2; plural=(n != 1);`"
            ) from None

    def numbered(self, written: Mapping[int, str]) -> dict[int, str]:
        """The forms that are filled in. A file may have places for only the needed ones."""
        numbers = self.needed if len(written) == len(self.needed) else sorted(written)
        texts = (written[place] for place in sorted(written))
        return {number: text for number, text in zip(numbers, texts, strict=True) if text}
