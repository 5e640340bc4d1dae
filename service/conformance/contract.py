"""Holding replies to an OpenAPI contract."""

from functools import cache
from typing import Any

from jsonschema_rs import Draft202012Validator, ValidationError

from service.api.contract.document import contract
from service.api.contract.json_schema import KNOWN_VALUES, UNKNOWN, Schema, ref
from service.api.resources import RESOURCES
from service.engine.game import AnyGame


class Contract:
    def __init__(self, document: Schema) -> None:
        self.document = document
        self._components = {"schemas": closed(document["components"]["schemas"])}
        self._validators: dict[str, Draft202012Validator] = {}

    def check(self, name: str, value: Any) -> None:
        """Raises AssertionError unless the value fits the schema of this name."""
        if name not in self._validators:
            schema = ref(name) | {"components": self._components}
            self._validators[name] = Draft202012Validator(schema, validate_formats=True)
        try:
            self._validators[name].validate(value)
        except ValidationError as error:
            cause = _cause(error)
            place = ".".join(map(str, [name, *cause.instance_path]))
            raise AssertionError(f"{place} doesn't fit its type: {cause.message}") from None

    def resolved(self, node: Schema) -> Schema:
        if "$ref" not in node:
            return node
        _, _, section, name = node["$ref"].split("/")
        shared: Schema = self.document["components"][section][name]
        return shared

    def codes(self, action: str, status: int) -> list[str]:
        """The codes that this action may be refused with, under this status."""
        operation = self.document["paths"][f"/v1/tables/{{table_id}}/actions/{action}"]["post"]
        return list(self.resolved(operation["responses"].get(str(status), {})).get("x-codes", ()))


@cache
def contract_for(game: AnyGame) -> Contract:
    """With no other game in it, whose shapes or codes could excuse this one's."""
    return Contract(contract([game], RESOURCES))


def closed(schema: Any) -> Any:
    """The contract leaves replies room to grow. This admits only what it lists today."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    schema = {"enum" if key == KNOWN_VALUES else key: closed(v) for key, v in schema.items()}
    if unknown := schema.get("discriminator", {}).get("mapping", {}).pop(UNKNOWN, None):
        schema["oneOf"].remove({"$ref": unknown})
    if schema.get("type") == "object" and "properties" in schema:
        schema.setdefault("additionalProperties", False)
    return schema


def _cause(error: ValidationError) -> ValidationError:
    """A union's own error quotes the whole value, so look in the member that came closest."""

    def closeness(errors: list[ValidationError]) -> tuple[bool, int]:
        paths = [each.instance_path for each in errors]
        right_tag = not any(path[-1:] in (["type"], ["game"]) for path in paths)
        return right_tag, max(map(len, paths))

    members = [errors for errors in getattr(error.kind, "context", ()) if errors]
    return _cause(max(members, key=closeness)[0]) if members else error
