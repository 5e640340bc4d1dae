import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from service.api.joined_client import joined_client
from tests.support.api import Api
from tests.support.processes import ROOT
from tests.support.tools import program
from tests.web.node import Project, only_user_of
from tests.web.visitor import INSECURE_HOST, PATIENCE_MS, PHONE, Visitor

HERE = Path(__file__).parent
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
OLDEST_NODE = 20


# Not for the session: Playwright keeps an event loop running, which other tests would trip on.
@pytest.fixture(scope="module")
def browser():
    # The shell has no windows to draw, and so opens a page several times faster.
    path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="module")
def api(server):
    """It only sets tables up here, so its replies needn't be checked against the contract."""
    return Api(server.url, checked=False)


@pytest.fixture
def visit(browser, server, cleanup):
    """Opens an address in a browser of its own. Any console error fails the test."""
    visitors = []  # They close before `cleanup` stops any server of the test's own.

    def open_page(
        path="/", seats=(), origin=server.url, viewport=PHONE, motion="reduce", locale="en-GB"
    ):
        context = browser.new_context(viewport=viewport, reduced_motion=motion, locale=locale)
        visitors.append(visitor := Visitor(context, seats))
        visitor.page.goto(origin + (f"/#table={seats[0].table_id}" if seats else path))
        if seats:
            visitor.settle()
        return visitor

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture(scope="session")
def node_modules():
    version = subprocess.check_output([program("node"), "--version"], text=True).strip()
    if int(version[1:].partition(".")[0]) < OLDEST_NODE:
        pytest.skip(f"Node {version} is older than {OLDEST_NODE}")
    folder = HERE / "node_modules"
    stamp = folder / ".installed"
    command = [program("npm"), "install", "--no-package-lock", "--ignore-scripts", "--no-audit"]
    wanted = (HERE / "package.json").read_text()
    with only_user_of(HERE):
        if not stamp.exists() or stamp.read_text() != wanted:
            command += ["--include=dev", "--no-fund", "--no-update-notifier", "--fetch-retries=1"]
            done = subprocess.run(command, cwd=HERE, capture_output=True, text=True)
            if done.returncode:
                pytest.skip(f"npm can't install the checkers: {done.stderr[-300:]}")
            stamp.write_text(wanted)
    return folder


@pytest.fixture(scope="session")
def axe(node_modules):
    return (node_modules / "axe-core/axe.min.js").read_text()


@pytest.fixture(scope="session")
def project(node_modules, tmp_path_factory):
    """An integrator's folder: the client, with generated types beside it."""
    project = Project(tmp_path_factory.mktemp("project"), node_modules)
    (project.folder / "client.js").write_bytes(joined_client())
    for file in (ROOT / "openapi.yaml", HERE / "package.json"):
        shutil.copy(file, project.folder)
    project.run("openapi-typescript", "openapi.yaml", "-o", "api.d.ts")
    return project
