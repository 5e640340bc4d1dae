"""The npm package, from its tarball, in a copy of examples/react outside the checkout."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.operator import KEY
from tests.support.processes import ROOT, Server, clean_environment, eventually
from tests.web.guide import pick_a_move, served
from tests.web.node import MODERN, Project, only_user_of

QUICKLY = ("--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
NAMES = ("Ann", "Bob", "Cat", "Dan")
SHORT_GAMES = """
[short]
label = "Tycoon"
game = "president"
seats = 4
wait_seconds = 300
rated = true
options = { preset = "tycoon", max_rounds = 2, hand_size = 4 }
settings = { bot_delay_ms = 0, turn_seconds = 300 }
"""
COUNT_PLACES = """cards => cards.map(card => {
  const tops = new Set();
  new MutationObserver(() => (card.dataset.places = tops.add(card.style.top).size))
    .observe(card, { attributeFilter: ["style"] });
  return card.textContent;
})"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("service")
    (folder / "queues.toml").write_text(SHORT_GAMES)
    flags = ("--operator-keys", KEY, "--queues", "queues.toml", "--rate-limits", "off")
    with Server(folder, *flags, "--redis-timeout", 10) as server:
        yield server


@pytest.fixture(scope="module")
def app(node_modules, tmp_path_factory):
    """Asking for `node_modules` skips the tests where npm can't install."""
    out = tmp_path_factory.mktemp("package")
    ignore = shutil.ignore_patterns("node_modules", "dist")
    folder = shutil.copytree(ROOT / "examples/react", out / "app", ignore=ignore)
    with only_user_of(ROOT / "npm"):
        command = ["make", "package", f"OUT={out}"]
        subprocess.run(command, cwd=ROOT, env=clean_environment(), check=True)
    [tarball] = out.glob("lastcall-client-*.tgz")
    app = Project(folder, folder / "node_modules")
    app.run("npm", "install", "--no-save", "--include=dev", *QUICKLY, tarball)
    shutil.copytree(Path(__file__).with_name("app"), folder / "checks")
    return app


def test_the_package_needs_nothing_and_keeps_its_hooks_off_a_server(app):
    installed = app.node_modules / "lastcall-client"
    assert "dependencies" not in json.loads((installed / "package.json").read_text())
    assert (installed / "react.js").read_text().startswith('"use client";')


def test_the_examples_components_pass_their_tests_with_no_server(app):
    app.run("npm", "test", "--", "src/")


def test_the_hooks(app, service):
    app.run("vitest", "run", "--testTimeout=60000", "checks/", VITE_LASTCALL_URL=service.url)


def test_a_backend_in_typescript(app, service):
    # With no `skipLibCheck`, so that the package's own types are checked too.
    app.run("tsc", "--strict", *MODERN, "--outDir", "built", "checks/backend.ts")
    output = app.run("node", "built/backend.js", SERVER_URL=service.url, OPERATOR_KEY=KEY)
    assert json.loads(output) == {
        "signedIn": {"id": "team/bob?#%", "name": "Bob"},
        "moderated": ["Dan says: “rude”", "muted", "removed"],
        "reported": ["cat", 1],
        "overseen": [True, "Bob", [], True],
        "sameHand": True,
        "listed": [True],
        "erased": 1,
        "deleted": True,
        "then": "table_not_found",
    }


def test_four_browsers_are_matched_and_rated_and_one_changes_device(app, service, visit, cleanup):
    app.run("npm", "run", "build", VITE_LASTCALL_URL=service.url)
    site = cleanup.enter_context(served(app.folder / "dist"))
    pages = {name: visit(origin=site, motion="no-preference").page for name in NAMES}
    for name, page in pages.items():
        page.get_by_label("Your name").fill(name)
        page.get_by_role("button", name="Start").click()
        key = page.get_by_label("Copy this key").input_value()
        page.get_by_role("button", name="Play Tycoon").click()
        expect(page.locator(".seats")).to_contain_text(name)
    for _ in range(4):
        take_a_turn(pages)

    hand = pages["Dan"].locator(".in-hand").all_inner_texts()
    pages["Dan"].close()
    pages["Dan"] = laptop = visit(origin=site, motion="no-preference").page
    laptop.get_by_label("the key from your other device").fill(key)
    laptop.get_by_role("button", name="Continue").click()
    laptop.get_by_role("button", name="Back to your game").click()
    expect(laptop.locator(".in-hand")).to_have_text(hand)

    places = []
    while not pages["Ann"].get_by_role("list", name="Result").count():
        places += take_a_turn(pages)
    assert max(places) > 2, "No card was seen between the hand and the pile"

    for name, page in pages.items():
        expect(page.get_by_role("list", name="Result").get_by_role("listitem")).to_have_count(4)
        page.get_by_role("button", name="Home").click()
        expect(page.get_by_role("listitem")).to_have_count(4)
        rating = re.search(r"Your rating is (\d+)", page.locator("main").inner_text())[1]
        expect(page.locator("[aria-current=true]")).to_have_text(f"{name}: {rating}")


def take_a_turn(pages):
    """Checks that all see a play, and gives the number of places that each card went through."""
    for page in pages.values():
        expect(page.locator("[inert]")).to_have_count(0)
    ready = ".in-hand:enabled, nav button"
    page = eventually(lambda: next((p for p in pages.values() if p.locator(ready).count()), None))
    latest = {other: other.get_by_role("log").inner_text() for other in pages.values()}
    pick_a_move(page, "nav button")
    selected = page.locator("[aria-pressed=true]")
    elements, faces = selected.element_handles(), selected.evaluate_all(COUNT_PLACES)
    button = page.locator("nav button").first
    is_a_play = button.inner_text() == "Play"
    button.click()
    for other, told in latest.items():
        expect(other.get_by_role("log")).not_to_have_text(told, use_inner_text=True)
        if is_a_play:
            expect(other.locator(".in-row")).to_have_text(faces)
    if not is_a_play:
        return []
    # The very elements that lay in the hand now lie on the pile.
    assert all(e.evaluate("card => card.matches('.felt .in-row')") for e in elements)
    return [int(element.get_attribute("data-places") or 0) for element in elements]
