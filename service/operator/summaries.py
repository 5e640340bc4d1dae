"""What a list says of each table, and what the operator's list adds to that."""

from typing import Annotated, Any

from msgspec import Struct

from service.engine.game import AnyGame
from service.engine.shapes import PlayerId, doc
from service.operator.waits import waiting_since
from service.tables.model.results import Departure, Result
from service.tables.model.standings import how_they_went
from service.tables.model.table import AnyTable, Status
from service.tables.viewing import views
from service.tables.viewing.render import TableUpdate


class ListedTable(Struct, kw_only=True):
    """Users are shown these fields too."""

    id: str
    game: str
    queue: str | None
    status: Status
    game_number: int
    created_at: Annotated[views.Moment | None, doc("Null for a table made by release 1.0.0.")]
    expires_at: views.Moment
    players: tuple[views.Player, ...]
    waiting_on: tuple[PlayerId, ...]
    deadline: views.Moment | None
    auto_deal_at: views.Moment | None
    result: Result | None


class TableSummary(ListedTable, kw_only=True):
    """A table, without its cards. Its fields mean what they do in a table."""

    code: str | None
    managed: bool
    waiting_since: Annotated[
        views.Moment | None, doc("When its turn or its lobby began. Null once it is finished.")
    ]
    metadata: views.Metadata
    seat: Annotated[PlayerId | None, doc("With `user_id`, that user's seat.")]
    departure: Annotated[Departure | None, doc("With `former`, how that user lost the seat.")]
    waits_on_user: Annotated[bool, doc("With `user_id`, whether that user holds up play.")]


class TableList(Struct):
    """A page of tables."""

    tables: tuple[TableSummary, ...]
    cursor: Annotated[str | None, doc("What to send as `cursor` next. Null after the last page.")]


def listed_fields(table: AnyTable, view: views.TableView) -> dict[str, Any]:
    """Those of `ListedTable`."""
    shown = (name for name in ListedTable.__struct_fields__ if name != "created_at")
    created_at = views.moment_if(table.created_at)
    return {name: getattr(view, name) for name in shown} | {"created_at": created_at}


def summary_of_table(game: AnyGame, table: AnyTable, user_id: str | None) -> TableSummary:
    view = TableUpdate(game, table, []).table_for_operator(None)
    seat = table.last_seat_of_user(user_id) if user_id else None
    departure = how_they_went(table, seat) if seat and table.has_left(seat) else None
    return TableSummary(
        **listed_fields(table, view),
        code=view.code,
        managed=view.managed,
        metadata=view.metadata or {},
        waiting_since=None if table.status == "finished" else views.moment_if(waiting_since(table)),
        seat=seat,
        departure=departure,
        waits_on_user=not departure and seat in view.waiting_on,
    )
