"""JSON Schema, derived from Structs."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import NODEFAULT, Struct, inspect

from service.engine.reflection import Shape, fields_of, is_needed, peel

Schema = dict[str, Any]

_PLAIN: dict[type, Schema] = {
    inspect.StrType: {"type": "string"},
    inspect.IntType: {"type": "integer"},
    inspect.BoolType: {"type": "boolean"},
    inspect.DateTimeType: {"type": "string", "format": "date-time"},
}
_LENGTHS = {"string": ("minLength", "maxLength"), "array": ("minItems", "maxItems")}


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def constant(value: str) -> Schema:
    return {"type": "string", "enum": [value]}


def list_of(items: Schema, description: str) -> Schema:
    return {"type": "array", "items": items, "description": description}


def or_null(schema: Schema) -> Schema:
    if isinstance(schema.get("type"), str) and "enum" not in schema:
        return schema | {"type": [schema["type"], "null"]}
    return {"anyOf": [*schema.get("anyOf", [schema]), {"type": "null"}]}


def any_of(schemas: Iterable[Schema]) -> Schema:
    distinct = list({str(schema): schema for schema in schemas}.values())
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def summary_of(documented: type) -> str:
    return " ".join((documented.__doc__ or "").split())


class Components:
    """The named schemas of a contract. A request's schema is closed, and a reply's is open."""

    def __init__(self) -> None:
        self.schemas: dict[str, Schema] = {}

    def add(self, name: str, schema: Schema) -> Schema:
        known = self.schemas.setdefault(name, schema)
        if known | {"description": ""} != schema | {"description": ""}:
            raise ValueError(f"Two different shapes are called {name}. Rename the new class.")
        return ref(name)

    def union(self, name: str, about: str, tag: str, members: Iterable[Schema]) -> Schema:
        refs = list(dict.fromkeys(member["$ref"] for member in members))
        tags = [self.schemas[r.rpartition("/")[2]]["properties"][tag]["enum"][0] for r in refs]
        if len(set(tags)) < len(tags):
            raise ValueError(f"Two members of {name} have the same {tag}. Rename the new one.")
        discriminator = {"propertyName": tag, "mapping": dict(zip(tags, refs, strict=True))}
        members = [{"$ref": r} for r in refs]
        return self.add(
            name, {"description": about, "oneOf": members, "discriminator": discriminator}
        )

    def named(self, struct: type[Struct], request: bool = False, **given: Schema) -> Schema:
        name = struct.__name__ + ("Input" if request else "")
        return self.add(name, self.object(struct, request, given))

    def object(self, struct: type[Struct], request: bool, given: Mapping[str, Schema]) -> Schema:
        """`given` has the schemas of fields that the annotations can't tell."""
        properties, required = {}, []
        for field in fields_of(struct):
            shape = peel(field.type)
            about = (
                {"description": shape.about["description"]} if "description" in shape.about else {}
            )
            properties[field.name] = (
                about | given[field.name] if field.name in given else self._field(shape, request)
            )
            if request and field.default not in (NODEFAULT, None, "", ()):
                # Not as `default`, which makes generated types treat the field as always there.
                default = f"Default: `{str(field.default).lower()}`."
                properties[field.name]["description"] = (
                    f"{about.get('description', '')} {default}".strip()
                )
            always_sent = field.required or not struct.__struct_config__.omit_defaults
            if is_needed(struct, field) if request else always_sent:
                required.append(field.name)
        schema = {"type": "object", "description": summary_of(struct), "properties": properties}
        closed = {"additionalProperties": False} if request else {}
        return schema | ({"required": required} if required else {}) | closed

    def _field(self, shape: Shape, request: bool) -> Schema:
        schema = self._bare(shape.type, request)
        about = {key: value for key, value in shape.about.items() if key != "title"}
        return (or_null(schema) if shape.nullable else schema) | about

    def _bare(self, kind: Any, request: bool) -> Schema:
        schema: Schema
        match kind:
            case inspect.StructType():
                return self.named(kind.cls, request)
            case inspect.LiteralType(values=values):
                json_type = "string" if isinstance(values[0], str) else "integer"
                return {"type": json_type, "enum": list(values)}
            case inspect.UnionType():
                return any_of(self._field(peel(member), request) for member in kind.types)
            case inspect.DictType():
                values_schema = self._field(peel(kind.value_type), request)
                return {"type": "object", "additionalProperties": values_schema}
            case inspect.VarTupleType():
                schema = {"type": "array", "items": self._field(peel(kind.item_type), request)}
            case _:
                schema = dict(_PLAIN[type(kind)])
        bounds = {"minimum": "ge", "maximum": "le"}
        bounds |= zip(_LENGTHS.get(schema["type"], ()), ("min_length", "max_length"), strict=False)
        found = {key: getattr(kind, name, None) for key, name in bounds.items()}
        return schema | {key: bound for key, bound in found.items() if bound is not None}
