"""Named JSON Schemas for Structs. msgspec writes each field's schema.

Its own schemas for whole Structs don't fit a contract: a reply always has the fields that a request
may leave out, and an event is stored as an array but sent as an object.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec
from msgspec import NODEFAULT, Struct, inspect

from service.engine.reflection import fields_of, is_needed, peel

Schema = dict[str, Any]

KNOWN_VALUES = "x-extensible-enum"
UNKNOWN = "unknown"  # In a discriminator, it stands for every tag that is added later.
ANY_OBJECT: Schema = {"type": "object", "additionalProperties": True}

_PROSE = ("description", "examples")
_NULL = {"type": "null"}
_LEFT_OUT = ("title", "propertyNames", "discriminator")
_ENUM_TYPES: dict[type, str] = {str: "string", int: "integer"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def constant(value: str) -> Schema:
    return {"type": "string", "enum": [value]}


def list_of(items: Schema, description: str) -> Schema:
    return {"type": "array", "items": items, "description": description}


def or_null(schema: Schema) -> Schema:
    if isinstance(schema.get("type"), str) and "enum" not in schema:
        values = {KNOWN_VALUES: [*schema[KNOWN_VALUES], None]} if KNOWN_VALUES in schema else {}
        return schema | {"type": [schema["type"], "null"]} | values
    return any_of([*_alternatives(schema), _NULL])


def any_of(schemas: Iterable[Schema]) -> Schema:
    """Values of different types are a `oneOf`, since the C# for an `anyOf` doesn't compile."""
    distinct = list({str(schema): schema for schema in schemas}.values())
    if len(distinct) == 1:
        return distinct[0]
    kinds = [schema.get("type") for schema in distinct if schema != _NULL]
    # An integer is also a number, so those two would overlap.
    apart = {"integer" if kind == "number" else kind for kind in kinds if isinstance(kind, str)}
    return {"oneOf" if 1 < len(kinds) == len(apart) else "anyOf": distinct}


def _alternatives(schema: Schema) -> list[Schema]:
    return list(schema.get("anyOf") or schema.get("oneOf") or [schema])


def extensible(schema: Schema) -> Schema:
    """An enum as a reply has it. Generated clients would throw on a value added to a plain one."""
    return {KNOWN_VALUES if key == "enum" else key: value for key, value in schema.items()}


def _with_values_in_words(schema: Schema) -> Schema:
    """Generators and contract browsers show a description, but not an extension."""
    if not (values := (schema.get("items") or schema).get(KNOWN_VALUES)):
        return schema
    listed = ", ".join(f"`{value}`" for value in values if value is not None)
    return schema | {"description": f"{schema.get('description', '')} So far: {listed}.".strip()}


def _unsettable(schema: Schema) -> Schema:
    """Without this, OpenAPI Generator's C# can't tell an unset field from false or 0."""
    is_plain = schema.get("type") in ("boolean", "integer", "number") and "enum" not in schema
    return schema | {"x-nullable": True} if is_plain else schema


def _tagged(about: str, tag: str, mapping: Mapping[str, str]) -> Schema:
    return {
        "description": about,
        "oneOf": [{"$ref": pointer} for pointer in mapping.values()],
        "discriminator": {"propertyName": tag, "mapping": mapping},
    }


def summary_of(documented: type) -> str:
    return " ".join((documented.__doc__ or "").split())


def title_of(name: str) -> str:
    return name.title().replace("_", "")


class Components:
    """The named schemas of a contract. A request's schema is closed, and a reply's is open.

    Methods take a `prefix` for a plug-in's shapes. It goes before a name that is taken.
    """

    def __init__(self, reserved: Mapping[str, Schema]) -> None:
        self.all: dict[str, Schema] = {}
        self.stand_ins: dict[type, Schema] = {}  # For Structs that the contract shows as a union.
        self._reserved = reserved

    def add(self, name: str, schema: Schema, prefix: str = "") -> Schema:
        known = self.all.get(name) or (prefix and self._reserved.get(name)) or schema
        if known | {"description": ""} == schema | {"description": ""}:
            self.all.setdefault(name, known)
            return ref(name)
        if prefix:
            return self.add(prefix + name, schema, prefix)
        raise ValueError(f"two different shapes are called {name}")

    def union(self, name: str, about: str, tag: str, members: Iterable[Schema]) -> Schema:
        """For a request, which can only be one of these members."""
        return self.add(name, _tagged(about, tag, self._by_tag(name, tag, members)))

    def open_union(
        self,
        name: str,
        about: str,
        tag: str,
        members: Iterable[Schema],
        common: Schema,
        prefix: str = "",
    ) -> Schema:
        """For a reply. Its last member takes any other tag, and has only the `common` fields."""
        mapping = self._by_tag(name, tag, members)
        other_tag = {"type": "string", "not": {"enum": list(mapping)}}
        fields = {field: each for field, each in common["properties"].items() if field != tag}
        unknown = {
            "type": "object",
            "description": f"One whose `{tag}` is newer than this contract.",
            "properties": {tag: other_tag} | fields,
            "required": list(dict.fromkeys([tag, *common.get("required", ())])),
            "additionalProperties": True,
        }
        mapping[UNKNOWN] = self.add("Unknown" + name, unknown, prefix)["$ref"]
        return self.add(name, _tagged(about, tag, mapping), prefix)

    def _by_tag(self, name: str, tag: str, members: Iterable[Schema]) -> dict[str, str]:
        by_tag: dict[str, list[Schema]] = {}
        for member in members:
            (value,) = self._target(member)["properties"][tag]["enum"]
            by_tag.setdefault(value, []).append(member)
        if UNKNOWN in by_tag:
            raise ValueError(f"the {tag} '{UNKNOWN}' is kept for what a client doesn't know")
        mapping = {}
        for value, alike in by_tag.items():
            # A discriminator names one schema for each tag, also where two games share the tag.
            if "$ref" not in (either := any_of(alike)):
                either = self.add(f"Any{title_of(value)}{name}", either)
            mapping[value] = either["$ref"]
        return mapping

    def merged(self, name: str, about: str, members: Iterable[Schema]) -> Schema:
        """One closed object for several with no tag, which generated code couldn't tell apart."""
        if "$ref" in (either := any_of(members)):
            return either
        alike: dict[str, list[Schema]] = {}
        for member in either["anyOf"]:
            for field, schema in self._target(member)["properties"].items():
                alike.setdefault(field, []).append(schema)
        properties = {field: any_of(schemas) for field, schemas in alike.items()}
        schema = {"type": "object", "description": about, "properties": properties}
        return self.add(name, schema | {"additionalProperties": False})

    def _target(self, pointer: Schema) -> Schema:
        return self.all[pointer["$ref"].rpartition("/")[2]]

    def named(
        self, struct: type[Struct], request: bool = False, prefix: str = "", **given: Schema
    ) -> Schema:
        if struct in self.stand_ins:
            return self.stand_ins[struct]
        config, schema = struct.__struct_config__, self.object(struct, request, given, prefix)
        if config.array_like:
            raise TypeError(f"{struct.__name__} is array_like, which only an event may be")
        if config.tag_field:
            tag = {"type": _ENUM_TYPES[type(config.tag)], "enum": [config.tag]}
            schema["properties"] = {config.tag_field: tag} | schema["properties"]
            if not request:
                schema["required"] = [config.tag_field, *schema.get("required", ())]
        return self.add(struct.__name__ + ("Input" if request else ""), schema, prefix)

    def object(
        self, struct: type[Struct], request: bool, given: Mapping[str, Schema], prefix: str = ""
    ) -> Schema:
        """`given` has the schemas of fields that the annotations can't tell."""
        annotations = {field.name: field.type for field in msgspec.structs.fields(struct)}
        properties, required = {}, []
        for field in fields_of(struct):
            # An event is sent under its fields' own names, and a request is read under them.
            name = field.name if struct.__struct_config__.array_like else field.encode_name
            if request and name != field.name:
                raise TypeError(f"{struct.__name__} renames {field.name}, which a request can't do")
            words = peel(field.type).about.get("description", "")
            if field.name in given:
                schema = ({"description": words} if words else {}) | given[field.name]
            else:
                schema = self._of(annotations[field.name], request, prefix)
            if request and field.default not in (NODEFAULT, None, "", ()):
                # Not as `default`, which makes generated types treat the field as always there.
                default = f"Default: `{str(field.default).lower()}`."
                schema = schema | {"description": f"{words} {default}".strip()}
            always_sent = field.required or not struct.__struct_config__.omit_defaults
            if is_needed(struct, field) if request else always_sent:
                required.append(name)
            elif request:
                schema = _unsettable(schema)
            properties[name] = _with_values_in_words(schema)
        schema = {"type": "object", "description": summary_of(struct), "properties": properties}
        closed = {"additionalProperties": False} if request else {}
        return schema | ({"required": required} if required else {}) | closed

    def of_parameter(self, annotation: Any) -> Schema:
        """A parameter is left out rather than null, and its description stands beside it."""
        schema = self._of(annotation, True, "")
        schema = _alternatives(schema)[0]
        kind = schema["type"][0] if isinstance(schema["type"], list) else schema["type"]
        return {key: v for key, v in schema.items() if key != "description"} | {"type": kind}

    def _of(self, annotation: Any, request: bool, prefix: str) -> Schema:
        structs = list(_structs_in(inspect.type_info(annotation)))
        (schema, *pointers), others = msgspec.json.schema_components(
            [annotation, *structs], ref_template="{name}"
        )
        by_pointer = {pointer["$ref"]: s for pointer, s in zip(pointers, structs, strict=True)}

        def restyled(node: Schema) -> Schema:
            """In the forms that code generators read best."""
            node = {key: value for key, value in node.items() if key not in _LEFT_OUT}
            if name := node.pop("$ref", None):
                struct = by_pointer.get(name)
                inner = self.named(struct, request, prefix) if struct else restyled(others[name])
                return inner | node
            if members := node.pop("anyOf", None):
                present = [restyled(member) for member in members if member != _NULL]
                if len(present) == len(members):
                    return any_of(present) | node
                about = {
                    k: present[0].pop(k) for k in _PROSE if len(present) == 1 and k in present[0]
                }
                return or_null(any_of(present)) | about | node
            for key in ("items", "additionalProperties"):
                if isinstance(node.get(key), dict):
                    node[key] = restyled(node[key])
            if "prefixItems" in node:
                node["prefixItems"] = [restyled(item) for item in node["prefixItems"]]
            if "properties" in node:
                node["properties"] = {k: restyled(v) for k, v in node["properties"].items()}
            kinds = {_ENUM_TYPES.get(type(value)) for value in node.get("enum", ())}
            kind = node.get("type") or (kinds.pop() if len(kinds) == 1 else None)
            node = {"type": kind} | node if kind else node
            return node if request else extensible(node)

        return restyled(schema)


def _structs_in(info: Any) -> Iterator[type[Struct]]:
    """The Structs that a type names itself, without those within them."""
    if isinstance(info, inspect.StructType):
        yield info.cls
    elif isinstance(info, inspect.Type | tuple):
        for part in info if isinstance(info, tuple) else msgspec.structs.astuple(info):
            yield from _structs_in(part)
