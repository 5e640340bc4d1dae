"""The client that openapi-python-client makes."""

import importlib
import subprocess
import sys
from unittest.mock import patch

from tests.support.processes import ROOT


def generate(folder, package):
    """Gives the imported package, with its `models`."""
    (folder / "config.yaml").write_text("post_hooks: []")
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    command += ["--path", ROOT / "openapi.yaml", "--config", "config.yaml", "--meta", "none"]
    subprocess.run([*command, "--output-path", package], cwd=folder, check=True)
    with patch.object(sys, "path", [str(folder), *sys.path]):
        importlib.import_module(f"{package}.models")
    return sys.modules[package]
