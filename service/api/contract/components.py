"""The contract's unions: tables by `game`, and events and actions by `type`."""

from collections.abc import Sequence
from typing import Any

from service.api.bodies import NewTable
from service.api.contract.json_schema import Components, Schema, any_of, constant, list_of, or_null
from service.engine.actions import Action
from service.engine.events import Event
from service.engine.game import AnyGame
from service.tables import views
from service.tables.commands import action_kinds
from service.tables.events import TABLE_EVENTS
from service.tables.settings import TableSettings


def _title(game: AnyGame) -> str:
    return game.name.title().replace("_", "")


class WireSchemas(Components):
    def __init__(self, games: Sequence[AnyGame]) -> None:
        super().__init__()
        self._settings = self.named(TableSettings, request=True)
        options = any_of(self.named(game.options_type, request=True) for game in games)
        self._changes = {"options": options, "settings": self._settings}
        kinds: list[type[Event]] = [
            *TABLE_EVENTS,
            *(kind for game in games for kind in game.events),
        ]
        about = "Something that happened. Ignore a `type` that you don't know, or show its `text`."
        event = self.union("Event", about, "type", map(self._event, kinds))
        events = list_of(event, "Oldest first.")
        about = "A table, as one viewer sees it."
        self.table = self.union("Table", about, "game", map(self._table, games))
        self.new_table = self.union("NewTable", "A table to create.", "game", map(self._new, games))
        self.update = self.named(views.Update, table=self.table, events=events)
        self.event_page = self.named(views.EventPage, table=self.table, events=events)
        self.admission = self.named(views.Admission, table=self.table)

    def action_body(self, kind: type[Action[Any]]) -> Schema:
        schema = self.object(kind, True, self._changes)
        schema["properties"]["type"] = constant(kind.type_name())
        return self.add(kind.__name__ + "Body", schema)

    def _listed_action(self, kind: type[Action[Any]]) -> Schema:
        schema = self.object(kind, False, self._changes)
        properties = {"type": constant(kind.type_name())} | schema["properties"]
        properties["turn"]["type"] = "integer"
        always = ["turn"] * kind.takes_turn + ["needs"] * bool(kind.typed_fields)
        required = ["type", *schema.get("required", ()), *always]
        return self.add(
            kind.__name__ + "Action", schema | {"properties": properties, "required": required}
        )

    def _event(self, kind: type[Event]) -> Schema:
        header, own = self.object(views.EventHeader, False, {}), self.object(kind, False, {})
        tag = {"type": constant(str(kind.__struct_config__.tag))}
        properties = tag | header["properties"] | own["properties"]
        for name in kind.private:
            properties[name]["type"] = properties[name]["type"][0]  # Left out, never null.
        required = [name for name in properties if name not in kind.private]
        return self.add(
            kind.__name__ + "Event", own | {"properties": properties, "required": required}
        )

    def _table(self, game: AnyGame) -> Schema:
        listed = map(self._listed_action, action_kinds(game).values())
        about = "Post it unchanged to `/v1/tables/{table_id}/actions/{type}`."
        action = self.union(_title(game) + "Action", about, "type", listed)
        given = {
            "game": constant(game.name),
            "options": self.named(game.options_type),
            "state": or_null(self.named(game.view_type)) | {"description": "Null in the lobby."},
            "legal_actions": list_of(action, "All that you may do now. Moves come first."),
        }
        schema = self.object(views.TableView, False, given)
        return self.add(_title(game) + "Table", schema | {"description": game.description})

    def _new(self, game: AnyGame) -> Schema:
        options = self.named(game.options_type, request=True)
        given = {"game": constant(game.name), "options": options, "settings": self._settings}
        return self.add(f"New{_title(game)}Table", self.object(NewTable, True, given))
