"""/v1/operator/reports: reading and dismissing what players have reported."""

from typing import Annotated

from flask import Response
from msgspec import Struct

from service.api.operator_keys import PREFIX, operator
from service.api.reading.sources import Path, Query
from service.api.replies.successes import json_response
from service.api.resources import tags
from service.api.resources.operator_tables import PageCursor
from service.api.routing import Resource
from service.engine.errors import Refusal, RefusedError
from service.engine.shapes import PlayerId, doc
from service.online.views import NextCursor
from service.storage import reports
from service.tables.viewing.views import Moment, moment

routes = Resource("operator_reports", tags.OPERATOR)

LONGEST_PAGE = 100
REPORT_NOT_FOUND = Refusal("report_not_found", "There is no such report, or it has expired.", 404)

UserIdIfAny = Annotated[str | None, doc("Null if they hadn't signed in, or have been erased.")]


class TypedWords(Struct):
    """Something that a player typed."""

    seq: Annotated[int, doc("What `remove_message` takes.")]
    text: Annotated[str, doc("Show it as plain text.")]


class Reporter(Struct):
    """The player who made a report."""

    player_id: PlayerId
    user_id: UserIdIfAny
    name: str


class Report(Struct):
    """A reported player, as they were at that moment. The table may have gone since."""

    id: str
    created_at: Moment
    table_id: str
    player_id: PlayerId
    user_id: UserIdIfAny
    name: str
    words: Annotated[tuple[TypedWords, ...], doc("Their latest at this table, oldest first.")]
    reporter: Reporter


class ReportList(Struct):
    """A page of open reports, newest first."""

    reports: tuple[Report, ...]
    cursor: NextCursor


def _shown(report: reports.Report) -> Report:
    reported, reporter = report.reported, report.reporter
    return Report(
        report.id,
        moment(report.created_at),
        report.table_id,
        reported.player_id,
        reported.user_id,
        reported.name,
        tuple(TypedWords(seq, text) for seq, text in report.words.items()),
        Reporter(reporter.player_id, reporter.user_id, reporter.name),
    )


@routes.operation("GET", PREFIX + "/reports", id="listReports", reply=ReportList)
def list_reports(
    cursor: PageCursor = "",
    limit: Annotated[
        int, doc(f"The most reports to send, up to {LONGEST_PAGE}. Unset, it is 50.", ge=1), Query()
    ] = 50,
) -> Response:
    """List open reports."""
    limit = min(limit, LONGEST_PAGE)
    found = operator().reports.newest(cursor, limit + 1)
    next_cursor = found[limit - 1].position if len(found) > limit else None
    return json_response(ReportList(tuple(map(_shown, found[:limit])), next_cursor))


class DismissedReport(Struct):
    """A report that has been dismissed."""

    id: str


@routes.operation(
    "DELETE",
    PREFIX + "/reports/<report_id>",
    id="dismissReport",
    reply=DismissedReport,
    refusals=(REPORT_NOT_FOUND,),
)
def dismiss_report(
    report_id: Annotated[
        str, doc("The report's `id`.", examples=["9c41d7e2b05a38f6a1d04c7e"]), Path()
    ],
) -> Response:
    """Dismiss a report.

    It is deleted, and its reporter can then report that player again.
    """
    if not operator().reports.get([report_id]):
        raise RefusedError(REPORT_NOT_FOUND)
    operator().reports.remove(report_id)
    return json_response(DismissedReport(report_id))
