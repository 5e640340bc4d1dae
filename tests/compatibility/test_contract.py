"""openapi.yaml against the last release's, and the check against each kind of change."""

import copy
import subprocess
from functools import cache

import pytest

from service.conformance.contract import closed
from tests.compatibility.contract import breaking_changes
from tests.support import releases
from tests.support.contract import document, parsed
from tests.support.processes import ROOT
from tests.support.tools import program

# How the report of each deliberate break ends. CHANGELOG.md gives its upgrade step.
DELIBERATE = (
    "query parameter history: was removed",
    "hint 403: was removed",  # It was listed but never sent, so it needs no step.
)

GONE = object()
PLAY = "paths|/v1/tables/{table_id}/actions/play|post"
EVENTS = "paths|/v1/tables/{table_id}/events|get"
SCHEMAS = "components|schemas"
NEW_TABLE = f"{SCHEMAS}|NewPresidentTable"
TABLE = f"{SCHEMAS}|PresidentTable"
NEW_PARAMETER = {"name": "mood", "in": "query", "schema": {"type": "string"}}


@cache
def baseline():
    *_, latest = releases.COMMITS.values()
    command = [program("git"), "show", f"{latest}:openapi.yaml"]
    shown = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    if shown.returncode:
        pytest.skip("needs the repository's history")
    return closed(parsed(shown.stdout))


def test_the_contract_breaks_no_client_of_the_last_release():
    breaks = breaking_changes(baseline(), closed(document()))
    assert [each for each in breaks if not each.endswith(DELIBERATE)] == []


def edited(node, path, change):
    """A copy with one place changed: set to a value, passed through a function, or GONE."""
    step, _, rest = path.partition("|")
    node = copy.copy(node)
    if rest:
        node[step] = edited(node[step], rest, change)
    elif change is GONE:
        del node[step]
    else:
        node[step] = change(node[step]) if callable(change) else change
    return node


def plus(item):
    return lambda items: [*items, item]


def less(item):
    return lambda items: [each for each in items if item not in str(each)]


def or_null(schema):
    return {"anyOf": [schema, {"type": "null"}]}


BREAKING = [
    (PLAY, GONE, "actions/play: was removed"),
    (f"{PLAY}|operationId", "lay", "operationId changed"),
    (f"{EVENTS}|security", [{"seatToken": []}], "a way to authenticate was removed"),
    (f"{EVENTS}|parameters", less("Wait"), "parameter wait: was removed"),
    (f"{EVENTS}|parameters", plus(NEW_PARAMETER | {"required": True}), "mood: is now required"),
    ("components|parameters|Key|required", True, "Idempotency-Key: is now required"),
    ("components|parameters|Limit|schema|maximum", 9, "limit: maximum was tightened"),
    ("components|parameters|Wait|schema|type", "integer", "wait: number was removed"),
    ("components|parameters|After|schema|oneOf", lambda o: o[1:], "after: integer was removed"),
    (f"{EVENTS}|requestBody", {"required": True}, "body: is now required"),
    (f"{PLAY}|requestBody|content", {}, "body: application/json was removed"),
    (f"{PLAY}|responses|409", GONE, "409: was removed"),
    (f"{PLAY}|responses|409|x-codes", less("too_low"), "the code too_low was removed"),
    (f"{PLAY}|responses|200|headers", {}, "header Idempotent-Replayed: was removed"),
    (f"{SCHEMAS}|ErrorCode|enum", less("too_low"), "the value too_low was removed"),
    (f"{SCHEMAS}|NewTable|oneOf", less("Douchebag"), "game=douchebag was removed"),
    (f"{NEW_TABLE}|properties|bots", GONE, ".bots: was removed"),
    (f"{NEW_TABLE}|required", plus("bots"), ".bots: is now required"),
    (f"{NEW_TABLE}|properties|bots|type", "string", ".bots: integer was removed"),
    (f"{NEW_TABLE}|properties|bots|minimum", 1, "minimum was tightened"),
    (f"{NEW_TABLE}|properties|bots|enum", [0, 1], "enum was tightened"),
    (f"{NEW_TABLE}|properties|bots|not", {"const": 3}, "not changed"),
    (f"{NEW_TABLE}|properties|bots|not", {"type": "integer"}, "not changed"),
    (f"{NEW_TABLE}|properties|bots|allOf", [{"enum": [0]}], "allOf changed"),
    (f"{NEW_TABLE}|properties|bots|allOf", [{"type": ["string"]}], "allOf changed"),
    (f"{SCHEMAS}|Seat|properties|rank|allOf", [{"enum": ["last", None]}], "allOf changed"),
    (f"{NEW_TABLE}|properties|players|maxItems", 8, "maxItems was tightened"),
    (f"{NEW_TABLE}|properties|players|items|maxLength", 9, "players[]: maxLength was tightened"),
    (f"{NEW_TABLE}|properties|players|items|pattern", "^A", "pattern was tightened"),
    (f"{NEW_TABLE}|properties|practice|anyOf", less("null"), "practice: null was removed"),
    (f"{SCHEMAS}|PresidentOptionsInput|properties|twos|enum", less("wild"), "wild was removed"),
    (f"{SCHEMAS}|Event|oneOf", less("PassedEvent"), "type=passed was removed"),
    (f"{SCHEMAS}|PassedEvent|properties|seq", GONE, "(type=passed).seq: was removed"),
    (f"{TABLE}|properties|turn", GONE, ".turn: was removed"),
    (f"{TABLE}|required", less("turn"), ".turn: is now optional"),
    (f"{TABLE}|properties|turn|type", "string", ".turn: may now be string"),
    (f"{TABLE}|properties|turn|type", "number", ".turn: may now be number"),
    (f"{TABLE}|properties|turn|type", ["integer", "null"], ".turn: may now be null"),
    (f"{TABLE}|properties|turn", {}, ".turn: may now be object"),
    (f"{TABLE}|properties|turn|minimum", GONE, "minimum was loosened"),
    (f"{TABLE}|properties|settings", or_null, "may now be null"),
    (f"{TABLE}|properties|status|enum", less("lobby"), "the value lobby was removed"),
    (f"{TABLE}|properties|status|enum", GONE, "enum was loosened"),
    (f"{TABLE}|properties|expires_at|format", GONE, "format was loosened"),
    (f"{TABLE}|properties|waiting_on|items", GONE, "waiting_on[]: may now be number"),
]
HARMLESS = [
    ("paths|/v1/new", {"get": {"responses": {}}}),
    (f"{PLAY}|description", "Other words."),
    (f"{PLAY}|security", plus({})),
    (f"{PLAY}|responses|418", {"description": "New."}),
    (f"{PLAY}|responses|409|x-codes", plus("too_high")),
    (f"{EVENTS}|parameters", plus(NEW_PARAMETER)),
    (f"{SCHEMAS}|ErrorCode|enum", plus("too_high")),
    (f"{NEW_TABLE}|properties|mood", {"type": "string"}),
    (f"{NEW_TABLE}|required", less("players")),
    (f"{NEW_TABLE}|properties|bots|maximum", 99),
    (f"{NEW_TABLE}|properties|bots|type", "number"),
    (f"{NEW_TABLE}|properties|bots", or_null),
    (f"{TABLE}|properties|mood", {"type": "string"}),
    (f"{TABLE}|properties|status|enum", plus("paused")),
    (f"{TABLE}|properties|host|type", "string"),
    (f"{SCHEMAS}|Update|required", plus("more")),
]


@pytest.mark.parametrize(("path", "change", "report"), BREAKING, ids=[c[2] for c in BREAKING])
def test_a_breaking_change_is_caught(path, change, report):
    assert report in "\n".join(breaking_changes(baseline(), edited(baseline(), path, change)))


@pytest.mark.parametrize(("path", "change"), HARMLESS, ids=[case[0] for case in HARMLESS])
def test_an_addition_is_allowed(path, change):
    assert breaking_changes(baseline(), edited(baseline(), path, change)) == []


def test_a_streams_messages_are_held_to_their_schema():
    path = "paths|/v1/tables/{table_id}/stream|get|responses|200|content|text/event-stream|schema"
    changed = edited(document(), path, {"$ref": "#/components/schemas/Invite"})
    assert "Update.table: was removed" in breaking_changes(document(), changed)


@pytest.mark.parametrize(("union", "member"), [("Event", "PassedEvent"), ("NewTable", "Douchebag")])
def test_a_new_member_of_a_tagged_union_is_allowed(union, member):
    earlier = edited(baseline(), f"{SCHEMAS}|{union}|oneOf", less(member))
    assert breaking_changes(earlier, baseline()) == []
