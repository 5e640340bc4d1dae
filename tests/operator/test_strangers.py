"""For a product that seats strangers: fair webhooks, moderation, friends and slow games."""

import re
import time

import pytest

from service.storage.store import table_key
from tests.support.api import Api, code_of, moment, move, ok, play_until
from tests.support.operator import KEY, Backend, everything_in, users
from tests.support.processes import eventually

FIVE = ("ann-1", "bob-2", "cat-3", "dan-4", "eve-5")
SHORT = {"hand_size": 2}
INSTANT = {"bot_delay_ms": 0}
DAY = 86_400


def after_round_one(backend, host=None, **options):
    """The seats, from the President down."""
    seats = backend.create(
        "president", FIVE, options=SHORT | options, settings=INSTANT, host_user_id=host
    )
    backend.does(seats[0], "deal")
    table = play_until(seats, lambda table: table["state"]["phase"] == "dealing")
    by_id = {seat.id: (seat, user) for seat, user in zip(seats, FIVE, strict=True)}
    return [by_id[each["player_id"]] for each in table["state"]["seats"]]


def test_a_user_who_leaves_and_is_seated_again_has_one_standing_and_their_score(backend, receiver):
    (president, user), *_ = after_round_one(backend, host="ann-1")
    assert len(president.does("leave")["table"]["players"]) == 4
    back = backend.seat(president, user)
    assert (back.id, president.is_refused("step_away")) == (president.id, "invalid_token")
    table = backend.does(back, "end")["table"]
    ended = receiver.awaited(back, "game.ended")
    assert (ended["reason"], ended["rounds"], table["former_players"]) == ("ended", 1, [])
    assert [s["score"] for s in ended["standings"]] == [4, 3, 2, 1, 0]
    assert ended["standings"][0] == {
        "player_id": back.id,
        "user_id": user,
        "place": 1,
        "score": 4,
        "left": False,
        "absent": False,
        "won": False,
        "departure": None,
    }
    assert (ended["hosted"], ended["counts"]) == (True, False)


def test_leaving_and_coming_back_is_no_way_out_of_the_lowest_rank(backend):
    *_, (last, user) = after_round_one(backend, "ann-1", party_rules=False)
    last.does("leave")
    back = backend.seat(last, user)
    assert back.table()["state"]["seats"][-1]["player_id"] == last.id


def test_a_round_marks_whoever_left_or_was_absent_in_it(backend, receiver):
    # The game must end, since a bot that comes last would deal a third round at once.
    ranked = [seat for seat, _ in after_round_one(backend, max_rounds=2)]
    president, vice, *others = ranked
    move(ranked)
    vice.does("step_away")
    president.does("leave")
    play_until(others)
    eventually(lambda: len(receiver.delivered(vice, "round.ended")) == 2)
    marks = {
        (each["data"]["round"], placing["player_id"], mark)
        for each in receiver.delivered(vice, "round.ended")
        for placing in each["data"]["standings"]
        for mark in ("left", "absent")
        if placing[mark]
    }
    assert marks == {(2, president.id, "left"), (2, president.id, "absent"), (2, vice.id, "absent")}
    (second,) = (
        e["data"] for e in receiver.delivered(vice, "round.ended") if e["data"]["round"] == 2
    )
    assert [each["player_id"] for each in second["standings"][-2:]] == [vice.id, president.id]
    assert [each["won"] for each in second["standings"]] == [True] + [False] * 4


def test_a_game_whose_only_person_times_out_ends_with_nobody_watching(backend, receiver):
    settings = INSTANT | {"turn_seconds": 1, "abandon_seconds": 1}
    setup = {"options": {"max_rounds": 50}, "settings": settings, "auto_deal": {}}
    (ann,) = backend.create("president", ["idle-1"], **setup)
    ended = receiver.awaited(ann, "game.ended")
    last = ended["standings"][-1]
    assert (ended["reason"], last["user_id"], last["absent"]) == ("abandoned", "idle-1", True)
    assert receiver.awaited(ann, "player.away")["user_id"] == "idle-1"
    assert backend.ids(user_id="idle-1", status="playing") == []


def test_the_backend_hears_typed_words_and_can_mute_whatever_the_host_may(backend, receiver):
    ann, bob = backend.create(settings={"chat": True, "moderation": False, "spectators": False})
    seq = bob.does("say", text="Héllo <b>")["events"][0]["seq"]
    heard = receiver.awaited(ann, "message.posted")
    assert (heard["seq"], heard["user_id"], heard["text"]) == (seq, "bob-2", "Héllo <b>")

    page = ok(backend.request("GET", f"/tables/{ann.table_id}/events", params={"after": seq - 1}))
    assert [event["note"] for event in page["events"]] == ["Héllo <b>"]
    assert [player["user_id"] for player in page["table"]["players"]] == ["ann-1", "bob-2"]
    backend.does(ann, "mute", player_id=bob.id)
    bob.does("leave")
    assert backend.seat(ann, "bob-2").is_refused("say", text="Hello") == "muted"


def test_the_operators_log_holds_no_private_field(backend):
    (president, _), *rest = after_round_one(backend)
    move([president, *(seat for seat, _ in rest)])
    events = ok(backend.request("GET", f"/tables/{president.table_id}/events"))["events"]
    assert events == president.spectator().log() != president.log()


@pytest.mark.parametrize("gone", ["removed", "erased"])
def test_a_waiting_webhook_holds_no_words_and_is_dropped_with_them(service, receiver, gone):
    _, bob = service.backend.create(settings={"chat": True, "moderation": True})
    seq = bob.does("say", text="you turnip", key="k")["events"][0]["seq"]
    service.look_at(f"{bob.table_id} 2 outbox")
    (name,) = service.redis.zrange("lastcall:{webhooks}", 0, -1)
    if gone == "removed":
        service.backend.does(bob, "remove_message", seq=seq)
    else:
        ok(service.backend.erase("bob-2"))
        assert "bob-2" not in everything_in(service.redis)
    assert "turnip" not in everything_in(service.redis)
    service.deliver(name.decode())
    assert (
        service.redis.zcard("lastcall:{webhooks}"),
        receiver.delivered(bob, "message.posted"),
    ) == (0, [])


def friends(backend, **fields):
    setup = {"host_user_id": "bob-secret", "invite": True, "metadata": {"a": "secret"}}
    return backend.create("president", ("ann-secret", "bob-secret"), **setup | fields)


def join(backend, code, user_id):
    return backend.request("POST", "/join", {"code": code, **users(user_id)[0]})


def test_only_the_operator_redeems_a_friends_code_and_never_for_a_removed_user(backend):
    ann, bob = friends(backend, settings={"moderation": True})
    assert ann.table()["code"] == ann.code
    for path, fields in (("join", {"name": "Eve"}), ("recover", {"recovery_code": "B3TW9HDF"})):
        assert (
            code_of(backend.api.post(f"/v1/{path}", {"code": ann.code} | fields)) == "unknown_code"
        )
    (cat,) = backend.api.admitted(join(backend, ann.code.lower(), "cat-secret"))
    bob.does("kick", player_id=cat.id)
    assert code_of(join(backend, ann.code, "cat-secret")) == "user_removed"
    code = bob.does("new_code")["table"]["code"]
    assert code_of(join(backend, ann.code, "dan-secret")) == "unknown_code"
    assert join(backend, code, "dan-secret").status_code == 201
    assert code_of(join(backend, backend.api.create()[0].code, "dan-secret")) == "open_table"
    assert backend.seat(ann, "cat-secret").id == cat.id


def test_a_friends_host_has_a_hosts_powers_and_no_more(backend):
    settings = {"moderation": True, "chat": False}
    ann, bob = friends(backend, options={"max_rounds": 5}, settings=settings)
    assert (ann.table()["host"], ann.is_refused("add_bot")) == (bob.id, "not_host")
    assert bob.table()["fixed"] == ["options.max_rounds", "settings.chat", "settings.moderation"]
    listed = {action["type"] for action in bob.table()["legal_actions"]}
    assert listed & {"kick", "mute", "offer_recovery", "set_chat"} == {"kick", "mute"}
    assert bob.is_refused("offer_recovery", player_id=ann.id) == "managed_table"
    backend.does(ann, "set_options", settings={"turn_seconds": 600})
    for field, refused in {
        "settings.chat": bob.post("set_chat", on=True),
        "settings.moderation": bob.post("set_options", settings={"moderation": False}),
        "settings.turn_seconds": bob.post("set_options", settings={"turn_seconds": None}),
        "options.max_rounds": bob.post("set_options", options={"preset": "tycoon"}),
    }.items():
        assert (code_of(refused), refused.json()["field"]) == ("fixed_by_operator", field)
    shown = [bob.does("set_options", options={"small_table": True, "max_rounds": 5})]
    shown += [bob.does(action) for action in ("add_bot", "deal", "end", "rematch", "leave")]
    assert not re.search("secret|user_id|metadata", str([shown, ann.log()]))
    assert ann.table()["host"] == ann.id


def test_the_host_must_be_a_player(backend):
    body = {"game": "president", "players": users("ann-1"), "host_user_id": "bob-2"}
    assert backend.request("POST", "/tables", body).json()["field"] == "host_user_id"


def test_a_user_keeps_four_earlier_tokens_when_asked(backend):
    ann, _ = backend.create()

    def another(**fields):
        body = users("ann-1")[0] | fields
        reply = backend.request("POST", f"/tables/{ann.table_id}/seats", body)
        return backend.api.admitted(reply)[0]

    def working():
        return [backend.api.get(ann.path, token=each.token).is_success for each in devices]

    devices = [ann, *(another(keep_tokens=True) for _ in range(5))]
    assert working() == [False] + [True] * 5
    devices[1].does("step_away")
    devices.append(another())
    assert working() == [False] * 6 + [True]
    devices.append(another(keep_tokens=True))
    devices[-1].does("leave")
    assert not any(working())


def test_the_list_finds_tables_that_a_user_left_or_was_removed_from(backend):
    stays, left, removed = (backend.create(players=("gus-9", "bob-2"))[0] for _ in range(3))
    left.does("leave")
    backend.does(removed, "kick", player_id=removed.id)
    assert backend.ids(user_id="gus-9") == backend.ids(user_id="gus-9", former="false")
    assert backend.ids(user_id="gus-9") == [stays.table_id]
    found = backend.page(user_id="gus-9", former="true")["tables"]
    assert {table["id"]: (table["seat"], table["departure"]) for table in found} == {
        removed.table_id: ("p1", "removed"),
        left.table_id: ("p1", "left"),
        stays.table_id: ("p1", None),
    }
    for query, field in (({"former": "true"}, "user_id"), ({"former": "maybe"}, "former")):
        assert backend.request("GET", "/tables", params=query).json()["field"] == field


def test_a_game_with_day_long_turns_outlives_a_restart_and_the_tables_lifetime(
    start_redis, start_server
):
    redis = start_redis()
    server = start_server("--redis-url", redis.url, "--operator-keys", KEY, "--table-ttl", 6)
    backend = Backend(Api(server.url))
    slow = {"settings": {"turn_seconds": DAY}, "auto_deal": {}, "invite": True}
    ann, _ = backend.create(**slow)
    idle, _ = backend.api.dealt("douchebag", ["Ann", "Bob"])
    assert 'lastcall_games_in_play{game="douchebag"} 2.0' in backend.api.get("/metrics").text
    server.kill()
    eventually(lambda: not redis.client.exists(table_key(idle.table_id)))
    server.start()
    table = ann.table()
    assert moment(table["expires_at"]) - 6 == pytest.approx(moment(table["deadline"]), abs=0.01)
    assert moment(table["deadline"]) > time.time() + DAY - 600
    for key in (table_key(ann.table_id), f"lastcall:code:{ann.code}", "lastcall:{index}:lines"):
        assert redis.client.ttl(key) > DAY - 600
    assert "You have 1 day for each turn." in backend.api.get(f"{ann.path}/rules").text
    ann.does(**table["legal_actions"][0])
    assert [line["seat"] for line in server.log_lines() if line.get("action") == "pull"] == [ann.id]
    backend.does(ann, "end")
    eventually(lambda: 'in_play{game="douchebag"} 0.0' in backend.api.get("/metrics").text)


def test_what_is_due_is_committed_first_so_that_a_quick_rematch_hides_no_result(service, receiver):
    settings = {"abandon_seconds": 1, "bot_delay_ms": 60_000}
    setup = {"host_user_id": "ann-1", "settings": settings, "auto_deal": {}}
    (ann,) = service.backend.create(players=["ann-1"], **setup)
    version = ann.does("step_away")["table"]["version"]
    time.sleep(1.1)
    assert ann.does("rematch")["table"]["version"] == version + 2
    service.look_at(f"{ann.table_id} {version + 1} outbox")
    for name in service.redis.zrange("lastcall:{webhooks}", 0, -1):
        service.deliver(name.decode())
    assert receiver.awaited(ann, "game.ended")["reason"] == "abandoned"


@pytest.mark.parametrize("dealt_in_again", [False, True])
def test_sitting_out_the_last_round_counts_as_leaving(backend, dealt_in_again):
    (leader, user), *rest = after_round_one(backend, "ann-1", small_table=True, party_rules=False)
    others = [seat for seat, _ in rest]
    leader.does("leave")
    move(others)
    back = backend.seat(leader, user)
    play_until(others, lambda table: table["state"]["phase"] == "dealing")
    if dealt_in_again:
        move([back])
    standings = backend.does(back, "end")["table"]["result"]["standings"]
    own = next(each for each in standings if each["player_id"] == back.id)
    assert (own["score"], own["left"]) == (4, not dealt_in_again)


def test_coming_back_only_to_leave_again_gains_no_place(backend):
    ann, bob, cat = backend.create(players=FIVE[:3], auto_deal={})
    for seat in (ann, bob):
        seat.does("leave")
    ann = backend.seat(ann, "ann-1")
    cat.does("leave")
    standings = ann.does("leave")["table"]["result"]["standings"]
    assert [each["player_id"] for each in standings] == [cat.id, bob.id, ann.id]


def test_a_host_cannot_undo_the_operators_moderation_and_leaving_dodges_no_mute(backend):
    ann, bob = friends(backend, settings={"moderation": True})
    bob.does("set_chat", on=True)
    backend.does(ann, "set_chat", on=False)
    assert bob.is_refused("set_chat", on=True) == "fixed_by_operator"
    bob.does("mute", player_id=ann.id)
    ann.does("leave")
    backend.does(ann, "mute", player_id=ann.id)
    backend.seat(ann, "ann-secret")
    assert bob.is_refused("unmute", player_id=ann.id) == "fixed_by_operator"
    assert not backend.does(ann, "unmute", player_id=ann.id)["table"]["players"][-1]["muted"]


def test_a_host_can_neither_speak_through_bots_nor_flush_out_a_victim_with_them(backend):
    ann, bob = friends(backend)
    assert bob.is_refused("add_bot", name="Ann is a turnip") == "managed_table"
    bob.does("kick", player_id=ann.id)
    bob = bob.via(Api(backend.api.url, checked=False))
    while (added := bob.post("add_bot")).is_success:
        bob.does("kick", player_id=added.json()["events"][0]["player_id"])
    assert code_of(added) == "table_full"
    assert ann.table_id in backend.ids(user_id="ann-secret", former="true")
    assert ann.spectator().log()[0]["seq"] == 1
