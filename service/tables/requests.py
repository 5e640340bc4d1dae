"""The four requests that write: create, join, recover and act, each as a command."""

import hashlib
from collections.abc import Callable
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct

from service.engine.actions import Action
from service.engine.errors import RefusedError
from service.engine.shapes import PlayerId
from service.tables import commands, recovery, tokens, views
from service.tables.commands import Setup
from service.tables.draft import Draft
from service.tables.errors import READ_ONLY_TOKEN
from service.tables.model import AnyTable
from service.tables.pipeline import Command, Outcome, Pipeline
from service.tables.render import News


class Retry(Struct, frozen=True):
    """A request's Idempotency-Key, if it has one, and what it asks for."""

    key: str | None
    body: Any

    def fingerprint(self) -> bytes:
        return hashlib.blake2b(
            msgspec.json.encode(self.body, order="sorted"), digest_size=8
        ).digest()


class _KeptAdmission(Struct):
    """An admission less its tokens, which only the holder of the key can derive again."""

    table: msgspec.Raw
    seats: list[tuple[PlayerId, str]]


def act(
    pipeline: Pipeline, table: AnyTable, token: str, action: Action[Any], key: str | None
) -> Outcome:
    if tokens.is_stream_token(token):
        raise RefusedError(READ_ONLY_TOKEN)
    command = Command(
        lambda draft, seat: commands.act(draft, seat, action),
        News.update_for,
        token,
        tokens.request_key(token, key) if key else b"",
        Retry(key, action).fingerprint() if key else b"",
    )
    return pipeline.run(table, command)


def create(pipeline: Pipeline, setup: Setup, retry: Retry) -> tuple[str, Outcome]:
    # All of it follows from the key, so that a retry finds the same table in the same slot.
    secret = retry.key or tokens.new_secret()
    table_id = tokens.table_id(secret)
    table = commands.blank_table(setup, table_id, code="")
    commands.seat_founders(Draft(setup.game, table, now=0), setup)  # A refusal must claim no code.
    codes = (tokens.readable_code(secret, attempt) for attempt in count())
    code = next(code for code in codes if pipeline.claim_code(code, table_id))
    table = msgspec.structs.replace(table, code=code)
    return table_id, _admit(
        pipeline, table, secret, retry, lambda draft: commands.seat_founders(draft, setup)
    )


def join(pipeline: Pipeline, table: AnyTable, name: str, retry: Retry) -> Outcome:
    secret = retry.key or tokens.new_secret()
    return _admit(pipeline, table, secret, retry, lambda draft: [commands.join(draft, name)])


def recover(pipeline: Pipeline, table: AnyTable, code: str, retry: Retry) -> Outcome:
    secret = f"{retry.key or tokens.new_secret()} {code}"
    return _admit(pipeline, table, secret, retry, lambda draft: [recovery.recover(draft, code)])


def _admit(
    pipeline: Pipeline,
    table: AnyTable,
    secret: str,
    retry: Retry,
    find_seats: Callable[[Draft], list[PlayerId]],
) -> Outcome:
    admitted: list[PlayerId] = []

    def apply(draft: Draft, _: PlayerId) -> None:
        admitted[:] = find_seats(draft)
        for seat in admitted:
            token = tokens.seat_token(secret, table.id, seat)
            draft.change_player(seat, token_digest=tokens.digest(token))

    def reply(news: News, _: PlayerId) -> bytes:
        view = msgspec.Raw(msgspec.json.encode(news.table_for(admitted[0])))
        seats = [(seat, news.table.players[seat].name) for seat in admitted]
        return msgspec.json.encode(_KeptAdmission(view, seats))

    request_key = tokens.request_key(retry.key, "admission") if retry.key else b""
    outcome = pipeline.run(table, Command(apply, reply, "", request_key, retry.fingerprint()))
    kept = msgspec.json.decode(outcome.reply, type=_KeptAdmission)
    credentials = []
    for seat, name in kept.seats:
        token = tokens.seat_token(secret, table.id, seat)
        credentials.append(views.Credential(seat, name, token, tokens.stream_token(token)))
    admission = {"table": kept.table, "credentials": credentials}
    return Outcome(msgspec.json.encode(admission), outcome.replayed)
