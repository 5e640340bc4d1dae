"""The options, and the named variations that set them."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from service.engine.errors import CONFLICTING_OPTIONS, Refusal, RefusedError
from service.engine.house_rules import as_titled
from service.engine.language import phrase
from service.engine.shapes import doc
from service.engine.wording import Label

Variation = Literal["pussyplay", "assplay", "full_circle"]

VARIATIONS: dict[str, dict[str, Any]] = {
    "pussyplay": {"ace_value": 1, "finale": "difference"},
    "assplay": {"ace_value": 15},
    "full_circle": {"target": "right"},
}
CHOICE_LABELS = {
    "finale.sum": Label("Sum"),
    "finale.difference": Label("Difference"),
    "target.chosen": Label("The dealer picks"),
    "target.right": Label("Right-hand neighbour"),
    "target.left": Label("Left-hand neighbour"),
    "variations.pussyplay": Label("Pussyplay", clean="Gentle"),
    "variations.assplay": Label("Assplay", clean="High Aces"),
    "variations.full_circle": Label("Full Circle"),
}


class DouchebagOptions(Struct, frozen=True, omit_defaults=True):
    """How a game of Douchebag is played."""

    ace_value: Annotated[Literal[1, 15], doc("What an ace counts.", title="Ace value")] = 15
    finale: Annotated[
        Literal["sum", "difference"], doc("How the two centre cards are counted.", title="Finale")
    ] = "sum"
    target: Annotated[
        Literal["chosen", "right", "left"],
        doc("Whether the dealer picks the target, or it is always a neighbour.", title="Target"),
    ] = "chosen"
    variations: Annotated[
        tuple[Variation, ...],
        doc("Named ways to play, which set the other options.", title="Variations", max_length=8),
    ] = ()


def change_options(options: DouchebagOptions, changes: Mapping[str, Any]) -> DouchebagOptions:
    variations = tuple(dict.fromkeys(changes.get("variations", options.variations)))
    values = {name: value for name, value in changes.items() if name != "variations"}
    set_by: dict[str, str | None] = dict.fromkeys(values)
    for variation in variations:
        for name, value in VARIATIONS[variation].items():
            if values.setdefault(name, value) != value:
                raise RefusedError(_contradiction(variation, set_by[name], name, values[name]))
            set_by.setdefault(name, variation)
    # A variation that is dropped takes its effects with it.
    undone = {
        name: getattr(DouchebagOptions(), name)
        for variation in options.variations
        for name in VARIATIONS[variation]
    }
    return replace(options, **(undone | values), variations=variations)


def _contradiction(variation: str, earlier: str | None, option: str, value: object) -> Refusal:
    """The option has its `value` from an `earlier` variation or, with None, as it was given."""

    def worded(clean: bool) -> str:
        def named(name: str) -> str:
            return phrase(CHOICE_LABELS[f"variations.{name}"].worded(clean, points=False))

        def titled(choice: object) -> str:
            return as_titled(DouchebagOptions, option, choice, CHOICE_LABELS)

        return phrase(
            "“{variation}” sets “{option}”, which contradicts “{other}”.",
            variation=named(variation),
            option=titled(VARIATIONS[variation][option]),
            other=named(earlier) if earlier else titled(value),
        )

    refusal = CONFLICTING_OPTIONS.saying(worded(clean=False), "options.variations")
    return replace(refusal, clean_detail=worded(clean=True))
