"""Holds real replies to the committed openapi.yaml, or to the contract that a server serves."""

import re
from functools import cache

import yaml

from service.conformance.contract import Contract
from tests.support.processes import ROOT


def parsed(text):
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def document():
    return parsed((ROOT / "openapi.yaml").read_text(encoding="utf-8"))


@cache
def _committed():
    return Contract(document())


def check_schema(name, value):
    _committed().check(name, value)


def resolved(node):
    return _committed().resolved(node)


def check_response(response, contract=None):
    """Paths and methods outside the contract must still give a problem, or a page."""
    contract = contract or _committed()
    template = re.sub(r"/tables/[^/]+", "/tables/{table_id}", response.request.url.path)
    template = re.sub(r"^/v1/operator/users/.+", "/v1/operator/users/{user_id}", template)
    if response.request.method == "POST" and response.request.url.path.endswith("/tokens"):
        template += "/tokens"
    template = re.sub(r"^/v1/queues/[^/]+", "/v1/queues/{name}", template)
    template = re.sub(r"^/v1/invites/[^/]+", "/v1/invites/{code}", template)
    operation = contract.document["paths"].get(template, {}).get(response.request.method.lower())
    if operation is None:
        if response.is_error and response.content:
            contract.check("Problem", response.json())
        return
    documented = contract.resolved(operation["responses"][str(response.status_code)])
    if "content" not in documented:
        assert not response.content
        return
    schema = documented["content"][response.headers["Content-Type"].partition(";")[0]]["schema"]
    if "$ref" in schema:
        contract.check(schema["$ref"].rpartition("/")[2], response.json())
    if response.is_error:
        assert response.json()["code"] in documented["x-codes"]
