"""The examples in the integration guide."""

import re

from tests.support.processes import ROOT

ADDRESS = "http://localhost:8000"


def example(heading, server_url):
    """The last code block under this heading, aimed at a test's server."""
    sections = (ROOT / "docs/frontend.md").read_text().split("\n## ")
    [section] = [section for section in sections if section.startswith(f"{heading}\n")]
    return re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[-1].replace(ADDRESS, server_url)
