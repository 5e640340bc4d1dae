"""The `lastcall` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from service.engine.game import GameError
from service.engine.reflection import shape_of
from service.games import installed_games
from service.locales.messages import as_po, template
from service.process.server import serve
from service.settings import (
    SERVER_FIELDS,
    TABLE_FIELDS,
    SettingError,
    flag_for,
    load_settings,
    variable_for,
)
from service.storage.local import LocalRedisError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"lastcall: {message}. See {self.prog} --help.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="lastcall", description="A REST game engine for party card games.")
    parser.add_argument("--version", action="version", version=version("lastcall"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("contract", help="print the OpenAPI contract")
    commands.add_parser("messages", help="print every message, as a template for translating")
    commands.add_parser("scenes", help="print each practice scene's table, as JSON for tests")
    serving = commands.add_parser("serve", help="run the service")
    groups = {"the server": SERVER_FIELDS, "defaults for new tables": TABLE_FIELDS}
    for title, fields in groups.items():
        group = serving.add_argument_group(title)
        for field in fields:
            shape = shape_of(field.type)
            is_switch = isinstance(field.default, bool)
            shown = "on" if is_switch else field.default
            default = f"; default {shown}" if field.default else ""
            group.add_argument(
                flag_for(field.name),
                metavar="on|off"
                if is_switch
                else "|".join(getattr(shape.type, "values", ["VALUE"])),
                help=f"{shape.about['description']} [{variable_for(field.name)}{default}]",
            )
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    flags = vars(_parser().parse_args(arguments))
    try:
        if flags["command"] == "contract":
            _print_contract()
        elif flags["command"] == "messages":
            sys.stdout.buffer.write(as_po(template(installed_games())))
        elif flags["command"] == "scenes":
            _print_scenes()
        else:
            serve(load_settings(flags, os.environ))
    except (SettingError, LocalRedisError, GameError) as error:
        sys.exit(f"lastcall: {error}")


def _print_contract() -> None:
    # Not at the top: Flask and redis-py must load after a worker has set gevent up.
    from service.api.contract.document import contract_yaml
    from service.api.resources import RESOURCES
    from service.game_checks import check_games

    games = installed_games()
    check_games(games)
    sys.stdout.buffer.write(contract_yaml(games, RESOURCES))


def _print_scenes() -> None:
    # Not at the top, for the same reason.
    from service.scene_tables import scene_tables

    sys.stdout.buffer.write(scene_tables(installed_games()))
