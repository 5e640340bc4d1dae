"""marshmallow schemas, derived from the Structs that define each request."""

from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from typing import Any
from unicodedata import normalize

from marshmallow import Schema, ValidationError, fields
from msgspec import Struct, inspect

from service.api.problems import INVALID_FIELD, UNKNOWN_FIELD
from service.engine.errors import Refusal, RefusedError
from service.engine.reflection import Shape, fields_of, is_needed, peel

# Fields that hold changes to another Struct: any of its fields, and no defaults filled in.
Changes = Mapping[str, type[Struct]]


def suggestion(typed: str, known: Iterable[str]) -> str:
    names = list(known)
    if nearest := get_close_matches(typed[:40].lower(), names, 1, cutoff=0.5):
        return f"Did you mean {nearest[0]}?"
    return f"Use one of: {', '.join(names)}."


def _expect(condition: bool, message: str) -> None:
    if not condition:
        raise ValidationError(message)


class _Checked(fields.Field[Any]):
    """Strict about JSON types, where marshmallow's own fields read 1.7 as 1 and "no" as False."""

    default_error_messages = {"required": "This field is required.", "null": "This can't be null."}

    def __init__(self, read: Callable[[Any], Any], **options: Any) -> None:
        super().__init__(**options)
        self._read = read

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        return self._read(value)


def _read_string(value: Any, shape: Shape) -> str:
    _expect(isinstance(value, str), "This must be a string.")
    try:
        text: str = shape.extra.get("read", str)(value)
    except ValueError as error:
        raise ValidationError(str(error)) from None
    _expect(len(text) >= (shape.type.min_length or 0), "This can't be empty.")
    longest = shape.type.max_length
    _expect(longest is None or len(text) <= longest, f"This can have at most {longest} characters.")
    return text


def _read_integer(value: Any, shape: Shape) -> int:
    _expect(type(value) in (int, float) and value % 1 == 0, "This must be a whole number.")
    low, high = shape.type.ge, shape.type.le
    _expect(low is None or value >= low, f"This must be at least {low}.")
    _expect(high is None or value <= high, f"This must be at most {high}.")
    return int(value)


def _read_boolean(value: Any, shape: Shape) -> bool:
    _expect(isinstance(value, bool), "This must be true or false.")
    return bool(value)


def read_choice(value: Any, choices: Iterable[Any]) -> Any:
    tidy = value
    if isinstance(value, str):
        tidy = "_".join(normalize("NFKC", value).lower().replace("-", " ").split())
    for choice in choices:
        if choice == tidy and not isinstance(tidy, bool):
            return choice
    raise ValidationError(f"This must be one of: {', '.join(map(str, choices))}.")


def _list_reader(shape: Shape) -> Callable[[Any], tuple[Any, ...]]:
    items = fields.List(_field(peel(shape.type.item_type)))
    fewest, most = shape.type.min_length or 0, shape.type.max_length

    def read(value: Any) -> tuple[Any, ...]:
        _expect(isinstance(value, list), "This must be a list.")
        _expect(len(value) >= fewest, f"This list needs at least {fewest}.")
        _expect(most is None or len(value) <= most, f"This list can hold at most {most}.")
        return tuple(items.deserialize(value))

    return read


def _field(shape: Shape, required: bool = False) -> _Checked:
    read: Callable[[Any], Any]
    match shape.type:
        case inspect.StructType(cls=struct):
            read = Body(struct).read
        case inspect.VarTupleType():
            read = _list_reader(shape)
        case inspect.LiteralType(values=choices):
            read = lambda value: read_choice(value, choices)  # noqa: E731
        case kind:
            scalar = _SCALARS[type(kind)]
            read = lambda value: scalar(value, shape)  # noqa: E731
    return _Checked(read, required=required, allow_none=shape.nullable)


_SCALARS: dict[type, Callable[[Any, Shape], Any]] = {
    inspect.StrType: _read_string,
    inspect.IntType: _read_integer,
    inspect.BoolType: _read_boolean,
}


class Body:
    """Loads a JSON object into a Struct or, if `partial`, into a dict of the fields given."""

    def __init__(
        self, struct: type[Struct], changes: Changes | None = None, partial: bool = False
    ) -> None:
        self._build: Callable[..., Any] = dict if partial else struct
        self._fields: dict[str, fields.Field[Any]] = {
            field.name: _Checked(Body(changes[field.name], partial=True).read)
            if changes and field.name in changes
            else _field(peel(field.type), is_needed(struct, field))
            for field in fields_of(struct)
        }
        config = struct.__struct_config__
        self._tag_field = config.tag_field
        if config.tag_field:
            self._fields[config.tag_field] = _Checked(lambda tag: read_choice(tag, [config.tag]))
        self._schema = Schema.from_dict(dict(self._fields))()

    def load(self, body: Any) -> Any:
        try:
            return self.read(body)
        except ValidationError as error:
            raise RefusedError(_first_fault(error.messages)) from None

    def read(self, value: Any) -> Any:
        _expect(isinstance(value, dict), "This must be an object.")
        for name in value:
            if name not in self._fields:
                raise ValidationError({name[:40]: _Unknown(suggestion(name, self._fields))})
        # Clients often send null for what they leave out.
        given = {n: v for n, v in value.items() if v is not None or self._fields[n].allow_none}
        loaded = self._schema.load(given)
        loaded.pop(self._tag_field, None)
        return self._build(**loaded)


class _Unknown(str):
    """Marks the message about an unknown field."""


def _first_fault(messages: Any) -> Refusal:
    path = []
    while isinstance(messages, dict):
        step, messages = next(iter(messages.items()))
        path.append(str(step))
    field = ".".join(path)
    if isinstance(messages, _Unknown):
        return UNKNOWN_FIELD.saying(f'There is no field "{field}". {messages}', field)
    return INVALID_FIELD.saying(f"{field or 'The body'}: {messages[0]}", field)
