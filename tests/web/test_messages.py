"""The page says what happened to me, in one place, briefly, and only while it is true."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.api import NAMES, move, play_until
from tests.web.situations import first_lead, second_round, three_players
from tests.web.visitor import SMALL_PHONE


def test_orders_are_summed_and_outlast_a_move_and_a_reload(visit, api):
    president, vice, *_ = seats = second_round(api)
    move(seats)
    player = visit(seats=[vice])
    for _ in range(3):
        table = president.does("order_drink", player_id=vice.id)["table"]
    name = next(each["name"] for each in table["players"] if each["id"] == president.id)
    owed = f"You take 3 sips (by order of {name})."
    expect(player.news).to_contain_text(owed)
    expect(player.news).to_contain_text(" gives ")
    player.let_time_pass(10)
    player.click("Pass")
    player.settle()
    player.page.reload()
    expect(player.news.locator("p")).to_have_text([owed])
    player.click("OK")
    player.page.reload()
    expect(player.hand).not_to_have_count(0)
    expect(player.news).to_have_count(0)


def test_both_sides_of_the_exchange_and_a_toast_show_together(visit, api):
    president, vice, *_ = second_round(api)
    gifts = [e["text"] for e in president.log() if e["type"] == "gave" and "cards" in e]
    player = visit(seats=[president])
    toast = vice.does("toast", text="Cheers")["events"][0]["text"]
    expect(player.news.locator("p")).to_have_text([toast, *reversed(gifts)])
    expect(player.news.locator("p").first).to_be_in_viewport(ratio=1)


def test_an_announcement_shows_beside_my_own_notice_and_outlasts_the_next_moves(visit, api):
    hands = ("4C 4D 4H 4S 8C 9C", "3C 3D 3H 3S 5C 6C", "5D 6D 7D 9D JD QD")
    ann, bob, cat = three_players(api, hands, {"revolution": True, "party_rules": False})
    ann.does("transfer_host", player_id=cat.id)
    player = visit(seats=[cat], viewport=SMALL_PHONE)
    player.page.clock.set_fixed_time(time.time())
    bob.does("play", cards=["4C", "4D", "4H", "4S"])
    cat.does("pass")
    player.settle(ann.does("pass")["table"]["version"])
    expect(player.news).to_contain_text("Cat is now the host.")
    for words in ("Revolution! Low cards now win.", "Bob takes the trick, and leads."):
        expect(player.ticker.get_by_text(words).first).to_be_in_viewport(ratio=0.9)
    player.page.clock.set_fixed_time(time.time() + 60)
    expect(player.ticker.locator(".held")).to_have_count(0)


def test_every_event_of_one_move_is_shown(visit, api):
    ann, bob, _ = three_players(api, ("8C 9C", "3C 4C", "3D 4D"), {"eight_cuts": True})
    player = visit(seats=[ann], viewport=SMALL_PHONE)
    events = bob.does("play", cards=["8C"])["events"]
    assert len(events) >= 3
    for event in events:
        expect(player.ticker.get_by_text(event["text"])).to_be_in_viewport(ratio=0.9)


def test_each_trick_of_daifugo_ends_with_its_reason_in_view(visit, api):
    options = {"preset": "daifugo", "max_rounds": 1}
    seats = api.dealt(players=NAMES[:4], options=options, practice={"seed": 3})
    ann, reasons = visit(seats=seats[:1], viewport=SMALL_PHONE), set()
    while (update := move(seats))["table"]["status"] == "playing":
        texts = {event["type"]: event["text"] for event in update["events"]}
        if "trick_ended" in texts:
            reasons.add(reason := texts.get("trick_cut", "Nobody beats the last play."))
            ann.settle(update["table"]["version"])
            latest = ann.ticker.locator(".held, .told p:first-child")
            expect(latest.filter(has_text=reason)).to_be_in_viewport(ratio=0.9)
    assert reasons >= {"Nobody beats the last play.", "The 8 cuts the trick short."}


def test_my_bankruptcy_stays_until_i_have_read_it(visit, api):
    seats = api.create(players=["Ann"], practice={"scene": "bankrupt"})
    ann = visit(seats=seats[:1])
    ann.let_time_pass(60)
    ann.settle(move(seats)["table"]["version"])
    expect(ann.news.get_by_text("goes bankrupt")).to_be_in_viewport(ratio=0.9)


def test_a_punch_does_not_hide_the_cards_that_are_turned_next(visit, api):
    seats = api.create("douchebag", ["Ann", "Bob"], practice={"scene": "punching"})
    punch = next(event for event in move(seats)["events"] if event["type"] == "punched")
    player = visit(seats=[seat for seat in seats if seat.id == punch["target_id"]])
    pull = move(seats)["events"][0]
    expect(player.news).to_contain_text(punch["text"])
    expect(player.ticker.get_by_text(pull["text"])).to_be_in_viewport(ratio=0.9)


def test_a_verdict_is_told_to_the_accused(visit, api):
    president, *_, last = seats = second_round(api, options={"exchange": "manual"})
    play_until(seats, lambda table: table["state"]["phase"] == "playing")
    accuser = visit(seats=[president])
    accuser.manner("Challenge")
    expect(accuser.sheet.locator(".hint")).to_contain_text("they rank last")
    verdict = president.does("challenge", player_id=last.id)["events"][0]["text"]
    expect(visit(seats=[last]).news).to_contain_text(verdict)


def test_a_result_gives_way_to_my_turn_and_can_be_read_later(visit, api):
    seats = second_round(api)
    vice = visit(seats=seats[1:2])
    expect(vice.results).to_be_visible()
    move(seats)
    expect(vice.button("Pass")).to_be_enabled()
    expect(vice.ticker).to_contain_text("Round 1 is over.")
    vice.click("Menu", "Last round's result")
    expect(vice.sheet.locator("tbody tr")).to_have_count(5)


def test_a_clock_that_ran_out_says_which_move_was_made_and_what_it_cost(visit, api):
    # Bob's lead is made for him, and so is Cat's pass. A slow bot then holds the table still.
    settings = {"turn_seconds": 1, "bot_delay_ms": 60_000}
    names = ["Ann", "Bob", "Cat"]
    _, bob, cat = api.dealt(players=names, bots=2, settings=settings, practice={"seed": 1})
    expect(visit(seats=[bob]).news).to_contain_text(
        re.compile(r"Bob runs out of time\. Bob plays \w")
    )
    expect(visit(seats=[cat]).news.locator("p")).to_have_text(
        ["You take 1 sip (for passing).", "Cat runs out of time. Cat passes."]
    )


def test_being_skipped_is_not_passing_and_being_demoted_shows(visit, api):
    options = {"equal_plays": "skip", "no_finish_on_two": True}
    ann_seat, bob, cat = three_players(api, ("3C 2C", "3D 9C", "4D 5D"), options)
    ann = visit(seats=[ann_seat])
    bob.does("play", cards=["3C"]), cat.does("play", cards=["3D"])
    expect(ann.news).to_contain_text("Ann is skipped")
    assert "passed" not in ann.text().lower()
    bob.does("play", cards=["2C"])
    expect(ann.seat(bob).locator(".tag")).to_have_text("Demoted")


def test_i_am_told_that_i_host_only_while_i_do(visit, api):
    ann, bob, cat, *_ = api.create()
    player = visit(seats=[bob])
    ann.does("transfer_host", player_id=bob.id)
    expect(player.news.locator("p")).to_have_text(["Bob is now the host."])
    bob.does("transfer_host", player_id=cat.id)
    expect(player.news).to_have_count(0)
    expect(player.ticker.locator(".told p").first).to_have_text("Cat is now the host.")


def test_chat_is_turned_on_and_read_back_to_its_start(visit, api):
    host, guest = api.create(players=["Ann", "Bob"])
    ann = visit(seats=[host])
    ann.switch("Chat").click()
    ann.click("Chat")
    ann.sheet.get_by_role("textbox").fill("Ready?")
    ann.page.keyboard.press("Enter")
    expect(ann.sheet.locator("li p")).to_have_text(["Ann says: “Ready?”"])
    expect(ann.sheet.get_by_role("textbox")).to_have_value("")
    for number in range(125):
        guest.does("opt_in" if number % 2 else "opt_out", of="alcohol")
    guest.does("say", text="Yes")
    expect(ann.ticker).to_contain_text("Bob says: “Yes”")
    ann.page.reload()
    ann.click("Chat")
    expect(ann.sheet.locator("li p")).to_have_text(["Ann says: “Ready?”", "Bob says: “Yes”"])


@pytest.mark.parametrize("clock", [None, 600])
def test_a_silent_host_hides_no_chat_and_is_left_to_a_clock_if_one_runs(visit, api, clock):
    ann, bob, *others = first_lead(api, settings={"chat": True, "turn_seconds": clock})
    bob.does("play", cards=["9S"])
    for seat in others:
        seat.does("pass")
    assert ann.table()["waiting_on"] == [ann.id]
    player = visit(seats=[bob])
    expect(player.button("Take over as host")).to_have_count(0)
    # The server's next reply puts the page's idea of its time right again.
    player.let_time_pass(30)
    player.click("How to play")
    player.sheet.locator("h3").first.wait_for()
    player.click("Close")
    player.settle(others[0].does("say", text="Ann?")["table"]["version"])
    expect(player.ticker.locator(".held")).to_have_text("Cat says: “Ann?”")
    expect(player.ticker.locator(".held")).to_be_in_viewport(ratio=0.9)
    expect(player.button("Take over as host")).to_have_count(0 if clock else 1)


def test_the_host_is_offered_to_let_a_bot_play_for_a_silent_player(visit, api):
    seats = first_lead(api)
    ann = visit(seats=seats[:1])
    expect(ann.button("Mark as away")).to_have_count(0)
    ann.let_time_pass(30)
    expect(ann.news).to_contain_text("Bob hasn't moved for a while.")
    ann.click("Mark as away")
    expect(ann.seat(seats[1])).to_contain_text("Away")


def test_a_claim_is_answered_over_the_hosts_chat_which_keeps_its_draft(visit, api):
    host, guest = api.create(players=["Ann", "Bob"], settings={"chat": True})
    ann = visit(seats=[host])
    ann.click("Chat")
    ann.sheet.get_by_role("textbox").fill("Half a thou")
    guest.does("claim_host")
    expect(ann.sheet).to_contain_text("Bob asks to take over from you as host.")
    ann.click("Stay host")
    expect(ann.sheet.locator(".news")).to_have_count(0)
    ann.click("Close", "Chat")
    expect(ann.sheet.get_by_role("textbox")).to_have_value("Half a thou")
