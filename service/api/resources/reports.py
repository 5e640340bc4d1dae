"""/v1/tables/{id}/reports: telling the operator about another player."""

import hashlib
from functools import partial
from typing import Annotated

from flask import Response, g
from msgspec import Struct

from service.api.reading.arguments import TableId
from service.api.reading.sources import Body
from service.api.reading.viewer import ActingViewer
from service.api.replies import problems
from service.api.replies.successes import json_response
from service.api.resources import tags
from service.api.routing import Resource
from service.api.services import services
from service.engine.errors import UNKNOWN_PLAYER
from service.engine.shapes import PlayerId, doc
from service.tables.refusals import INVALID_PLAYER

routes = Resource("reports", tags.HOSTING)

DAY_MS = 86_400_000
DAILY_REPORTS_PER_REPORTER = 20
# At this rate, one address can't push anyone else's reports out of the store.
DAILY_REPORTS_PER_ADDRESS = 100


class NewReport(Struct, frozen=True):
    """A report of a player's name or words."""

    player_id: Annotated[PlayerId, doc("Another person, who may have left.")]


class ReportReceipt(Struct):
    """A report that the operator can now read."""

    id: str


@routes.operation(
    "POST",
    "/v1/tables/<table_id>/reports",
    id="reportPlayer",
    status=201,
    reply=ReportReceipt,
    refusals=(UNKNOWN_PLAYER, INVALID_PLAYER, problems.RATE_LIMITED),
)
def report_player(
    table_id: TableId,
    viewer: ActingViewer,
    body: Annotated[NewReport, Body(report={"player_id": "p2"})],
) -> Response:
    """Report a player.

    The operator gets a copy of their name and their latest words. Nobody at the table is told.
    While the report is open, reporting the same player again changes nothing.
    """
    table, seat = viewer.update.table, viewer.seat
    assert seat
    spend = partial(_spend, table.user_of(seat) or f"{table_id} {seat}")
    report = services().operator.reporting.report(table, seat, body.player_id, spend)
    response = json_response(ReportReceipt(report.id))
    response.status_code = 201
    return response


def _spend(reporter: str) -> None:
    spend, limit = services().counters.spend, services().settings.limit
    digest = hashlib.blake2b(reporter.encode(), digest_size=16).hexdigest()
    spend(f"reporter:{digest}", limit(DAILY_REPORTS_PER_REPORTER), DAY_MS)
    spend(f"reports:{g.address}", limit(DAILY_REPORTS_PER_ADDRESS), DAY_MS)
