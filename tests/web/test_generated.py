"""What other people's tools make of the contract."""

import importlib
import re
from pathlib import Path

from tests.generators import python_client
from tests.support.processes import ROOT
from tests.web.guide import example
from tests.web.node import MODERN

HERE = Path(__file__).parent
ESCAPE_HATCH = re.compile(r"\bany\b|\bas [\w{]|\w![.)\[;]|@ts-(ignore|nocheck)")


def test_generated_types_narrow_and_fit_the_client(project):
    source = (HERE / "narrowing.ts").read_text()
    assert not ESCAPE_HATCH.search(source.partition("\n")[2])
    project.type_check("narrowing.ts", source)


def test_the_guides_typescript_compiles_and_runs(project, server):
    source = example("Types without the package", server.url)
    assert not ESCAPE_HATCH.search(source)
    (project.folder / "guide.ts").write_text(source)
    project.run("tsc", "--strict", "--allowJs", *MODERN, "--outDir", "built", "guide.ts")
    output = project.run("node", "built/guide.js")
    assert re.fullmatch(r"Pulling from \[ 0, 1 \]\n\[ '\w+', '\w+' \] \[ 0 \]\n", output)


def test_redoclys_recommended_lint_finds_no_errors(project):
    project.run("redocly", "lint", "openapi.yaml", "--extends", "recommended")


def test_the_scripts_and_styles_are_formatted(project):
    web = ROOT / "service/web"
    paths = [web / "client", web / "console", web / "page", web / "styles", *HERE.glob("*.[jt]s")]
    paths += [HERE / "app", ROOT / "examples/react/src", ROOT / "npm/src", ROOT / "npm/build.js"]
    project.run("prettier", "--config", HERE / "prettier.json", "--check", *paths)


def test_a_generated_python_client_plays_both_games(server, tmp_path):
    generated = python_client.generate(tmp_path, "generated")
    models = generated.models
    operations = {
        path.stem.rstrip("_"): f"generated.api.{path.parent.name}.{path.stem}"
        for path in tmp_path.glob("generated/api/*/*.py")
    }

    def call(name, *path, **more):
        return importlib.import_module(operations[name]).sync(*path, **more)

    direct = {"base_url": server.url, "httpx_args": {"trust_env": False}}
    common = {"players": ["Ann"], "bots": 4, "settings": models.TableSettingsInput(bot_delay_ms=0)}
    two_rounds = models.PresidentOptionsInput(max_rounds=2)
    president = models.NewPresidentTableGame.PRESIDENT
    douchebag = models.NewDouchebagTableGame.DOUCHEBAG
    for body, table_type in (
        (models.NewPresidentTable(president, options=two_rounds, **common), models.PresidentTable),
        (models.NewDouchebagTable(douchebag, **common), models.DouchebagTable),
    ):
        admission = call("create_table", client=generated.Client(**direct), body=body)
        client = generated.AuthenticatedClient(token=admission.credentials[0].token, **direct)
        table = admission.table
        while table.status != "finished":
            action = table.legal_actions[0]
            body_type = getattr(models, type(action).__name__.removesuffix("Action") + "Body")
            fields = body_type.from_dict(action.to_dict())
            update = call(action.type_.value, table.id, client=client, body=fields)
            table = update.table
        assert isinstance(table, table_type)
        assert table.state.phase == "finished"
        refusal = call("deal", table.id, client=client, body=models.DealBody())
        assert refusal.code == "wrong_phase"
