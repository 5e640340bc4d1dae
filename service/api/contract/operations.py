"""Each operation of the API, with its parameters and the refusals that it can give."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from service.api import problems
from service.api.bodies import Join, Recover
from service.api.catalogue import Catalogue
from service.api.contract.components import WireSchemas
from service.api.contract.json_schema import Schema, any_of, summary_of
from service.api.invites import Invite
from service.engine import errors as rules
from service.engine.actions import Action, Move
from service.engine.errors import Refusal
from service.engine.game import AnyGame
from service.tables import errors, seats
from service.tables.commands import TABLE_ACTIONS


class Operation(Struct, kw_only=True):
    id: str
    method: str = "get"
    path: str
    tag: str
    summary: str
    description: str
    token: str = "none"  # none, optional or required
    parameters: tuple[str, ...] = ()
    body: Schema | None = None
    body_examples: dict[str, Any] = {}
    status: int = 200
    reply: Schema
    media_type: str = "application/json"
    headers: tuple[str, ...] = ()
    refusals: tuple[Refusal, ...] = ()


_ALWAYS = (problems.UNREADABLE, problems.BODY_TOO_LARGE, problems.INTERNAL)
_STORED = (*_ALWAYS, problems.TABLE_DAMAGED, problems.TABLE_TOO_NEW, problems.UNAVAILABLE)
_READING = (*_STORED, errors.INVALID_TOKEN, errors.TABLE_NOT_FOUND, problems.NOT_FOUND)
_FOLLOWING = (*_READING, problems.INVALID_FIELD, errors.TOO_MANY_STREAMS)
_POSTING = (
    *(problems.INVALID_KEY, problems.TOO_SLOW, problems.INVALID_FIELD, problems.UNKNOWN_FIELD),
    *(errors.KEY_REUSED, errors.ALREADY_APPLIED, problems.RATE_LIMITED),
)
_ACTING = (*_READING, *_POSTING, problems.MISSING_TOKEN, errors.READ_ONLY_TOKEN)


def operations(games: Sequence[AnyGame], schemas: WireSchemas) -> list[Operation]:
    return [*_entering(games, schemas), *_watching(schemas), *_actions(games, schemas), *_service()]


def _entering(games: Sequence[AnyGame], schemas: WireSchemas) -> list[Operation]:
    def admitting(refusals: tuple[Refusal, ...], **fields: Any) -> Operation:
        return Operation(
            method="post",
            tag="Tables",
            parameters=("SecretKey",),
            status=201,
            reply=schemas.admission,
            headers=("Location", "Idempotent-Replayed"),
            refusals=(*_STORED, *_POSTING, *refusals),
            **fields,
        )

    return [
        Operation(
            id="listGames",
            path="/v1/games",
            tag="Tables",
            summary="List the games",
            description="Each game's seats, options, actions and labels. To label a table, pass "
            "its `settings.wording` and `settings.forfeits`.",
            parameters=("Wording", "Forfeits"),
            reply=schemas.named(Catalogue),
            refusals=(*_ALWAYS, problems.INVALID_FIELD),
        ),
        admitting(
            (errors.NAME_TAKEN, errors.TABLE_FULL, rules.CONFLICTING_OPTIONS, rules.INVALID_DECK),
            id="createTable",
            path="/v1/tables",
            summary="Create a table",
            description="The table starts in its lobby. The host's `deal` starts the game.",
            body=schemas.new_table,
            body_examples={
                game.name: {
                    "game": game.name,
                    "players": ["Ann"],
                    "bots": game.fewest_players(game.options_type()) - 1,
                }
                for game in games
            },
        ),
        admitting(
            (errors.UNKNOWN_CODE, errors.NAME_TAKEN, errors.TABLE_FULL, errors.TABLE_LOCKED),
            id="joinTable",
            path="/v1/join",
            summary="Join a table by its code",
            description="Someone who joins during play watches until the game can seat them.",
            body=schemas.named(Join, request=True),
            body_examples={"join": {"code": "K7MXQ4", "name": "Bob"}},
        ),
        admitting(
            (errors.UNKNOWN_CODE, errors.WRONG_RECOVERY_CODE, errors.RECOVERY_PENDING),
            id="recoverSeat",
            path="/v1/recover",
            summary="Move a seat to this device",
            description="Follows the host's `offer_recovery`. The seat's old tokens stop working.",
            body=schemas.named(Recover, request=True),
            body_examples={"recover": {"code": "K7MXQ4", "recovery_code": "B3TW9HDF"}},
        ),
        Operation(
            id="getInvite",
            path="/v1/invites/{code}",
            tag="Tables",
            summary="Get a link and a QR code for joining",
            description="They lead to the reference page. The code isn't looked up.",
            parameters=("Code",),
            reply=schemas.named(Invite),
            refusals=(*_ALWAYS, problems.NOT_FOUND, problems.INVALID_FIELD),
        ),
    ]


def _watching(schemas: WireSchemas) -> list[Operation]:
    return [
        Operation(
            id="getTable",
            path="/v1/tables/{table_id}",
            tag="Watching",
            summary="Get a table",
            description="As the bearer sees it or, with no token, as a spectator.",
            token="optional",
            parameters=("TableId", "IfNoneMatch"),
            reply=schemas.table,
            headers=("ETag",),
            refusals=_READING,
        ),
        Operation(
            id="getEvents",
            path="/v1/tables/{table_id}/events",
            tag="Watching",
            summary="Get events, or wait for them",
            description="The log keeps the last 10,000 events. With no `after`, it is read from "
            "the oldest. `wait` makes this a long poll.",
            token="optional",
            parameters=("TableId", "After", "History", "Limit", "Wait", "StreamToken"),
            reply=schemas.event_page,
            refusals=_FOLLOWING,
        ),
        Operation(
            id="streamTable",
            path="/v1/tables/{table_id}/stream",
            tag="Watching",
            summary="Stream a table",
            description="Unnamed Server-Sent Events. Each `data` is an `Update` as JSON, and each "
            "`id` a cursor. The first is sent at once, with no events unless you give a cursor. "
            "A comment every 15 seconds keeps the connection alive.",
            token="optional",
            parameters=("TableId", "After", "History", "StreamToken", "LastEventId"),
            reply={
                "type": "string",
                "examples": ['id: 3-Xk3v9QaZ\ndata: {"table":{},"events":[]}'],
            },
            media_type="text/event-stream",
            refusals=_FOLLOWING,
        ),
    ]


def _refusals_of(kind: type[Action[Any]], games: Sequence[AnyGame]) -> list[Refusal]:
    refusals = list(kind.refusals)
    if issubclass(kind, Move):
        refusals += (rules.WRONG_PHASE, rules.NOT_PLAYING, errors.AWAY, problems.UNKNOWN_ACTION)
    if kind.takes_turn:
        refusals.append(errors.STALE_TURN)
    if "text" in kind.__struct_fields__:
        refusals.append(rules.TEXT_TOO_LONG)
    if kind is seats.Leave:
        refusals += (refusal for game in games for refusal in game.leaving_refusals)
    return refusals


def _actions(games: Sequence[AnyGame], schemas: WireSchemas) -> list[Operation]:
    """One operation a name, even where several games share the name."""
    kinds: dict[str, list[type[Action[Any]]]] = {}
    tags: dict[str, str] = {}
    owners = [("Seats and hosting", TABLE_ACTIONS), *((g.name.title(), g.moves) for g in games)]
    for tag, owned in owners:
        for kind in owned:
            kinds.setdefault(kind.type_name(), []).append(kind)
            tags.setdefault(kind.type_name(), tag)
    return [
        Operation(
            id=name[0] + name.title().replace("_", "")[1:],
            method="post",
            path=f"/v1/tables/{{table_id}}/actions/{name}",
            tag=tags[name],
            summary=alike[0].label.classic,
            description=" ".join(map(summary_of, alike)),
            token="required",
            parameters=("TableId", "Key"),
            body=any_of(map(schemas.action_body, alike)),
            body_examples={name: alike[0].example},
            reply=schemas.update,
            headers=("Idempotent-Replayed",),
            refusals=(*_ACTING, *(r for kind in alike for r in _refusals_of(kind, games))),
        )
        for name, alike in kinds.items()
    ]


def _service() -> list[Operation]:
    status = {"type": "string", "enum": ["ok"]}
    ok = {"type": "object", "properties": {"status": status}, "required": ["status"]}
    return [
        Operation(
            id="getHealth",
            path="/healthz",
            tag="Service",
            summary="Is the process alive?",
            description="It doesn't depend on Redis.",
            reply=ok,
            refusals=_ALWAYS,
        ),
        Operation(
            id="getReadiness",
            path="/readyz",
            tag="Service",
            summary="Can moves be stored?",
            description="Fails while Redis is down, full, read-only or slow.",
            reply=ok,
            refusals=(*_ALWAYS, problems.UNAVAILABLE),
        ),
        Operation(
            id="getMetrics",
            path="/metrics",
            tag="Service",
            summary="Get Prometheus metrics",
            description="They cover every worker of this instance.",
            reply={"type": "string"},
            media_type="text/plain",
            refusals=_ALWAYS,
        ),
    ]
