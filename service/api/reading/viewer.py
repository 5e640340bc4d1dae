"""The argument by which a player's route reads a table. It comes with its token checked."""

from typing import Annotated

from flask import g, request
from msgspec import Struct

from service.api.reading.arguments import (
    SEAT_SCHEME,
    acting_token,
    bearer_token,
    read_table_id,
    required_token,
)
from service.api.reading.sources import Argument, Bearer, Query, Reader
from service.api.replies import problems
from service.api.services import services
from service.engine.errors import RefusedError
from service.engine.language import phrase
from service.engine.reflection import shape_of
from service.engine.shapes import PlayerId, doc
from service.tables.model import tokens
from service.tables.model.table import SCREEN
from service.tables.refusals import INVALID_TOKEN, NO_SPECTATORS, READ_ONLY_TOKEN
from service.tables.viewing.render import Cursor, TableUpdate


class Viewer(Struct, frozen=True):
    """Someone who may see the table that the path names, and that table as it is now."""

    update: TableUpdate
    seat: PlayerId | None  # None for a spectator, and SCREEN for a TV.
    token_digest: str | None

    def read(self, cursor: Cursor, limit: int) -> TableUpdate:
        """The table again, with the events after the cursor, unless the viewer is shut out now."""
        update = services().pipeline.read(self.update.table.id, cursor, limit, g.address)
        tokens.viewer_of(update.table, self.token_digest)
        return update


def _read_stream_token(token: str) -> str:
    if not tokens.is_stream_token(token):
        detail = phrase(
            "That isn't a stream token. A token that can act must never be put in a URL."
        )
        raise RefusedError(INVALID_TOKEN.saying(detail, "stream_token"))
    return token


_StreamToken = Annotated[
    str | None, doc("For EventSource, which can't send headers.", _read_stream_token)
]
_STREAM_TOKEN = Argument("stream_token", _StreamToken, shape_of(_StreamToken), None, Query())
_token_in_url = _STREAM_TOKEN.source.reader(_STREAM_TOKEN)


def _any_token() -> str | None:
    in_url: str | None = _token_in_url()
    return bearer_token() or in_url


def _viewer_by(read_token: Reader) -> Viewer:
    table_id = read_table_id((request.view_args or {})["table_id"])
    token = read_token()
    update = services().pipeline.read(table_id, Cursor(), 0, g.address)
    token_digest = token and tokens.digest(token)
    if seat := tokens.viewer_of(update.table, token_digest):
        g.log["seat"] = seat
        update = services().watching.presence.note_read(update, seat)
    return Viewer(update, seat, token_digest)


def _seated_viewer(read_token: Reader) -> Viewer:
    if (viewer := _viewer_by(read_token)).seat == SCREEN:
        raise RefusedError(INVALID_TOKEN)
    return viewer


# A seat, a TV or, where the table allows it, a spectator.
AnyViewer = Annotated[
    Viewer,
    Bearer(
        *SEAT_SCHEME,
        lambda: _viewer_by(_any_token),
        required=False,
        refusals=(NO_SPECTATORS, INVALID_TOKEN),
        also_reads=(_STREAM_TOKEN,),
    ),
]
# Only a seat.
SeatedViewer = Annotated[
    Viewer,
    Bearer(
        *SEAT_SCHEME,
        lambda: _seated_viewer(required_token),
        required=True,
        refusals=(problems.MISSING_TOKEN, INVALID_TOKEN),
    ),
]
# Only a seat, and not by its stream token.
ActingViewer = Annotated[
    Viewer,
    Bearer(
        *SEAT_SCHEME,
        lambda: _seated_viewer(acting_token),
        required=True,
        refusals=(problems.MISSING_TOKEN, INVALID_TOKEN, READ_ONLY_TOKEN),
    ),
]
