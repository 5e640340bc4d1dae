"""Labels, forfeits as sentences, and typed text."""

import pytest

from service.engine.errors import RefusedError
from service.engine.events import Drank, Punched
from service.engine.shapes import MAX_TEXT, read_text
from service.engine.wording import Label, Voice

VOICE = Voice({"p1": "Ann", "p2": "Bob"}, {"reason.bet": Label("for a bet")}, False, False)


@pytest.mark.parametrize(
    ("label", "classic", "clean", "points", "both"),
    [
        (Label("a"), "a", "a", "a", "a"),
        (Label("a", clean="c"), "a", "c", "a", "c"),
        (Label("a", points="p"), "a", "a", "p", "p"),
        (Label("a", "c", "p"), "a", "c", "p", "p"),
    ],
)
def test_a_label_uses_a_stand_in_where_it_has_one(label, classic, clean, points, both):
    assert (label.worded(False, False), label.worded(True, False)) == (classic, clean)
    assert (label.worded(False, True), label.worded(True, True)) == (points, both)


@pytest.mark.parametrize(
    ("forfeit", "sentence"),
    [
        (Drank("p1", "bet", sips=1), "Ann takes 1 sip for a bet."),
        (Drank("p1", "bet", shots=3, points=1), "Ann takes 3 shots and 1 point for a bet."),
        (Drank("p9", "bet", points=2), "A former player takes 2 points for a bet."),
        (Punched("p1", "p2", 1), "Ann gives Bob 1 punch."),
        (Punched("p1", "p2", 2, points=5), "Ann gives Bob 2 punches and 5 points."),
    ],
)
def test_a_forfeit_names_only_the_amounts_that_it_has(forfeit, sentence):
    assert forfeit.tell(VOICE) == sentence


def test_typed_text_becomes_one_plain_line():
    assert read_text(" No\n first\u202e  cafe\u0301s ") == "No first cafés"
    with pytest.raises(ValueError, match="Control characters"):
        read_text("a\x00b")


def test_typed_text_has_a_limit():
    assert len(read_text("x" * MAX_TEXT)) == MAX_TEXT
    with pytest.raises(RefusedError, match="Keep the text to"):
        read_text("x" * (MAX_TEXT + 1))
