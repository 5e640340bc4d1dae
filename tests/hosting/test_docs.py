"""The pages on running the service state every setting and limit as the code has it."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from service.api.metrics import Metrics
from service.api.reading import arguments, json_body
from service.api.resources import events, operator_tables, operator_users, reports
from service.engine.game import MAX_SEATS
from service.engine.shapes import MAX_TEXT
from service.games.president.refusals import MAX_RULES
from service.online import accounts
from service.settings import SERVER_FIELDS, TABLE_FIELDS, flag_for
from service.storage import connection, store
from service.storage.reports import LIFETIME_MS, MOST_REPORTS
from service.tables.actions import claims, draft, recovery, seats
from service.tables.model import names
from service.tables.pipeline import pipeline
from service.tables.viewing import feeds, render
from tests.support.api import Api, move, ok
from tests.support.deployment import dockerfile, substituted
from tests.support.processes import ROOT, eventually
from tests.support.redis_setups import OneServer


def page(name):
    return (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")


def first_two_columns(text):
    rows = re.findall(r"^\|([^|]+)\|([^|]+)\|.*\n(?!\|-)", text, re.MULTILINE)
    return {name.strip(" `"): value.strip(" `") for name, value in rows if name != "---"}


def as_written(default):
    if isinstance(default, bool):
        return "on" if default else "off"
    return "" if default is None else str(default)


SETTINGS, _, FIXED_LIMITS = page("settings").partition("\n## Fixed limits\n")


def test_every_setting_is_listed_with_its_default():
    assert first_two_columns(SETTINGS) == {
        flag_for(field.name): as_written(field.default) for field in SERVER_FIELDS + TABLE_FIELDS
    }


def test_every_metric_is_listed():
    served = re.findall(r"^# TYPE (lastcall_\w+)", Metrics().exposition().decode(), re.MULTILINE)
    listed = first_two_columns(
        page("monitoring").partition("\n## Metrics\n")[2].partition("\n## ")[0]
    )
    assert set(listed) == {name for name in served if not name.endswith("_created")}


def test_the_entrypoint_for_heroku_serves_on_a_self_signed_redis(
    certificate, tmp_path, start_server
):
    (entrypoint,) = re.findall(r"^ENTRYPOINT (.*)", page("hosting"), re.MULTILINE)
    command = json.loads(entrypoint) + json.loads(*dockerfile("CMD"))
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    with OneServer(tmp_path, certificate) as redis:
        env = {"REDIS_URL": redis.url.partition("?")[0], "PATH": path}
        move(Api(start_server(command=command, env=env).url).dealt())


def test_the_arguments_for_kubernetes_start_the_images_command(start_server):
    (line,) = re.findall(r"^args: .*", page("hosting"), re.MULTILINE)
    command = json.loads(*dockerfile("ENTRYPOINT")) + yaml.safe_load(line)["args"]
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    server = start_server(command=command, env={"PATH": path})
    eventually(lambda: len(server.workers()) == 2)


@pytest.mark.timeout(900)
def test_pip_install_in_a_derived_image_adds_a_game(tmp_path, start_server):
    """The RUN lines of the Dockerfile and of the page, with the image's folders moved."""
    (build,), (add_game,) = dockerfile("RUN"), re.findall(r"^RUN (.*)", page("hosting"), re.M)
    environment = {"/opt/lastcall": str(tmp_path / "venv")}
    build = substituted(build, environment | {"python -m": f"{sys.executable} -m"})
    subprocess.run(build, shell=True, cwd=ROOT, check=True)

    (path,) = (line for line in dockerfile("ENV") if line.startswith("PATH="))
    # Without this machine's own pip, which must never get the game.
    path = substituted(path.removeprefix("PATH="), environment | {":$PATH": ""})
    add_game = substituted(add_game, {"/game": str(ROOT / "examples/high_card")})
    subprocess.run(add_game, shell=True, env=os.environ | {"PATH": path}, check=True)
    server = start_server(command=(tmp_path / "venv/bin/lastcall", "serve"))
    catalogue = ok(Api(server.url, checked=False).get("/v1/games"))
    assert "high_card" in [game["name"] for game in catalogue["games"]]


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("Bytes in a body", json_body.MAX_BODY),
        ("Nesting", json_body.MAX_DEPTH),
        ("in an idempotency key", arguments.LONGEST_KEY),
        ("in a name", names.MAX_NAME),
        ("in a text", MAX_TEXT),
        ("Seats", MAX_SEATS),
        ("replayed", draft.REPLAYED_ROUNDS),
        ("in a user id", operator_users.LONGEST_USER_ID),
        ("metadata", operator_tables.METADATA_BYTES),
        ("Tokens that work for a user", accounts.KEPT_TOKENS),
        ("Tokens that work for one seat", recovery.KEPT_TOKENS),
        ("by one player", reports.DAILY_REPORTS_PER_REPORTER),
        ("from one address", reports.DAILY_REPORTS_PER_ADDRESS),
        ("Open reports", MOST_REPORTS),
        ("a report is kept", LIFETIME_MS // reports.DAY_MS),
        ("Former players", seats.KEPT_FORMER_NAMES),
        ("Made rules", MAX_RULES),
        ("Events in a page", feeds.PAGE),
        ("Bytes of events", render.PAGE_BYTES),
        ("stored events", store.LOG_BYTES),
        ("compressed replies", store.REPLY_BYTES),
        ("own latest replies", store.SPARED_REPLIES),
        ("Percent of", round(store.SHARE_FOR_NEW_TABLES * 100)),
        ("cancelled claim", claims.LONGEST_PAUSE_MS // 1000),
        ("long poll", events.LONGEST_WAIT),
        ("Events kept", store.LOG_LENGTH),
        ("Replies kept", store.KEPT_REPLIES),
        ("keys kept", store.KEPT_KEYS),
        ("Connections", connection.CLUSTER_POOL_SIZE),
        ("a write queues", pipeline.QUEUE_SECONDS),
    ],
)
def test_a_stated_limit_is_the_codes(words, limit):
    stated = [most for name, most in first_two_columns(FIXED_LIMITS).items() if words in name]
    assert stated == [f"{limit:,}"]


def test_every_variable_of_the_compose_file_is_listed():
    variables = set(re.findall(r"\$\{(\w+)", (ROOT / "docker-compose.yml").read_text()))
    assert variables == set(
        re.findall(r"LASTCALL_\w+", " ".join(first_two_columns(page("hosting"))))
    )


def test_every_file_that_the_architecture_page_names_exists():
    named = set(re.findall(r"`(\w+/[\w/]+\.(?:py|lua))`", page("architecture")))
    assert named
    assert [name for name in named if not (ROOT / "service" / name).exists()] == []
