"""What players are called: namesakes are told apart, and an erased player has one name."""

from unittest.mock import Mock

import pytest

from service.storage.errors import UnavailableError
from service.storage.store import Store
from tests.support.api import code_of, ok
from tests.support.operator import KEY, Backend


@pytest.fixture
def backend(start_app, redis_server):
    return Backend(start_app(redis_server, operator_keys=KEY))


def page(seat, locale="en"):
    return seat.page(include="guide,board", locale=locale)


def buttons(table):
    return [button["label"] for button in table["guide"]["buttons"]]


def labels(table):
    return [p.get("label", p["name"]) for p in (*table["players"], *table["former_players"])]


def test_namesakes_are_told_apart_in_players_buttons_and_sentences(backend):
    ann, *_ = backend.create(players=["ann-1", "sam-2", "sam-3"], auto_deal={}, practice={})
    ann.does("pull", piles=[0, 1])
    table = page(ann)["table"]
    assert [player["name"] for player in table["players"]] == ["Ann", "Sam", "Sam"]
    assert labels(table) == ["Ann", "Sam", "Sam (2)"]
    assert [seat["name"] for seat in table["board"]["seats"]] == labels(table)
    assert buttons(table)[:2] == ["Pick: Sam", "Pick: Sam (2)"]
    assert "Sam (2)" in ann.does("choose_target", player_id="p3")["events"][0]["text"]


def test_a_namesake_keeps_their_number_and_nobody_is_their_own_namesake(backend):
    first, second = backend.create(players=["sam-1", "sam-2"])
    first.does("leave")
    assert labels(second.table()) == ["Sam (2)", "Sam"]
    backend.seat(second, "sam-1")
    assert [p.get("label") for p in second.table()["players"]] == ["Sam (2)", None]


def test_a_bot_takes_over_the_name_of_one_that_has_gone(backend):
    (ann,) = backend.create(players=["ann-1"], bots=1)
    backend.does(ann, "kick", player_id="p2")
    backend.does(ann, "add_bot")
    assert labels(ann.table()) == ["Ann", "Bot 1", "Bot 1"]


@pytest.mark.parametrize(
    ("locale", "name", "button"),
    [("en", "Former player", "Pick: Former player"), ("es", "Exjugador", "Elegir: Exjugador")],
)
def test_an_erased_player_has_one_name_in_the_viewers_language(backend, locale, name, button):
    user = f"zelda-{locale}"
    ann, zelda, _ = backend.create(
        players=["ann-1", user, "bob-3"], auto_deal={}, practice={}, settings={"chat": True}
    )
    zelda.does("say", text="her own words")
    ann.does("pull", piles=[0, 1])
    ok(backend.erase(user))
    seen = page(ann, locale)
    table = seen["table"]
    assert table["players"][1]["name"] == table["board"]["seats"][1]["name"] == name
    assert buttons(table)[0] == button
    (said,) = (event for event in seen["events"] if event["type"] == "chat_message")
    assert f" {name}" in said["text"]


def test_erased_words_are_never_sent_while_the_log_still_holds_them(backend, monkeypatch):
    ann, zelda = backend.create(players=["ann-1", "zelda-9"], settings={"chat": True})
    zelda.does("say", text="her own words")
    monkeypatch.setattr(Store, "erase", Mock(side_effect=UnavailableError))
    assert code_of(backend.erase("zelda-9")) == "unavailable"
    assert "her own words" not in str(ann.log())
