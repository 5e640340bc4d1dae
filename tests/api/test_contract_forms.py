"""The forms that generated clients need, and the examples of moves."""

import re

import pytest

from service.api.contract.json_schema import ref
from tests.support.contract import check_schema, document, resolved


def nodes(node, place=""):
    if isinstance(node, dict):
        yield place, node
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from nodes(child, f"{place}/{key}")


def test_any_of_only_ever_adds_null():
    unions = {place: node["anyOf"] for place, node in nodes(document()) if "anyOf" in node}
    assert unions
    for place, (_, *others) in unions.items():
        assert others == [{"type": "null"}], place


def schemas_of(part):
    """The named schemas that requests or replies reach. A listed action has no `…Input`."""
    paths, webhooks = document()["paths"], document()["webhooks"]
    waiting = [operation.get(part, {}) for path in paths.values() for operation in path.values()]
    if part == "responses":
        waiting += [webhooks, ref("Webhook")]
    found = {}
    while waiting:
        for pointer in {node["$ref"] for _, node in nodes(waiting.pop()) if "$ref" in node}:
            if pointer not in found and not (part == "responses" and pointer.endswith("Input")):
                found[pointer] = resolved({"$ref": pointer})
                waiting.append(found[pointer])
    return {name: schema for name, schema in found.items() if "/schemas/" in name}


def test_a_reply_has_no_closed_enum_but_a_tag():
    places = [place for place, node in nodes(schemas_of("responses")) if "enum" in node]
    assert places
    assert [place for place in places if not re.search("/(type|game)(/not)?$", place)] == []


def test_each_union_in_a_reply_ends_with_an_unknown_member():
    unions = [schema for schema in schemas_of("responses").values() if "oneOf" in schema]
    assert unions
    for union in unions:
        assert union["oneOf"][-1] == {"$ref": union["discriminator"]["mapping"]["unknown"]}


def test_a_request_is_closed_but_for_the_needs_that_it_echoes():
    schemas = schemas_of("requestBody")
    places = [place for place, node in nodes(schemas) if "x-extensible-enum" in node]
    assert {place.partition("/properties/")[2] for place in places} == {"needs/items"}
    assert [name for name in schemas if "Unknown" in name] == []


@pytest.mark.parametrize(
    ("action", "game", "event"), [("play", "president", "played"), ("pull", "douchebag", "pulled")]
)
def test_a_moves_example_is_from_its_own_game(action, game, event):
    operation = document()["paths"][f"/v1/tables/{{table_id}}/actions/{action}"]["post"]
    example = resolved(operation["responses"]["200"])["content"]["application/json"]["example"]
    check_schema("Update", example)
    assert (example["table"]["game"], example["events"][0]["type"]) == (game, event)
