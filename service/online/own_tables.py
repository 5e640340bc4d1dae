"""What a user's list says of each of their tables. It has no user ids and no metadata."""

from typing import Annotated

from msgspec import Struct

from service.engine.game import AnyGame
from service.engine.shapes import PlayerId, doc
from service.online.views import NextCursor
from service.operator.summaries import ListedTable, listed_fields
from service.tables.model.table import AnyTable
from service.tables.viewing.render import TableUpdate


class OwnTable(ListedTable, kw_only=True):
    """One of a user's tables, without its cards. Its fields mean what they do in a table."""

    seat: Annotated[PlayerId, doc("The user's seat.")]
    waits_on_user: Annotated[bool, doc("Whether the user holds up play.")]


class OwnTableList(Struct):
    """A page of a user's tables, newest first."""

    tables: tuple[OwnTable, ...]
    cursor: NextCursor


def own_table(game: AnyGame, table: AnyTable, user_id: str) -> OwnTable:
    seat, view = table.seat_of_user(user_id), TableUpdate(game, table, []).table_for(None)
    assert seat
    return OwnTable(**listed_fields(table, view), seat=seat, waits_on_user=seat in view.waiting_on)
