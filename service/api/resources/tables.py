"""/v1/tables: creating a table, and reading it."""

from typing import Annotated, Any

from flask import Response, g
from msgspec import Struct
from msgspec.structs import replace
from werkzeug.http import parse_etags

from service.api.reading.arguments import Include, SecretKey, TableId, sender, style
from service.api.reading.sources import Computed, GameBody, Header
from service.api.reading.user_tokens import MeIfSignedIn
from service.api.reading.viewer import AnyViewer
from service.api.replies import problems
from service.api.replies.successes import ADMISSION_HEADERS, PER_VIEWER, admitted, json_response
from service.api.resources import tags
from service.api.routing import Resource
from service.api.services import services
from service.engine.errors import (
    CONFLICTING_OPTIONS,
    INVALID_DECK,
    INVALID_SCENE,
    Refusal,
    RefusedError,
    refuse_if,
)
from service.engine.game import MAX_SEATS, AnyGame
from service.engine.shapes import doc
from service.tables.actions.arrivals import Setup
from service.tables.model import fixed
from service.tables.model.names import Name
from service.tables.model.settings import Practice
from service.tables.pipeline import admissions
from service.tables.refusals import FIXED_BY_OPERATOR, NAME_TAKEN, TABLE_FULL
from service.tables.viewing import views

routes = Resource("tables", tags.TABLES)

TABLES_CLOSED = Refusal("tables_closed", "Players can't create tables on this server.", 403)


class NewTable(Struct, frozen=True):
    """A table to create."""

    game: Annotated[str, doc("The game's name, from the catalogue.")]
    players: Annotated[
        tuple[Name, ...],
        doc(
            "The first hosts. Name several when they share one phone.",
            min_length=1,
            max_length=MAX_SEATS,
        ),
    ]
    bots: Annotated[int, doc("How many bots to seat.", ge=0, le=MAX_SEATS - 1)] = 0
    options: Annotated[dict[str, Any], doc("The game's options.")] = {}
    settings: Annotated[dict[str, Any], doc("Whatever is left out is the server's default.")] = {}
    practice: Practice | None = None


def _count_new_table() -> None:
    """Counted before the body is read, since a body with practice decks takes work to check."""
    app = services()
    if app.settings.open_tables == "off":
        raise RefusedError(TABLES_CLOSED)
    app.counters.spend(f"tables:{g.address}", app.settings.limit(app.settings.tables_per_minute))


def setup_from(body: Any, names: tuple[str, ...]) -> Setup:
    """For this body, and for the operator's, which has the same fields and more."""
    server, game = services().settings, services().games[body.game]
    settings = replace(server.table_defaults, **body.settings)
    setup = Setup(game, names, body.bots, body.options, settings, body.practice)
    return replace(setup, fixed=fixed.by_flags(server.table_defaults, server.table_flags))


def _example(game: AnyGame) -> dict[str, Any]:
    return {"players": ["Ann"], "bots": game.fewest_players(game.options_type()) - 1}


@routes.operation(
    "POST",
    "/v1/tables",
    id="createTable",
    status=201,
    reply=views.Admission,
    headers=ADMISSION_HEADERS,
    refusals=(
        *problems.STORAGE,
        *(NAME_TAKEN, TABLE_FULL, CONFLICTING_OPTIONS, INVALID_DECK, INVALID_SCENE),
        FIXED_BY_OPERATOR,
    ),
)
def create_table(
    _: Annotated[None, Computed(_count_new_table, (problems.RATE_LIMITED, TABLES_CLOSED))],
    body: Annotated[NewTable, GameBody(_example)],
    me: MeIfSignedIn,
    secret_key: SecretKey = None,
    include: Include = "",
) -> Response:
    """Create a table.

    The table starts in its lobby, unless it has a scene. The host's `deal` starts the game.
    With a user token, the first seat is that user's.
    """
    setup, defaults = setup_from(body, body.players), services().settings.table_defaults
    refuse_if(fixed.loosening(setup.fixed, "settings", defaults, setup.settings))
    setup = replace(setup, user_ids=(me.id,) if me else ())
    return admitted(
        *admissions.create(services().pipeline, setup, sender(secret_key, include), body)
    )


@routes.operation(
    "GET",
    "/v1/tables/<table_id>",
    id="getTable",
    tag=tags.WATCHING,
    reply=views.TableView,
    headers=("ETag",),
)
def get_table(
    table_id: TableId,
    viewer: AnyViewer,
    if_none_match: Annotated[
        str | None, doc("An earlier reply's ETag."), Header("If-None-Match", refusals=())
    ] = None,
    include: Include = "",
) -> Response:
    """Get a table.

    As the bearer sees it or, with no token, as a spectator.
    """
    wanted = style(include)
    tag = f"{viewer.update.table.history}.{viewer.seat or 'spectator'}.{wanted.tag}"
    tag += "".join(f".{seat}" for seat in sorted(viewer.update.connected))
    headers = PER_VIEWER | {"ETag": f'"{tag}"'}
    # Weakly, since a proxy that compresses the reply weakens its tag.
    if parse_etags(if_none_match).contains_weak(tag):
        return Response(status=304, headers=headers)
    return json_response(viewer.update.styled(wanted).table_for(viewer.seat), headers)
