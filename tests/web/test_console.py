"""The operator's console, in a browser."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from service.storage.store import table_key
from tests.online.conftest import section
from tests.online.test_ratings import played
from tests.support.api import Api, code_of, ok
from tests.support.online import guest, own_user
from tests.support.operator import KEY, Backend
from tests.support.processes import Server
from tests.web.visitor import LAPTOP, SMALL_PHONE

HOSTILE = "<img src=x onerror=alert(1)>"
CHAT = {"chat": True}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("console")
    (folder / "queues.toml").write_text(section("quick"))
    flags = ("--operator-keys", KEY, "--rate-limits", "off", "--queues", folder / "queues.toml")
    with Server(folder, *flags, "--redis-timeout", 10) as server:
        yield server


@pytest.fixture
def backend(service):
    backend = Backend(Api(service.url, checked=False))
    for report in ok(backend.request("GET", "/reports"))["reports"]:
        backend.request("DELETE", f"/reports/{report['id']}")
    return backend


@pytest.fixture
def console(visit, service):
    visitor = visit("/console", origin=service.url, viewport=LAPTOP)
    enter(visitor, KEY)
    expect(visitor.page.get_by_role("heading", name="Overview")).to_be_visible()
    return visitor


def enter(visitor, key):
    visitor.page.get_by_label("Operator key").fill(key)
    visitor.click("Open")


def follow(console, *names):
    for name in names:
        console.page.get_by_role("link", name=name, exact=True).first.click()


def find(console, text):
    follow(console, "Tables")
    console.page.get_by_role("search").get_by_role("textbox").fill(text)
    console.click("Find")
    return console.page.get_by_role("region", name="Found")


def open_table(console, seat):
    find(console, seat.table_id[:8])
    expect(console.page.get_by_role("heading", name="Found")).to_be_visible()
    follow(console, seat.table_id[:8])


def confirm(console, label, within=None):
    (within or console.page).get_by_role("button", name=label, exact=True).click()
    console.sheet.get_by_role("button").last.click()
    expect(console.sheet).to_have_count(0)


def row_of(console, name):
    return console.page.get_by_role("row").filter(has_text=name)


def report(by, about):
    by.api.post(f"{by.path}/reports", {"player_id": about.id}, token=by.token).raise_for_status()


def test_a_stuck_table_is_found_by_its_code_and_freed(backend, console):
    seats = backend.api.dealt(settings={"bot_delay_ms": 0})
    stuck = seats[0].table()
    (silent,) = [p["name"] for p in stuck["players"] if p["id"] in stuck["waiting_on"]]

    find(console, stuck["code"].lower()).get_by_role("link").click()
    hold_up = console.page.locator(".hold-up")
    expect(hold_up).to_contain_text(f"Waiting on {silent}")
    expect(hold_up).to_contain_text("No clock is running")
    expect(console.page.locator(".felt [data-seat]")).to_have_count(5)
    confirm(console, "Mark as away", row_of(console, silent))

    expect(hold_up).not_to_contain_text(silent)
    assert seats[0].table()["turn"] > stuck["turn"]


def test_a_reported_user_is_banned_and_leaves_the_leaderboard(backend, console):
    people = [guest(backend.api, name) for name in ("Ann", "Bob", "Cat", "Troll")]
    played(people, "quick")
    report(people[0].joins("quick"), people[-1].joins("quick"))

    follow(console, "Leaderboard")
    expect(row_of(console, "Troll")).to_be_visible()
    follow(console, "Overview", "1 report to read")
    confirm(console, "Ban")
    expect(console.page.get_by_text("There are no reports.")).to_be_visible()
    follow(console, "Overview", "Leaderboard")
    expect(row_of(console, "Bob")).to_be_visible()
    expect(row_of(console, "Troll")).to_have_count(0)
    assert code_of(people[-1].request("GET", "/me")) == "banned"

    find(console, people[-1].id).get_by_role("link", name="Troll").click()
    console.click("Unban")
    expect(console.button("Ban")).to_be_visible()
    assert people[-1].record("quick")["rating"]


def test_a_user_is_renamed_downloaded_and_erased_but_only_after_a_question(backend, console):
    zelda = own_user(backend, "team/z 7")
    seat, _ = backend.create(players=(zelda.id, "bob-2"), settings=CHAT)
    seat.does("say", text="my words")
    find(console, zelda.id).get_by_role("link", name="Ann").click()

    console.click("Rename")
    console.page.get_by_label("New name").fill("Zelda")
    console.click("Rename")
    expect(console.page.get_by_role("heading", name="Zelda", exact=True)).to_be_visible()
    with console.page.expect_download() as download:
        console.click("Download their data")
    assert json.loads(download.value.path().read_text())["seats"][0]["words"] == ["my words"]

    console.click("Erase", "Cancel")
    assert zelda.profile()["user"]["name"] == "Zelda"
    confirm(console, "Erase")
    expect(console.page.get_by_role("status")).to_contain_text("The user is erased.")
    assert code_of(backend.request("GET", f"/users/{zelda.id}")) == "user_not_found"


def test_a_reported_name_is_removed_from_the_table_and_the_account(backend, console):
    rude = own_user(backend, "rude-1", "Rude")
    ann, seat = backend.create(players=("ann-1", rude.id))
    report(ann, seat)
    follow(console, "Reports")
    console.click("Remove the name")
    console.switch("Dismiss the report too").uncheck()
    console.click("Remove the name")
    expect(console.sheet).to_have_count(0)
    assert (ann.table()["players"][1]["name"], rude.profile()["user"]["name"]) == (
        "Player 2",
        "Player",
    )

    confirm(console, "Dismiss")
    expect(console.page.get_by_text("There are no reports.")).to_be_visible()


def test_a_table_is_live_and_shows_a_hand_only_on_request(backend, console):
    ann, bob, *_ = backend.api.dealt(settings=CHAT)
    open_table(console, ann)
    log = console.page.get_by_role("region", name="Log")
    expect(log).to_contain_text("Eve")
    bob.does("say", text="an insult")
    expect(log).to_contain_text("an insult")
    confirm(console, "Remove", log)
    expect(log).not_to_contain_text("an insult")

    assert not [url for url in console.requested if "seat=" in url]
    row_of(console, "Bob").get_by_role("button", name="Show the hand").click()
    cards = console.sheet.locator("[data-card]")
    expect(cards.first).to_be_visible()
    assert cards.evaluate_all("all => all.map(c => c.dataset.card)") == bob.table()["state"]["hand"]
    console.click("Close", "Settings")
    console.page.get_by_label("Seconds a turn").fill("600")
    console.click("Save")
    expect(console.page.locator(".hold-up")).to_contain_text("It moves on by itself")
    assert ann.table()["fixed"] == ["settings.turn_seconds"]

    confirm(console, "Delete the table")
    assert code_of(backend.api.get(ann.path)) == "table_not_found"


def test_a_lobby_is_set_up_dealt_and_ended(backend, console):
    ann, _ = backend.api.create("douchebag", ["Ann", "Bob"])
    open_table(console, ann)
    expect(console.page.locator(".hold-up")).to_contain_text("Waiting on Ann")
    confirm(console, "Add a bot")
    confirm(console, "Kick", row_of(console, "Bob"))
    confirm(console, "Remove the name", row_of(console, "Bob"))
    expect(console.page.locator("main")).not_to_contain_text("Bob")
    console.click("Lock the table")
    confirm(console, "Deal")
    expect(console.page.locator(".felt [data-zone]").first).to_be_visible()
    assert console.button("Show the hand").count() == 0
    confirm(console, "End the game")
    expect(console.page.locator(".hold-up")).to_have_text("The game is over.")
    table = ann.table()
    assert (table["locked"], [p["bot"] for p in table["players"]]) == (True, [False, True])


def test_an_outage_is_shown_and_passes(console):
    console.excuse_failed_requests("ERR_FAILED")
    console.page.route("**/v1/operator/**", lambda route: route.abort())
    expect(console.page.get_by_role("alert")).to_contain_text("What is shown may be out of date.")
    console.page.unroute("**/v1/operator/**")
    expect(console.page.get_by_role("alert")).to_have_count(0)


def test_a_damaged_table_is_opened_by_its_id_and_deleted(visit, start_redis, start_server):
    redis = start_redis()
    url = start_server("--redis-url", redis.url, "--operator-keys", KEY).url
    ann, *_ = Api(url).create()
    redis.client.hset(table_key(ann.table_id), "data", "{}")
    console = visit("/console", origin=url)
    console.excuse_failed_requests("404|500")
    enter(console, KEY)
    find(console, ann.table_id).get_by_role("link", name="Open it anyway").click()
    expect(console.page.get_by_role("alert")).to_contain_text("damaged")
    confirm(console, "Delete the table")
    assert not redis.client.exists(table_key(ann.table_id))


def test_a_recovery_code_is_shown(backend, console):
    ann, _ = backend.api.create(players=["Ann", "Bob"])
    open_table(console, ann)
    confirm(console, "Recover seat", row_of(console, "Bob"))
    (offer,) = ann.table()["recoveries"]
    expect(console.page.locator(".recovery")).to_contain_text(offer["recovery_code"])


def test_a_long_log_is_read_back_to_its_start(backend, console):
    ann, bob = backend.api.create(players=["Ann", "Bob"], settings=CHAT)
    for number in range(210):
        bob.does("say", text=f"message {number}.")
    open_table(console, ann)
    log = console.page.get_by_role("region", name="Log")
    expect(log.get_by_role("listitem")).to_have_count(200)
    console.click("Show earlier events")
    expect(log.get_by_role("listitem")).to_have_count(212)
    expect(console.button("Show earlier events")).to_have_count(0)


def tour(backend, console, name, words):
    """Yields on each screen, once it shows the user who has this name."""
    people = [
        own_user(backend, f"{n}-{len(name)}<b>", each) for n, each in enumerate((name, *"BCD"))
    ]
    played(people, "quick")
    host = people[0].seated(
        "/tables", {"game": "president", "players": [name], "bots": 3, "settings": CHAT}
    )
    other = backend.api.join(host.code, "Bartholomew Featherstonehaugh the Third")
    host.does("deal")
    host.does("say", text=words)
    report(other, host)

    def showing(text):
        expect(console.page.locator("main")).to_contain_text(text)

    showing("1 report to read")
    yield "overview"
    follow(console, "Leaderboard")
    showing(name)
    yield "leaderboard"
    follow(console, name)
    showing("Records")
    yield "user"
    console.click("Ban")
    yield "question"
    console.click("Cancel")
    follow(console, "Tables")
    showing(host.code)
    yield "tables"
    follow(console, host.table_id[:8])
    showing(words)
    yield "table"
    console.click("Settings")
    yield "settings"
    console.click("Cancel")
    follow(console, "Reports")
    showing(words)
    yield "reports"


def test_names_and_words_stay_text_and_the_key_stays_in_memory(backend, console, service):
    sent = []
    console.page.on("request", lambda request: sent.append(request.url + (request.post_data or "")))
    for screen in tour(backend, console, HOSTILE, f"</span><script>alert(1)</script>{HOSTILE}"):
        assert console.page.locator("body :is(img, script)").count() == 0, screen
        assert KEY not in console.page.url + console.page.content(), screen
    find(console, KEY)
    expect(console.page.get_by_role("status")).to_contain_text("That is your key")

    assert not [each for each in (*sent, *console.requested, console.page.url) if KEY in each]
    assert console.page.context.storage_state(indexed_db=True) == {"cookies": [], "origins": []}
    assert console.page.evaluate("[sessionStorage.length, name, history.state]") == [0, "", None]
    assert KEY not in service.log_file.read_text()
    console.page.reload()
    expect(console.page.get_by_label("Operator key")).to_have_value("")


def test_every_screen_fits_a_phone_and_is_accessible(backend, console, axe):
    for screen in tour(
        backend, console, "Annabelle", "You are all hopeless at this. " * 5 + "x" * 40
    ):
        for size in (SMALL_PHONE, LAPTOP):
            console.page.set_viewport_size(size)
            if folder := os.environ.get("SCREENSHOTS"):
                console.page.wait_for_timeout(1200)
                path = Path(folder, f"console {screen} at {size['width']}.png")
                console.page.screenshot(path=path, full_page=True)
            assert console.page.evaluate("document.body.scrollWidth") <= size["width"], screen
        assert console.serious_axe_findings(axe) == [], screen


def test_the_browser_refuses_markup_from_text_and_a_frame(console, service):
    console._excused.append("TrustedHTML")
    refusal = (
        "() => { try { document.body.innerHTML = '<b>'; } catch (error) { return error.name; } }"
    )
    assert console.page.evaluate(refusal) == "TypeError"
    for path in ("/console", "/web/console/index.html"):
        policy = Api(service.url, checked=False).get(path).headers["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in policy


def test_a_wrong_key_opens_nothing_and_signing_out_forgets_a_right_one(visit, service):
    visitor = visit("/console#reports", origin=service.url)
    visitor.excuse_failed_requests("401")
    enter(visitor, "wrong")
    expect(visitor.page.get_by_role("status")).to_contain_text("isn't one of this service's")
    enter(visitor, f" {KEY} ")
    expect(visitor.page.get_by_role("heading", name="Reports")).to_be_visible()
    visitor.click("Sign out")
    visitor.page.evaluate("location.hash = '#tables'")
    expect(visitor.page.get_by_label("Operator key")).to_have_value("")


def test_with_no_key_the_console_says_how_to_set_one(visit):
    visitor = visit("/console")
    expect(visitor.page.locator("main")).to_contain_text("LASTCALL_OPERATOR_KEYS")
    assert visitor.page.locator("script, input").count() == 0
