"""Table talk for Douchebag."""

from service.games.douchebag import GAME
from tests.support.table_talk import Player, Talk


class DouchebagPlayer(Player):
    def pulls(self, *piles):
        self.does("pull", piles=piles)

    def picks(self, whom):
        self.does("choose_target", whom)

    def drinks(self):
        self.does("drink")

    def punches(self):
        self.does("punch")

    @property
    def pulls_open(self):
        return [action["piles"] for action in self.listed("pull")]


def lobby(players=3, settings=None, decks=(), seed=1, managed=None, **options):
    setup = {"options": options, "settings": settings, "decks": decks, "seed": seed}
    return Talk(GAME, players, DouchebagPlayer, managed=managed, **setup)


def douchebag(*piles, centre="4S 9S", **setup):
    """Ann deals to Ann, Bob and Cat. Piles are written top card first; the rest are empty."""
    game = lobby(**setup)
    game.ann.does("deal")
    if piles:
        stacked = [tuple(reversed(pile.split())) for pile in piles] + [()] * (5 - len(piles))
        game.arrange(piles=tuple(stacked), centre=tuple(centre.split()))
    return game
