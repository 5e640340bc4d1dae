"""Muting, removing words, and the settings that shut words and spectators out."""

import pytest

from service.engine.actions import Move
from service.engine.reflection import fields_of
from service.engine.shapes import Text
from service.games import installed_games
from service.tables.actions.dispatch import action_kinds
from service.tables.actions.draft import LISTED_MESSAGES
from service.tables.actions.moderation import cannot_type
from tests.support.api import code_of, ok, play_until
from tests.support.operator import everything_in
from tests.support.president_talk import between_rounds, dealt, ranked

MODERATED = {"moderation": True, "chat": True}
ACTIONS = ("mute", "unmute", "remove_message", "set_chat", "new_code")
INSULT = "you absolute turnip"


def test_without_the_setting_nothing_is_listed_or_allowed_and_only_the_host_may():
    game = dealt(settings={"chat": True, "moderation": False})
    game.bob.does("say", text="hello")
    assert not any(map(game.ann.may, ACTIONS))
    assert game.ann.cannot("mute", "bob") == "moderation_off"
    game = dealt(settings=MODERATED)
    game.bob.does("say", text="hello")
    assert [action for action in ACTIONS if not game.ann.may(action)] == ["unmute"]
    assert not any(map(game.bob.may, ACTIONS))
    assert game.bob.cannot("new_code") == "not_host"


def test_a_muted_player_can_play_but_not_type_even_after_a_rematch():
    game = ranked(settings=MODERATED)
    game.ann.does("mute", "bob")
    assert [player["name"] for player in game.table["players"] if player["muted"]] == ["bob"]
    assert (game.ann.cannot("mute", "bob"), game.bob.may("say")) == ("no_change", False)
    assert game.bob.cannot("order_drink", "eve", text=INSULT) == "muted"
    game.bob.does("order_drink", "eve", text="")
    game.ann.does("end")
    game.ann.does("rematch")
    assert game.bob.cannot("say", text=INSULT) == "muted"
    game.ann.does("transfer_host", "bob")
    assert game.bob.cannot("unmute", "bob") == "invalid_player"
    assert game.bob.cannot("add_bot", name=INSULT) == "muted"
    game.bob.does("transfer_host", "ann")
    game.ann.does("unmute", "bob")
    game.bob.does("say", text="Sorry")


def test_chat_is_switched_during_play():
    game = dealt(settings=MODERATED)
    game.ann.does(**game.ann.listed("set_chat")[0])
    assert game.bob.cannot("say", text="hello") == "chat_off"
    assert game.ann.cannot("set_chat", on=False) == "no_change"
    game.ann.does("set_chat", on=True)
    game.bob.does("say", text="hello")


def win_three(game):
    for _ in range(2):
        game.deal()
        game.go_out("ann bob cat dan")


def test_with_notes_and_chat_off_no_action_carries_typed_words():
    game = between_rounds(settings={"notes": False})
    win_three(game)
    assert (game.events("rule_earned"), game.ann.may("make_rule")) == ([], False)
    assert "Made rules" not in str(game.tabletop.update().rules())
    game.deal()
    assert game.bob.cannot("toast", text=INSULT) == "notes_off"
    game.ann.does(**game.ann.listed("play")[0])
    for action in ("order_drink", "punish"):
        assert game.ann.cannot(action, "eve", text=INSULT) == "notes_off"
        game.ann.does(action, "eve")
    assert game.ann.cannot("say", text=INSULT) == "chat_off"
    assert game.ann.cannot("make_rule", text=INSULT) == "not_earned"
    # No other field of any action is free text, but for a bot's name, an id and ignored `words`.
    free = {
        field.name
        for each in installed_games()
        for kind in action_kinds(each).values()
        for field in fields_of(kind)
        if "StrType" in repr(field.type) and "read_card" not in repr(field.type)
    }
    assert free - {"options", "settings"} == {"text", "name", "player_id", "words"}
    assert INSULT[:16] not in game.ann.refusal("order_drink", INSULT[:16]).detail


def test_any_field_of_typed_text_counts_whatever_its_name():
    class Accuse(Move, frozen=True, tag="accuse"):
        reason: Text = ""

    table = dealt(settings={"notes": False}).tabletop.table
    assert cannot_type(table, "p1", Accuse(INSULT)).code == "notes_off"
    assert cannot_type(table, "p1", Accuse()) is None


def test_a_made_rule_is_removed_even_after_the_log_has_lost_it():
    game = between_rounds(settings=MODERATED)
    win_three(game)
    game.ann.does("make_rule", text=INSULT)
    game.tabletop._notes.clear()
    game.ann.does(**game.ann.listed("remove_message")[0])
    assert (game.rules, game.ann.may("remove_message")) == ([], False)


def test_notes_off_leaves_chat_alone():
    dealt(settings={"notes": False, "chat": True}).bob.does("say", text="hello")


def test_removing_a_made_rule_takes_it_out_of_the_state_and_leaves_the_others():
    game = between_rounds(settings=MODERATED)
    win_three(game)
    game.ann.does("make_rule", text=INSULT)
    (made,) = game.events("rule_made")
    game.deal()
    game.go_out("ann bob cat dan")
    win_three(game)
    game.ann.does("make_rule", text="Hats on")
    game.ann.does("remove_message", seq=made["seq"])
    assert [rule["text"] for rule in game.rules] == ["Hats on"]


def test_removed_words_are_in_no_key_replay_or_stream(api, other_api, redis_server):
    settings = MODERATED | {"reveal": True}
    seats = api.dealt(options={"hand_size": 2, "max_rounds": 1}, settings=settings)
    ann, bob, cat, *_ = seats
    seq = bob.does("say", text=INSULT, key="first")["events"][0]["seq"]
    # Enough that Bob's reply is kept only as one of his own latest.
    chatter = [cat.does("say", text=f"No. {n}", key=f"k{n}") for n in range(101)]
    again = bob.does("say", text=INSULT, key="second")["events"][0]["seq"]
    listed = [a["seq"] for a in ann.table()["legal_actions"] if a["type"] == "remove_message"]
    assert (len(listed), listed[0], seq in listed) == (LISTED_MESSAGES, again, False)
    play_until(seats)
    assert everything_in(redis_server.client).count(INSULT) == 6

    with cat.via(other_api).stream() as updates:
        next(updates)
        ann.does("remove_message", seq=seq, key="removal")
        (event,) = next(updates)["events"]
        assert (event["type"], event["removed_seq"]) == ("message_removed", seq)
    ann.does("remove_message", seq=again)
    with cat.via(other_api).stream(after=0) as updates:
        shown = [next(updates), cat.log(), ok(api.get(f"{ann.path}/replay"))]
    assert INSULT not in f"{shown} {everything_in(redis_server.client)}"
    assert bob.is_refused("say", text=INSULT, key="first") == "already_applied"
    assert cat.does("say", text="No. 100", key="k100") == chatter[-1]
    for wrong in (seq, 1, 10**6):
        assert ann.is_refused("remove_message", seq=wrong) == "unknown_message"


def test_a_new_code_keeps_a_removed_player_out_and_loses_no_join(api):
    (ann,) = api.create(players=["Ann"], settings=MODERATED)
    bob, key = api.join(ann.code, "Bob"), "a-key-that-is-long-enough"
    join = ("/v1/join", {"code": ann.code, "name": "Cat"})
    joined = api.post(*join, key=key)
    ann.does("kick", player_id=bob.id)
    code = ann.does("new_code")["table"]["code"]
    assert code_of(api.post("/v1/join", {"code": ann.code, "name": "Bob"})) == "unknown_code"
    assert code not in str(ok(api.get(f"{ann.path}/events")))
    assert api.post(*join, key=key).content == joined.content
    assert api.join(code, "Dan").table_id == ann.table_id


def test_without_spectators_the_id_alone_opens_nothing(api):
    seats = api.create(options={"hand_size": 2, "max_rounds": 1}, settings={"reveal": True})
    ann = seats[0]
    with ann.spectator().stream() as updates:
        next(updates)
        ann.does("set_options", settings={"spectators": False})
        assert list(updates) == []
    ann.does("deal")
    play_until(seats)
    for part in ("", "/events", "/stream", "/rules", "/replay", "/hint"):
        assert code_of(api.get(ann.path + part)) == "missing_token"
        assert code_of(api.get(ann.path + part, token="lct_wrong")) == "invalid_token"
    for part in ("", "/events", "/rules", "/replay"):
        ok(api.get(ann.path + part, token=ann.stream_token))


@pytest.mark.parametrize("moderation", [True, False])
def test_all_typed_text_counts_against_the_chat_limit(start_app, redis_server, moderation):
    api = start_app(redis_server, messages_per_seat=2, tables_per_minute=10**6)
    seats = api.dealt(options={"hand_size": 2}, settings={"moderation": moderation})
    table = play_until(seats, lambda table: table["state"]["round"] == 2)
    top, order = table["state"]["seats"][0]["player_id"], {"type": "order_drink", "player_id": "p1"}
    president = next(seat for seat in seats if seat.id == top)
    replies = [president.post(**order, text=INSULT) for _ in range(3)]
    assert [reply.status_code for reply in replies] == [200, 200, 429]
    president.does(**order)
