"""Running Node and the checkers that npm installed."""

import contextlib
import fcntl
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

QUIET = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true", "NO_COLOR": "1"}
STRICT = ["--strict", "--noEmit", "--allowJs", "--checkJs"]
MODERN = ["--target", "es2022", "--module", "nodenext"]


@contextlib.contextmanager
def only_user_of(folder):
    """For a folder of the checkout in which npm installs. Other test processes wait their turn."""
    with (folder / "package.json").open() as manifest:
        fcntl.flock(manifest, fcntl.LOCK_EX)
        yield


@dataclass
class Project:
    folder: Path
    node_modules: Path

    def run(self, *command, **variables):
        path = os.pathsep.join([str(self.node_modules / ".bin"), os.environ["PATH"]])
        environment = os.environ | QUIET | {"PATH": path} | variables
        done = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True, timeout=200
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def type_check(self, name, source):
        (self.folder / name).write_text(source)
        self.run("tsc", *STRICT, *MODERN, name)
