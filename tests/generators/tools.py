"""Running the generator and the SDKs that `make generators` installs."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests.support.processes import ROOT

SDKS = ROOT / ".venv/sdks"
DOTNET = SDKS / "lib/dotnet"
_PATH = (Path(sys.executable).parent, DOTNET, SDKS / "bin", os.environ["PATH"])
_VARIABLES = {
    "PATH": os.pathsep.join(map(str, _PATH)),
    "DOTNET_ROOT": str(DOTNET),
    "DOTNET_CLI_HOME": str(SDKS),
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "DOTNET_GENERATE_ASPNET_CERTIFICATE": "false",
    "DOTNET_NOLOGO": "1",
    "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "DASH__SUPPRESS_ANALYTICS": "true",
}


def run(folder, *command, input=""):
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 600}
    done = subprocess.run(command, cwd=folder, env=os.environ | _VARIABLES, input=input, **options)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[:4000]
    return done.stdout


def follow_the_guide(folder, beginning):
    """Runs the guide's block of commands, with the committed contract in place of a server's."""
    guide = (ROOT / "docs/other-clients.md").read_text()
    [block] = re.findall(rf"^```sh\n({beginning} .*?)^```", guide, re.M | re.S)
    contract = shlex.quote(str(ROOT / "openapi.yaml"))
    run(folder, "sh", "-ec", block.replace("http://localhost:8000/openapi.yaml", contract))
