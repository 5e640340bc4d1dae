"""Programs that some tests need and a user may not have."""

import os
import shutil

import pytest


def program(*names):
    """The path of the first one found. Without any, the test is skipped; in CI that fails."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return pytest.skip(f"{names[0]} isn't installed")
