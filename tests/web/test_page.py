"""What holds on every screen: text stays text, wording, access, size, and the API panel."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.api import move, next_move
from tests.support.processes import clean_environment
from tests.support.tools import program
from tests.web.situations import FULL_TABLE, first_lead, second_round
from tests.web.visitor import DESKTOP, INSECURE_HOST, PHONE

MARKUP = "<img src=x onerror=alert(1)>"
CLEAN = {"wording": "clean", "forfeits": "points"}
UNCLEAN = re.compile(
    r"douche|bitch|asshole|assplay|pussy|drink|drank|\bsips?\b|shot|beer|alcohol|punch|refill|toast",
    re.IGNORECASE,
)
THUMB_PIXELS = 44


def test_a_name_that_looks_like_markup_is_shown_as_typed(visit, api):
    [host] = api.create("douchebag", ["Ann"])
    ann, guest = visit(seats=[host], viewport=DESKTOP), visit(f"/?code={host.code}")
    guest.join(MARKUP)
    expect(ann.page.locator(".guests bdi").last).to_have_text(MARKUP)
    ann.click("Deal")
    for page in (ann.page, guest.page):
        expect(page.locator("[data-seat=p2] .name")).to_have_text(MARKUP)
        expect(page.locator(".tallies bdi").last).to_have_text(MARKUP)
        expect(page.locator(".feed")).to_contain_text(f"{MARKUP} joins the table.")
        expect(page.locator("img")).to_have_count(0)


def test_a_clean_points_table_of_douchebag_shows_nothing_else(visit, api):
    seats = api.create("douchebag", ["Ann", "Bob"], settings=CLEAN, practice={"seed": 1})
    assert not UNCLEAN.findall(visit(f"/?code={seats[0].code}").text())
    ann = visit(seats=seats[:1])
    ann.excuse_failed_requests("422")
    ann.page.get_by_text("Change the options").click()
    ann.click("Gentle")
    ann.settle()
    ann.click("High Aces")
    expect(ann.message).to_contain_text("contradicts Gentle")
    assert not UNCLEAN.findall(ann.text())
    table = seats[0].does("deal")["table"]
    ann.click("Menu")
    while table["status"] == "playing":
        table = move(seats)["table"]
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
        assert "Underdog" in player.text()
        assert not UNCLEAN.findall(player.text())
    player.page.get_by_role("link", name="Home").click()
    expect(player.page.get_by_text("Five-Point Star")).to_be_visible()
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


def screens(visit, api, viewport):
    """Yields each kind of screen in turn."""
    home = visit(viewport=viewport)
    home.page.get_by_text("Options", exact=True).click()
    yield "home", home
    lobby = visit(seats=api.create(players=FULL_TABLE)[:1], viewport=viewport)
    lobby.page.get_by_text("Change the options").click()
    yield "lobby", lobby
    lobby.click("Deal")
    expect(lobby.hand).not_to_have_count(0)
    yield "sixteen seats", lobby
    lobby.click("Menu")
    yield "menu", lobby

    seats = second_round(api, options={"exchange": "manual"}, settings={"turn_seconds": 600})
    president = visit(seats=seats[:1], viewport=viewport)
    yield "exchange", president
    for _ in range(5):
        move(seats)
    president.settle(seats[0].does("call_meeting")["table"]["version"])
    yield "meeting", president
    yield "TV", visit(f"/#watch={seats[0].table_id}&code={seats[0].code}", viewport=viewport)
    host = next(seat for seat in seats if seat.id == "p1")
    president.settle(host.does("end")["table"]["version"])
    president.click("API calls")
    yield "podium and API panel", president

    seats = api.dealt("douchebag", FULL_TABLE, practice={"seed": 1})
    dealer = visit(seats=[next_move(seats)[0]], viewport=viewport)
    yield "star", dealer
    dealer.take_turn()
    dealer.settle()
    yield "picking a player", dealer
    seats[0].does("offer_recovery", player_id=seats[1].id)
    yield "veto", visit(seats=seats[1:2], viewport=viewport)


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_screen_passes_axe_and_fits_screen_and_thumb(visit, api, axe, viewport):
    faults = []
    for name, visitor in screens(visit, api, viewport):
        page = visitor.page
        page.locator(".start, .room[aria-busy=false]").wait_for()
        faults += [(name, *finding) for finding in visitor.serious_axe_findings(axe)]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((name, "scrolls sideways"))
        too_small = page.locator("button:visible, select:visible").evaluate_all(
            """(controls, least) => controls
              .filter(control => Math.min(control.offsetWidth, control.offsetHeight) < least)
              .map(control => control.outerHTML)""",
            THUMB_PIXELS,
        )
        faults += [(name, "too small", control) for control in too_small]
    assert not faults, "\n".join(map(str, faults))


def pasted(visitor):
    page = visitor.page
    expect(visitor.message).to_have_text("Copied.")
    page.evaluate("""() => (document.querySelector("dialog") ?? document.body)
      .appendChild(Object.assign(document.createElement("textarea"), { id: "paste" })).focus()""")
    page.keyboard.press("ControlOrMeta+V")
    return page.locator("#paste").input_value()


def test_a_copied_curl_command_repeats_the_call_exactly(visit, api, tmp_path):
    program("curl")
    seats = second_round(api)
    awkward = 'it\'s "$HOME" `pwd` \\n! é'
    vice = visit(seats=seats[1:2], viewport=DESKTOP)
    vice.click("API calls", "Toast the President")
    vice.sheet.get_by_role("textbox").fill(awkward)
    vice.click("Toast the President")
    call = vice.page.locator(".api-panel li").filter(has_text="/actions/toast")
    expect(call.locator("summary")).to_contain_text("200")
    call.get_by_role("button", name="Copy curl").click()

    # The same key with any other body would be refused.
    environment = clean_environment(no_proxy="*")
    reply = subprocess.check_output(["sh", "-c", pasted(vice)], cwd=tmp_path, env=environment)
    assert json.loads(reply)["events"][0]["note"] == awkward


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


@pytest.mark.parametrize(("path", "landmark"), [("/docs", "/v1/join"), ("/", "Play now with bots")])
def test_pages_render_without_asking_another_host(visit, server, path, landmark):
    visitor = visit(path)
    expect(visitor.page.get_by_text(landmark).first).to_be_visible()
    asked = visitor.requested
    assert server.url + path in asked
    assert [url for url in asked if not url.startswith((f"{server.url}/", "data:"))] == []


def test_a_stacked_deal_is_marked_as_practice(visit, api):
    ann = visit(seats=first_lead(api)[:1])
    expect(ann.page.get_by_text("Practice")).to_be_visible()
