"""On every kind of screen, in three languages, nothing is covered, no word is cut or split, and
axe passes.

To look at the screens too, name a folder for their pictures in `SCREENSHOTS`.
"""

import itertools

import pytest
from playwright.sync_api import expect

from tests.support.api import move, next_move, play_until
from tests.web.situations import FULL_TABLE, LONG_NAMES, crowded_meeting, deck_of, first_lead
from tests.web.visitor import MISFITS, SMALL_LANDSCAPE, SMALL_PHONE

PARTY = {"turn_seconds": 600, "host_claim_seconds": 600, "chat": True, "reveal": True}


def before_the_game(visit, api, names):
    seats = api.create(players=names, settings=PARTY)
    ann = visit(seats=seats[:1])
    yield "lobby", ann
    ann.page.get_by_text("Change the options").click()
    ann.settle(seats[1].does("claim_host")["table"]["version"])
    yield "options and a claim", ann
    ann.click("Stay host", "Menu")
    yield "menu", ann
    if len(names) == 5:
        ann.page.get_by_role("link", name="Home").click()
        ann.page.get_by_text("Options", exact=True).click()
        yield "home", ann
        ann.click("Recover a seat")
        yield "recovery", ann


def president(visit, api, names):
    options = {"exchange": "manual", "hand_size": 11 if len(names) == 5 else 6}
    seats = api.dealt(players=names, options=options, settings=PARTY, practice={"seed": 1})
    play_until(seats, lambda table: table["state"]["phase"] == "dealing")
    order = [seat["player_id"] for seat in seats[0].table()["state"]["seats"]]
    first, second, *_, last = sorted(seats, key=lambda seat: order.index(seat.id))
    player = visit(seats=[last])
    yield "result", player
    player.click("Deal", "Hint")
    expect(player.answer).not_to_be_empty()
    yield "exchange and a hint", player
    play_until(seats, lambda table: table["state"]["phase"] == "playing")
    move(seats)
    first.does("order_drink", player_id=last.id, text="For that look")
    second.does("order_drink", player_id=last.id)
    player.settle(second.does("say", text="Hurry up")["table"]["version"])
    yield "news", player
    player.click("OK")
    first.does("call_meeting")
    while (awaited := next_move(seats)[0]) is not last:
        table = awaited.does("pass")["table"]
    player.settle(table["version"])
    yield "a turn in a meeting", player
    player.click("Chat")
    yield "chat", player
    player.click("Close", "How to play")
    player.sheet.locator("h3").first.wait_for()
    yield "rules", player
    phone = visit(seats=seats)
    yield "a covered phone", phone
    phone.take_as(first)
    phone.manner("Order a drink")
    yield "order", phone
    player.click("Close", "Menu", "API calls")
    player.settle(seats[0].does("end")["table"]["version"])
    yield "standings and API panel", player


def douchebag(visit, api, names):
    seats = api.dealt("douchebag", names, settings=PARTY, practice={"seed": 2})
    seats[1].does("opt_out", of="alcohol"), seats[1].does("opt_out", of="contact")
    dealer = visit(seats=seats[:1])
    yield "star", dealer
    dealer.settle(move(seats)["table"]["version"])
    yield "picking a player", dealer
    move(seats)
    dealer.settle(seats[0].does("step_away")["table"]["version"])
    yield "away, and a forfeit", dealer
    screen = api.post(f"{seats[1].path}/screen", {}, token=seats[1].token).json()
    tv = visit(f"/#watch={seats[0].table_id}&screen={screen['stream_token']}")
    tv.settle()
    yield "TV", tv
    seats[0].does("come_back")
    dealer.settle(play_until(seats, lambda t: t["state"]["phase"] == "punching")["version"])
    yield "punches", dealer
    dealer.settle(play_until(seats, lambda table: table["state"]["finale"])["version"])
    yield "the finale's titles", dealer
    dealer.settle(play_until(seats)["version"])
    yield "finale", dealer


def online(visit, api, names):
    ann = visit()
    ann.page.get_by_label("Your name").first.fill(names[-2])
    ann.click("Daifugo 4 players")
    expect(ann.page.locator(".guests .empty")).to_have_count(3)
    yield "a queue's lobby", ann
    ann.page.goto(api.url)
    expect(ann.button("My user")).to_be_visible()
    yield "home of a user", ann
    for sheet in ("My games", "Leaderboard", "My user"):
        ann.click(sheet)
        expect(ann.sheet).not_to_contain_text("Loading")
        yield sheet, ann
        ann.click("Close")


@pytest.mark.parametrize(
    ("screens", "players"),
    [*itertools.product([before_the_game, president, douchebag], [5, 16]), (online, 5)],
)
def test_nothing_is_covered_on_any_screen(visit, api, axe, screens, players):
    faults = []
    for name, visitor in screens(visit, api, LONG_NAMES[3:8] if players == 5 else LONG_NAMES):
        faults += visitor.misfits(f"{name} with {players}")
        if players == 5:
            faults += [f"{name}: {finding}" for finding in visitor.serious_axe_findings(axe)]
        for language in ("es", "de"):
            visitor.speak(language)
            sizes = (SMALL_LANDSCAPE, SMALL_PHONE)
            faults += visitor.misfits(f"{name} with {players} in {language}", sizes)
        visitor.speak("en")
    assert not faults, "\n".join(faults)


def test_the_check_finds_what_covers_a_card_even_if_taps_pass_through_it(visit, api):
    bob = visit(seats=[first_lead(api)[1]])
    bob.page.evaluate("""() => document.body.appendChild(document.createElement("mark")).style
      .cssText = "position: fixed; inset: 80% 0 10%; z-index: 9; pointer-events: none" """)
    covered = [fault for fault in bob.page.evaluate(MISFITS) if "BY <mark" in fault]
    assert any("9 of spades" in fault for fault in covered)


@pytest.mark.parametrize(
    ("style", "fault"),
    [("overflow-wrap: anywhere", "split"), ("overflow: hidden; overflow-wrap: normal", "cut")],
)
def test_the_check_finds_a_word_that_is_split_or_cut(visit, style, fault):
    page = visit().page
    page.locator(".hero p").evaluate(
        "(line, style) => line.style.cssText = `display: block; width: 2rem; ${style}`", style
    )
    assert any(f'"phone" is {fault}' in found for found in page.evaluate(MISFITS))


def test_a_refusal_is_one_red_box_and_copied_is_in_view(visit, api):
    bob = visit(seats=[first_lead(api)[1]])
    bob.excuse_failed_requests("409|422")
    bob.click("9 of spades")
    bob.page.route("**/actions/*", lambda route: route.continue_(post_data={"cards": ["2S"]}))
    bob.click("Play")
    colour = "element => getComputedStyle(element).backgroundColor"
    assert bob.answer.locator("p").evaluate(colour) == bob.prompt.evaluate(colour)

    ann = visit(viewport=SMALL_PHONE)
    ann.click("API calls")
    ann.page.get_by_role("button", name="Copy curl").first.click()
    expect(ann.page.get_by_text("Copied.")).to_be_in_viewport(ratio=1)


def test_the_largest_hand_fits(visit, api):
    ranks = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
    cards = [rank + suit for rank in ranks for suit in "CDHS"] + ["JK", "JK"]
    practice = {"decks": [deck_of(" ".join(cards[seat::3]) for seat in range(3))]}
    options = {"small_table": True, "jokers": True}
    bob = visit(seats=[api.dealt(players=FULL_TABLE[:3], options=options, practice=practice)[1]])
    expect(bob.hand).to_have_count(18)
    assert bob.misfits("eighteen cards") == []


def test_sixteen_long_names_a_meeting_and_five_refills(visit, api):
    player = visit(seats=crowded_meeting(api)[:1])
    player.click("OK")
    assert player.misfits("five refills") == []
    names = player.page.locator(".seat .name").all_text_contents()
    assert {"Alexandra", "Alexander"} < set(names)
    assert len(set(names)) == 16
    titles = player.page.locator(".seat:is(.high, .middle, .low) .role")
    expect(titles).to_have_count(4)
    for title in titles.all():
        expect(title).to_be_in_viewport(ratio=0.9)
    expect(player.button("Stop drinking")).to_be_in_viewport(ratio=1)


def test_the_board_opens_at_its_top(visit, api):
    seats = api.create(players=FULL_TABLE)
    bob = visit(seats=seats[1:2], viewport=SMALL_PHONE)
    assert bob.page.evaluate("scrollTo(0, 500), scrollY") > 0
    bob.settle(seats[0].does("deal")["table"]["version"])
    assert bob.page.evaluate("scrollY") == 0
