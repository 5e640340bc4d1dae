"""Field types that actions, events and views share.

A shape is written once, as a msgspec Struct. Validation and the contract are derived from its
annotations; `read` names a function that tidies typed input, or raises ValueError to refuse it.
"""

import unicodedata
from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta

from service.engine.errors import TEXT_TOO_LONG, RefusedError

MAX_TEXT = 200
# These reorder the text that follows them, and so could garble a whole sentence.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def doc(description: str, read: Callable[[str], str] | None = None, **bounds: Any) -> Meta:
    return Meta(description=description, extra={"read": read} if read else None, **bounds)


def one_line(typed: str) -> str:
    """Typed text in one normal form, with single spaces and no control characters."""
    kept = "".join(char for char in typed if char not in _DIRECTION_CONTROLS)
    text = " ".join(unicodedata.normalize("NFC", kept).split())
    if any(unicodedata.category(char) == "Cc" for char in text):
        raise ValueError("Control characters aren't allowed.")
    return text


def read_text(typed: str) -> str:
    text = one_line(typed)
    if len(text) > MAX_TEXT:
        raise RefusedError(TEXT_TOO_LONG.saying(f"Keep the text to {MAX_TEXT} characters."))
    return text


PlayerId = Annotated[str, doc("A player's `id`.", str.strip, max_length=16, examples=["p2"])]
Text = Annotated[str, doc("Free text, typed by the player.", read_text, max_length=MAX_TEXT)]
Note = Annotated[str | None, doc("What the player typed, if anything. Show it as plain text.")]
