"""/v1/operator/tables: creating managed tables, and listing, inspecting and deleting any table."""

from typing import Annotated, Any

from flask import Response, g
from msgspec import Meta, Struct
from msgspec.structs import replace

from service.api.operator_keys import PREFIX, operator
from service.api.reading import validation
from service.api.reading.arguments import Include, Key, TableId, sender, style
from service.api.reading.sources import GameBody, Query
from service.api.replies import problems
from service.api.replies.successes import ADMISSION_HEADERS, admitted, json_response
from service.api.resources import tags
from service.api.resources.events import After, PageSize, cursor_from
from service.api.resources.operator_seats import EXAMPLE_USER, User, refuse_the_banned
from service.api.resources.operator_users import UserId
from service.api.resources.tables import setup_from
from service.api.routing import Resource
from service.api.services import services
from service.engine.errors import (
    CONFLICTING_OPTIONS,
    INVALID_DECK,
    INVALID_SCENE,
    UNKNOWN_PLAYER,
    RefusedError,
)
from service.engine.game import MAX_SEATS, AnyGame
from service.engine.language import phrase
from service.engine.shapes import PlayerId, doc
from service.online.accounts import BANNED
from service.operator.search import CURSOR_PATTERN, Filter
from service.operator.summaries import TableList, summary_of_table
from service.tables import refusals
from service.tables.model import fixed
from service.tables.model.names import Code
from service.tables.model.settings import Practice
from service.tables.model.table import OPERATOR, AutoDeal, Managed, Status
from service.tables.pipeline import admissions
from service.tables.viewing import views
from service.tables.viewing.feeds import PAGE
from service.tables.viewing.render import Cursor

routes = Resource("operator_tables", tags.OPERATOR)

METADATA_BYTES = 2_048
LONGEST_PAGE = 100

_TABLES = PREFIX + "/tables"
_TABLE = _TABLES + "/<table_id>"

PageCursor = Annotated[
    str, doc("The `cursor` of the page before.", pattern=f"{CURSOR_PATTERN}|^$"), Query()
]
ShortId = Annotated[
    str, doc("The start of an id.", pattern="^[0-9a-f]{8,24}$", examples=["5f2b8c1d"])
]
IdleSeconds = Annotated[int, Meta(ge=0, le=10**9)]
TablesInPage = Annotated[
    int, doc(f"The most tables to send, up to {LONGEST_PAGE}. Unset, it is 50.", ge=1), Query()
]


class NewManagedTable(Struct, frozen=True):
    """A table for the operator to run."""

    game: Annotated[str, doc("The game's name, from the catalogue.")]
    players: Annotated[tuple[User, ...], doc("Clockwise.", min_length=1, max_length=MAX_SEATS)]
    bots: Annotated[int, doc("How many bots to seat.", ge=0, le=MAX_SEATS - 1)] = 0
    options: Annotated[dict[str, Any], doc("The game's options.")] = {}
    settings: Annotated[dict[str, Any], doc("Whatever is left out is the server's default.")] = {}
    practice: Practice | None = None
    metadata: Annotated[views.Metadata, Meta(extra={"most_bytes": METADATA_BYTES})] = {}
    auto_deal: AutoDeal | None = None
    host_user_id: Annotated[
        UserId | None,
        doc(
            "One of `players`, who gets a host's powers. They can't recover seats, or change an "
            "option or a setting that you name."
        ),
    ] = None
    invite: Annotated[
        bool, doc("Give it a `code` for friends, which only `joinUser` can redeem.")
    ] = False


def _example(game: AnyGame) -> dict[str, Any]:
    return {
        "players": [EXAMPLE_USER],
        "metadata": {"league": "north"},
        "auto_deal": {"wait_seconds": 20},
    }


@routes.operation(
    "POST",
    _TABLES,
    id="createManagedTable",
    status=201,
    reply=views.Admission,
    headers=ADMISSION_HEADERS,
    refusals=(refusals.TABLE_FULL, CONFLICTING_OPTIONS, INVALID_DECK, INVALID_SCENE, BANNED),
)
def create_managed_table(
    body: Annotated[NewManagedTable, GameBody(_example)],
    key: Key = None,
    include: Include = "",
) -> Response:
    """Create a managed table.

    Only you seat its players. Its bots and clocks run with nobody watching, and it sends
    webhooks. Give each user their own entry of `credentials`, and nothing else of the reply.
    """
    user_ids = tuple(user.user_id for user in body.players)
    for number, user_id in enumerate(user_ids):
        if user_id in user_ids[:number]:
            raise _invalid(f"players.{number}.user_id", phrase("{field}: A user has one seat."))
    if body.host_user_id not in (None, *user_ids):
        raise _invalid("host_user_id", phrase("{field}: The host must be one of the players."))
    refuse_the_banned({each: f"players.{n}.user_id" for n, each in enumerate(user_ids)})
    hosted, webhooks = body.host_user_id is not None, operator().webhook_queue.has_receiver()
    managed = Managed(body.metadata, body.auto_deal, hosted=hosted, webhooks=webhooks)
    setup = setup_from(body, tuple(user.name for user in body.players))
    setup = replace(
        setup,
        managed=managed,
        fixed=setup.fixed | fixed.by_call(setup.game, body.options, body.settings),
        user_ids=user_ids,
        host_user_id=body.host_user_id,
        has_code=body.invite,
    )
    return admitted(*admissions.create(services().pipeline, setup, sender(key, include), body))


def _invalid(field: str, why: str) -> RefusedError:
    return RefusedError(problems.INVALID_FIELD.saying(why.format(field=field), field))


@routes.operation("GET", _TABLES, id="listTables", reply=TableList)
def list_tables(
    user_id: Annotated[
        UserId | None, doc("Only tables at which this user has a seat."), Query()
    ] = None,
    former: Annotated[
        bool, doc("With `user_id`, also tables that the user left or was removed from."), Query()
    ] = False,
    game: Annotated[str, doc("Only tables of this game."), Query()] = "",
    status: Annotated[Status | None, doc("Only tables with this status."), Query()] = None,
    code: Annotated[
        Code | None, doc("Only the table with this code, or that had it minutes ago."), Query()
    ] = None,
    short_id: Annotated[
        ShortId | None,
        doc("Only tables whose id begins so. The logs have eight characters."),
        Query(),
    ] = None,
    idle_seconds: Annotated[
        IdleSeconds | None,
        doc("Only tables that have waited this long. Without `user_id`, the longest come first."),
        Query(),
    ] = None,
    cursor: PageCursor = "",
    limit: TablesInPage = 50,
) -> Response:
    """List tables.

    Managed and open ones, newest first. Go on until `cursor` is null, since a page can be short.
    """
    if former and user_id is None:
        raise RefusedError(validation.missing("user_id"))
    games = services().games
    game = game and validation.load(validation.choice_field(list(games)), game, "game")
    waiting_by = None if idle_seconds is None else operator().search.now_ms() - idle_seconds * 1000
    wanted = Filter(user_id, game or None, status, former, code, short_id, waiting_by)
    tables, next_cursor = operator().search.page(wanted, cursor, min(limit, LONGEST_PAGE))
    summaries = tuple(summary_of_table(games[table.game], table, user_id) for table in tables)
    return json_response(TableList(summaries, next_cursor))


@routes.operation(
    "GET", _TABLE, id="inspectTable", reply=views.TableView, refusals=(UNKNOWN_PLAYER,)
)
def inspect_table(
    table_id: TableId,
    seat: Annotated[
        PlayerId, doc("Show it as this player sees it, with their cards."), Query()
    ] = "",
    include: Include = "",
) -> Response:
    """Inspect a table.

    It has user ids and metadata. With no `seat`, its `legal_actions` are the operator's own.
    """
    update = services().pipeline.read(table_id, Cursor(), 0, g.address)
    if seat and update.table.has_left(seat):
        raise RefusedError(UNKNOWN_PLAYER.saying(UNKNOWN_PLAYER.detail, "seat"))
    return json_response(update.styled(style(include)).table_for_operator(seat))


@routes.operation("GET", _TABLE + "/events", id="inspectEvents", reply=views.EventPage)
def inspect_events(
    table_id: TableId, after: After = "", limit: PageSize = PAGE, include: Include = ""
) -> Response:
    """Read a table's log.

    The events are a spectator's, whatever `settings.spectators` is. The table that comes with them
    has the user id of each player and former player.
    """
    cursor = cursor_from(after) or Cursor()
    update = services().pipeline.read(table_id, cursor, min(limit, PAGE), g.address)
    return json_response(update.styled(style(include)).page_for(OPERATOR))


class DeletedTable(Struct):
    """A table that has been deleted."""

    id: str


@routes.operation("DELETE", _TABLE, id="deleteTable", reply=DeletedTable)
def delete_table(table_id: TableId) -> Response:
    """Delete a table.

    Its code stops working and its streams end. A managed game in play is ended first, and the
    webhooks that the table owes are still sent.
    """
    operator().erasure.delete_table(table_id)
    return json_response(DeletedTable(table_id))
