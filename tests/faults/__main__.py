"""The full fault run: `python -m tests.faults`. It exits with 1 if the checker finds anything."""

import argparse
import sys
import tempfile
import time

import pytest

from tests.faults.faults import GROUPS, in_groups
from tests.faults.run import SABOTAGES, run

parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
parser.add_argument(
    "--seed", type=int, default=1, help="fixes the deals, the choices and the faults"
)
parser.add_argument("--tables", type=int, default=50, help="how many are in play at once")
parser.add_argument("--faults", type=int, default=300, help="how many there are in all")
parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS, help="kinds of fault")
parser.add_argument("--without", choices=SABOTAGES, help="a safeguard to take out")
parser.add_argument("--seconds", type=int, default=900, help="when the clients give up")
arguments = vars(parser.parse_args())
groups = set(arguments.pop("only"))
if arguments["without"] == "persistence":
    groups.discard("failovers")  # That safeguard is taken out of Compose's one Redis.

started = time.monotonic()
with tempfile.TemporaryDirectory(prefix="lastcall-faults-") as folder:
    try:
        result = run(folder, kinds=in_groups(*groups), **arguments)
    except pytest.skip.Exception as missing:
        sys.exit(f"Can't run here: {missing}.")

for name, figure in sorted(result.figures.items()):
    print(f"{figure:>8,}  {name}")
print(f"{time.monotonic() - started:>8.0f}  seconds")
for kind, count in result.kinds().items():
    first = next(violation for violation in result.violations if violation.kind == kind)
    print(f"FAILED {kind}: {count}, such as {first.table} {first.detail[:10_000]}")
if result.violations:
    sys.exit(1)
print("Nothing was lost, applied twice, missed by a stream or leaked.")
print("Every finished managed game reported its end, and every webhook fits the final logs.")
print("No user was seated twice, no lobby was left hanging, and every game counted once.")
