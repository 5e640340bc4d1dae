"""The operator's pages: their commands work, and their figures are the code's."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys

import msgspec
import pytest

from service.operator import receiver, webhook_bodies
from service.settings import SHORTEST_OPERATOR_KEY
from tests.support.processes import ROOT, clean_environment, free_port
from tests.support.tools import program

pytestmark = pytest.mark.slow

PAGES = "".join(
    (ROOT / f"docs/{name}.md").read_text(encoding="utf-8")
    for name in ("moderation", "operator", "webhooks")
)


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES, re.DOTALL)


def test_the_commands_lead_from_a_key_to_a_queue_and_managed_tables(tmp_path):
    for name in ("curl", "jq", "openssl"):
        program(name)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    ports = {"8000": str(free_port()), "5001": str(free_port())}
    erasing, starting, *rest = blocks("sh")
    commands = "".join([starting, erasing, *rest])
    script = re.sub("|".join(ports), lambda found: ports[found[0]], commands)
    with (tmp_path / "output.txt").open("w+") as output:
        shell = subprocess.Popen(
            [program("bash"), "-eo", "pipefail", "-c", script + "kill $service; wait"],
            cwd=tmp_path,
            env=clean_environment(PORT=ports["8000"], no_proxy="*"),
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        with contextlib.suppress(subprocess.TimeoutExpired):
            shell.wait(90)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGKILL)
        output.seek(0)
        printed = output.read()
    assert shell.wait() == 0, printed
    for shown in ('"you": "p1"', '"seat": "p1"', '"queue": "tycoon"', '{"tables":1}'):
        assert shown in printed


def test_the_webhook_that_is_shown_has_a_real_ones_fields():
    (shown,) = blocks("json")
    real = msgspec.json.encode(msgspec.json.decode(shown, type=webhook_bodies.GameEndedWebhook))
    assert json.loads(real) == json.loads(shown)


@pytest.mark.parametrize(
    "words",
    [
        f"at least {SHORTEST_OPERATOR_KEY} characters",
        f"within {receiver.TIMEOUT_SECONDS} seconds",
        f"429, 502 or 504 | {receiver.PAUSE_SECONDS[429]} seconds",
    ],
)
def test_a_stated_limit_is_the_codes(words):
    assert words in " ".join(PAGES.split())
