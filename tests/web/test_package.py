"""The npm package, from its tarball, in a Vite and React app outside the checkout."""

import functools
import json
import re
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.operator import KEY, Backend
from tests.support.processes import ROOT, clean_environment
from tests.web.guide import example, make_a_move
from tests.web.node import Project

QUICKLY = ("--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
MODERATED = {"chat": True, "moderation": True}


@pytest.fixture
def app(node_modules, tmp_path):
    """Installed and compiled. Asking for `node_modules` skips the test where npm can't install."""
    folder = shutil.copytree(Path(__file__).with_name("app"), tmp_path / "app")
    make = ["make", "package", f"OUT={tmp_path}"]
    subprocess.run(make, cwd=ROOT, env=clean_environment(), check=True)
    [tarball] = tmp_path.glob("lastcall-client-*.tgz")
    (folder / "Game.tsx").write_text(example("React", ""))
    app = Project(folder, folder / "node_modules")
    app.run("npm", "install", "--include=dev", *QUICKLY, tarball)
    app.run("tsc")
    app.run("vite", "build")
    return app


@pytest.fixture
def site(app):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=app.folder / "dist")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


# One test, so that two xdist workers don't each build the app.
def test_an_app_and_its_backend_work_from_the_tarball(app, site, visit, start_server):
    installed = app.node_modules / "lastcall-client"
    assert "dependencies" not in json.loads((installed / "package.json").read_text())
    server = start_server("--operator-keys", KEY, "--redis-timeout", 10)

    visitor = visit(f"/?server={server.url}", origin=site)
    feed = visitor.page.get_by_role("list")
    visitor.button("Deal").wait_for()
    while "Round 1 is over" not in (told := feed.inner_text()):
        make_a_move(visitor.page, "nav button")
        expect(feed).not_to_have_text(told, use_inner_text=True)
    assert sum("/stream" in url for url in visitor.requested) == 1
    assert feed.inner_text().count("Ann joins") == 1
    visitor.page.get_by_role("checkbox").check()
    expect(feed).to_contain_text("Round 1 is over")
    expect(visitor.page.locator("button:enabled")).to_have_count(0)

    backend = Backend(Api(server.url))
    ann, zelda = backend.create(players=["ann-1", "zelda-2"], settings=MODERATED)
    zelda.does("say", text="her own words")
    (rude,) = ann.does("say", text="something rude")["events"]
    page = visit(f"/?server={server.url}&table={ann.table_id}", origin=site).page
    expect(page.get_by_role("list")).to_contain_text("Zelda says: “her own words”")
    backend.does(ann, "remove_message", seq=rude["seq"])
    expect(page.get_by_role("list")).to_contain_text("A message from Ann is erased.")
    backend.erase("zelda-2")
    expect(page.get_by_role("list")).to_contain_text("A message from Former player is erased.")
    expect(page.locator("body")).not_to_contain_text(re.compile("Zelda|her own words|rude"))

    output = app.run("node", "built/backend.js", SERVER_URL=server.url, OPERATOR_KEY=KEY)
    assert json.loads(output) == {
        "moderated": ["Dan says: “rude”", "muted", "removed"],
        "sameHand": True,
        "listed": [True],
        "erased": 1,
        "deleted": True,
        "then": "table_not_found",
    }
