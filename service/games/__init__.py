"""One folder a game. Each exports its `GAME`."""

import importlib
import pkgutil

from service.engine.game import AnyGame


def installed_games() -> list[AnyGame]:
    return [
        importlib.import_module(f"{__name__}.{folder.name}").GAME
        for folder in pkgutil.iter_modules(__path__)
        if folder.ispkg
    ]
