"""Nothing that an abuser does keeps their words at a table, or the table's words in their sight."""

import json
from dataclasses import replace

import pytest

from service.tables.model.table import Managed
from tests.support.api import code_of, ok, play_until
from tests.support.operator import KEY, Backend, everything_in
from tests.support.president_talk import between_rounds, lobby, ranked

CHAT = {"chat": True}
INSULT = "you absolute turnip"


@pytest.mark.parametrize("who", ["ann", "operator"])
def test_leaving_dodges_nothing(who):
    game = lobby(settings=CHAT | {"moderation": who == "ann"})
    moderator, bob = game.player(who), game.bob
    bob.does("say", text=INSULT)
    bob.does("leave")
    codes = {game.table["code"]}
    for action in ("mute", "kick"):
        assert "bob" in moderator.may_name(action)
        moderator.does(action, "bob")
        codes.add(game.table["code"])
        assert moderator.cannot(action, "bob") == "no_change"
    moderator.does(**moderator.listed("remove_message")[0])
    moderator.does("remove_name", "bob")
    assert (len(codes), game.table["former_players"][0]["name"]) == (3, "Player 2")


def test_a_muted_player_is_not_shown_the_new_code_and_kicking_a_bot_keeps_it():
    game = lobby()
    game.ann.does("mute", "bob")
    code = game.cat.table["code"]
    assert (game.bob.table["code"], code not in (None, "K7MXQ4")) == (None, True)
    game.ann.does("add_bot")
    game.ann.does("kick", "Bot 1")
    assert game.table["code"] == code


def test_a_removed_name_is_gone_from_the_past_and_from_redis(start_app, start_redis):
    redis = start_redis()
    api = start_app(redis, operator_keys=KEY)
    ann, bob, _ = api.create(players=["Ann", "Turnip", "Player 2"], settings={"moderation": False})
    ann.does("lock", key="k")
    Backend(api).does(ann, "remove_name", player_id=bob.id)
    assert ann.log()[1]["text"] == "Player 3 joins the table."
    assert ann.page(locale="es")["table"]["players"][1]["name"] == "Jugador 3"
    assert "Turnip" not in everything_in(redis.client)


def test_a_user_cannot_bring_a_removed_name_back():
    game = lobby(managed=Managed())
    bob = game.bob
    game.operator.does("remove_name", "bob")
    bob.does("leave")
    game.seats_again("bob")
    assert game.players[-1] == "Player 2"


def with_two_rules():
    game = between_rounds(settings=CHAT)
    game.arrange(rules_earned=(game.bob.id,) * 2)
    for text in (INSULT, "No first names"):
        game.bob.does("make_rule", text=text)
    return game


def test_one_made_rule_can_be_removed_after_the_log_has_dropped_it():
    game = with_two_rules()
    for _ in range(20):
        game.cat.does("say", text="Hello")
    game.tabletop._notes.clear()
    game.ann.does(**next(a for a in game.ann.listed("remove_message") if a.get("words") == INSULT))
    assert [rule["text"] for rule in game.rules] == ["No first names"]
    assert INSULT not in json.dumps(game.ann.table)


def test_whoever_has_only_the_id_sees_no_typed_words():
    game = with_two_rules()
    assert "No first names" in json.dumps(game.update_for("cat"))
    assert game.update_for(None)["table"]["state"]["rules"] == []
    assert game.events("rule_made", seen_by=None)[0]["text"] == "bob makes a rule."
    game = ranked()
    game.ann.does("order_drink", "bob", text=INSULT)
    assert INSULT not in json.dumps(game.update_for(None))


def add_screen(host, **more):
    reply = host.api.post(f"{host.path}/screen", token=host.token, **more)
    assert reply.status_code == 201, reply.text
    token = reply.json()["stream_token"]
    return replace(host, id=None, token=token, stream_token=token)


def test_a_tv_sees_words_and_the_current_code_where_a_kicked_guest_sees_neither(api):
    setup = {"options": {"hand_size": 2, "max_rounds": 1}, "settings": CHAT | {"reveal": True}}
    ann, bob, *_ = seats = api.dealt(**setup)
    tv, watcher = add_screen(ann), bob.spectator()
    with tv.stream() as on_tv, watcher.stream() as watched:
        ann.does("say", text=INSULT)
        assert [
            next(u for u in each if u["events"])["events"][0]["note"] for each in (on_tv, watched)
        ] == [INSULT, None]
    play_until(seats)
    code = ann.does("kick", player_id=bob.id)["table"]["code"]
    assert (tv.table()["code"], tv.table()["you"], watcher.table()["code"]) == (code, None, None)
    for part in ("/events?include=guide,board", "/replay"):
        seen = [api.get(ann.path + part, token=each.token).text for each in (tv, watcher)]
        assert [INSULT in text for text in seen] == [True, False]


def test_a_tv_sees_no_hand_cannot_act_and_can_be_shut_out(api):
    ann, bob, *_ = api.dealt(options={"party_rules": False}, settings={"spectators": False})
    tv = add_screen(ann, key="k")
    assert (add_screen(ann, key="k").token, tv.table()["state"]["hand"]) == (tv.token, [])
    assert tv.is_refused("lock") == "read_only_token"
    assert code_of(api.get(f"{tv.path}/hint", token=tv.token)) == "invalid_token"
    assert code_of(api.post(f"{bob.path}/screen", token=bob.token)) == "not_host"
    second = add_screen(ann)
    ok(api.get(tv.path, token=second.token))
    ann.does("leave")
    assert {code_of(api.get(tv.path, token=each.token)) for each in (tv, second)} == {
        "invalid_token"
    }
