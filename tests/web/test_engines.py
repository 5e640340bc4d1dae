"""A round of each game in WebKit, which every iPhone uses, and in Firefox."""

import os
from pathlib import Path

import pytest

from tests.support.processes import eventually
from tests.web import engines
from tests.web.visitor import (
    FINISH_ANIMATIONS,
    LAPTOP,
    MISFITS,
    NEXT_CONTROL,
    PACED_TAPS,
    SMALL_LANDSCAPE,
    SMALL_PHONE,
)

LISTEN_FOR_ERRORS = """() => {
  window.errors = [];
  for (const type of ["error", "unhandledrejection"])
    addEventListener(type, event => window.errors.push(String(event.message ?? event.reason)));
}"""
# Once nothing is in flight or flying: the status, and a spot on the next control.
LOOK = f"""() => {{
  const room = document.querySelector(".room[aria-busy=false]");
  if (!room) return null;
  ({FINISH_ANIMATIONS})();
  const box = ({NEXT_CONTROL})()?.getBoundingClientRect();
  return box && [room.dataset.status, box.x + 16, box.y + 16];
}}"""


@pytest.fixture(scope="module", params=[engines.webkit, engines.firefox])
def engine(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("engine")) as browser:
        yield request.param.__name__, browser


@pytest.mark.parametrize(
    ("game", "options"), [("president", {"hand_size": 8, "max_rounds": 1}), ("douchebag", {})]
)
def test_a_round_is_played_by_real_clicks(engine, api, game, options):
    name, browser = engine
    fields = {"options": options, "settings": {"bot_delay_ms": 0}, "practice": {"seed": 1}}
    [seat] = api.dealt(game, ["Ann"], bots=4, **fields)
    browser.open("about:blank")
    browser.open(f"{api.url}/#table={seat.table_id}&token={seat.token}")
    browser.call(f"() => {PACED_TAPS}")
    browser.call(LISTEN_FOR_ERRORS)

    for size in (LAPTOP, SMALL_LANDSCAPE, SMALL_PHONE):
        browser.resize(**size)
        eventually(lambda: browser.call(LOOK), 60)
        if folder := os.environ.get("SCREENSHOTS"):
            browser.screenshot(
                Path(folder, "{} in {} at {width}x{height}.png".format(game, name, **size))
            )
        assert browser.call(MISFITS) == []

    for _ in range(100):
        status, x, y = eventually(lambda: browser.call(LOOK), 60)
        if status == "finished":
            break
        browser.click(x, y)
    assert seat.table()["status"] == "finished"
    assert "Final standings" in browser.call("() => document.body.innerText")
    assert browser.call("() => window.errors") == []
