"""The request that hands out a TV's token."""

import msgspec
from msgspec import Struct

from service.engine.errors import RefusedError, refuse_if
from service.engine.shapes import PlayerId
from service.tables.actions.draft import Draft
from service.tables.actions.hosting import HostAction
from service.tables.model import tokens
from service.tables.model.events import ScreenAdded
from service.tables.model.table import SCREEN, AnyTable, Screen
from service.tables.pipeline.commands import Command, Sender
from service.tables.pipeline.pipeline import Pipeline, Reply
from service.tables.refusals import FIXED_BY_OPERATOR, MUTED


class ScreenCredential(Struct):
    """The key to a view for everyone in the room. It is sent this once."""

    stream_token: str


class _AddScreen(Command, frozen=True):
    token_digest: str

    def apply(self, draft: Draft, seat: PlayerId) -> tuple[PlayerId]:
        table = draft.table
        refuse_if(HostAction.barred(draft, seat))
        if table.is_muted(seat):
            raise RefusedError(MUTED)
        if "settings.spectators" in table.fixed and not table.settings.spectators:
            raise RefusedError(FIXED_BY_OPERATOR)
        draft.change(screen=Screen(self.token_digest, seat))
        draft.announce(ScreenAdded(seat))
        return (seat,)

    def request_key(self) -> bytes:
        key = self.sender.idempotency_key
        return tokens.request_key(self.sender.token, key) if key else b""


def add_screen(pipeline: Pipeline, table: AnyTable, sender: Sender) -> Reply:
    """The token follows from the host's own and the key, so that a retry gets the same one."""
    secret = sender.token + (sender.idempotency_key or tokens.new_secret())
    token = tokens.stream_token(tokens.seat_token(secret, table.id, SCREEN))
    reply = pipeline.run(table, _AddScreen(tokens.digest(token), sender=sender, body=SCREEN))
    return Reply(msgspec.json.encode(ScreenCredential(token)), reply.replayed)
