"""What a user's list says of each of their tables. It has no user ids and no metadata."""

from typing import Annotated

from msgspec import Struct

from service.engine.game import AnyGame
from service.engine.shapes import PlayerId, doc
from service.online.views import NextCursor
from service.tables.model.results import Result
from service.tables.model.table import AnyTable, Status
from service.tables.viewing import views
from service.tables.viewing.render import TableUpdate


class OwnTable(Struct, kw_only=True):
    """One of a user's tables, without its cards. Its fields mean what they do in a table."""

    id: str
    game: str
    queue: str | None
    status: Status
    game_number: int
    created_at: views.Moment | None
    expires_at: views.Moment
    players: tuple[views.Player, ...]
    waiting_on: tuple[PlayerId, ...]
    deadline: views.Moment | None
    auto_deal_at: views.Moment | None
    result: Result | None
    seat: Annotated[PlayerId, doc("The user's seat.")]
    waits_on_user: Annotated[bool, doc("Whether the user holds up play.")]


class OwnTableList(Struct):
    """A page of a user's tables, newest first."""

    tables: tuple[OwnTable, ...]
    cursor: NextCursor


def own_table(game: AnyGame, table: AnyTable, user_id: str) -> OwnTable:
    seat, view = table.seat_of_user(user_id), TableUpdate(game, table, []).table_for(None)
    assert seat
    shared = set(OwnTable.__struct_fields__) & set(view.__struct_fields__)
    return OwnTable(
        **{name: getattr(view, name) for name in shared},
        created_at=views.moment_if(table.created_at),
        seat=seat,
        waits_on_user=seat in view.waiting_on,
    )
