"""P37: with `party_rules: false`, President is a plain card game."""

import pytest

from service.conformance import wording
from service.conformance.playout import Playout
from service.games.president import GAME
from service.games.president.party import Manner
from tests.guide.reading import buttons, prompt, rules
from tests.support.president_talk import facing, president, ranked

MANNERS = [kind for kind in GAME.moves if issubclass(kind, Manner)]


def test_p37_nobody_sips():
    options = {"party_rules": False, "equal_plays": "skip", "social_card": "7"}
    game = facing("5C 5D", "5H 5S 9C", dan="7C 9D", **options)
    game.bob.plays("5H 5S")
    game.dan.plays("7C")
    game.eve.passes()
    assert [game.player(name).sips for name in game.players] == [0] * 5


@pytest.mark.parametrize("kind", MANNERS, ids=lambda kind: kind.type_name())
def test_p37_there_are_no_manners(kind):
    game = ranked(party_rules=False)
    for name in game.players:
        assert game.player(name).cannot(kind.type_name(), **kind.example) == "no_party_rules"


def test_p37_the_pile_sweeps_itself():
    game = ranked(ann="2C 5C", party_rules=False, sweep="manual")
    game.ann.plays("2C")
    assert (game.phase, game.pile, game.events("swept")) == ("playing", [], [])
    assert "Sweeping" not in rules(game)


def test_p37_no_rule_is_earned():
    game = ranked(party_rules=False)
    game.go_out("ann bob cat dan")
    game.deal()
    game.go_out("ann bob cat dan")
    assert (game.round, game.events("rule_earned")) == (3, [])


@pytest.mark.parametrize("setup", [president, ranked])
def test_p37_anyone_may_leave(setup):
    game = setup(party_rules=False)
    game.dan.does("leave")
    assert [event["player_id"] for event in game.events("left")] == ["dan"]


def test_p37_there_is_nothing_to_opt_out_of():
    game = facing("5C", "9C", party_rules=False)
    assert game.table["has_forfeits"] is False
    assert game.bob.cannot("opt_out", of="alcohol") == "no_change"
    assert buttons(game.bob) == [
        "Play: 9♣",
        "Pass",
        "Step away",
        "Take over as host",
        "Leave the table",
    ]
    assert prompt(game.bob).endswith(" Or pass.")


def test_p37_no_button_or_sentence_speaks_of_a_forfeit():
    options = {"preset": "house_party", "party_rules": False, "hand_size": 4}
    said = Playout(GAME, 3, seed=1, bots=1, options=options).play().sentences
    wording.check_wording(said, rf"{wording.ALCOHOL}|{wording.HITTING}|forfeit|\bpoints?\b")
