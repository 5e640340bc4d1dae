"""A second tap never does a different thing, and a keyboard can do all that a finger can."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.api import move, next_move, play_until
from tests.support.processes import eventually
from tests.web.situations import first_lead, second_round, three_players
from tests.web.visitor import LAPTOP, NEXT_CONTROL, PHONE, SMALL_LANDSCAPE, SMALL_PHONE

DOUBLE_TAP_MS = 225
# Near its top left corner, which no other card covers.
SPOT = """control => {
  const { x, y } = control.getBoundingClientRect();
  return [x + 16, y + 16];
}"""


def tap(phone, spot, gap_ms=1000):
    phone.page.evaluate("gap => (window.tapGapMs = gap)", gap_ms)
    phone.page.mouse.click(*spot)
    phone.settle()


def tap_twice(phone, control):
    """The worst case: the page has answered the first tap before the second lands."""
    control.scroll_into_view_if_needed()
    spot = control.evaluate(SPOT)
    tap(phone, spot)
    tap(phone, spot, DOUBLE_TAP_MS)
    phone.page.evaluate("window.tapGapMs = 1000")


def star_for_two(api):
    return api.dealt("douchebag", ["Ann", "Bob"], practice={"seed": 2})


def story(seats):
    return [event["text"] for event in seats[0].log()]


def tap_to_the_end(phone, gaps):
    """Gives the hand that was on show after each step."""
    hands = []
    look = f"""() => ({{
      over: document.querySelector(".room").dataset.status === "finished",
      hand: [...document.querySelectorAll(".hand .card")].map(card => card.dataset.card),
      spot: (control => control && ({SPOT})(control))(({NEXT_CONTROL})()),
    }})"""
    while not (screen := phone.page.evaluate(look))["over"]:
        hands.append(screen["hand"])
        assert len(hands) < 150, "The game isn't moving on"
        phone.finish_animations()
        for gap_ms in gaps:
            tap(phone, screen["spot"], gap_ms)
    return hands


def test_president_on_a_shared_phone_is_the_same_with_every_tap_doubled(visit, api):
    hands, outcomes = ("9C AC", "4C KD", "4D 7C"), []
    for gaps in ([1000], [1000, DOUBLE_TAP_MS]):
        seats = three_players(api, hands, {"max_rounds": 2, "exchange": "manual"})
        outcomes.append((tap_to_the_end(visit(seats=seats), gaps), story(seats)))
    single, doubled = outcomes
    assert doubled == single
    shown, _ = doubled
    assert all(hand.split() in shown for hand in hands)


def test_douchebag_on_a_shared_phone_is_the_same_with_every_tap_doubled(visit, api):
    """Single taps make each first legal move, which the API does much faster."""
    single, doubled = star_for_two(api), star_for_two(api)
    play_until(single)
    tap_to_the_end(visit(seats=doubled), [1000, DOUBLE_TAP_MS])
    assert story(doubled) == story(single)


def test_a_doubled_tap_in_a_sheet_does_not_reach_what_is_under_it(visit, api):
    seats = second_round(api)
    president = visit(seats=seats[:1])
    seq = seats[0].table()["seq"]
    tap_twice(president, president.button("Order a drink"))
    tap_twice(president, president.sheet.locator(".choices button").last)
    expect(president.sheet).to_have_count(0)
    expect(president.page.locator(".hand [aria-pressed=true]")).to_have_count(0)
    assert [event["type"] for event in seats[0].page(after=seq)["events"]] == ["drank"]


def test_by_the_real_clock_a_double_click_picks_once_and_a_later_one_unpicks(visit, api):
    bob = visit(seats=[first_lead(api)[1]])
    bob.page.evaluate("window.tapGapMs = null")
    nine = bob.button("9 of spades")
    nine.evaluate("async card => { card.click(); await null; card.click(); }")
    assert nine.get_attribute("aria-pressed") == "true"
    eventually(lambda: nine.click() or nine.get_attribute("aria-pressed") == "false")


def test_quick_taps_on_two_cards_and_play_all_count(visit, api):
    seats = first_lead(api)
    bob = visit(seats=[seats[1]])
    bob.page.evaluate("gap => (window.tapGapMs = gap)", DOUBLE_TAP_MS)
    bob.click("7 of hearts", "7 of diamonds", "Play")
    expect(bob.hand).to_have_count(2)


def spots_on(control):
    """Near each corner of it."""
    box = control.bounding_box()
    return [
        (box["x"] + box["width"] * across, box["y"] + box["height"] * down)
        for across in (0.1, 0.9)
        for down in (0.1, 0.9)
    ]


@pytest.mark.parametrize("viewport", [SMALL_PHONE, SMALL_LANDSCAPE, LAPTOP])
def test_a_slow_second_tap_on_play_or_pass_leaves_the_next_hand_covered(visit, api, viewport):
    phone = visit(seats=first_lead(api), viewport=viewport)
    phone.click("I'm Bob: take the phone", "9 of spades")
    for button, follower in (("Play", "Cat"), ("Pass", "Dan")):
        spots = spots_on(phone.button(button))
        tap(phone, spots[0])
        expect(phone.button(f"I'm {follower}: take the phone")).to_be_visible()
        for spot in spots:
            tap(phone, spot, 900)
        expect(phone.hand).to_have_count(0)
        phone.click(f"I'm {follower}: take the phone")


@pytest.mark.parametrize("viewport", [SMALL_PHONE, SMALL_LANDSCAPE, LAPTOP])
def test_a_slow_second_tap_on_the_last_move_leaves_the_standings(visit, api, viewport):
    played_out, seats = star_for_two(api), star_for_two(api)
    last_turn = play_until(played_out)["turn"] - 1
    play_until(seats, lambda table: table["turn"] == last_turn)
    phone = visit(seats=seats, viewport=viewport)
    spots = spots_on(phone.page.locator(".moves .primary"))
    tap(phone, spots[0])
    expect(phone.button("Rematch")).to_be_visible()
    for spot in spots:
        tap(phone, spot, 400)
    assert seats[0].table()["status"] == "finished"


def test_a_confirmation_that_comes_up_under_the_finger_waits_for_it_to_go(visit, api):
    ann = visit(seats=first_lead(api)[:1], viewport=PHONE)
    ann.click("Menu", "End the game")
    box = ann.sheet.locator(".danger").bounding_box()
    ann.click("Close", "Menu")
    # In one go, since a busy machine could be slower than any finger.
    hidden = ann.button("End the game").evaluate(
        """async (button, { x, y }) => {
          const tap = { bubbles: true, detail: 1, clientX: x + 30, clientY: y + 20 };
          dispatchEvent(new Event("pointerdown"));
          button.dispatchEvent(new MouseEvent("click", tap));
          await new Promise(requestAnimationFrame);
          return getComputedStyle(document.querySelector("dialog .danger")).visibility;
        }""",
        box,
    )
    assert hidden == "hidden"
    ann.click("End the game")
    expect(ann.results).to_be_visible()


def test_a_quick_tap_somewhere_else_counts_even_on_what_has_just_appeared(visit, api):
    seats = api.create("douchebag", ["Ann", "Bob"], practice={"scene": "drinking"})
    ann = visit(seats=seats[:1])
    turn = seats[0].table()["turn"]
    ann.page.evaluate("window.tapGapMs = 280")
    ann.page.locator(".moves .primary").click()
    ann.page.locator("button.zone").first.click()
    eventually(lambda: seats[0].table()["turn"] == turn + 2)

    ann = visit()
    ann.page.evaluate("window.tapGapMs = 100")
    ann.page.get_by_role("radio", name="President").check()
    ann.click("Play now with bots")
    expect(ann.hand).not_to_have_count(0)


def test_tapping_both_cards_of_a_pair_plays_it_and_tapping_one_again_drops_it(visit, api):
    seats = first_lead(api)
    seats[1].does("play", cards=["7C", "7D"])
    cat = visit(seats=[seats[2]])
    cat.click("8 of clubs", "8 of diamonds", "8 of diamonds")
    expect(cat.lifted).to_have_count(0)
    cat.click("8 of clubs", "8 of diamonds", "Play")
    expect(cat.hand).to_have_count(2)
    assert cat.cards() == ["4C", "KS"]


@pytest.mark.parametrize(
    ("game", "scene"),
    [("president", "lead"), ("douchebag", "initial_pull"), ("douchebag", "choosing")],
)
def test_tapping_what_a_hint_names_makes_that_move(visit, api, game, scene):
    seat, *_ = api.create(game, ["Ann"], practice={"scene": scene})
    ann, turn = visit(seats=[seat]), seat.table()["turn"]
    ann.click("Hint")
    expect(ann.lifted).not_to_have_count(0)
    for thing in ann.lifted.element_handles():
        thing.click(position={"x": 12, "y": 12})
    if game == "president":
        ann.click("Play")
    ann.settle()
    assert seat.table()["turn"] == turn + 1


def test_deliberate_taps_on_a_switch_that_has_just_appeared_all_count(visit, api):
    seats = first_lead(api)
    ann = visit(seats=seats[:1])
    ann.page.evaluate("window.tapGapMs = 420")
    ann.click("Menu")
    for _ in range(3):
        ann.switch("No alcohol").click()
    ann.settle()
    assert [event["type"] for event in seats[0].log()].count("opt_out_changed") == 3


def test_a_move_that_goes_leaves_every_other_in_its_place(visit, api):
    seats = second_round(api)
    play_until(seats, lambda table: table["state"]["top"])
    while "slow_sweep" not in [action["type"] for action in seats[0].table()["legal_actions"]]:
        seat, _ = next_move(seats)
        seat.does("pass")
    president = visit(seats=seats[:1])
    places = """buttons => buttons.map(b => [b.textContent, b.offsetLeft, b.offsetTop])"""
    buttons = president.page.locator(".manners button:not(.more), .confirm, .hint-button")
    expect(president.button("Too slow!")).to_be_enabled()
    before = buttons.evaluate_all(places)
    president.page.clock.set_fixed_time(time.time())
    president.settle(move(seats)["table"]["version"])
    expect(president.button("Too slow!")).to_be_disabled()
    assert buttons.evaluate_all(places) == before


def press_next_control(phone):
    page = phone.page
    for _ in range(40):
        if page.evaluate(f"document.activeElement === ({NEXT_CONTROL})()"):
            page.keyboard.press("Enter")
            return phone.settle()
        page.keyboard.press("Tab")
    raise AssertionError("Tab never reaches the next control")


def test_president_is_played_to_its_end_by_keyboard_and_turns_are_announced(visit, api):
    seats = three_players(api, ("3C AC", "4C 5D", "4D 6C"), {"max_rounds": 1})
    phone = visit(seats=seats)
    press_next_control(phone)
    status = phone.prompt.get_by_role("status")
    expect(status).to_contain_text("Your turn, Bob You lead.")
    expect(phone.prompt.locator(".lines")).to_be_focused()
    press_next_control(phone), press_next_control(phone)
    expect(phone.page.locator(".spoken[role=status]")).to_have_text("Bob plays 3♣.")
    while not phone.results.count():
        press_next_control(phone)
    expect(status).to_contain_text("Bob wins.")


def test_each_kind_of_move_in_douchebag_is_made_by_keyboard(visit, api):
    seats = star_for_two(api)
    phone = visit(seats=seats)
    while seats[0].log()[-1]["type"] != "punched":
        press_next_control(phone)
    play_until(seats, lambda table: table["state"]["finale"])
    phone.settle(move(seats)["table"]["version"])
    while not phone.results.count():
        press_next_control(phone)
