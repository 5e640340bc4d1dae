"""openapi.yaml is current, served, and true."""

import json
import re
import subprocess
import sys

import pytest

from service.api.contract.document import contract_yaml
from service.api.resources import RESOURCES
from service.conformance.contract import closed
from service.games import built_in_games
from tests.support.api import play_until
from tests.support.contract import check_schema, document, resolved
from tests.support.processes import ROOT


def test_the_committed_contract_is_current():
    fresh = contract_yaml(built_in_games(), RESOURCES) == (ROOT / "openapi.yaml").read_bytes()
    assert fresh, "run `make contract`"


def test_the_contract_and_its_browser_are_served_with_no_other_host(api):
    assert api.get("/openapi.yaml").content == (ROOT / "openapi.yaml").read_bytes()
    files = re.findall(r'(?:src|href)="([^"]+)"', api.get("/docs").text)
    assert files
    assert all(path.startswith("/") and api.get(path).status_code == 200 for path in files)


def test_every_example_fits_its_schema():
    for name, example in document()["components"]["examples"].items():
        check_schema(name, example["value"])
    for path in document()["paths"].values():
        if "requestBody" in path.get("post", {}):
            body = path["post"]["requestBody"]["content"]["application/json"]
            for example in body["examples"].values():
                check_schema(body["schema"]["$ref"].rpartition("/")[2], example["value"])


def test_the_error_page_lists_every_code_with_its_status():
    """Any other game's codes are documented in the contract that is served with it."""
    documented = {
        (code, status)
        for path in document()["paths"].values()
        for operation in path.values()
        for status, response in operation["responses"].items()
        for code in resolved(response).get("x-codes", ())
    }
    page = (ROOT / "docs/errors.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"^\| `(\w+)` \| (\d+) \|", page, re.MULTILINE))
    assert listed == documented | {("method_not_allowed", "405")}


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_contract(api, tmp_path):
    president = api.dealt(options={"hand_size": 3, "exchange": "manual"})
    play_until(president, lambda table: table["state"]["round"] == 2)
    douchebag = api.dealt("douchebag")
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,"
    checks += "response_schema_conformance,response_headers_conformance"
    (tmp_path / "closed.json").write_text(json.dumps(closed(document())))
    # Streams never end, and `leave` and `end` would close the table to the other operations.
    runs = [
        (
            president[0],
            "--exclude-operation-id-regex",
            "^(streamTable|leave|end|stepAway|transferHost)$",
        ),
        (douchebag[0], "--include-operation-id-regex", "^(pull|chooseTarget|drink|punch)$"),
        (douchebag[0], "--include-operation-id-regex", "^(leave|end|stepAway|transferHost)$"),
    ]
    for seat, *selection in runs:
        settings = f'[parameters]\n"path.table_id" = "{seat.table_id}"\n"query.wait" = 0\n'
        (tmp_path / "schemathesis.toml").write_text(settings)
        command = [sys.executable, "-m", "schemathesis.cli", "run", "closed.json"]
        command += ["--url", api.url, "--header", f"Authorization: Bearer {seat.token}"]
        command += ["--checks", checks, "--phases", "examples,fuzzing", "--max-examples", "25"]
        command += ["--seed", "1", "--suppress-health-check", "all", *selection]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout[-6000:] + result.stderr
        assert re.search(r"\d+ generated, \d+ passed", result.stdout), result.stdout[-3000:]
