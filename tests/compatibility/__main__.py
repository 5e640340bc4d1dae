"""For a release: `python -m tests.compatibility` records its stored shapes and tables.

Raise the package's version first. What earlier releases recorded stays, and must still hold.
"""

import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from packaging.version import Version

from tests.compatibility.stored import SHAPES, record_shapes, record_tables
from tests.support.api import Api
from tests.support.operator import KEY
from tests.support.processes import ROOT, RedisServer, Server

release = version("lastcall")
if Version(release).is_devrelease:
    sys.exit(f"{release} is a development version. Only a release is recorded.")
if (SHAPES / f"{release}.json").exists():
    sys.exit(f"Release {release} is recorded already, and is never recorded again.")
flags = ("--rate-limits", "off", "--operator-keys", KEY)
with (
    tempfile.TemporaryDirectory() as folder,
    RedisServer(Path(folder, "redis")) as redis,
    Server(Path(folder, "server"), "--redis-url", redis.url, *flags) as server,
):
    written = list(record_tables(Api(server.url), redis.client))
for file in [*written, record_shapes()]:
    print("Wrote", file.relative_to(ROOT))
