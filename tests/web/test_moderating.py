"""A host's tools against abuse, words that must go, and results that are fair to read."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Api, ok, play_until
from tests.support.operator import KEY, Backend
from tests.web.situations import HANDS, first_lead, second_round
from tests.web.visitor import DESKTOP


def test_namesakes_are_told_apart_and_an_erased_player_goes_without_a_reload(
    visit, start_server, redis_server
):
    server = start_server("--redis-url", redis_server.url, "--operator-keys", KEY)
    backend = Backend(Api(server.url))
    ann, _, _, zelda = backend.create(
        players=["ann-1", "sam-2", "sam-3", "zelda-4"], settings={"chat": True}
    )
    backend.does(ann, "deal")
    ann.does(**ann.table()["legal_actions"][0])
    player = visit(f"/#table={ann.table_id}&token={ann.token}", origin=server.url, viewport=DESKTOP)
    expect(player.page.locator("button.seat .name")).to_have_text(["Sam", "Sam (2)", "Zelda"])
    zelda.does("say", text="My secret")
    expect(player.ticker).to_contain_text("Zelda says: “My secret”")
    ok(backend.erase("zelda-4"))
    expect(player.feed).to_contain_text("is erased")
    expect(player.feed.get_by_role("listitem").last).to_contain_text("Ann joins")
    assert "Zelda" not in player.text()
    assert "My secret" not in player.text()


def test_a_host_removes_a_message_mutes_its_author_and_turns_chat_off(visit, api):
    ann, bob, cat, *_ = first_lead(api, settings={"chat": True, "moderation": True})
    host, author = visit(seats=[ann]), visit(seats=[bob])
    cat.does("say", text="Hello")
    bob.does("say", text="An insult")
    host.click("Chat", "Remove a message: Bob says: “An insult”")
    for visitor in (host, author):
        expect(visitor.feed).not_to_contain_text("An insult")
        expect(visitor.feed).to_contain_text("Hello")
        assert "An insult" not in visitor.text()

    host.click("Close", "Menu", "Mute", "Bob")
    author.click("Chat")
    expect(author.sheet).to_contain_text("The host has muted you.")
    expect(author.sheet.get_by_role("textbox")).to_have_count(0)
    host.click("Menu")
    host.switch("Chat").click()
    expect(author.sheet).to_contain_text("Chat is off.")


def test_a_table_made_here_needs_no_setting_and_its_code_can_be_replaced(visit, api):
    ann = visit()
    with ann.page.expect_request("**/v1/tables?*") as creation:
        ann.start("Douchebag", "Ann")
    assert creation.value.post_data_json["settings"] == {}
    code = ann.page.locator(".invitation .code")
    old = code.inner_text()
    ann.click("Menu", "New join code", "New join code")
    expect(code).not_to_have_text(old)
    new = code.inner_text()
    expect(ann.page.locator(".invitation .link")).to_contain_text(new)
    assert api.join(new, "Bob").table_id == ann.table_id()
    ann.page.get_by_role("link", name="Last Call").click()
    expect(ann.page.get_by_role("link", name=f"Back to {new} as Ann")).to_be_visible()


def test_with_notes_off_a_move_asks_for_no_words(visit, api):
    vice = visit(seats=second_round(api, settings={"notes": False})[1:2])
    vice.click("On to the next round", "Toast the President")
    expect(vice.feed).to_contain_text("toasts the President.")


@pytest.mark.parametrize("spectators", [True, False])
def test_a_covered_phone_shows_the_pile_the_prompt_and_the_chat_but_no_hand(visit, api, spectators):
    _, bob, *_ = seats = first_lead(api, settings={"spectators": spectators, "chat": True})
    phone = visit(seats=seats)
    bob.does("play", cards=["9S"]), bob.does("say", text="Beat that")
    expect(phone.ticker).to_contain_text("Bob says: “Beat that”")
    expect(phone.prompt).to_have_text("Waiting for Cat.")
    expect(phone.page.locator("[data-card]")).to_have_attribute("data-card", "9S")
    phone.click("Chat")
    expect(phone.sheet).to_contain_text("Beat that")
    phone.click("Close", "I'm Cat: take the phone")
    expect(phone.hand).to_have_count(4)
    assert phone.cards() == HANDS["Cat"].split()


def test_a_removed_name_goes_from_the_whole_page_without_a_reload(visit, api):
    host, _, cat = api.create(players=["Ann", "Rudeword", "Cat"])
    ann, guest = visit(seats=[host]), visit(seats=[cat], viewport=DESKTOP)
    guest.click("API calls")
    ann.click("Menu", "Remove the name", "Rudeword")
    for visitor in (ann, guest):
        expect(visitor.feed).to_contain_text("Player 2 joins the table.")
        assert "Rudeword" not in visitor.text()
    expect(guest.page.locator(".api-panel")).not_to_contain_text("/stream")


def test_what_the_operator_fixed_cannot_be_loosened_in_a_form(visit, start_server, redis_server):
    flags = ("--wording", "clean", "--max-shots-per-turn", 3)
    server = start_server("--redis-url", redis_server.url, *flags)
    ann = visit(origin=server.url)
    ann.page.evaluate("""localStorage["lastcall.preferences"] = '{"wording": "classic"}'""")
    ann.page.reload()
    for summary in ("Options", "Change the options"):
        ann.page.get_by_text(summary, exact=True).click()
        cap = ann.page.get_by_role("spinbutton", name="Most shots a turn")
        expect(cap).to_have_attribute("max", "3")
        expect(ann.page.get_by_role("combobox", name="Forfeits")).to_be_visible()
        expect(ann.page.get_by_role("combobox", name="Wording")).to_have_count(0)
        if summary == "Options":
            ann.start("President", "Ann")


def test_a_stand_in_is_shown_as_one_until_the_host_is_back(visit, api):
    ann, seat = api.create(players=["Ann", "Bob"])
    bob = visit(seats=[seat])
    ann.does("step_away")
    expect(bob.page.locator(".guests")).to_contain_text("You · Stands in for Ann")
    bob.click("Menu")
    expect(bob.sheet).to_contain_text("Bob hosts until Ann is back.")
    ann.does("come_back")
    expect(bob.sheet).not_to_contain_text("hosts until")


def test_a_game_ended_before_any_round_names_no_winner(visit, api):
    ann, *_ = first_lead(api)
    ann.does("end")
    player = visit(seats=[ann])
    expect(player.results.get_by_role("heading")).to_have_text("No round was finished")
    expect(player.results.locator(".first, .confetti")).to_have_count(0)
    assert " win" not in player.prompt.inner_text()


def test_the_standings_mark_who_was_absent_and_who_left(visit, api):
    names, settings = ["Ann", "Bob", "Cat"], {"bot_delay_ms": 0}
    ann, bob, cat = api.dealt("douchebag", names, options={"target": "left"}, settings=settings)
    bob.does("step_away"), cat.does("leave")
    play_until([ann])
    rows = visit(seats=[ann]).results.locator("tbody .caption")
    expect(rows).to_have_text(["Ann", "BobMostly absent", "CatLeft"])
