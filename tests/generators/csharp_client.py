"""The whole C# client, with the real Json.NET, and a stand-in for Unity's own classes."""

import shutil
from pathlib import Path

from tests.generators.replies import as_lines
from tests.generators.tools import DOTNET, follow_the_guide, run


def copies(replies, folder, url):
    shutil.copytree(Path(__file__).with_name("csharp"), check := folder / "check")
    follow_the_guide(folder, "openapi-generator-cli generate -g csharp")
    shutil.copytree(folder / "lastcall-unity/src/LastCall", check / "LastCall")
    # The SDK has a copy for its own use, so nothing need come from NuGet.
    [json_net] = DOTNET.glob("sdk/*/Newtonsoft.Json.dll")
    options = ("--source", ".", "--disable-build-servers", "--output", "built")
    run(check, "dotnet", "build", "Check.csproj", f"-p:JsonNet={json_net}", *options)
    print(run(check, "dotnet", "built/Check.dll", url), end="")
    return run(check, "dotnet", "built/Check.dll", input=as_lines(replies))
