"""The page says what to do, why not, what happened to me, and how it ended."""

import re

import pytest
from playwright.sync_api import expect

from service.engine.cards import PACK
from tests.support.api import NAMES, move, next_move, play_until
from tests.web.situations import first_lead, three_players


def test_the_prompt_a_greyed_card_a_hint_and_the_rules(visit, api):
    seats = first_lead(api, options={"pass_locks_out": True})
    seats[1].does("play", cards=["7C", "7D"])
    cat = visit(seats=[seats[2]])
    lifted = cat.page.locator(".hand [aria-pressed=true]")
    expect(cat.prompt).to_contain_text("Play a pair higher than 7.")
    cat.click("king of spades")
    expect(cat.answer).to_contain_text("You hold too few of this rank.")
    expect(lifted).to_have_count(0)
    cat.click("How to play")
    expect(cat.sheet.get_by_role("heading", name="Passing locks you out")).to_be_visible()
    cat.click("Close", "Hint")
    hint = api.get(f"{seats[2].path}/hint", token=seats[2].token).json()
    expect(cat.answer).to_have_text(hint["text"])
    expect(lifted).to_have_count(2)
    cat.click("Pass")
    expect(cat.seat(seats[2])).to_contain_text("Sits out")
    expect(lifted).to_have_count(0)
    expect(cat.answer).to_be_empty()


def test_im_back_stays_put_in_the_lobby_and_at_the_table(visit, api):
    ann, seat = api.create("douchebag", ["Ann", "Bob"])
    seat.does("step_away")
    bob = visit(seats=[seat])
    place = bob.button("I'm back").bounding_box()
    bob.settle(ann.does("deal")["table"]["version"])
    assert bob.button("I'm back").bounding_box() == place
    bob.click("I'm back")
    expect(bob.page.get_by_text("a bot has your seat")).to_have_count(0)


def test_a_rounds_result_stays_until_seen_and_the_end_has_standings(visit, api):
    seats = three_players(api, settings={"reveal": True})
    cat = visit(seats=[seats[2]])
    play_until(seats, lambda table: table["state"]["round"] == 2)
    cat.settle(seats[0].table()["version"])
    expect(cat.results.get_by_role("columnheader")).to_have_text(
        ["This round", "Player", "Total score"]
    )
    expect(cat.results.get_by_role("row", name="Bob")).to_have_text(re.compile("Bob.*President2"))
    expect(cat.page.locator(".confetti")).to_have_count(0)
    cat.click("See the deal")
    expect(cat.sheet.get_by_label("ace of clubs")).to_be_visible()
    cat.click("Close", "On to the next round")
    expect(cat.hand).to_have_count(2)
    expect(cat.seat(seats[1]).locator(".score")).to_have_text("Score 2")
    seats[0].does("end")
    expect(visit(seats=[seats[1]]).page.locator(".confetti")).to_have_count(1)
    expect(cat.results).to_contain_text("Final standings")
    expect(cat.prompt).to_contain_text("Bob wins. Ann can call a rematch.")
    seats[0].does("rematch")
    expect(cat.prompt).to_have_text("Waiting for Ann to start the game.")


def test_after_a_quit_the_rounds_result_has_the_titles_that_now_hold(visit, api):
    seats = api.dealt(options={"hand_size": 3}, players=[*NAMES, "Fay"], practice={"seed": 1})
    table = play_until(seats, lambda table: table["state"]["phase"] == "dealing")
    by_id = {seat.id: seat for seat in seats}
    winner, second, *_ = (by_id[seat["player_id"]] for seat in table["state"]["seats"])
    player = visit(seats=[second])
    winner.does("leave")
    rows = player.results.locator("tbody tr")
    expect(rows).to_have_count(5)
    expect(rows.first).to_contain_class("you")
    expect(rows.first.locator("small")).to_have_text("President")
    expect(rows.locator("td:last-child")).to_have_text(["4", "3", "2", "1", "0"])


def test_the_standings_show_the_last_rounds_titles(visit, api):
    seats = three_players(api, options={"max_rounds": 1})
    play_until(seats)
    first = visit(seats=seats[:1]).results.locator(".first .caption")
    expect(first).to_have_text("BobLast round: President")


def test_punches_that_i_must_give_are_shown_as_the_other_players(visit, api):
    seats = api.create("douchebag", ["Ann", "Bob"], practice={"scene": "punching"})
    forfeit = seats[0].table()["forfeit"]
    assert forfeit["player_id"] == seats[1].id
    chip = visit(seats=seats[:1]).page.locator(".owed > *")
    expect(chip).to_have_text(["For Bob", f"Punches{forfeit['punches']}"])


def test_someone_who_has_left_is_not_reported_as_drinking(visit, api):
    settings = {"bot_delay_ms": 0}
    host, bob, _ = api.dealt(
        "douchebag", ["Ann", "Bob", "Cat"], settings=settings, practice={"seed": 2}
    )
    ann = visit(seats=[host])
    bob.does("leave")
    assert move([host])["table"]["state"]["owed"] > 0
    ann.settle(host.does("choose_target", player_id=bob.id)["table"]["version"])
    expect(ann.feed).to_contain_text("Bob takes over as dealer")
    expect(ann.feed).not_to_contain_text("shot")


def test_caps_and_opt_outs_show_on_the_button_the_chip_and_the_seat(visit, api):
    settings = {"max_shots_per_turn": 1}
    seats = api.dealt("douchebag", ["Ann", "Bob"], settings=settings, practice={"seed": 2})
    owed = play_until(seats, lambda table: (f := table["forfeit"]) and f["points"])["state"]["owed"]
    seat = next_move(seats)[0]
    target = visit(seats=[seat])
    chip = target.page.locator(".owed > span")
    expect(chip).to_have_text(["Shots1", f"Points{owed - 1}"])
    target.click("Menu")
    expect(target.sheet).to_contain_text("Most shots a turn: 1Any more become points.")
    target.switch("No alcohol").click()
    target.click("Close")
    expect(chip).to_have_text([f"Points{owed}"])
    expect(target.button(f"Take {owed} points")).to_be_visible()
    expect(target.seat(seat)).to_contain_text("No alcohol")


def test_a_finale_worth_nothing_is_shown(visit, api):
    deck = [card for card in PACK if card not in ("5C", "5D")] + ["5C", "5D"]
    options, practice = {"finale": "difference"}, {"decks": [deck]}
    seats = api.dealt("douchebag", ["Ann", "Bob"], options=options, practice=practice)
    play_until(seats)
    ann = visit(seats=seats[:1])
    expect(ann.results).to_contain_text("The centre cards are 5♣ 5♦, which count 0.")
    expect(ann.results.locator(".card")).to_have_count(2)


def test_the_language_starts_as_the_browsers_and_can_be_switched(visit, api):
    bob = visit(seats=[first_lead(api)[1]], locale="es-MX")
    expect(bob.button("Cómo jugar")).to_be_visible()
    expect(bob.button("Jugar")).to_be_visible()
    bob.click("Menú")
    bob.page.get_by_label("Idioma").select_option("de")
    expect(bob.sheet.get_by_role("heading")).to_have_text("Menü")
    expect(bob.feed).to_contain_text("teilt Runde 1 aus")
    bob.page.reload()
    expect(bob.prompt).to_contain_text("Du bist dran Du spielst aus.")
    expect(bob.page.locator("html")).to_have_attribute("lang", "de")


@pytest.mark.parametrize(
    ("browser_tag", "chosen", "words"),
    [
        ("fr-CA", "fr-FR", "Play now with bots"),
        ("es-MX", "es-MX", "Jugar ya con bots"),
        ("zh-TW", "zh-Hant-TW", "Play now with bots"),
    ],
)
def test_the_page_takes_the_servers_closest_language_whatever_it_lists(
    visit, browser_tag, chosen, words
):
    ann = visit(locale=browser_tag)
    listed = ["en", "sr@latin", "", "es", "es-MX", "fr-FR", "zh", "zh-Hant-TW", "de-u-co-phonebk"]

    def with_more(route):
        route.fulfill(json=route.fetch().json() | {"locales": listed})

    ann.page.route("**/v1/games*", with_more)
    with ann.page.expect_response(re.compile(f"locale={chosen}")):
        ann.page.reload()
    expect(ann.page.locator(".language")).to_have_value(chosen)
    expect(ann.button(words)).to_be_visible()
