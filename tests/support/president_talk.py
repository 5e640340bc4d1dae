"""Table talk for President. Ann, Bob, Cat, Dan and Eve sit in that order, and Ann leads."""

from contextlib import nullcontext
from itertools import zip_longest
from unittest.mock import patch

from msgspec.structs import replace

from service.games.president import GAME
from service.games.president.state import Round, Trick
from service.games.president.strength import in_order
from tests.support.table_talk import NAMES, Player, Talk

# For the players whose cards a test doesn't care about.
SPARE_HAND = "3S 4S"


class PresidentPlayer(Player):
    def plays(self, cards):
        self.does("play", cards=cards.split())

    def is_refused(self, cards):
        return self.cannot("play", cards=cards.split())

    def passes(self):
        self.does("pass")

    def gives(self, cards):
        self.does("give", cards=cards.split())

    @property
    def hand(self):
        return " ".join(self.table["state"]["hand"])

    @property
    def plays_open(self):
        return [" ".join(action["cards"]) for action in self.listed("play")]

    @property
    def rank(self):
        return next(seat["rank"] for seat in self.game.seats if seat["player_id"] == self.name)

    @property
    def sips(self):
        return self.tally["sips"]


class PresidentTalk(Talk):
    @property
    def _state(self):
        return self.tabletop.table.state

    @property
    def order(self):
        return " ".join(seat["player_id"] for seat in self.seats)

    @property
    def ranks(self):
        return " ".join(seat["rank"] for seat in self.seats)

    def sipped(self, reason):
        """Who sipped for this reason in the latest action."""
        return " ".join(e["player_id"] for e in self.events("drank") if e["reason"] == reason)

    def pass_in_turn(self, names):
        for name in names.split():
            self.player(name).passes()

    def go_out(self, names, on="5C"):
        """Each in turn finds themselves on lead with one last card, and plays it."""
        for name in names.split():
            seat = self.id_of(name)
            hands = self._state.hands | {seat: (on,)}
            self.arrange(hands=hands, next_up=seat, trick=Trick(), phase="playing")
            self.player(name).plays(on)

    def hold(self, hands):
        """Start a round with these hands, with no deal and no exchange."""
        held = {self.id_of(n): hands.get(n, SPARE_HAND).split() for n in self.order.split()}
        held = {seat: in_order(cards) for seat, cards in held.items()}
        self.arrange(hands=held, phase="playing", next_up=self._state.seats[0])

    def deal(self, **hands):
        """`last` deals. With hands given, the deck is stacked to deal them."""
        order = self.order.split()
        if hands:
            spare = ["8S"] * len(next(iter(hands.values())).split())
            dealt = [hands[name].split() if name in hands else spare for name in order]
            deck = tuple(card for cards in zip_longest(*dealt) for card in cards if card)
            table = self.tabletop.table
            self.tabletop.table = replace(table, practice=replace(table.practice, decks=(deck,)))
        # No pack need hold the hands that a test names.
        with patch.object(GAME, "deck_flaw", return_value=None) if hands else nullcontext():
            self.player(order[-1]).does("deal")


def lobby(players=5, settings=None, decks=(), seed=1, managed=None, **options):
    setup = {"options": options, "settings": settings, "decks": decks, "seed": seed}
    return PresidentTalk(GAME, players, PresidentPlayer, managed=managed, **setup)


def dealt(**setup):
    """Round one, as the host's deal leaves it."""
    game = lobby(**setup)
    (game.operator if setup.get("managed") else game.ann).does("deal")
    return game


def president(**hands_and_setup):
    """Round one, with these hands."""
    hands, setup = _split(hands_and_setup)
    game = dealt(**setup)
    game.hold(hands)
    return game


def facing(top, bob, ann="KS", **hands_and_setup):
    """Round one, where Ann has led `top`, and Bob must answer from his hand."""
    game = president(ann=f"{top} {ann}", bob=bob, **hands_and_setup)
    game.ann.plays(top)
    return game


def between_rounds(**setup):
    """Round one is over, and everyone finished in seat order: Ann is President."""
    game = dealt(**setup)
    game.go_out(" ".join(game.players[:-1]))
    return game


def round_two(**hands_and_setup):
    """Round two, dealt with these hands, and exchanged as far as the options do it unasked."""
    hands, setup = _split(hands_and_setup)
    game = between_rounds(**setup)
    game.deal(**hands)
    return game


def ranked(**hands_and_setup):
    """Round two, with these hands once the exchange is over."""
    hands, setup = _split(hands_and_setup)
    game = between_rounds(**setup)
    game.arrange(round=Round(2))
    game.hold(hands)
    return game


def _split(keywords):
    hands = {name: cards for name, cards in keywords.items() if name in NAMES}
    return hands, {name: value for name, value in keywords.items() if name not in NAMES}
