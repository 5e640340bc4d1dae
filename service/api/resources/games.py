"""/v1/games: the catalogue."""

from typing import Annotated

from flask import Response, g
from msgspec.structs import replace

from service.api.reading.sources import Query
from service.api.replies.successes import json_response
from service.api.resources import tags
from service.api.routing import Resource
from service.api.services import services
from service.engine.shapes import doc
from service.tables.model import fixed
from service.tables.model.settings import Forfeits, Wording
from service.tables.viewing.catalogue import Catalogue, catalogue

routes = Resource("games", tags.TABLES)


@routes.operation("GET", "/v1/games", id="listGames", reply=Catalogue)
def list_games(
    wording: Annotated[Wording | None, doc("Unset, the server's."), Query()] = None,
    forfeits: Annotated[Forfeits | None, doc("Unset, the server's."), Query()] = None,
) -> Response:
    """List the games.

    Each game's seats, options, actions and labels. To label a table, pass its `settings.wording`
    and `settings.forfeits`.
    """
    defaults = services().settings.table_defaults
    asked = replace(
        defaults, wording=wording or defaults.wording, forfeits=forfeits or defaults.forfeits
    )
    return json_response(
        catalogue(
            services().games.values(),
            defaults,
            asked,
            g.language,
            services().languages.tags,
            fixed.by_flags(defaults, services().settings.table_flags),
        )
    )
