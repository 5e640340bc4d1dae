"""Seats and hosting."""

from tests.support.api import code_of, play_until
from tests.support.decks import SMALL_DEAL

NO_DELAY = {"bot_delay_ms": 0}


def listed(seat):
    return {action["type"] for action in seat.table()["legal_actions"]}


def ids(table):
    return [player["id"] for player in table["players"]]


def test_the_host_fills_the_table_with_bots_and_deals(api):
    (ann,) = api.create(players=["Ann"])
    bob = api.join(ann.code, "bot 1")
    assert ann.is_refused("deal") == "not_enough_players"
    assert bob.is_refused("add_bot") == "not_host"
    ann.does("add_bot", name="Robbie")
    while "deal" not in listed(ann):
        ann.does("add_bot")
    names = [player["name"] for player in ann.does("deal")["table"]["players"]]
    assert names == ["Ann", "bot 1", "Robbie", "Bot 2", "Bot 3"]


def test_a_full_or_locked_table_or_a_taken_name_keeps_a_player_out(api):
    (ann,) = api.create(players=["Ann"], bots=14)

    def joining(name):
        return code_of(api.post("/v1/join", {"code": ann.code, "name": name}))

    assert joining("aNN") == "name_taken"
    ann.does("lock")
    assert joining("Bob") == "table_locked"
    ann.does("unlock")
    api.join(ann.code, "Bob")
    assert (joining("Cat"), ann.is_refused("add_bot")) == ("table_full", "table_full")


def test_options_change_before_the_deal_and_the_rest_stay(api):
    ann = api.create(options={"jokers": True, "max_rounds": 3}, settings={"turn_seconds": 60})[0]
    changes = {"options": {"twos": "wild", "max_rounds": None}, "settings": {"wording": "clean"}}
    table = ann.does("set_options", **changes)["table"]
    assert [table["options"][name] for name in ("jokers", "twos", "max_rounds")] == [
        True,
        "wild",
        None,
    ]
    assert (table["settings"]["turn_seconds"], table["settings"]["wording"]) == (60, "clean")
    ann.does("deal")
    assert ann.is_refused("set_options", options={"jokers": False}) == "wrong_phase"


def test_a_stacked_deck_that_the_table_outgrew_is_refused_at_the_deal(api):
    ann = api.create(practice=SMALL_DEAL)[0]
    for _ in range(3):
        ann.does("add_bot")
    assert ann.is_refused("deal") == "deck_mismatch"


def test_hosting_is_handed_over_and_passes_on_when_the_host_goes(api):
    ann, bob, cat = api.create(players=["Ann", "Bob", "Cat"], bots=1)
    assert ann.is_refused("transfer_host", player_id="p4") == "invalid_player"
    assert ann.does("transfer_host", player_id=cat.id)["table"]["host"] == cat.id
    assert cat.does("step_away")["table"]["host"] == ann.id
    assert ann.does("leave")["table"]["host"] == bob.id
    assert bob.does("leave")["table"]["host"] == cat.id
    assert cat.does("leave")["table"]["host"] is None
    assert api.join(ann.code, "Dan").table()["host"] == "p5"


def test_old_events_still_name_a_player_who_left(api):
    ann, bob, *_ = api.create()
    assert bob.does("leave")["table"]["you"] is None
    assert bob.id not in ids(ann.table())
    texts = [event["text"] for event in ann.log() if event["player_id"] == bob.id]
    assert texts == ["Bob joins the table.", "Bob leaves the table."]


def test_a_bot_holds_the_seat_of_a_player_who_steps_away(api):
    bob = api.dealt(practice=SMALL_DEAL, settings=NO_DELAY)[1]
    assert bob.does("step_away")["table"]["state"]["top"] == ["7C", "7H"]
    assert bob.is_refused("pass") == "away"
    assert bob.does("come_back")["table"]["state"]["hand"] == ["10D"]


def test_a_kicked_seat_goes_and_a_late_joiner_sits_in_when_the_round_ends(api):
    seats = api.dealt(options={"hand_size": 4}, settings=NO_DELAY)
    ann, eve = seats[0], seats.pop()
    assert eve.id in ids(ann.does("kick", player_id=eve.id)["table"])
    fay = api.join(ann.table()["code"], "Fay")
    assert fay.is_refused("pass") == "not_playing"
    table = play_until([*seats, fay], lambda table: table["state"]["round"] == 2)
    assert eve.id not in ids(table)
    assert table["state"]["seats"][-1]["player_id"] == fay.id


def test_a_rematch_keeps_seats_tokens_and_code_and_seats_the_watchers(api):
    ann, bob = api.dealt("douchebag", ["Ann", "Bob"])
    cat = api.join(ann.code, "Cat")
    table = play_until([ann, bob], lambda table: table["state"]["phase"] == "punching")
    assert cat.id not in table["state"]["seats"]
    assert ann.is_refused("rematch") == "wrong_phase"
    ended = ann.does("end")["table"]
    assert (ended["status"], ended["state"]["phase"]) == ("finished", "finished")
    lobby = ann.does("rematch")["table"]
    assert (lobby["status"], lobby["state"], lobby["code"]) == ("lobby", None, ann.code)
    assert not any(any(player["tally"].values()) for player in lobby["players"])
    ann.does("deal")
    assert play_until([ann, bob, cat])["state"]["seats"] == [ann.id, bob.id, cat.id]
