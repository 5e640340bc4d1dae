"""P12 and P13: the exchange, cheating and challenges."""

import pytest

from tests.support.president_talk import president, round_two

HANDS = {"ann": "3C 4C QC", "bob": "6C 7C JC", "dan": "6D 9D 10D", "eve": "5H KH AH"}
FAIR = {"ann": "3C 4C", "bob": "6C", "dan": "10D", "eve": "KH AH"}


def exchanged_by_hand(**gifts):
    game = round_two(**HANDS, exchange="manual")
    for name, cards in (FAIR | gifts).items():
        game.player(name).gives(cards)
    return game


def verdict(game):
    (challenge,) = game.events("challenged")
    return "caught" if challenge["caught"] else "fair"


def test_p12_the_ends_swap_two_cards_and_the_vices_one():
    game = round_two(**HANDS)
    assert (game.ann.hand, game.eve.hand) == ("QC KH AH", "3C 4C 5H")
    assert (game.bob.hand, game.dan.hand) == ("7C 10D JC", "6C 6D 9D")
    assert (game.cat.hand, game.phase) == ("8S 8S 8S", "playing")


def test_p12_both_sides_pick_from_the_hands_as_dealt():
    game = round_two(ann="QC KC AC", eve="3H 4H 5H")
    assert (game.ann.hand, game.eve.hand) == ("4H 5H AC", "3H QC KC")


def test_p12_jokers_then_twos_are_best_and_pairs_are_broken():
    game = round_two(ann="3C 4C 4D 9C", eve="AH 2H 2S JK", jokers=True)
    assert (game.ann.hand, game.eve.hand) == ("4D 9C 2S JK", "3C 4C AH 2H")


def test_p12_only_the_two_players_see_the_cards():
    game = round_two(**HANDS)

    def seen_by(name):
        return [" ".join(gift["cards"]) for gift in game.events("gave", name) if "cards" in gift]

    assert seen_by("ann") == seen_by("eve") == ["KH AH", "3C 4C"]
    assert seen_by("bob") == seen_by("dan") == ["10D", "6C"]
    assert seen_by("cat") == seen_by(None) == []
    assert game.events("gave", "cat")[0]["text"] == "eve gives ann 2 cards."


def test_p12_an_automatic_exchange_cannot_be_challenged():
    assert round_two(**HANDS).ann.cannot("challenge", "eve") == "no_challenge"


def test_p13_play_waits_until_each_of_the_four_has_picked():
    game = round_two(**HANDS, exchange="manual")
    turn = game.table["turn"]
    assert sorted(game.table["waiting_on"]) == ["ann", "bob", "dan", "eve"]
    for name, cards in FAIR.items():
        assert (game.ann.is_refused("QC"), game.table["turn"]) == ("wrong_phase", turn)
        game.player(name).gives(cards)
    assert (game.to_play, game.table["turn"], game.ann.hand) == ("ann", turn + 1, "QC KH AH")


def test_p13_nobody_sees_their_gift_before_picking_their_own():
    game = round_two(**HANDS, exchange="manual")
    game.eve.gives("KH AH")
    assert (game.ann.hand, game.events("gave", "ann")) == ("3C 4C QC", [])
    assert game.ann.cannot("give", cards=["KH", "AH"]) == "cards_not_held"


def test_p13_a_giver_gives_the_right_number_once():
    game = round_two(**HANDS, exchange="manual")
    assert game.cat.cannot("give", cards=["8S"]) == "nothing_to_give"
    assert game.eve.cannot("give", cards=["AH"]) == "wrong_card_count"
    assert game.dan.cannot("give", cards=["6D", "9D"]) == "wrong_card_count"
    game.eve.gives("KH AH")
    assert game.eve.cannot("give", cards=["KH", "AH"]) == "nothing_to_give"


def test_p13_the_fair_gift_is_listed_first():
    game = round_two(**HANDS, exchange="manual")
    assert {name: " ".join(game.player(name).listed("give")[0]["cards"]) for name in FAIR} == FAIR


def test_p13_last_holds_ace_king_five_and_gives_ace_and_king_so_no_challenge_succeeds():
    game = exchanged_by_hand(eve="AH KH")
    for name in ("ann", "bob", "cat", "dan"):
        game.player(name).does("challenge", "eve")
        assert verdict(game) == "fair"


def test_p13_holding_back_another_suit_is_no_cheat():
    game = round_two(**HANDS | {"eve": "KC KH AH"}, exchange="manual")
    for name, cards in (FAIR | {"eve": "KC AH"}).items():
        game.player(name).gives(cards)
    game.ann.does("challenge", "eve")
    assert verdict(game) == "fair"


@pytest.mark.parametrize(
    ("cheat", "gift"), [("eve", "5H AH"), ("dan", "9D"), ("bob", "7C"), ("ann", "3C QC")]
)
def test_p13_a_caught_cheat_is_last_wherever_they_finish(cheat, gift):
    game = exchanged_by_hand(**{cheat: gift})
    game.cat.does("challenge", cheat)
    assert (verdict(game), game.caught) == ("caught", [cheat])
    others = [name for name in game.players if name != cheat]
    game.go_out(" ".join([cheat, *others[:3]]))
    assert game.order.split() == [*others, cheat]


def test_p13_an_unchallenged_cheat_gets_away_with_it():
    game = exchanged_by_hand(eve="5H KH")
    game.go_out("eve ann bob cat")
    assert game.eve.rank == "president"
    assert game.ann.cannot("challenge", "eve") == "no_challenge"


def test_p13_of_several_cheats_the_first_caught_is_lowest():
    game = exchanged_by_hand(bob="JC", eve="5H KH")
    game.cat.does("challenge", "bob")
    game.ann.does("challenge", "eve")
    game.go_out("bob eve ann cat")
    assert game.order == "ann cat dan eve bob"


def test_p13_each_player_has_one_challenge_a_round():
    game = exchanged_by_hand(eve="5H KH")
    game.cat.does("challenge", "dan")
    assert game.cat.cannot("challenge", "eve") == "already_done"
    game.go_out("ann bob cat dan")
    game.deal(**HANDS)
    for name, cards in FAIR.items():
        game.player(name).gives(cards)
    game.cat.does("challenge", "eve")
    assert verdict(game) == "fair"


def test_p13_only_another_giver_who_is_not_caught_yet_can_be_challenged():
    game = exchanged_by_hand(eve="5H KH")
    game.cat.does("challenge", "eve")
    assert game.ann.may_name("challenge") == "dan bob"
    assert {game.ann.cannot("challenge", name) for name in ("ann", "cat", "eve")} == {
        "no_challenge"
    }


def test_p13_there_is_no_challenge_before_the_exchange_is_over():
    assert president(exchange="manual").ann.cannot("challenge", "eve") == "no_challenge"
    game = round_two(**HANDS, exchange="manual")
    game.eve.gives("5H KH")
    assert game.ann.cannot("challenge", "eve") == "no_challenge"


@pytest.mark.parametrize("exchange", ["auto", "manual"])
def test_free_return_lets_the_upper_two_give_back_any_cards_after_seeing_theirs(exchange):
    game = round_two(**HANDS, exchange=exchange, free_return=True)
    if exchange == "manual":
        assert game.ann.cannot("give", cards=["3C", "4C"]) == "nothing_to_give"
        game.eve.gives("KH AH")
        game.dan.gives("10D")
    assert (game.ann.hand, game.table["waiting_on"]) == ("3C 4C QC KH AH", ["ann", "bob"])
    game.ann.gives("QC KH")
    game.bob.gives("JC")
    assert (game.eve.hand, game.dan.hand, game.phase) == ("5H QC KH", "6D 9D JC", "playing")
    assert game.cat.may_name("challenge") == ("eve dan" if exchange == "manual" else "")
