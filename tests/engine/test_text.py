"""Invisible characters, emoji and right-to-left scripts in what people type."""

import pytest

from service.engine.shapes import read_text
from service.engine.wording import Voice
from service.tables.model.names import name_key, read_name

DANA = "\u05d3\u05e0\u05d4"
INVISIBLE = "\ufe00\ufe0f\U000e0100\u180b\u17b4\u034f\u3164\u2800\u200d\u00ad\U000e0067\u2065"


def flag_of(region):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


@pytest.mark.parametrize("char", INVISIBLE, ids=ascii)
def test_an_invisible_character_makes_no_new_name_and_no_text(char):
    for name in ("Ann", "🍻"):
        assert name_key(name + char) == name_key(char + name) == name_key(name)
    assert read_text(char) == ""
    with pytest.raises(ValueError, match="empty"):
        read_name(char)


def test_what_belongs_to_an_emoji_tells_names_apart():
    names = [flag_of("gbeng"), flag_of("gbsct"), "🏴", "👩\u200d🚀", "👩🚀", "👍🏽", "👍", "1️⃣", "1"]
    names += ["❤️\u200d🔥", "❤️🔥"]
    assert len({name_key(read_name(name)) for name in names}) == len(names)


def test_a_name_is_measured_once_its_accents_are_composed():
    assert read_name("α\u0313\u0300\u0345" * 40) == "ᾂ" * 40


def test_right_to_left_names_and_notes_are_isolated_and_nothing_else_changes(api):
    ann, *_ = api.create("douchebag", ["Ann", DANA, "Zoë 李"])
    assert [event["text"] for event in ann.log()] == [
        "Ann joins the table.",
        f"\u2068{DANA}\u2069 joins the table.",
        "Zoë 李 joins the table.",
    ]
    assert ann.table()["players"][1]["name"] == DANA
    assert (
        Voice({}, {}, False, False).quoting("Ann toasts", "نخب 4")
        == "Ann toasts: “\u2068نخب 4\u2069”"
    )
