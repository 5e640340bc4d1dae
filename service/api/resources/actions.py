"""/v1/tables/{id}/actions/{type}: every action of every game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any

from flask import Response, g, request
from msgspec import Struct
from msgspec.structs import replace

from service.api.contract.json_schema import summary_of
from service.api.reading import validation
from service.api.reading.arguments import SEAT_SCHEME, Include, Key, TableId, acting_token, sender
from service.api.reading.json_body import json_body
from service.api.reading.sources import BODY_REFUSALS, Bearer, Computed
from service.api.replies import problems
from service.api.replies.successes import committed
from service.api.resources import tags
from service.api.routing import Operation, Resource, Tag
from service.api.services import services
from service.engine import errors
from service.engine.actions import Action, Move
from service.engine.errors import Refusal, RefusedError
from service.engine.game import AnyGame
from service.tables.actions.chat import Say
from service.tables.actions.dispatch import TABLE_ACTIONS, action_kinds
from service.tables.actions.moderation import text_fields
from service.tables.actions.seats import Leave
from service.tables.model.table import AnyTable
from service.tables.pipeline.commands import Act
from service.tables.refusals import (
    AWAY,
    INVALID_TOKEN,
    MUTED,
    NOTES_OFF,
    READ_ONLY_TOKEN,
    STALE_TURN,
)
from service.tables.viewing import views

routes = Resource("actions", tags.HOSTING)


class Target(Struct, frozen=True):
    """The table that a path names, and the named action as its game has it."""

    table: AnyTable
    game: AnyGame
    kind: type[Action[Any]]

    def action(self, sent: Any) -> Action[Any]:
        crude = validation.crude_fields(sent, self.game, self.table.settings.wording)
        schema = validation.schema_for(self.kind, self.game)
        loaded: Action[Any] = validation.load(schema, sent, crude=crude)
        return loaded


def read_target(kinds_of: Callable[[AnyGame], Mapping[str, Any]] = action_kinds) -> Target:
    app, path = services(), request.view_args or {}
    table = app.pipeline.cached(path["table_id"])
    game = app.games[table.game]
    if (kind := kinds_of(game).get(path["name"])) is None:
        raise RefusedError(problems.UNKNOWN_ACTION)
    g.log["action"] = path["name"]
    return Target(table, game, kind)


ActionBody = Annotated[Any, Computed(json_body, BODY_REFUSALS)]
ActionTarget = Annotated[Any, Computed(read_target)]


# Unchecked here, which saves a move its read. The pipeline checks it as part of the commit.
ActingToken = Annotated[
    str,
    Bearer(
        *SEAT_SCHEME,
        acting_token,
        required=True,
        refusals=(INVALID_TOKEN, problems.MISSING_TOKEN, READ_ONLY_TOKEN),
    ),
]


def _each_action(route: Operation, games: Sequence[AnyGame]) -> Iterator[Operation]:
    """One entry a name, even where several games share the name."""
    owners: dict[str, list[tuple[AnyGame | None, type[Action[Any]]]]] = {}
    for kind in TABLE_ACTIONS:
        owners[kind.type_name()] = [(None, kind)]
    for game in games:
        for move in game.moves:
            owners.setdefault(move.type_name(), []).append((game, move))
    for name, owned in owners.items():
        (owner, first), kinds = owned[0], [kind for _, kind in owned]
        yield replace(
            route,
            id=name[0] + name.title().replace("_", "")[1:],
            rule=route.rule.replace("<name>", name),
            tag=Tag(owner.name.title(), owner.description) if owner else route.tag,
            summary=first.label.classic,
            description=" ".join(map(summary_of, kinds)),
            actions=tuple(owned),
            refusals=(*route.refusals, *(r for kind in kinds for r in _refusals_of(kind, games))),
        )


def _refusals_of(kind: type[Action[Any]], games: Sequence[AnyGame]) -> list[Refusal]:
    refusals = list(kind.refusals)
    if issubclass(kind, Move):
        refusals += (errors.WRONG_PHASE, errors.NOT_PLAYING, AWAY, problems.UNKNOWN_ACTION)
    if kind.takes_turn:
        refusals.append(STALE_TURN)
    if text_fields(kind):
        refusals += (errors.TEXT_TOO_LONG, MUTED)
        if kind is not Say:
            refusals.append(NOTES_OFF)
    if kind is Leave:
        refusals += (refusal for game in games for refusal in game.leaving_refusals)
    return refusals


@routes.operation(
    "POST",
    "/v1/tables/<table_id>/actions/<name>",
    expand=_each_action,
    id="act",
    reply=views.Update,
    headers=("Idempotent-Replayed",),
    refusals=(problems.RATE_LIMITED,),
)
def act(
    sent: ActionBody,
    table_id: TableId,
    target: ActionTarget,
    token: ActingToken,
    key: Key = None,
    include: Include = "",
) -> Response:
    action = target.action(sent)
    return committed(
        services().pipeline.run(target.table, Act(action, sender=sender(key, include, token)))
    )
