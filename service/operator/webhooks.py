"""The webhooks that a managed table's commit owes, and the form in which they wait."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from service.engine.game import AnyGame
from service.engine.shapes import PlayerId
from service.operator import webhook_bodies as bodies
from service.operator.webhook_bodies import Placing, WebhookBody
from service.storage.reports import Report
from service.tables.model.events import GameEnded, SteppedAway
from service.tables.model.results import FinalStanding
from service.tables.model.table import AnyTable
from service.tables.viewing.render import TableUpdate
from service.tables.viewing.views import moment


class _Data(Struct):
    table_id: str
    seq: int
    turn: int | None = None


class _Body(Struct):
    type: str
    timestamp: datetime
    data: _Data


class Webhook(Struct):
    """What is read of a waiting webhook, whatever its type and whichever release wrote it."""

    id: str
    body: _Body

    @property
    def is_turn(self) -> bool:
        return self.body.type == "turn.started"

    @property
    def is_message(self) -> bool:
        return self.body.type == "message.posted"

    @property
    def name(self) -> str:
        """Its name in the queue, where a table's latest turn takes the place of the one before."""
        return self.body.data.table_id if self.is_turn else self.id


class _Stored(Struct, omit_defaults=True):
    id: str
    body: msgspec.Raw
    # The table's own users whom its metadata names, so that they can be erased once it is gone.
    users_in_metadata: list[str] = []


def decode(stored: bytes) -> Webhook:
    return msgspec.json.decode(stored, type=Webhook)


def body_of(stored: bytes) -> bytes:
    """Exactly as it was written."""
    return bytes(msgspec.json.decode(stored, type=_Stored).body)


def body_with_text(stored: bytes, text: str) -> bytes:
    body = msgspec.json.decode(body_of(stored))
    body["data"]["text"] = text
    return msgspec.json.encode(body)


def owed(before: AnyTable, update: TableUpdate) -> Iterator[bytes]:
    for body in _bodies(before, update):
        subject = str(body.__struct_config__.tag).partition(".")[0]
        yield _stored(update.table, f"{update.log[-1].nonce}_{body.data.seq}_{subject}", body)


def of_report(table: AnyTable, report: Report) -> bytes:
    """No commit owes this one, since a report leaves no trace at its table."""
    seat, by = report.reported.player_id, report.reporter.player_id
    data = bodies.PlayerReportedData(
        **_about(table, table.seq, [seat, by]),
        report_id=report.id,
        player_id=seat,
        user_id=table.user_of(seat),
        reporter=bodies.ReportingPlayer(by, table.user_of(by)),
    )
    body = bodies.PlayerReportedWebhook(moment(report.created_at), data)
    return _stored(table, f"{report.position}_report", body)


def _stored(table: AnyTable, own_id: str, body: WebhookBody) -> bytes:
    encode = msgspec.json.encode
    metadata = encode(body.data.metadata)
    named = [user for user in table.users() if encode(user) in metadata]
    # Less than the table's id, which is enough to spectate, since webhook ids get logged.
    return encode(_Stored(f"msg_{table.id[:8]}_{own_id}", msgspec.Raw(encode(body)), named))


def _bodies(before: AnyTable, update: TableUpdate) -> Iterator[WebhookBody]:
    table, at = update.table, moment(update.log[-1].at)
    for entry in update.log:
        seq, event = entry.seq, entry.event
        if ended := event.round_result():
            placings = [_placing(table, each, None) for each in update.round_standings[seq]]
            about = _about(table, seq, [*ended.order])
            yield bodies.RoundEndedWebhook(
                at, bodies.RoundEndedData(**about, round=ended.round, standings=placings)
            )
        if isinstance(event, GameEnded) and (result := table.result):
            placings = [_placing(table, each, each.score) for each in result.standings]
            about = _about(table, seq, [placing.player_id for placing in placings])
            about |= {"reason": result.reason, "rounds": result.rounds}
            about |= {"hosted": table.has_a_host, "counts": result.counts, "queue": table.queue}
            yield bodies.GameEndedWebhook(at, bodies.GameEndedData(**about, standings=placings))
        if isinstance(event, SteppedAway) and event.cause == "clock":
            about, user_id = _about(table, seq, [event.player_id]), table.user_of(event.player_id)
            yield bodies.PlayerAwayWebhook(
                at, bodies.PlayerAwayData(**about, player_id=event.player_id, user_id=user_id)
            )
        if event.typed_words() and (author := event.note_author()):
            about = _about(table, seq, [author])
            yield bodies.MessagePostedWebhook(
                at,
                bodies.MessagePostedData(
                    **about, player_id=author, user_id=table.user_of(author), text=""
                ),
            )

    awaited = [seat for seat in _awaited(update.game, table) if table.players[seat].present]
    told = _awaited(update.game, before) if before.turn == table.turn else ()
    if set(awaited) - set(told):
        deadline = moment(table.clock.deadline) if table.clock else None
        about = _about(table, table.seq, awaited)
        yield bodies.TurnStartedWebhook(
            at, bodies.TurnStartedData(**about, turn=table.turn, deadline=deadline)
        )


def _placing(table: AnyTable, standing: FinalStanding, score: int | None) -> Placing:
    fields: dict[str, Any] = asdict(standing) | {"score": score}
    return Placing(**fields, user_id=table.user_of(standing.player_id))


def _about(table: AnyTable, seq: int, seats: list[PlayerId]) -> dict[str, Any]:
    """The fields of `WebhookData`."""
    assert table.managed
    return {
        "table_id": table.id,
        "game": table.game,
        "seq": seq,
        "game_number": table.game_number,
        "metadata": table.managed.metadata,
        "user_ids": list(dict.fromkeys(filter(None, map(table.user_of, seats)))),
    }


def _awaited(game: AnyGame, table: AnyTable) -> tuple[PlayerId, ...]:
    return game.waiting_on(table.state) if table.status == "playing" else ()
