"""D8 and D9: the finale, and how long a game takes to reach it."""

from collections import Counter
from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from service.engine.actions import Scene
from service.engine.game import Roster
from service.games.douchebag import GAME
from service.games.douchebag.options import DouchebagOptions
from tests.support.douchebag_talk import douchebag


def finale(**setup):
    """Bob took over from Ann, and no cards are left."""
    game = douchebag("9C", "9D", **setup)
    game.ann.pulls(0, 1)
    game.ann.picks("bob")
    return game


def test_d8_a_lone_pile_stays_unplayed():
    game = douchebag("9C", "9D", "7H 2H 3H")
    game.ann.pulls(0, 1)
    game.ann.picks("bob")
    game.bob.pulls(2)
    assert not game.finale
    game.bob.punches()
    assert (game.phase, game.finale, game.pile_sizes) == ("choosing", True, [0, 0, 2, 0, 0])
    assert game.bob.cannot("pull", piles=[2]) == "wrong_phase"


def test_d8_the_previous_dealer_still_cannot_be_picked():
    assert finale().bob.cannot("choose_target", "ann") == "invalid_target"
    assert finale(players=2).bob.may_name("choose_target") == "ann"


def test_d9_the_centre_is_turned_once_the_last_target_is_picked():
    game = finale(centre="AS KH")
    assert game.centre is None
    game.bob.picks("cat")
    assert (game.centre, game.owed) == (["AS", "KH"], 28)


def test_d9_the_last_target_drinks_the_sum_then_punches_the_dealer_as_often():
    game = finale(centre="4S 9S")
    game.bob.picks("cat")
    game.cat.drinks()
    assert (game.dealer, game.target, game.previous_dealer) == ("bob", "cat", "ann")
    assert game.bob.cannot("punch") == "not_your_turn"
    game.cat.punches()
    assert (game.cat.tally["shots"], game.cat.tally["punches_given"]) == (13, 13)
    assert game.bob.tally["punches_taken"] == 13
    assert (game.phase, game.table["status"], game.dealer) == ("finished", "finished", "bob")


def test_d9_the_finale_can_count_the_difference():
    game = finale(centre="4S 9S", finale="difference")
    game.bob.picks("cat")
    assert game.owed == 5


def test_d9_an_amount_of_nothing_skips_both_phases():
    game = finale(centre="4S 4H", finale="difference")
    game.bob.picks("cat")
    assert (game.table["status"], game.centre) == ("finished", ["4S", "4H"])
    assert not any(game.cat.tally.values())


def test_d9_a_game_ended_early_keeps_the_centre_hidden():
    game = finale()
    game.ann.does("end")
    assert (game.phase, game.centre) == ("finished", None)


def test_d3_d6_d8_game_lengths_match_the_stated_odds():
    scene = Scene(lambda event: None, lambda cards, fewest: ("5C",) * len(cards))
    start = GAME.start(DouchebagOptions(), Roster(("p1", "p2")), "p1", scene)

    def outcomes(state):
        """Each state that the next initial pull, or the end, is reached in, with its chance."""
        (seat,) = GAME.waiting_on(state)
        legal = GAME.legal_actions(state, seat)
        for move in legal:
            after = move.apply(state, seat, scene)
            settled = after.phase in ("initial_pull", "finished")
            for end, chance in [(after, 1)] if settled else outcomes(after):
                yield end, Fraction(chance, len(legal))

    @cache
    def pulls_left(piles):
        odds = Counter()
        for after, chance in outcomes(replace(start, piles=piles)):
            # The piles are alike but for their sizes, so their order doesn't matter.
            rest = {0: 1} if GAME.is_over(after) else pulls_left(tuple(sorted(after.piles)))
            for pulls, then in rest.items():
                odds[pulls + 1] += chance * then
        return odds

    odds = pulls_left(start.piles)
    assert sum(odds.values()) == 1
    percentages = {pulls: round(float(100 * chance), 3) for pulls, chance in odds.items()}
    assert percentages == {14: 0.035, 15: 3.718, 16: 51.506, 17: 44.741}
