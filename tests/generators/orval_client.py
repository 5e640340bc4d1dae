"""orval's fetch client, compiled under `strict`, following a table through its stream."""

import shutil
from pathlib import Path

from tests.generators.tools import follow_the_guide, run

PACKAGES = ("orval@7.13.2", "typescript@5.9.3")


def follow(folder, url):
    shutil.copy(Path(__file__).with_name("orval") / "follow.ts", folder)
    run(folder, "npm", "install", "--prefix", ".", "--silent", "--ignore-scripts", *PACKAGES)
    follow_the_guide(folder, "npx orval")
    run(folder, "npx", "tsc", "--strict", "--target", "es2022", "--module", "node16", "follow.ts")
    print(run(folder, "node", "follow.js", url), end="")
