"""The rules are those of this table."""

import pytest

from service.conformance.cases import single_options
from service.games import built_in_games
from tests.guide.reading import rules
from tests.support import douchebag_talk, president_talk
from tests.support.api import ok

WORDS_A_MINUTE = 240
# President also explains its table manners, and a preset adds a dozen house rules.
MINUTES = {"douchebag": 1, "president": 2}
LOBBIES = {"douchebag": douchebag_talk.lobby, "president": president_talk.lobby}


@pytest.mark.parametrize("game", built_in_games(), ids=lambda game: game.name)
def test_each_option_changes_them_and_they_take_a_minute_or_two(game):
    usual, *others = (rules(LOBBIES[game.name](**options)) for options in single_options(game))
    assert usual not in others
    for told in (usual, *others):
        assert 100 < len(" ".join(told.values()).split()) < WORDS_A_MINUTE * MINUTES[game.name]


def test_an_option_replaces_the_usual_rule():
    trick = rules(president_talk.lobby(twos="high"))["A trick"]
    assert "A 2 is only the highest rank" in trick
    assert "clears the pile" not in trick


def test_douchebags_traditional_names_are_explained_and_its_clean_ones_need_not_be():
    assert "The picked player is called the Bitch" in rules(douchebag_talk.lobby())["A turn"]
    assert "is called" not in rules(douchebag_talk.lobby(settings={"wording": "clean"}))["A turn"]


def test_they_give_the_caps_and_the_clock():
    told = rules(douchebag_talk.lobby(settings={"max_shots_per_turn": 2, "turn_seconds": 30}))
    assert told["Forfeits"].startswith("Nobody drinks more than 2 shots at once.")
    assert told["At this table"].startswith("You have 30 seconds for each turn.")


@pytest.mark.parametrize(
    ("seconds", "told"),
    [
        (90, "90 seconds"),
        (120, "2 minutes"),
        (3_600, "1 hour"),
        (5_400, "90 minutes"),
        (5_401, "5401 seconds"),
        (129_600, "36 hours"),
        (172_800, "2 days"),
    ],
)
def test_the_time_for_a_turn_is_never_rounded(seconds, told):
    table = douchebag_talk.lobby(settings={"turn_seconds": seconds})
    assert rules(table)["At this table"].startswith(f"You have {told} for each turn.")


def test_anyone_can_read_them_in_the_tables_wording(api):
    def read(**settings):
        path = api.create(settings=settings)[0].path
        return " ".join(section["text"] for section in ok(api.get(f"{path}/rules"))["sections"])

    classic, mild = read(), read(wording="clean", forfeits="points")
    assert "is the Asshole" in classic
    assert "A pass costs a sip" in classic
    assert "is the Underdog" in mild
    assert "A pass costs a point" in mild
