"""The controls of the two games."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import move
from tests.web.situations import deck_of, first_lead, second_round


def test_play_now_deals_a_hand_against_bots(visit):
    ann = visit()
    ann.start("President", "", button="Play now with bots")
    expect(ann.hand).to_have_count(10)
    expect(ann.page.locator(".seat .bot")).to_have_count(4)
    expect(ann.prompt).to_contain_text("Your turn")


def test_options_picked_on_the_first_screen_reach_the_table(visit, api):
    ann = visit()
    ann.page.get_by_text("Options", exact=True).click()
    ann.switch("Full Circle").click()
    target = ann.page.get_by_role("combobox", name="Target")
    expect(target.locator(":checked")).to_have_text("Left to the variations")
    ann.page.get_by_role("spinbutton", name="Seconds a turn").fill("45")
    ann.start("Douchebag", "Ann")
    table = api.get(f"/v1/tables/{ann.table_id()}").json()
    assert (table["options"]["target"], table["settings"]["turn_seconds"]) == ("right", 45)

    ann.page.get_by_text("Change the options").click()
    ann.page.get_by_role("spinbutton", name="Seconds a turn").fill("")
    ann.switch("Full Circle").click()
    expect(ann.page.get_by_role("combobox", name="Target")).to_have_value("0")
    table = api.get(f"/v1/tables/{ann.table_id()}").json()
    assert (table["options"]["target"], table["settings"]["turn_seconds"]) == ("chosen", None)


def test_the_very_cards_picked_are_played_whatever_suits_are_listed(visit, api):
    seats = first_lead(api)
    bob = visit(seats=[seats[1]])
    bob.click("7 of hearts", "7 of diamonds", "Play")
    expect(bob.hand).to_have_count(2)
    assert bob.cards() == ["7C", "9S"]
    assert seats[0].table()["state"]["top"] == ["7D", "7H"]


def test_one_tap_picks_a_pair(visit, api):
    seats = first_lead(api)
    seats[1].does("play", cards=["7C", "7D"])
    cat = visit(seats=[seats[2]])
    cat.click("8 of diamonds", "Play")
    expect(cat.hand).to_have_count(2)
    assert cat.cards() == ["4C", "KS"]


def test_half_a_move_asks_for_the_rest(visit, api):
    ann = visit(seats=api.dealt("douchebag", ["Ann", "Bob"])[:1])
    ann.click("Pile 1, 10 cards")
    expect(ann.prompt).to_contain_text("Pick more to complete the move.")


def test_a_card_moves_from_my_hand_or_from_its_players_seat_and_then_to_the_heap(visit, api):
    seats = first_lead(api)
    bob = visit(seats=[seats[1]], motion="no-preference")
    bob.page.evaluate("""() => {
      const animate = Element.prototype.animate;
      window.flights = [];
      Element.prototype.animate = function (frames, ...rest) {
        const down = parseFloat(frames.translate[0].split(" ")[1]);
        const from = down > 80 ? "below" : down < -40 ? "above" : "nearby";
        flights.push([this.dataset.card, from, this.closest(".zone").dataset.zone]);
        return animate.call(this, frames, ...rest);
      };
    }""")
    bob.click("9 of spades", "Play")
    expect(bob.hand).to_have_count(3)
    bob.finish_animations()
    bob.settle(seats[2].does("play", cards=["KS"])["table"]["version"])
    assert bob.page.evaluate("flights") == [
        ["9S", "below", "top"],
        ["9S", "nearby", "pile"],
        ["KS", "above", "top"],
    ]


def test_the_countdown_follows_the_servers_clock_not_the_phones(visit, api):
    seats = first_lead(api, settings={"turn_seconds": 600})
    bob = visit(seats=[seats[1]])
    bob.page.add_init_script("{ const now = Date.now; Date.now = () => now() + 3600e3; }")
    bob.page.reload()
    timer = bob.page.get_by_role("timer")
    first = int(timer.inner_text())
    assert 500 < first <= 600
    expect(timer).not_to_have_text(str(first))


def test_the_exchange_by_hand(visit, api):
    president, *_, last = second_round(api, options={"exchange": "manual"})
    giver = visit(seats=[last])
    expect(giver.prompt).to_contain_text("your 2 best cards")
    given = giver.cards()[:2]
    giver.hand.nth(0).click()
    giver.hand.nth(1).click()
    giver.click("Give")
    expect(giver.page.locator(f"[data-zone=gift-{last.id}] .back")).to_have_count(2)
    table = president.does(**president.table()["legal_actions"][0])["table"]
    assert set(given) <= set(table["state"]["hand"])


def test_an_order_and_a_board_meeting(visit, api):
    seats = second_round(api)
    president, vice = visit(seats=seats[:1]), visit(seats=seats[1:2])
    vice.click("On to the next round")
    president.manner("Order a drink")
    president.sheet.get_by_role("textbox").fill("For <b>that</b> look")
    president.click(vice.page.locator(".seat.you .name").inner_text())
    expect(vice.news).to_contain_text("For <b>that</b> look")

    president.manner("Board meeting")
    expect(vice.page.locator(".facts")).to_contain_text(re.compile("board meeting", re.IGNORECASE))
    expect(vice.button("Stop drinking")).to_have_count(0)
    president.settle()
    president.manner("Stop drinking")
    vice.settle(seats[0].table()["version"])
    vice.manner("Stop drinking")
    vice.settle()
    assert seats[0].table()["state"]["meeting"] == [seat.id for seat in seats[2:]]


def test_a_drastic_move_asks_first_and_says_what_is_at_stake(visit, api):
    seats = second_round(api)
    president = visit(seats=seats[:1])
    president.manner("Touch the pile")
    expect(president.sheet).to_contain_text("You swap titles with the lowest rank")
    president.click("Close")
    assert seats[0].table()["state"]["seats"][0]["rank"] == "president"
    president.manner("Touch the pile")
    president.click("Touch the pile")
    expect(president.page.locator(".seat.you .role")).to_have_text("Asshole")


def test_a_rule_earned_is_typed_and_stays_on_show_as_text(visit, api):
    # Bob is dealt the first card of every round, and runs out on aces that nobody can beat.
    deck = deck_of(["AC AD", "3C 4C", "3D 4D", "3H 4H", "3S 4S"])
    seats = api.dealt(practice={"decks": [deck] * 3}, options={"free_return": True})
    while not any(a["type"] == "make_rule" for a in seats[1].table()["legal_actions"]):
        assert move(seats)["table"]["state"]["round"] <= 3
    bob = visit(seats=[seats[1]])
    expect(bob.results).to_be_visible()
    expect(bob.button("Ask for a refill")).to_be_visible()
    bob.manner("Make a rule")
    bob.sheet.get_by_role("textbox").fill("<script>alert(1)</script>")
    bob.page.keyboard.press("Enter")
    expect(bob.sheet).to_have_count(0)
    move(seats)
    expect(bob.page.locator(".facts li").filter(has_text="Bob's rule")).to_contain_text(
        "<script>alert(1)</script>"
    )


def test_a_hint_lifts_piles_and_a_button_pulls_them(visit, api):
    seats = api.dealt("douchebag", ["Ann", "Bob"], practice={"seed": 2})
    ann = visit(seats=seats[:1])
    ann.click("Hint")
    expect(ann.page.locator(".zone[aria-pressed=true]")).to_have_count(2)
    ann.click("Pull")
    expect(ann.page.locator(".turned")).to_have_count(2)


def test_presets_and_bot_levels_come_before_the_options(visit, api):
    ann = visit()
    ann.page.get_by_role("radio", name="President").check()
    ann.page.get_by_role("radio", name="Tycoon", exact=True).check()
    expect(ann.page.get_by_text("5 to 16 players")).to_have_count(0)
    ann.page.get_by_role("radio", name="Hard").check()
    ann.page.get_by_text("Options", exact=True).click()
    expect(ann.page.get_by_role("spinbutton", name="Rounds")).to_have_value("3")
    ann.page.get_by_role("spinbutton", name="Rounds").fill("2")
    ann.start("President", "Ann")
    table = api.get(f"/v1/tables/{ann.table_id()}").json()
    assert (table["options"]["eight_cuts"], table["options"]["max_rounds"]) == (True, 2)
    assert table["settings"]["bot_level"] == "hard"
    rules = ann.page.get_by_role("list", name="Options in force").locator("b")
    expect(rules).to_have_text([re.compile("Tycoon"), "Rounds: 2", re.compile("Hard")])

    ann.page.get_by_role("radio", name="Daifugo", exact=True).check()
    ann.page.get_by_role("radio", name="Easy").check()
    expect(rules).to_have_text([re.compile("Daifugo"), "Rounds: 2", re.compile("Easy")])


@pytest.mark.parametrize("in_lobby", [False, True])
def test_a_rule_brings_what_it_needs_can_be_switched_off_and_outlasts_a_preset(visit, in_lobby):
    ann = visit()
    ann.page.get_by_role("radio", name="President").check()
    if in_lobby:
        ann.start("President", "Ann")
    ann.page.get_by_text("Change the options" if in_lobby else "Options", exact=True).click()
    jokers, spade = (ann.switch(re.compile(f"^{name}")) for name in ("Jokers", "Three of spades"))
    use, social = (
        ann.page.get_by_role("combobox", name=name) for name in ("What jokers do", "Social card")
    )
    spade.check()
    expect(jokers).to_be_checked()
    expect(use.locator(":checked")).to_have_text("Stand for any card")
    ann.page.get_by_role("radio", name="House party", exact=True).check()
    expect(social.locator(":checked")).to_have_text("4")
    expect(spade).to_be_checked()
    social.select_option(label="Off")
    jokers.uncheck()
    expect(spade).not_to_be_checked()
    ann.settle() if in_lobby else ann.start("President", "Ann")
    rules = ann.page.get_by_role("list", name="Options in force").locator("b")
    expect(rules).to_have_text([re.compile("House party"), "Social card: Off"])


def test_one_bot_gets_a_level_of_its_own(visit, api):
    [host] = api.create(players=["Ann"])
    ann = visit(seats=[host])
    ann.click("Add a bot: Hard", "Add a bot")
    expect(ann.page.locator(".guests small")).to_have_text(["You · Host", "Hard", "Normal"])


def test_a_rematch_against_bots_deals_at_once(visit, api):
    [host] = api.dealt("douchebag", ["Ann"], bots=2)
    host.does("end")
    ann = visit(seats=[host])
    ann.click("Rematch")
    expect(ann.page.locator("button.zone")).to_have_count(5)
