"""/v1/me/tables: finding one's tables, and taking one's seat on another device."""

from functools import partial
from typing import Annotated

from flask import Response

from service.api.reading.arguments import Include, SecretKey, TableId, sender
from service.api.reading.sources import Query
from service.api.reading.user_tokens import Me
from service.api.replies import problems
from service.api.replies.successes import ADMISSION_HEADERS, PER_VIEWER, admitted, json_response
from service.api.resources import tags
from service.api.resources.operator_tables import LONGEST_PAGE, PageCursor, TablesInPage
from service.api.routing import Resource
from service.api.services import services
from service.engine.shapes import doc
from service.online.own_tables import OwnTableList, own_table
from service.operator.search import Filter
from service.tables.actions import arrivals
from service.tables.model.table import Status
from service.tables.pipeline import admissions
from service.tables.viewing.views import Admission

routes = Resource("user_tables", tags.USERS)


@routes.operation("GET", "/v1/me/tables", id="listMyTables", reply=OwnTableList)
def list_my_tables(
    me: Me,
    status: Annotated[Status | None, doc("Only tables with this status."), Query()] = None,
    cursor: PageCursor = "",
    limit: TablesInPage = 50,
) -> Response:
    """List my tables.

    Those where the user has a seat, newest first. Go on until `cursor` is null, since a page can be
    short.
    """
    app, wanted = services(), Filter(me.id, status=status)
    tables, next_cursor = app.operator.search.page(wanted, cursor, min(limit, LONGEST_PAGE))
    own = tuple(own_table(app.games[table.game], table, me.id) for table in tables)
    return json_response(OwnTableList(own, next_cursor), PER_VIEWER)


@routes.operation(
    "POST",
    "/v1/me/tables/<table_id>/seat",
    id="takeMySeat",
    status=201,
    reply=Admission,
    headers=ADMISSION_HEADERS,
    refusals=(problems.RATE_LIMITED,),
)
def take_my_seat(
    me: Me, table_id: TableId, secret_key: SecretKey = None, include: Include = ""
) -> Response:
    """Take my seat on this device.

    Gives one more token for the user's seat, whose last four go on working. A user who had stepped
    away comes back.
    """
    pipeline, seat = services().pipeline, partial(arrivals.add_device, user_id=me.id)
    table = pipeline.cached(table_id)
    return admitted(
        table_id, admissions.admit(pipeline, table, seat, sender(secret_key, include), {})
    )
