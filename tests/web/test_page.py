"""What holds on every screen: text stays text, wording, and the API panel."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.api import move
from tests.support.processes import clean_environment, eventually
from tests.support.tools import program
from tests.web.situations import first_lead, second_round
from tests.web.visitor import DESKTOP, INSECURE_HOST

MARKUP = "<img src=x onerror=alert(1)>"
CLEAN = {"wording": "clean", "forfeits": "points"}
UNCLEAN = re.compile(
    r"douche|bitch|asshole|assplay|pussy|drink|drank|\bsips?\b|shot|beer|alcohol|punch|refill|toast",
    re.IGNORECASE,
)


def test_a_name_that_looks_like_markup_is_shown_as_typed(visit, api):
    [host] = api.create("douchebag", ["Ann"])
    ann, guest = visit(seats=[host], viewport=DESKTOP), visit(f"/?code={host.code}")
    guest.join(MARKUP)
    expect(ann.page.locator(".guests bdi").last).to_have_text(MARKUP)
    ann.click("Deal")
    for page in (ann.page, guest.page):
        expect(page.locator("[data-seat=p2] .name")).to_have_text("<img")
        expect(page.locator(".tallies bdi").last).to_have_text(MARKUP)
        expect(page.locator(".feed")).to_contain_text(f"{MARKUP} joins the table.")
        expect(page.locator("img")).to_have_count(0)


def test_a_clean_points_table_of_douchebag_shows_nothing_else(visit, api):
    seats = api.create("douchebag", ["Ann", "Bob"], settings=CLEAN, practice={"seed": 1})
    assert not UNCLEAN.findall(visit(f"/?code={seats[0].code}").text())
    ann = visit(seats=seats[:1])
    ann.excuse_failed_requests("422")
    ann.page.get_by_text("Change the options").click()
    ann.switch("Gentle").click()
    ann.settle()
    ann.switch("High Aces").click()
    expect(ann.answer).to_contain_text("contradicts “Gentle”")
    assert not UNCLEAN.findall(ann.text())
    table = seats[0].does("deal")["table"]
    ann.click("Menu")
    checked = set()
    while table["status"] == "playing":
        table = move(seats)["table"]
        situation = (table["state"]["phase"], table["state"]["finale"], *table["waiting_on"])
        if situation not in checked:
            checked.add(situation)
            ann.settle(table["version"])
            assert not UNCLEAN.findall(ann.text())


def test_a_clean_points_table_of_president_shows_nothing_else(visit, api):
    seats = second_round(api, settings=CLEAN)
    seats[0].does("call_meeting")
    seats[1].does("request_refill")
    seats[2].does("opt_out", of="alcohol")
    for seat in (seats[0], seats[1], seats[-1]):
        player = visit(seats=[seat])
        player.click("Menu")
        if seat is not seats[0]:
            player.click("Close", "On to the next round", "Menu")
        assert "Underdog" in player.text()
        assert not UNCLEAN.findall(player.text())
    player.page.get_by_role("link", name="Home").click()
    expect(player.page.get_by_role("radio", name="Five-Point Star")).to_be_visible()
    assert not UNCLEAN.findall(player.text())


def test_a_change_of_wording_rewords_the_feed_too(visit, api):
    seats = api.dealt("douchebag", ["Ann", "Bob"], practice={"seed": 1})
    move(seats), move(seats), seats[0].does("end"), seats[0].does("rematch")
    bob = visit(seats=seats[1:])
    expect(bob.feed).to_contain_text("the Bitch")
    seats[0].does("set_options", settings=CLEAN)
    expect(bob.feed).to_contain_text("the Target")
    expect(bob.page.get_by_role("heading", name="Five-Point Star")).to_be_attached()
    assert not UNCLEAN.findall(bob.text())


def test_a_guest_with_a_code_and_a_clean_table_meet_no_wire_name_unasked(visit, api):
    [host] = api.create("douchebag", ["Ann"], settings=CLEAN)
    ann = visit(seats=[host], viewport=DESKTOP)
    expect(ann.page.locator(".invitation")).to_contain_text("/?join")
    guest = visit("/?join")
    guest.page.get_by_label("Table code").fill(host.code)
    assert not UNCLEAN.findall(guest.text())
    guest.join("Bob")
    guest.click("Menu")
    expect(guest.page.get_by_label("API calls")).to_have_count(0)
    guest.switch("Developer tools").click()
    guest.click("API calls")
    expect(guest.page.locator(".api-panel")).to_contain_text("POST /v1/join")


def pasted(visitor):
    page = visitor.page
    expect(visitor.answer).to_have_text("Copied.")
    page.evaluate("""() => addEventListener("paste", ({ clipboardData }) => {
      window.pasted = clipboardData.getData("text");
    })""")
    page.keyboard.press("ControlOrMeta+V")
    return eventually(lambda: page.evaluate("window.pasted"))


def test_a_copied_curl_command_can_be_edited_and_run(visit, api, tmp_path):
    program("curl")
    seats = second_round(api, settings={"chat": True})
    awkward = 'it\'s "$HOME" `pwd` \\n! é'
    vice = visit(seats=seats[1:2], viewport=DESKTOP)
    vice.click("On to the next round", "API calls", "Chat")
    vice.sheet.get_by_role("textbox").fill(awkward)
    vice.click("Say something", "Close")
    call = vice.page.locator(".api-panel li").filter(has_text="/actions/say")
    expect(call.locator("summary")).to_contain_text("200")
    call.locator("summary").click()
    expect(call.locator(".reply")).to_contain_text('"type": "chat_message"')
    call.get_by_role("button", name="Copy curl").click()

    command = pasted(vice).replace("é", "è")
    environment = clean_environment(no_proxy="*")
    reply = subprocess.check_output(["sh", "-c", command], cwd=tmp_path, env=environment)
    assert json.loads(reply)["events"][0]["note"] == awkward.replace("é", "è")


def test_a_copied_move_says_that_its_turn_is_spent(visit, api):
    bob = visit(seats=[first_lead(api)[1]], viewport=DESKTOP)
    bob.click("API calls", "9 of spades", "Play")
    call = bob.page.locator(".api-panel li").filter(has_text="/actions/play")
    call.get_by_role("button", name="Copy curl").click()
    assert re.match(r"# This turn is spent[\w .,]+\ncurl ", pasted(bob))


def test_the_page_plays_and_copies_on_plain_http(visit, server):
    origin = f"http://{INSECURE_HOST}:{server.port}"
    ann = visit(origin=origin)
    assert ann.page.evaluate("[crypto.randomUUID, navigator.clipboard]") == [None, None]
    ann.start("Douchebag", "Ann", button="Play now with bots")
    ann.take_turn()
    ann.page.get_by_role("button", name="Invite with code").click()
    code = ann.sheet.locator(".code").inner_text()
    ann.click("Copy link")
    assert pasted(ann) == f"{origin}/?code={code}"


def test_the_lobby_says_when_phones_cannot_reach_the_link(visit, api):
    ann = visit(seats=api.create()[:1])
    expect(ann.page.get_by_text("--host 0.0.0.0")).to_be_visible()
    expect(ann.page.get_by_text("--public-url")).to_be_visible()


@pytest.mark.parametrize(("path", "landmark"), [("/docs", "/v1/join"), ("/", "Play now with bots")])
def test_pages_render_without_asking_another_host(visit, server, path, landmark):
    visitor = visit(path)
    expect(visitor.page.get_by_text(landmark).first).to_be_visible()
    asked = visitor.requested
    assert server.url + path in asked
    assert [url for url in asked if not url.startswith((f"{server.url}/", "data:"))] == []


def test_the_docs_page_says_how_to_authorise_and_that_it_cannot_stream(api):
    page = api.http.get("/docs").text
    assert "credentials[0].token" in page
    assert "can't show a stream" in page


def test_a_stacked_deal_is_marked_as_practice(visit, api):
    ann = visit(seats=first_lead(api)[:1])
    expect(ann.page.get_by_text("Practice", exact=True)).to_be_visible()
