"""marshmallow fields and schemas, derived from the annotations that declare each request."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any, ClassVar
from unicodedata import normalize

import msgspec
from marshmallow import Schema, ValidationError, fields, post_load, pre_load, validate
from marshmallow.exceptions import SCHEMA
from msgspec import Struct, inspect

from service.api.replies.problems import INVALID_FIELD, UNKNOWN_FIELD
from service.engine.errors import Refusal, RefusedError
from service.engine.game import AnyGame
from service.engine.language import phrase, sentences
from service.engine.reflection import Shape, fields_of, is_needed, peel
from service.engine.text import TOO_LONG
from service.tables.model.settings import TableSettings

Field = fields.Field[Any]

_WRONG_FORM = phrase("This has the wrong form.")
_REQUIRED = phrase("This field is required.")
_ONE_OF = phrase("This must be one of: {choices}.")


class _StructSchema(Schema):
    error_messages = {"type": phrase("This must be an object.")}
    build: ClassVar[Callable[..., Any]]
    tag_field: ClassVar[str | None]

    @pre_load
    def tidy(self, data: Any, **_: Any) -> Any:
        if not isinstance(data, dict):
            return data
        # A misspelt field comes first, since it is usually why another one is missing.
        for name in data:
            if name not in self.fields:
                raise ValidationError(_unknown_field(name, self.fields))
        # Clients often send null for what they leave out.
        return {n: v for n, v in data.items() if v is not None or self.fields[n].allow_none}

    @post_load
    def make(self, data: dict[Any, Any], **_: Any) -> Any:
        data.pop(self.tag_field, None)
        return type(self).build(**data)


class _Unknown(Struct):
    """Stands for the message about an unknown field."""

    suggestion: str


@cache
def schema_for(struct: type[Struct], game: AnyGame | None = None, partial: bool = False) -> Schema:
    """Loads a JSON object into the Struct or, if `partial`, into a dict of the fields given.

    With a game, the dicts `options` and `settings` hold changes to its options and to the settings.
    """
    changes = {"options": game.options_type, "settings": TableSettings} if game else {}
    declared: dict[str, Field] = {}
    for field in fields_of(struct):
        shape = peel(field.type)
        if isinstance(shape.type, inspect.DictType) and field.name in changes:
            declared[field.name] = fields.Nested(schema_for(changes[field.name], partial=True))
        else:
            declared[field.name] = field_for(shape, is_needed(struct, field))
    config = struct.__struct_config__
    if config.tag_field:
        declared[config.tag_field] = choice_field([config.tag])
    schema: Any = _StructSchema.from_dict(dict(declared), name=struct.__name__)
    schema.build, schema.tag_field = dict if partial else struct, config.tag_field
    made: Schema = schema()
    return made


def load(schema: Schema | Field, sent: Any, name: str = "", crude: Collection[str] = ()) -> Any:
    """Raises RefusedError for the first fault. A lone field needs its `name` for that."""
    try:
        return schema.load(sent) if isinstance(schema, Schema) else schema.deserialize(sent)
    except ValidationError as error:
        messages = {name: error.messages} if name else error.messages
        raise RefusedError(_first_fault(messages, crude)) from None


def missing(name: str) -> Refusal:
    return _first_fault({name: [_REQUIRED]}, ())


def unknown(name: str, known: Iterable[str]) -> Refusal:
    return _first_fault(_unknown_field(name, known), ())


def _unknown_field(name: str, known: Iterable[str]) -> dict[str, Any]:
    return {name[:40]: [_Unknown(suggestion(name, known))]}


def field_for(shape: Shape, required: bool = False) -> Field:
    """For a value in JSON, whose type must be right: marshmallow alone would read 1.7 as 1."""
    kind = shape.type

    def common(invalid: str) -> dict[str, Any]:
        null = phrase("This can't be null.")
        messages = {"required": _REQUIRED, "null": null, "invalid": invalid}
        return {"required": required, "allow_none": shape.nullable, "error_messages": messages}

    match kind:
        case inspect.StrType():
            return fields.String(
                pre_load=_tidied_by(shape.extra.get("read", str)),
                validate=_text_bounds(kind),
                **common(phrase("This must be a string.")),
            )
        case inspect.IntType():
            return fields.Integer(
                strict=True,
                pre_load=lambda v: int(v) if isinstance(v, float) and v.is_integer() else v,
                validate=_number_bounds(kind),
                **common(phrase("This must be a whole number.")),
            )
        case inspect.BoolType():
            return fields.Boolean(
                truthy={True},
                falsy={False},
                # In Python 1 equals True.
                pre_load=lambda value: value if isinstance(value, bool) else "",
                **common(phrase("This must be true or false.")),
            )
        case inspect.LiteralType():
            return choice_field(kind.values, **common(""))
        case inspect.VarTupleType():
            return fields.List(
                field_for(peel(kind.item_type)),
                pre_load=_counted_first(kind),
                post_load=tuple,
                **common(phrase("This must be a list.")),
            )
        case inspect.DictType() if most := shape.extra.get("most_bytes"):
            fits = validate.Length(
                max=most, error=phrase("As JSON this can have at most {max} bytes.")
            )
            return fields.Dict(
                validate=lambda value: fits(msgspec.json.encode(value)),
                **common(phrase("This must be an object.")),
            )
        case inspect.StructType():
            return fields.Nested(schema_for(kind.cls), **common(""))
    raise TypeError("a request's field can be a str, int, bool, Literal, tuple[X, ...] or Struct")


def text_field_for(shape: Shape) -> Field:
    """For a value in a URL or a header, where anything arrives as text."""
    if isinstance(shape.type, inspect.BoolType):
        return fields.Boolean(error_messages={"invalid": phrase("This must be true or false.")})
    if isinstance(shape.type, inspect.IntType):
        whole: dict[str, Any] = {"invalid": phrase("This must be a whole number.")}
        return fields.Integer(validate=_number_bounds(shape.type), error_messages=whole)
    if isinstance(shape.type, inspect.FloatType):
        number: dict[str, Any] = dict.fromkeys(
            ("invalid", "special"), phrase("This must be a number.")
        )
        return fields.Float(validate=_number_bounds(shape.type), error_messages=number)
    return field_for(shape)


def choice_field(choices: Sequence[Any], **options: Any) -> Field:
    """Case, width, spaces and hyphens don't matter."""
    longest = 4 * max(len(str(choice)) for choice in choices) + 100

    def tidy(value: Any) -> Any:
        if (
            isinstance(value, str)
            and value not in choices
            and len(value := value.strip()) < longest
        ):
            return "_".join(normalize("NFKC", value).lower().replace("-", " ").split())
        if isinstance(value, int) and str(value) in choices:  # Such as a rank, sent as a number.
            return str(value)
        return repr(value) if isinstance(value, bool) else value

    return fields.Raw(
        pre_load=tidy,
        validate=validate.OneOf(choices, error=_ONE_OF),
        post_load=lambda value: choices[choices.index(value)],
        **options,
    )


def suggestion(typed: str, known: Iterable[str]) -> str:
    names = list(known)
    if nearest := get_close_matches(typed[:40].lower(), names, 1, cutoff=0.5):
        return phrase("Did you mean {name}?", name=nearest[0])
    return phrase("Use one of: {names}.", names=", ".join(names))


def _tidied_by(read: Callable[[str], str]) -> Callable[[Any], Any]:
    def tidy(value: Any) -> Any:
        try:
            return read(value) if isinstance(value, str) else value
        except ValueError as error:
            raise ValidationError(error.args[0] if error.args else _WRONG_FORM) from None

    return tidy


def _text_bounds(kind: inspect.StrType) -> list[validate.Validator]:
    bounds: list[validate.Validator] = []
    if kind.min_length:
        short = (
            phrase("This needs {min} characters.")
            if kind.min_length > 1
            else phrase("This can't be empty.")
        )
        bounds.append(validate.Length(min=kind.min_length, error=short))
    if kind.max_length is not None:
        bounds.append(validate.Length(max=kind.max_length, error=TOO_LONG))
    if kind.pattern:
        bounds.append(validate.Regexp(f"(?s:.*?)(?:{kind.pattern})", error=_WRONG_FORM))
    return bounds


def _number_bounds(kind: inspect.IntType | inspect.FloatType) -> list[validate.Validator]:
    ranges = (
        validate.Range(min=kind.ge, error=phrase("This must be at least {min}.")),
        validate.Range(max=kind.le, error=phrase("This must be at most {max}.")),
        validate.Range(min=kind.gt, min_inclusive=False, error=phrase("This must be over {min}.")),
        validate.Range(max=kind.lt, max_inclusive=False, error=phrase("This must be under {max}.")),
    )
    return [bound for bound in ranges if (bound.min, bound.max) != (None, None)]


def _counted_first(kind: inspect.VarTupleType) -> Callable[[Any], Any]:
    """A list's length is checked before any work on its items."""
    bounds = validate.And(
        validate.Length(min=kind.min_length, error=phrase("This list needs at least {min}.")),
        validate.Length(max=kind.max_length, error=phrase("This list can hold at most {max}.")),
    )
    return lambda value: bounds(value) if isinstance(value, list) else value


def crude_fields(sent: Any, game: AnyGame | None, wording: str) -> set[str]:
    """The fields whose choices must not be listed, if the table is or is about to be clean."""
    settings = sent.get("settings") if isinstance(sent, dict) else None
    asked = settings.get("wording") if isinstance(settings, dict) else None
    if "clean" not in (wording, str(asked).strip().lower()):
        return set()
    crude = [key for key, label in game.labels.items() if label.clean] if game else []
    return {"game", *(key.partition(".")[0] for key in crude)}


def _first_fault(messages: Any, crude: Collection[str]) -> Refusal:
    path = []
    while isinstance(messages, Mapping):
        step, messages = next(iter(messages.items()))
        path.append(str(step))
    if isinstance(why := messages[0], _Unknown):
        field = ".".join(path)
        unknown = phrase('There is no field "{field}".', field=field)
        return UNKNOWN_FIELD.saying(sentences(unknown, why.suggestion), field)
    if getattr(why, "message", "") == _ONE_OF and any(step in crude for step in path):
        why = phrase("This must be one of the choices that /v1/games lists.")
    if field := ".".join(step for step in path if step != SCHEMA):
        return INVALID_FIELD.saying(phrase("{field}: {why}", field=field, why=why), field)
    return INVALID_FIELD.saying(phrase("The body: {why}", why=why))
