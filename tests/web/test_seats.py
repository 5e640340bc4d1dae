"""Who holds a seat: shared phones, TVs, recovery, and losing one."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.api import play_until
from tests.support.processes import eventually
from tests.web.situations import HANDS, first_lead, second_round, three_players
from tests.web.visitor import DESKTOP


def count_open_streams(page):
    streams = set()
    page.on("request", lambda request: "/stream" in request.url and streams.add(request))
    page.on("requestfailed", streams.discard)
    page.on("requestfinished", streams.discard)
    return streams


def test_a_shared_phone_shows_a_hand_only_when_its_owner_asks(visit, api):
    phone = visit(seats=first_lead(api))
    expect(phone.page.locator("[data-card]")).to_have_count(0)
    phone.click("I'm Bob: take the phone")
    expect(phone.hand).to_have_count(4)
    assert phone.cards() == HANDS["Bob"].split()
    phone.click("9 of spades", "Play")
    expect(phone.button("I'm Cat: take the phone")).to_be_visible()
    expect(phone.hand).to_have_count(0)
    phone.click("See my cards", "Eve")
    expect(phone.hand).to_have_count(4)
    assert phone.cards() == HANDS["Eve"].split()
    phone.click("Hide cards")
    expect(phone.hand).to_have_count(0)


def test_a_shared_phone_forgets_the_last_holders_exchange(visit, api):
    seats = second_round(api)
    secret = next(e["text"] for e in seats[0].log() if e["type"] == "gave" and "cards" in e)
    phone = visit(seats=seats)
    phone.page.locator(".dock .primary:enabled").click()
    expect(phone.feed).to_contain_text(secret)
    phone.click("Hide cards")
    expect(phone.feed).to_contain_text("1 card")
    assert secret not in phone.text()


def test_a_shared_phone_is_covered_at_each_deal_even_if_the_dealer_leads(visit, api):
    seats = three_players(api, options={"last_leads": True})
    play_until(seats, lambda table: table["state"]["phase"] == "dealing")
    phone = visit(seats=seats)
    phone.take_turn()
    expect(phone.button(re.compile("take the phone"))).to_be_visible()
    expect(phone.hand).to_have_count(0)


def test_a_shared_phone_stays_covered_when_its_holder_is_removed(visit, api):
    ann, bob, cat, *_ = first_lead(api)
    phone = visit(seats=[bob, cat])
    phone.excuse_failed_requests("401")
    phone.click("I'm Bob: take the phone")
    expect(phone.hand).to_have_count(4)
    ann.does("kick", player_id=bob.id)
    expect(phone.button("I'm Cat: take the phone")).to_be_visible()
    expect(phone.hand).to_have_count(0)
    phone.page.reload()
    phone.click("I'm Cat: take the phone")
    expect(phone.hand).to_have_count(4)


def test_a_link_with_a_token_opens_that_seat_alone_and_leaves_the_address(visit, api):
    ann, bob, *_ = first_lead(api)
    tab = visit(seats=[ann]).page.context.new_page()
    tab.goto(f"{api.url}/#table={bob.table_id}&token={bob.token}")
    for _ in ("opened", "reloaded"):
        expect(tab.locator(".hand .card")).to_have_count(4)
        expect(tab.locator(".seat.you .name")).to_have_text("Bob")
        assert tab.url == f"{api.url}/#table={bob.table_id}"
        tab.reload()
    tab.goto(f"{api.url}/#table={bob.table_id}&token=wrong")
    expect(tab.locator(".farewell")).to_have_text("That link is incomplete, or no longer works.")
    tab.get_by_role("link", name=f"Back to {ann.code} as Bob").click()
    expect(tab.locator(".seat.you .name")).to_have_text("Bob")
    tab = tab.context.new_page()
    tab.goto(f"{api.url}/#table={ann.table_id}")
    expect(tab.locator(".seat.you .name")).to_have_text("Ann")


@pytest.mark.parametrize("ending", ["token=", "token=lct_abc…", "token=lct_abc"])
def test_a_broken_link_says_so_and_leaves_nothing_behind(visit, api, ending):
    guest = visit("/?join")
    guest.excuse_failed_requests("401")
    guest.page.goto(f"{api.url}/#table={api.create()[0].table_id}&{ending}")
    expect(guest.page.locator(".farewell")).to_contain_text("That link is incomplete")
    assert guest.page.url == f"{api.url}/"
    assert "lct_" not in guest.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    guest.page.reload()
    expect(guest.button("Play now with bots")).to_be_visible()


def test_eight_on_one_phone_play_over_one_stream(visit):
    phone = visit()
    streams = count_open_streams(phone.page)
    phone.page.get_by_text("Share this phone").click()
    phone.page.get_by_label("Who else plays on it?").fill("\n".join("BCDEFGH"))
    phone.start("Douchebag", "A")
    phone.click("Deal")
    expect(phone.prompt).to_contain_text("Your turn, A")
    prompts = set()
    for _ in range(5):
        phone.settle()
        prompts.add(phone.prompt.locator("strong").inner_text())
        phone.take_turn()
    assert len(prompts) > 1
    eventually(lambda: phone.settle() or len(streams) == 1)


def test_a_tv_shows_the_table_the_chat_and_the_current_code_but_no_hand(visit, api):
    seats = first_lead(api, settings={"chat": True, "spectators": False})
    ann = visit(seats=seats[:1])
    ann.click("Menu", "Invite", "Connect a TV")
    address = ann.page.get_by_role("link", name="TV view").get_attribute("href")
    # Even in a browser that holds a seat.
    ann.page.set_viewport_size(DESKTOP)
    ann.page.goto(api.url + address)
    expect(ann.page.locator(".scan")).to_contain_text(seats[0].code)
    expect(ann.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    seats[1].does("play", cards=["9S"])
    expect(ann.page.locator("[data-card]")).to_have_attribute("data-card", "9S")
    expect(ann.page.locator(".dock button")).to_have_count(0)
    seats[2].does("say", text="Hello")
    expect(ann.ticker).to_contain_text("Cat says: “Hello”")
    new = seats[0].does("new_code")["table"]["code"]
    expect(ann.page.locator(".scan .link")).to_contain_text(new)
    assert seats[0].code not in ann.text()


def test_a_seat_outlives_its_tab(visit, api):
    [host] = api.create(players=["Ann"])
    bob = visit(f"/?code={host.code.lower()}")
    bob.join("Bob")
    tab = bob.page.context.new_page()
    bob.page.close()
    tab.goto(api.url)
    tab.get_by_role("link", name=f"Back to {host.code} as Bob").click()
    expect(tab.locator(".guests li").filter(has_text="You")).to_contain_text("Bob")


def test_a_wrong_code_and_a_missing_table_are_explained(visit):
    stranger = visit("/?code=NOSUCH")
    stranger.excuse_failed_requests("404")
    stranger.page.get_by_label("Your name").fill("Sam")
    stranger.click("Join")
    expect(stranger.answer).to_have_text("No table has that code.")
    stranger.page.evaluate("location.hash = 'table=' + '0'.repeat(24)")
    expect(stranger.page.locator(".farewell")).to_contain_text("There is no such table")


def test_a_kicked_player_is_told_and_the_seat_is_forgotten(visit, api):
    ann, seat = api.create(players=["Ann", "Bob"])
    bob = visit(seats=[seat])
    bob.excuse_failed_requests("401")
    ann.does("kick", player_id=seat.id)
    expect(bob.page.locator(".farewell")).to_contain_text("the host has removed you")
    expect(bob.page.get_by_role("link", name="Back to")).to_have_count(0)


def test_stepping_away_coming_back_and_leaving(visit, api):
    seats = api.dealt("douchebag", ["Ann", "Bob"])
    bob = visit(seats=seats[1:])
    bob.excuse_failed_requests("401")
    bob.click("Menu", "Step away", "Close")
    expect(bob.page.get_by_text("Bob, a bot has your seat.")).to_be_visible()
    bob.click("I'm back")
    expect(bob.prompt).to_contain_text("Waiting for Ann")
    expect(bob.news.filter(has_text="a bot")).to_have_count(0)
    bob.click("Menu", "Leave the table", "Leave the table")
    expect(bob.page.get_by_role("form", name="Start a table")).to_be_visible()
    assert seats[0].table()["players"][1]["left"]
    bob.page.get_by_label("Table code").fill(seats[0].code)
    bob.join("Bob")
    expect(bob.prompt).to_contain_text("You are watching until the next deal")


def test_the_holder_of_a_seat_cannot_miss_its_recovery(visit, api):
    seats = first_lead(api)
    bob = visit(seats=[seats[1]])
    bob.click("Menu")
    bob.page.mouse.wheel(0, 2000)
    seats[0].does("offer_recovery", player_id=seats[1].id)
    expect(bob.sheet).to_contain_text("the host is moving your seat")
    expect(bob.button("Keep my seat")).to_be_in_viewport(ratio=1)
    bob.click("Keep my seat")
    expect(bob.feed).to_contain_text("Bob is still here")
    assert seats[0].table()["recoveries"] == []


def test_a_silent_host_is_replaced_and_a_guest_is_led_back_to_their_seat(visit, api):
    seats = first_lead(api, settings={"host_claim_seconds": 1})
    bob, new_phone = visit(seats=seats[1:2]), visit(f"/?code={seats[0].code}")
    bob.click("Menu", "Take over as host", "Take over as host")
    expect(bob.news).to_contain_text("Bob is now the host.")
    bob.settle()
    bob.click("Menu", "Recover seat", "Cat")
    code = bob.page.locator(".news .code").inner_text()

    new_phone.excuse_failed_requests("409")
    new_phone.page.get_by_label("Your name").fill("Cat")
    new_phone.click("Join", "Get my seat back")
    new_phone.sheet.get_by_label("Recovery code").fill(code)
    credential = {"player_id": "p3", "name": "Cat", "token": seats[2].token}
    admission = {"table": seats[2].table(), "credentials": [credential]}
    codes = []

    def shorten_the_wait(route):
        """The server's own refusal comes first. The second try is answered for it."""
        if codes:
            return route.fulfill(status=201, json=admission)
        refusal = route.fetch()
        codes.append(refusal.json()["code"])
        return route.fulfill(response=refusal, headers=refusal.headers | {"retry-after": "1"})

    new_phone.page.route("**/v1/recover*", shorten_the_wait)
    new_phone.click("Take my seat")
    expect(new_phone.hand).to_have_count(4)
    assert codes == ["recovery_pending"]


def test_closing_a_recovery_during_its_wait_frees_the_first_screen(visit, api):
    ann, bob, *_ = first_lead(api)
    [offer] = ann.does("offer_recovery", player_id=bob.id)["table"]["recoveries"]
    phone = visit()
    phone.excuse_failed_requests("409")
    phone.click("Recover a seat")
    phone.sheet.get_by_label("Table code").fill(ann.code)
    phone.sheet.get_by_label("Recovery code").fill(offer["recovery_code"])
    phone.click("Take my seat")
    expect(phone.answer).to_contain_text("Trying again in")
    phone.click("Close", "Play now with bots")
    phone.settle()
    assert phone.table_id() != ann.table_id


def test_a_host_who_is_there_can_refuse_a_claim(visit, api):
    seats = api.create(settings={"host_claim_seconds": 600})
    ann, bob = visit(seats=seats[:1]), visit(seats=seats[1:2])
    bob.click("Take over as host", "Take over as host")
    expect(bob.page.get_by_text("Bob becomes the host in")).to_be_visible()
    ann.click("Stay host")
    expect(bob.page.get_by_text("Bob becomes the host in")).to_have_count(0)


def test_joining_on_the_hosts_phone_keeps_both_seats(visit, api):
    [host] = api.create(players=["Ann"])
    phone = visit(seats=[host])
    phone.page.goto(f"{api.url}/?code={host.code}")
    phone.join("Bob")
    phone.page.reload()
    holders = phone.page.get_by_role("group", name="Who has the phone").get_by_role("button")
    expect(holders).to_have_text(["Ann", "Bob"])


def test_a_copied_address_says_that_it_only_watches(visit, api):
    stranger = visit(f"/#table={api.create()[0].table_id}")
    expect(stranger.page.get_by_text("You are only watching.")).to_be_visible()
    stranger.page.get_by_role("link", name="Join").click()
    expect(stranger.page.get_by_label("Table code")).to_be_focused()


def test_a_tab_that_wakes_reopens_its_stream_where_it_was(visit, api):
    seats = first_lead(api)
    ann = visit(seats=seats[:1])
    cursor = seats[0].table()["history"]
    with ann.page.expect_request(re.compile(f"/stream\\?after={cursor}&")):
        ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    seats[1].does("play", cards=["9S"])
    expect(ann.feed.get_by_text("Bob plays")).to_have_count(1)


def test_after_a_reset_the_page_goes_back_to_the_restored_table(visit, api):
    seats = first_lead(api)
    restored = {
        "table": api.get(f"{seats[1].path}?include=guide,board", token=seats[1].token).json(),
        "events": [],
        "reset": True,
    }
    bob = visit(seats=[seats[1]])
    bob.click("9 of spades", "Play")
    expect(bob.feed).to_contain_text("Bob plays")
    message = f"id: {restored['table']['history']}\ndata: {json.dumps(restored)}\n\n"
    bob.page.route("**/stream?*", lambda route: route.fulfill(body=message))
    bob.page.evaluate("dispatchEvent(new Event('online'))")
    expect(bob.hand).to_have_count(4)
    expect(bob.feed).not_to_contain_text("Bob plays")
