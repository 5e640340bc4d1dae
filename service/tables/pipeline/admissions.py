"""The requests that hand out seats' tokens: creating a table, and taking a seat at one."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from service.engine.shapes import PlayerId
from service.storage.errors import NoRoomForTablesError
from service.tables.actions import arrivals
from service.tables.actions.draft import Draft
from service.tables.model import tokens
from service.tables.model.table import OPERATOR, AnyTable
from service.tables.pipeline.commands import Command, Sender
from service.tables.pipeline.pipeline import Pipeline, Reply, let_others_run
from service.tables.viewing import views
from service.tables.viewing.render import TableUpdate


class _KeptAdmission(Struct, omit_defaults=True):
    """An admission less its tokens, which only the holder of the key can derive again."""

    table: msgspec.Raw
    seats: list[tuple[PlayerId, str]]
    users: dict[PlayerId, str | None] = {}


class _Admit(Command, frozen=True):
    find_seats: Callable[[Draft], Sequence[PlayerId]]
    secret: str  # What the tokens derive from.

    def apply(self, draft: Draft, seat: PlayerId) -> Sequence[PlayerId]:
        seats = self.find_seats(draft)
        self.sender.log["seat"] = seats[0]
        for each in seats:
            token = tokens.seat_token(self.secret, draft.table.id, each)
            draft.change_player(each, token_digest=tokens.digest(token))
        return seats

    def reply(self, update: TableUpdate, seats: Sequence[PlayerId]) -> bytes:
        table, for_operator = update.table, bool(self.sender.operator_key)
        view = update.styled(self.sender.style).table_for(OPERATOR if for_operator else seats[0])
        names = [(seat, table.players[seat].name) for seat in seats]
        users = {seat: table.user_of(seat) for seat in seats if for_operator}
        kept = _KeptAdmission(msgspec.Raw(msgspec.json.encode(view)), names, users)
        return msgspec.json.encode(kept)

    def request_key(self) -> bytes:
        is_keyed = self.sender.idempotency_key
        return tokens.request_key(_secret_of(self.sender), "admission") if is_keyed else b""


def create(
    pipeline: Pipeline, setup: arrivals.Setup, sender: Sender, body: Any
) -> tuple[str, Reply]:
    # All of it follows from the key, so that a retry finds the same table in the same slot.
    secret = _secret_of(sender)
    table = arrivals.blank_table(setup, tokens.table_id(secret), code="")
    founders = arrivals.founding(table, setup, let_others_run)  # So a refusal claims no code.
    if setup.has_code:
        codes = (tokens.readable_code(secret, attempt) for attempt in count())
        table = replace(table, code=next(c for c in codes if pipeline.claim_code(c, table.id)))
    try:
        return table.id, _run(pipeline, table, _Admit(founders, secret, sender=sender, body=body))
    except NoRoomForTablesError:
        pipeline.codes.release(table.code, table.id)
        raise


def admit(
    pipeline: Pipeline,
    table: AnyTable,
    find_seat: Callable[[Draft], PlayerId],
    sender: Sender,
    body: Any,
    recovery_code: str = "",
) -> Reply:
    secret = _secret_of(sender) + (recovery_code and f" {recovery_code}")
    command = _Admit(lambda draft: [find_seat(draft)], secret, sender=sender, body=body)
    return _run(pipeline, table, command)


def _secret_of(sender: Sender) -> str:
    """An operator's idempotency keys, such as a match's id, can be guessed. Its own key can't."""
    return sender.operator_key + sender.user_token + (sender.idempotency_key or tokens.new_secret())


def _run(pipeline: Pipeline, table: AnyTable, command: _Admit) -> Reply:
    """The tokens are added last, so that Redis never holds them."""
    reply = pipeline.run(table, command)
    kept = msgspec.json.decode(reply.body, type=_KeptAdmission)
    credentials = []
    for seat, name in kept.seats:
        token = tokens.seat_token(command.secret, table.id, seat)
        stream_token = tokens.stream_token(token)
        credentials.append(views.Credential(seat, name, token, stream_token, kept.users.get(seat)))
    admission = {"table": kept.table, "credentials": credentials}
    return Reply(msgspec.json.encode(admission), reply.replayed)
