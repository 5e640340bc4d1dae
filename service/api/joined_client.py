"""/client.js: the modules of web/client as one file, which a frontend can import or copy.

The modules import each other only by name, with no `as`, and no two declare the same name. So
joining them takes no bundler, and the file keeps the comments that give it its types.
"""

import re
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "web/client"
ENTRY = "client.js"

_SIBLING = re.compile(r' from "\./([\w.-]+)"(?=;)')
_IMPORT = re.compile(r"^(import \{[^}]*\} from .*|/\*\* @import .*|export \{\};)\n+", re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


@cache
def joined_client() -> bytes:
    """The entry's exports, and then each module after those that it imports."""
    sources = {path.name: path.read_text("utf-8") for path in sorted(FOLDER.glob("*.js"))}
    exports = _SIBLING.sub("", sources.pop(ENTRY))
    del sources["operator.js"]  # No player's frontend has a use for it.
    imports = {name: _SIBLING.findall(source) for name, source in sources.items()}
    order = TopologicalSorter(imports).static_order()
    modules = [_EXPORT.sub("", _IMPORT.sub("", sources[name])) for name in order]
    return "\n".join([exports, *modules]).encode()
