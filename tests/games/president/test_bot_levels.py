"""What `easy`, `normal` and `hard` do differently, and what none of them may know."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from benchmarks import bot_strength, rounds
from service.engine.actions import Scene, legal_among
from service.engine.cards import without
from service.engine.game import Roster
from service.games.president.dealing import one_pack
from service.games.president.presets import PRESETS
from service.games.president.state import Round, State, Trick
from service.games.president.strength import in_order
from service.games.president.tricks import Pass, Play
from tests.support.president_talk import facing, president, round_two

QUIET = Scene(lambda event: None, lambda cards, _: cards)
SEATS = ("p1", "p2", "p3", "p4", "p5")
FULL_HANDS = dict.fromkeys(("cat", "dan", "eve"), "3S 4S 5S 6S 7S")
sound_levels = pytest.mark.parametrize("level", ["normal", "hard"])
every_level = pytest.mark.parametrize("level", ["easy", "normal", "hard"])


def hint(game, name, level="normal"):
    return game.tabletop.update().hint_for(game.id_of(name), level).text


def moves_in(state):
    return legal_among((Play, Pass), state, state.next_up)


def move_of(level, state):
    return rounds.bot(level)(state, state.next_up, moves_in(state))


@sound_levels
def test_it_splits_a_pair_rather_than_lose_for_certain(level):
    game = facing("3C", "QC QD", ann="9C", cat="", dan="", eve="")
    assert hint(game, "bob", level) == (
        "Play: Q♣. If you pass, a player with one card gets the lead and goes out."
    )


@sound_levels
def test_it_counts_the_cards_to_find_a_sure_way_out(level):
    game = president(ann="4C KC AC", bob="3S 4S 5S", **FULL_HANDS)
    game.arrange(round=Round(1, discards=("AD", "AH", "AS", "2C", "2D", "2H", "2S")))
    assert hint(game, "ann", level).startswith(
        ("Play: K♣. Nobody can stop", "Play: A♣. Nobody can")
    )


def test_a_hint_says_when_nobody_can_beat_a_play():
    game = facing("KC", "4C 6C 8C AC", **FULL_HANDS)
    game.arrange(round=Round(1, led=True, discards=("2C", "2D", "2H", "2S")))
    assert hint(game, "bob") == "Play: A♣. Nobody can beat this, so you keep the lead."


def test_a_hint_says_why_to_pass():
    game = facing("6C", "3C 4C 8C 8D", ann="3D 4D 5D", **FULL_HANDS)
    assert hint(game, "bob").endswith("break up cards that you can get rid of together.")


@every_level
def test_it_never_leaves_itself_only_a_forbidden_two(level):
    game = facing("6C 6D", "9C 9D 2C", twos="high", no_finish_on_two=True)
    assert hint(game, "bob", level).startswith("Pass. Any play would make you finish on a 2")


@sound_levels
def test_it_leads_a_run_rather_than_its_cards_one_by_one(level):
    game = president(ann="3H 4H 5H 6H 9C QD KD", bob="3S 4S 5S 6S", runs=True, **FULL_HANDS)
    assert hint(game, "ann", level).startswith("Play: 3♥ 4♥ 5♥ 6♥.")


def test_it_answers_a_joker_with_the_three_of_spades():
    game = facing("JK", "3S 5C 6D 7H 9C", ann="3D 4D 5D", preset="tycoon", **FULL_HANDS)
    assert hint(game, "bob") == "Play: 3♠. This wins the trick at once, so you lead next."


def test_it_spends_a_lone_social_card_but_keeps_it_out_of_its_leads():
    game = facing("AC", "4C 6D 9H JC", ann="3D 5D 6H", social_card="4", **FULL_HANDS)
    assert hint(game, "bob").startswith("Play: 4♣. The social card")
    game = president(ann="4C 6D 9H JC", social_card="4", **FULL_HANDS)
    assert hint(game, "ann").startswith("Play: 6♦.")


def test_a_free_return_keeps_sets_and_eights():
    game = round_two(ann="3C 3D 5H 8C 9D", eve="4H 4D 6C AC AD", preset="tycoon")
    assert hint(game, "ann").startswith("Give: 5♥ 9♦. Give back the cards")


def test_only_its_two_players_see_an_exchange():
    game = round_two(ann="3C 4C QC", eve="5H KH AH")
    swap = {"partner_id": "eve", "gave": ["3C", "4C"], "received": ["KH", "AH"]}
    assert (game.ann.table["state"]["swap"], game.cat.table["state"]["swap"]) == (swap, None)
    assert game.swap is None


def duel(chance, options):
    """The last two holders of a round, and perhaps the play that took a third out."""
    pack = one_pack(options)
    cards = chance.sample([card for card in pack if card[0] in "348JA2"], 9)
    hands = dict.fromkeys(SEATS, ()) | {"p1": in_order(cards[:4]), "p3": in_order(cards[4:8])}
    trick = Trick()
    if chance.random() < 0.5 and cards[8][0] in "34A":
        trick = Trick((cards[8],), (cards[8],), chance.choice(["p3", "p5"]), 1)
    discards = without(pack, (*cards[:8], *trick.pile))
    round_ = Round(1, led=True, finished=("p2", "p4", "p5"), discards=discards)
    return State(options, Roster(SEATS), SEATS, "playing", {}, hands, "p1", trick, round_)


def winner(state):
    """With the best play on both sides, by the game's own moves."""

    @cache
    def solved(hands, seat, trick, round_):
        now = replace(state, hands=dict(hands), next_up=seat, trick=trick)
        now = replace(now, round=replace(round_, places={}))
        wins = any(of(move.apply(now, seat, QUIET)) == seat for move in moves_in(now))
        return seat if wins else "p3" if seat == "p1" else "p1"

    def of(now):
        if now.phase != "playing":
            return min("p1", "p3", key=now.seats.index)
        # What has been played makes no difference, and the cache can't hold a dict.
        trick = replace(now.trick, pile=())
        round_ = replace(now.round, discards=(), last_play=None, places=None)
        return solved(tuple(now.hands.items()), now.next_up, trick, round_)

    return of(state)


@sound_levels
@pytest.mark.parametrize("name", PRESETS)
def test_it_wins_every_short_duel_that_can_be_won(level, name):
    chance, options = Random(name), replace(rounds.preset(name), max_rounds=None)
    duels = [state for state in (duel(chance, options) for _ in range(15)) if winner(state) == "p1"]
    assert duels
    for state in duels:
        assert winner(move_of(level, state).apply(state, "p1", QUIET)) == "p1", state


@every_level
@pytest.mark.parametrize("name", PRESETS)
def test_reshuffling_the_cards_that_it_has_not_seen_changes_no_move(level, name):
    chance, choices = Random(name), []

    def checked(state, seat, moves):
        others = [other for other in state.seats if other != seat]
        unseen = [card for other in others for card in state.hands[other]]
        chance.shuffle(unseen)
        dealt = {s: in_order(unseen.pop() for _ in state.hands[s]) for s in others}
        choices.append(move_of(level, state))
        assert move_of(level, replace(state, hands=state.hands | dealt)) == choices[-1]
        return choices[-1]

    rounds.first_president([checked] * 5, rounds.preset(name), chance, whole=True)
    assert len(choices) > 15


@pytest.mark.slow
def test_hard_beats_normal_and_normal_beats_easy():
    easy, normal, hard = map(rounds.bot, ("easy", "normal", "hard"))
    assert bot_strength.win_rate(hard, normal, "classic", rounds=400) > 0.28
    assert bot_strength.win_rate(easy, normal, "classic", rounds=400) < 0.12
