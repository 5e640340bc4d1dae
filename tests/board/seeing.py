"""What a player of a table in table talk is shown, with `include=board`."""

from service.conformance.board import action_for
from service.conformance.tabletop import as_sent
from service.tables.viewing.voices import Style


def table_of(tabletop, seat):
    return as_sent(tabletop.update().styled(Style(with_board=True)).table_for(seat))


class Seen:
    def __init__(self, player):
        self.table = table_of(player.game.tabletop, player.id)
        self.board = self.table["board"]
        *self.facts, practice = self.board["facts"]
        assert practice == "Practice table"
        self.seats = {seat["name"]: seat for seat in self.board["seats"]}
        self.zones = {zone["id"]: zone for zone in self.board["zones"]}

    def cards(self, zone):
        return " ".join(shown["card"] for shown in self.zones[zone]["cards"])

    def ids(self, zone):
        return [shown["id"] for shown in self.zones[zone]["cards"]]

    def of_seats(self, field):
        return {name: seat[field] for name, seat in self.seats.items() if seat[field]}

    @property
    def tappable(self):
        """Cards, zones and seats, each by its name."""
        things = [(c["card"], c) for zone in self.zones.values() for c in zone["cards"]]
        things += [*self.zones.items(), *self.seats.items()]
        return " ".join(name for name, thing in things if thing["pick"])

    def picking(self, names):
        """The action that a selection makes, without its `turn`."""
        hand = {shown["card"]: shown for shown in self.zones.get("hand", {}).get("cards", ())}
        things = hand | self.zones | self.seats
        action = action_for(self.table, [things[name] for name in names.split()])
        return action and {name: value for name, value in action.items() if name != "turn"}
