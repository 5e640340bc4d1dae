"""The examples in the frontend guides."""

import contextlib
import functools
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.processes import ROOT

ADDRESS = "http://localhost:8000"
PAGES = ("frontend.md", "online.md", "client.md", "other-clients.md")


def example(heading, server_url):
    """The last code block under this heading, aimed at a test's server."""
    sections = [s for page in PAGES for s in (ROOT / "docs" / page).read_text().split("\n## ")]
    [section] = [section for section in sections if section.startswith(f"{heading}\n")]
    return re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[-1].replace(ADDRESS, server_url)


@contextlib.contextmanager
def served(folder):
    """Gives the origin of a site of static files."""
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{site.server_port}"
        finally:
            site.shutdown()


def pick_a_move(page, buttons):
    """Taps things until there is a new first button. Gives the number of taps."""
    buttons, free = page.locator(buttons), page.locator('[aria-pressed="false"]:enabled')
    before, taps = buttons.count(), 0
    while buttons.count() == before and free.count():
        free.first.click()
        taps += 1
    return taps
