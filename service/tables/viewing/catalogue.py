"""The catalogue: enough about each game for a frontend to draw its forms and label its buttons."""

from collections.abc import Container, Iterable, Mapping
from typing import Annotated, Any, Literal, get_args

from msgspec import Struct, inspect
from msgspec.structs import fields, replace

from service.engine.actions import Action, Move
from service.engine.game import AnyGame, seat_limit
from service.engine.language import ENGLISH, Language
from service.engine.reflection import fields_of, peel
from service.engine.shapes import doc
from service.engine.wording import Label, Voice
from service.tables.actions.dispatch import action_kinds
from service.tables.actions.scenes import scenes_of
from service.tables.model.settings import TableSettings

_LABELS = {
    "tally.points": Label("Points"),
    "wording.classic": Label("Classic"),
    "wording.clean": Label("Clean"),
    "forfeits.drinks": Label("Traditional"),
    "forfeits.points": Label("Points only"),
    "bot_level.easy": Label("Easy"),
    "bot_level.normal": Label("Normal"),
    "bot_level.hard": Label("Hard"),
}
# With points these mean nothing, so the catalogue leaves them out, and a frontend can too.
_LABELS_FOR_DRINKS = {
    "tally.shots": Label("Shots"),
    "tally.sips": Label("Sips"),
    "tally.punches_given": Label("Punches given"),
    "tally.punches_taken": Label("Punches taken"),
    "opt_out.alcohol": Label("No alcohol"),
    "opt_out.contact": Label("No contact"),
}
_CHOICES = {
    "wording.classic": Label("The games keep their traditional names, some of which are crude."),
    "wording.clean": Label("No label or sentence has any profanity."),
    "forfeits.drinks": Label(
        "Players drink and punch, as the games are traditionally played.",
        points="Forfeits are carried out, as the games are traditionally played.",
    ),
    "forfeits.points": Label("Every forfeit is only counted, in points."),
    "bot_level.easy": Label("Bots play simply, and a beginner can beat them."),
    "bot_level.normal": Label("Bots play soundly, but don't count cards."),
    "bot_level.hard": Label("Bots remember the cards, and plan their hands."),
}
_SETTINGS_FOR_DRINKS = ("max_shots_per_turn", "max_punches_per_turn")
OPTION_KINDS: dict[type, Any] = {
    inspect.BoolType: "boolean",
    inspect.IntType: "integer",
    inspect.LiteralType: "choice",
    inspect.VarTupleType: "choices",
}


class Choice(Struct):
    """One value that an option can have."""

    value: int | str
    label: str
    description: Annotated[str, doc("What choosing it does.")]


class Option(Struct):
    """One control of a form."""

    name: str
    label: str
    description: str
    kind: Annotated[
        Literal["boolean", "integer", "choice", "choices"],
        doc("`choice` takes one of `choices`, and `choices` a list of them."),
    ]
    default: bool | int | str | tuple[str, ...] | None
    nullable: Annotated[bool, doc("Whether null, for unset, is allowed.")]
    minimum: int | None
    maximum: int | None
    choices: tuple[Choice, ...]
    fixed: Annotated[
        bool, doc("Whether this server fixes it. A fixed cap can still be lowered.")
    ] = False


class Preset(Struct):
    """A way to play. To choose it, give its `name` as the option `preset`."""

    name: str
    label: str
    description: str
    options: Annotated[
        dict[str, Any],
        doc(
            "What it sets. It puts every other option back to its default.",
            extra_json_schema={"additionalProperties": True},
        ),
    ]


class OptionNeed(Struct):
    """While `option` has this `value`, the option `other` must have the value `needed`."""

    option: str
    value: bool | int | str
    other: str
    needed: bool | int | str


class SceneInfo(Struct):
    """A situation that a practice table can open in. Give its `name` as `practice.scene`."""

    name: str
    description: Annotated[str, doc("For developers, in English. `You` are the first player.")]


class ActionInfo(Struct):
    """How to present an action."""

    type: str
    label: str
    scope: Annotated[Literal["game", "table"], doc("A move of the game, or table business.")]
    takes_turn: bool
    drastic: Annotated[bool, doc("Hard to undo, so worth a confirmation.")]
    text: Annotated[Literal["none", "optional", "required"], doc("Whether it takes `text`.")]
    stakes: Annotated[str | None, doc("What the player risks or gains, to show before they do it.")]


class GameInfo(Struct):
    """A game that this server plays."""

    name: str
    label: str
    description: str
    min_players: Annotated[int, doc("With the default options.")]
    max_players: Annotated[int, doc("With the default options.")]
    options: tuple[Option, ...]
    actions: tuple[ActionInfo, ...]
    labels: Annotated[
        dict[str, str], doc("Words for roles, ranks, `phase.<phase>` and `reason.<reason>`.")
    ]
    presets: Annotated[tuple[Preset, ...], doc("Choices for a form to show before the options.")]
    scenes: tuple[SceneInfo, ...]
    option_needs: tuple[OptionNeed, ...]


class Catalogue(Struct):
    """The games, in one wording."""

    games: tuple[GameInfo, ...]
    settings: Annotated[tuple[Option, ...], doc("Table settings, with this server's defaults.")]
    labels: Annotated[
        dict[str, str], doc("Words for each `tally.<field>` and `opt_out.<of>` that applies.")
    ]
    locales: Annotated[tuple[str, ...], doc("The languages that `locale` can ask for.")]


def catalogue(
    games: Iterable[AnyGame],
    defaults: TableSettings,
    asked: TableSettings,
    language: Language = ENGLISH,
    locales: tuple[str, ...] = ("en",),
    fixed: Container[str] = (),
) -> Catalogue:
    points = asked.forfeits == "points"
    labels = _LABELS if points else _LABELS_FOR_DRINKS | _LABELS
    voice = Voice({}, labels, asked.wording == "clean", points, language)
    settings = [
        replace(each, fixed=f"settings.{each.name}" in fixed)
        for each in _options(defaults, voice, _CHOICES)
    ]
    return Catalogue(
        tuple(_game(game, voice) for game in games),
        tuple(s for s in settings if not (points and s.name in _SETTINGS_FOR_DRINKS)),
        {key: voice.label(key) for key in labels},
        locales,
    )


def _game(game: AnyGame, voice: Voice) -> GameInfo:
    own = replace(voice, labels=game.labels, language=voice.language.for_game(game.description))
    defaults = game.options_type()
    return GameInfo(
        game.name,
        own.word(game.label),
        own.say(game.description),
        game.fewest_players(defaults),
        seat_limit(game, defaults),
        _options(defaults, own, game.choice_descriptions),
        tuple(
            _action(kind, own if kind in game.moves else voice)
            for kind in action_kinds(game).values()
        ),
        {key: own.label(key) for key in game.labels},
        tuple(
            Preset(name, *_words_for("preset", name, own, game.choice_descriptions), dict(sets))
            for name, sets in game.presets.items()
        ),
        tuple(SceneInfo(name, scene.description) for name, scene in scenes_of(game).items()),
        tuple(OptionNeed(*need) for need in game.option_needs),
    )


def _action(kind: type[Action[Any]], voice: Voice) -> ActionInfo:
    takes_text, stakes = "text" in kind.__struct_fields__, f"stakes.{kind.type_name()}"
    return ActionInfo(
        kind.type_name(),
        voice.word(kind.label),
        "game" if issubclass(kind, Move) or kind.takes_turn else "table",
        kind.takes_turn,
        kind.drastic,
        "required" if kind.typed_fields else "optional" if takes_text else "none",
        voice.label(stakes) if stakes in voice.labels else None,
    )


def _words_for(
    option: str, value: Any, voice: Voice, described: Mapping[str, Label]
) -> tuple[str, str]:
    """A choice's label and description."""
    key = f"{option}.{value}"
    label = voice.label(key) if key in voice.labels else str(value).capitalize()
    return label, voice.word(described[key]) if key in described else label


def _parts_of(annotation: Any) -> list[Any]:
    return [leaf for part in get_args(annotation) for leaf in _parts_of(part)] or [annotation]


def _options(defaults: Struct, voice: Voice, described: Mapping[str, Label]) -> tuple[Option, ...]:
    options = []
    for field, declared in zip(fields_of(type(defaults)), fields(defaults), strict=True):
        shape = peel(field.type)
        values = getattr(getattr(shape.type, "item_type", shape.type), "values", ())
        # msgspec sorts a Literal's values, but a form should show them as they are declared.
        values = dict.fromkeys(v for v in (*_parts_of(declared.type), *values) if v in values)
        option = Option(
            name=field.name,
            label=voice.say(shape.about.get("title", field.name)),
            description=voice.say(shape.about.get("description", "")),
            kind=OPTION_KINDS[type(shape.type)],
            default=getattr(defaults, field.name),
            nullable=shape.nullable,
            minimum=getattr(shape.type, "ge", None),
            maximum=getattr(shape.type, "le", None),
            choices=tuple(Choice(v, *_words_for(field.name, v, voice, described)) for v in values),
        )
        options.append(option)
    return tuple(options)
