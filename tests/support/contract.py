"""Holds real replies to the committed openapi.yaml."""

import re
from functools import cache

import jsonschema_rs
import yaml

from tests.support.processes import ROOT


@cache
def document():
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load((ROOT / "openapi.yaml").read_text(encoding="utf-8"), loader)


def _closed(schema):
    """Replies are open in the contract, so that fields can be added. Here none may be unknown."""
    if isinstance(schema, list):
        return [_closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    closing = {"additionalProperties": False} if schema.get("type") == "object" else {}
    return closing | {key: _closed(value) for key, value in schema.items()}


@cache
def _validator(pointer):
    components = {"schemas": _closed(document()["components"]["schemas"])}
    schema = {"$ref": pointer, "components": components}
    return jsonschema_rs.Draft202012Validator(schema, validate_formats=True)


def check_schema(name, value):
    _validator(f"#/components/schemas/{name}").validate(value)


def resolved(node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return document()["components"][section][name]


def check_response(response):
    """Paths and methods outside the contract must still give a problem, or a page."""
    template = re.sub(r"^/v1/tables/[^/]+", "/v1/tables/{table_id}", response.request.url.path)
    template = re.sub(r"^/v1/invites/[^/]+", "/v1/invites/{code}", template)
    operation = document()["paths"].get(template, {}).get(response.request.method.lower())
    if operation is None:
        if response.is_error and response.content:
            check_schema("Problem", response.json())
        return
    documented = resolved(operation["responses"][str(response.status_code)])
    if "content" not in documented:
        assert not response.content
        return
    schema = documented["content"][response.headers["Content-Type"].partition(";")[0]]["schema"]
    if "$ref" in schema:
        _validator(schema["$ref"]).validate(response.json())
    if response.is_error:
        assert response.json()["code"] in documented["x-codes"]
