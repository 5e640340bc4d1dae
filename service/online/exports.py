"""Everything that is stored about one user, in a form that can be handed to them.

It has nothing of anyone else, and so doesn't say who reported them.
"""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Struct

from service.engine.shapes import PlayerId, doc
from service.online.views import UserDetails
from service.operator.typed_words import words_of
from service.storage.errors import DamagedTableError, MissingTableError
from service.storage.reports import Report
from service.tables.model.results import FinalStanding, Tally
from service.tables.model.table import AnyTable, ForfeitKind, Player
from service.tables.pipeline.pipeline import Pipeline
from service.tables.viewing.views import Moment, moment, moment_if

Words = Annotated[tuple[str, ...], doc("What the user typed, oldest first.")]


class ExportedSeat(Struct):
    """A seat that the user has, or had."""

    table_id: str
    game: str
    created_at: Moment | None
    player_id: PlayerId
    name: str
    left: bool
    muted: bool
    opted_out: tuple[ForfeitKind, ...]
    tally: Tally
    standing: FinalStanding | None
    words: Words


class ExportedReport(Struct):
    """The user's part of an open report."""

    created_at: Moment
    table_id: str
    made_by_user: Annotated[bool, doc("If not, it is about them.")]
    name: str
    words: Words


class UserExport(Struct):
    """What is stored about a user."""

    profile: UserDetails
    seats: tuple[ExportedSeat, ...]
    reports: tuple[ExportedReport, ...]


def seats_of(pipeline: Pipeline, table_ids: Iterable[str], user_id: str) -> Iterator[ExportedSeat]:
    for table_id in table_ids:
        with contextlib.suppress(MissingTableError, DamagedTableError):
            table = pipeline.stored(table_id)
            yield from (_seat(pipeline, table, p) for p in table.everyone() if p.user_id == user_id)


def _seat(pipeline: Pipeline, table: AnyTable, player: Player) -> ExportedSeat:
    standings = table.result.standings if table.result else ()
    return ExportedSeat(
        table.id,
        table.game,
        moment_if(table.created_at),
        player.id,
        player.name,
        player.left,
        player.muted_by is not None,
        player.opted_out,
        player.tally,
        next((each for each in standings if each.player_id == player.id), None),
        tuple(words_of(pipeline, table.id, player.id).values()),
    )


def part_of(report: Report, user_id: str) -> ExportedReport:
    at = moment(report.created_at)
    if report.reporter.user_id == user_id:
        return ExportedReport(at, report.table_id, True, report.reporter.name, ())
    words = tuple(report.words.values())
    return ExportedReport(at, report.table_id, False, report.reported.name, words)
