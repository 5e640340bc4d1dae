"""Both built-in games pass the conformance suite, and so does the example plug-in."""

from examples.high_card import lastcall_high_card as high_card
from service.conformance import ConformanceSuite
from service.games import douchebag, president


class TestDouchebag(ConformanceSuite):
    game = douchebag.GAME
    strict = True


class TestPresident(ConformanceSuite):
    game = president.GAME
    strict = True


class TestHighCard(ConformanceSuite):
    game = high_card.GAME
    strict = True
