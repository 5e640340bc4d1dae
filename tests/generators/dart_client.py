"""The Dart client's models, with a stand-in for built_value, so that nothing comes from pub.dev.

All that is compiled and run of the client is `lib/src/model`, whose serializers hold every field's
name, type and nullability. Its calls, which need dio, are only parsed.
"""

import json
import shutil
from pathlib import Path

from tests.generators import dart_parts
from tests.generators.replies import as_lines
from tests.generators.tools import follow_the_guide, run

STOOD_IN_FOR = (
    "built_collection/built_collection",
    "built_value/built_value",
    "built_value/json_object",
    "built_value/serializer",
    "one_of/one_of",
)


def copies(replies, folder, url):
    follow_the_guide(folder, "openapi-generator-cli generate -g dart-dio")
    client = folder / "lastcall-dart"
    run(client, "dart", "format", "--output", "none", "--language-version", "2.18", "lib")
    shutil.copytree(Path(__file__).with_name("dart"), check := folder / "check")
    packages = {"lastcall": client / "lib", "stand_in": check}
    for library in STOOD_IN_FOR:
        file = folder / f"{library}.dart"
        file.parent.mkdir(exist_ok=True)
        file.write_text("export 'package:stand_in/stand_in.dart';\n")
        packages[file.parent.name] = file.parent
    listed = [{"name": name, "rootUri": path.as_uri()} for name, path in packages.items()]
    # The version that the client's pubspec asks for.
    listed[0]["languageVersion"] = "2.18"
    (check / "packages.json").write_text(json.dumps({"configVersion": 2, "packages": listed}))
    (check / "models.dart").write_text(dart_parts.write(client / "lib/src/model"))
    return run(check, "dart", "--packages=packages.json", "copy.dart", input=as_lines(replies))
