"""Cards as people type them, and as sentences say them."""

import pytest

from service.engine.cards import PACK, missing_from, read_card, spoken, without


def test_a_pack_is_52_different_cards_that_read_as_themselves():
    assert len(set(PACK)) == 52
    assert tuple(map(read_card, PACK)) == PACK


@pytest.mark.parametrize("typed", ["10h", " 10 H ", "TH", "th", "0H", "10♥", "T♡", "10♥\ufe0f"])
def test_ways_to_write_the_ten_of_hearts(typed):
    assert read_card(typed) == "10H"


@pytest.mark.parametrize("typed", ["jk", "Joker", "🃏"])
def test_ways_to_write_a_joker(typed):
    assert read_card(typed) == "JK"


@pytest.mark.parametrize("typed", ["", "1H", "11H", "H10", "10", "AX", "7CC", "AS KS"])
def test_what_is_not_a_card(typed):
    with pytest.raises(ValueError, match="is not a card"):
        read_card(typed)


def test_copies_of_a_card_are_counted():
    assert missing_from(["7C", "8C"], ["7C", "7C", "9C"]) == ["7C", "9C"]
    assert without(["7C", "8C", "7C"], ["7C"]) == ("8C", "7C")


def test_sentences_use_suit_symbols():
    assert spoken(["10H", "AS", "JK"]) == "10♥ A♠ Joker"
