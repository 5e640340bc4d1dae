"""Today's contract admits what a later release may add, and our own checks still don't."""

import json

import attrs
import jsonschema_rs
import pytest

from service.api.contract.json_schema import ref
from tests.generators import python_client
from tests.generators.additions import additions
from tests.generators.replies import check_copy, record
from tests.support.contract import check_schema, document
from tests.support.operator import Receiver
from tests.support.processes import Server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def replies(tmp_path_factory):
    flags = ("--rate-limits", "off", "--redis-timeout", 10)
    with (
        Receiver() as receiver,
        Server(tmp_path_factory.mktemp("server"), *flags, *receiver.flags) as server,
    ):
        return record(server.url, receiver)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    return python_client.generate(tmp_path_factory.mktemp("python"), "older_client")


def read(client, name, reply):
    """A union has no class, and is read by trying its members, as the generated calls do."""
    members = document()["components"]["schemas"][name].get("oneOf", [ref(name)])
    *others, last = (getattr(client.models, m["$ref"].rpartition("/")[2]) for m in members)
    for model in others:
        try:
            return model.from_dict(reply)
        except (ValueError, KeyError):
            continue
    return last.from_dict(reply)


def unknowns(model):
    """The names of the `Unknown…` models within this one."""
    if isinstance(model, list):
        return [name for item in model for name in unknowns(item)]
    if not attrs.has(kind := type(model)):
        return []
    own = [kind.__name__] if hasattr(model, "type_") or hasattr(model, "game") else []
    within = unknowns(list(attrs.astuple(model, recurse=False)))
    return [name for name in own if name.startswith("Unknown")] + within


def test_a_python_client_reads_todays_replies_as_known_types(client, replies):
    for name, reply in replies:
        model = read(client, name, reply)
        check_copy(name, reply, json.dumps(model.to_dict()))
        assert unknowns(model) == []


def test_a_python_client_reads_each_addition(client, replies):
    found = {}
    for kind, (name, reply) in additions(replies).items():
        model = read(client, name, reply)
        check_copy(name, reply, json.dumps(model.to_dict()))
        found[kind] = unknowns(model)
    assert {kind: names for kind, names in found.items() if names} == {
        "event": ["UnknownEvent"],
        "action": ["UnknownPresidentAction"],
        "action in the other game": ["UnknownDouchebagAction"],
        "move in a hint": ["UnknownAnyMove"],
        "game": ["UnknownTable", "UnknownCommonAction"],
        "webhook": ["UnknownWebhook"],
    }


def test_a_schema_validator_accepts_todays_replies_and_each_addition(replies):
    for name, reply in [*dict(replies).items(), *additions(replies).values()]:
        jsonschema_rs.validate(ref(name) | {"components": document()["components"]}, reply)


def test_our_own_check_refuses_each_addition(replies):
    for name, reply in additions(replies).values():
        with pytest.raises(AssertionError, match="doesn't fit"):
            check_schema(name, reply)
