"""Table talk for rule tests: `game.ann.plays("6C 6D")`, `game.to_play == "bob"`.

Players go by name, and all that a test reads is what a client would be sent.
"""

import json
import re

import pytest
from msgspec.structs import replace

from service.conformance.tabletop import Tabletop
from service.engine.errors import RefusedError
from service.tables.actions import arrivals, dispatch
from service.tables.model.table import OPERATOR, SCREEN

NAMES = ("ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal")
NAMES += ("ida", "jon", "kim", "lee", "max", "ned", "oli", "pam")


class Talk:
    """A game. Its attributes are its players, and the fields of the `state` that a TV is shown."""

    def __init__(self, game, players, player_type, **setup):
        self.tabletop = Tabletop(game, NAMES[:players], **setup)
        self.player_type = player_type

    def __getattr__(self, name):
        return self.player(name) if name in (*NAMES, OPERATOR) else self.table["state"][name]

    def player(self, name):
        return self.player_type(self, name)

    def id_of(self, name):
        return next((id for id, known in self._names().items() if known == name), name)

    def _names(self):
        table = self.tabletop.table
        return {player.id: player.name for player in table.everyone()}

    def update_for(self, name):
        sent, names = self.tabletop.update().message_for(self.id_of(name)).decode(), self._names()
        return json.loads(re.sub(r'"(p\d+)"', lambda id: f'"{names[id[1]]}"', sent))

    @property
    def table(self):
        return self.update_for(SCREEN)["table"]

    @property
    def players(self):
        return [player["name"] for player in self.table["players"]]

    def events(self, type, seen_by=SCREEN):
        """Those of this type that the latest action caused."""
        return [event for event in self.update_for(seen_by)["events"] if event["type"] == type]

    def joins(self, name):
        self.tabletop.join(name)

    def seats_again(self, name):
        """At a managed table, where each name is also a user's id."""
        self.tabletop.run(lambda draft: arrivals.seat_user(draft, name, name, False, False))

    def waits(self, seconds):
        self.tabletop.wait(round(seconds * 1000))

    def arrange(self, **fields):
        """Set fields of the hidden state, to reach a position without playing up to it."""
        draft = self.tabletop.draft()
        draft.change(state=replace(draft.table.state, **fields))
        dispatch.follow_up(draft)
        self.tabletop.table = draft.table


class Player:
    def __init__(self, game, name):
        self.game, self.name, self.id = game, name, game.id_of(name)

    def does(self, type, whom=None, **fields):
        if whom:
            fields["player_id"] = self.game.id_of(whom)
        self.game.tabletop.post(self.id, type, **fields)

    def refusal(self, type, whom=None, **fields):
        with pytest.raises(RefusedError) as refused:
            self.does(type, whom, **fields)
        return refused.value.refusal

    def cannot(self, type, whom=None, **fields):
        """The code that it is refused with."""
        return self.refusal(type, whom, **fields).code

    @property
    def table(self):
        return self.game.update_for(self.name)["table"]

    def listed(self, type):
        return [action for action in self.table["legal_actions"] if action["type"] == type]

    def may(self, type):
        return bool(self.listed(type))

    def may_name(self, type):
        """Whom this player's listed actions of a type name."""
        return " ".join(action["player_id"] for action in self.listed(type))

    @property
    def tally(self):
        return next(p["tally"] for p in self.table["players"] if p["name"] == self.name)
