"""The contract's unions: tables by `game`, and events and actions by `type`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct

from service.api.contract.json_schema import (
    ANY_OBJECT,
    Components,
    Schema,
    constant,
    list_of,
    or_null,
    summary_of,
    title_of,
)
from service.engine.actions import Action
from service.engine.events import Event
from service.engine.game import AnyGame
from service.games import is_plug_in
from service.tables.actions.dispatch import TABLE_ACTIONS, action_kinds
from service.tables.model.events import TABLE_EVENTS
from service.tables.model.settings import TableSettings
from service.tables.viewing import views

_POST_IT = "Post it unchanged to `/v1/tables/{table_id}/actions/{type}`."


def _prefix(game: AnyGame | None) -> str:
    return title_of(game.name) if game and is_plug_in(game) else ""


class WireSchemas(Components):
    def __init__(self, games: Sequence[AnyGame], reserved: Mapping[str, Schema]) -> None:
        super().__init__(reserved)
        self._games = games
        self._settings = self.named(TableSettings, request=True)
        options = self.merged(
            "AnyOptionsInput",
            "Options to change. Only those of the table's own game may be given.",
            map(self._options_input, games),
        )
        self._changes = {"options": options, "settings": self._settings}
        events = [self._event(None, kind) for kind in TABLE_EVENTS]
        events += [self._event(game, kind) for game in games for kind in game.events]
        about = "Something that happened. Ignore a `type` that you don't know, or show its `text`."
        header = self.object(views.EventHeader, False, {})
        self.stand_ins[views.EventHeader] = self.open_union("Event", about, "type", events, header)
        self._any_action = self.object(Action, False, {})
        self._any_action["properties"]["turn"]["type"] = "integer"  # Left out, never null.
        tables = [self._table(game) for game in games]
        about = "A table, as one viewer sees it."
        self.stand_ins[views.TableView] = self.open_union(
            "Table", about, "game", tables, self._table_of_any_game()
        )
        moves = (self._listed_action(game, kind) for game in games for kind in game.moves)
        about = "A move of any game, as `legal_actions` lists it."
        self.stand_ins[views.ListedAction] = self._actions("AnyMove", about, moves)

    def by_game(self, struct: type[Struct]) -> Schema:
        """A body whose `game` decides its `options`. NewTable gives NewPresidentTable."""
        members = []
        for game in self._games:
            given = {"game": constant(game.name), "options": self._options_input(game)}
            schema = self.object(struct, True, given | {"settings": self._settings})
            name = struct.__name__.replace("New", "New" + title_of(game.name), 1)
            members.append(self.add(name, schema, _prefix(game)))
        return self.union(struct.__name__, summary_of(struct), "game", members)

    def action_body(self, owner: AnyGame | None, kind: type[Action[Any]]) -> Schema:
        schema = self._action(owner, kind, request=True)
        schema["properties"]["type"] = constant(kind.type_name())
        # It is only ever an echo of the listed action, whose type it must therefore have.
        schema["properties"]["needs"] = self._any_action["properties"]["needs"]
        return self.add(kind.__name__ + "Body", schema, _prefix(owner))

    def _actions(
        self, name: str, about: str, members: Iterable[Schema], prefix: str = ""
    ) -> Schema:
        return self.open_union(name, about, "type", members, self._any_action, prefix)

    def _listed_action(self, owner: AnyGame | None, kind: type[Action[Any]]) -> Schema:
        schema = self._action(owner, kind, request=False)
        properties = {"type": constant(kind.type_name())} | schema["properties"]
        properties["turn"]["type"] = "integer"
        always = ["turn"] * kind.takes_turn + ["needs"] * bool(kind.typed_fields)
        required = ["type", *schema.get("required", ()), *always]
        schema |= {"properties": properties, "required": required}
        return self.add(kind.__name__ + "Action", schema, _prefix(owner))

    def _action(self, owner: AnyGame | None, kind: type[Action[Any]], request: bool) -> Schema:
        return self.object(kind, request, {} if owner else self._changes, _prefix(owner))

    def _event(self, owner: AnyGame | None, kind: type[Event]) -> Schema:
        header = self.object(views.EventHeader, False, {})
        own = self.object(kind, False, {}, _prefix(owner))
        tag = {"type": constant(str(kind.__struct_config__.tag))}
        properties = tag | header["properties"] | own["properties"]
        for name in kind.private:
            if isinstance(types := properties[name].get("type"), list):
                properties[name]["type"] = types[0]  # Left out, never null.
        required = [name for name in properties if name not in kind.private]
        schema = own | {"properties": properties, "required": required}
        return self.add(kind.__name__ + "Event", schema, _prefix(owner))

    def _table(self, game: AnyGame) -> Schema:
        title, prefix = title_of(game.name), _prefix(game)
        listed = [
            self._listed_action(game if kind in game.moves else None, kind)
            for kind in action_kinds(game).values()
        ]
        action = self._actions(title + "Action", _POST_IT, listed, prefix)
        state = self.named(game.view_type, prefix=prefix)
        schema = self._table_with(self._whole(game.options_type, prefix), state, action)
        schema["properties"]["game"] = constant(game.name)
        return self.add(title + "Table", schema | {"description": game.description}, prefix)

    def _table_of_any_game(self) -> Schema:
        listed = (self._listed_action(None, kind) for kind in TABLE_ACTIONS)
        action = self._actions("CommonAction", _POST_IT, listed)
        return self._table_with(ANY_OBJECT, ANY_OBJECT, action)

    def _table_with(self, options: Schema, state: Schema, action: Schema) -> Schema:
        given = {
            "options": options,
            "settings": self._whole(TableSettings),
            "state": or_null(state) | {"description": "Null in the lobby."},
            "legal_actions": list_of(action, "All that you may do now. Moves come first."),
        }
        return self.object(views.TableView, False, given)

    def _whole(self, struct: type[Struct], prefix: str = "") -> Schema:
        """Options and settings are stored without their defaults, but sent with them."""
        schema = self.object(struct, False, {}, prefix)
        if names := list(schema["properties"]):
            schema["required"] = names
        return self.add(struct.__name__, schema, prefix)

    def _options_input(self, game: AnyGame) -> Schema:
        return self.named(game.options_type, request=True, prefix=_prefix(game))
