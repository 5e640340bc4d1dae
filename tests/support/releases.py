"""Earlier releases of the service, run from the repository's history."""

import io
import subprocess
import zipfile

from tests.support.processes import ROOT

COMMITS = {"1.0.0": "6993f99", "1.1.0": "ad4b187", "1.2.0": "dabb2bd"}


def unpack(version, folder, paths=("service",)):
    """The environment in which `python -m service` runs that release. None without the history."""
    command = ["git", "archive", "--format=zip", COMMITS[version], *paths]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        return None
    with zipfile.ZipFile(io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    return {"PYTHONPATH": str(folder)}
