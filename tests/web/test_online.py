"""Strangers are matched, rated and reported, with no backend."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import Api, ok
from tests.support.online import guest, lose_connection
from tests.support.operator import KEY, Backend
from tests.support.processes import eventually
from tests.web.situations import first_lead
from tests.web.visitor import SMALL_PHONE

QUEUES = """
[blitz]
label = "Blitz"
game = "president"
seats = 4
wait_seconds = 600
rated = true
options = { preset = "tycoon", max_rounds = 1, hand_size = 2 }
settings = { turn_seconds = 600, auto_pass = false }

[solo]
label = "Solo"
game = "president"
wait_seconds = 0
rated = true
options = { preset = "tycoon", max_rounds = 1, hand_size = 2 }
settings = { bot_delay_ms = 0, auto_pass = false }
"""


@pytest.fixture
def own_server(start_server, tmp_path):
    (file := tmp_path / "queues.toml").write_text(QUEUES)
    return start_server("--queues", file, "--rate-limits", "off", "--operator-keys", KEY)


@pytest.fixture
def queue_up(visit, own_server):
    def join(name, queue="Blitz"):
        person = visit(origin=own_server.url, viewport=SMALL_PHONE)
        person.page.get_by_role("region", name="Play online").get_by_label("Your name").fill(name)
        person.button(re.compile(f"^{queue}")).click()
        person.settle()
        return person

    return join


def play_out(api, people):
    """`people` are by seat."""
    path = f"/v1/tables/{people['p1'].table_id()}"
    while (table := ok(api.get(path)))["status"] != "finished":
        for seat in people.keys() & table["waiting_on"]:
            people[seat].settle(table["version"])
            people[seat].take_turn()
    return table


def carried_to_a_new_device(visit, person, origin, name):
    person.page.goto(origin)
    person.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    person.click("My user", "Copy link")
    expect(person.answer).to_have_text("Copied.")
    link = person.page.evaluate("navigator.clipboard.readText()")
    device = visit(link.removeprefix(origin), origin=origin)
    device.click(f"Play here as {name}")
    assert device.page.url == f"{origin}/"
    return device


def shorten_pages(person, path, limit):
    person.page.route(
        f"**{path}?*", lambda route: route.continue_(url=f"{route.request.url}&limit={limit}")
    )


def test_four_are_matched_one_changes_device_and_all_are_rated(visit, own_server, queue_up):
    api, people = Api(own_server.url), {}
    for number, name in enumerate(["Ann", "Bob", "Cat", "Dan"], 1):
        people[f"p{number}"] = queue_up(name)
        if number < 4:
            expect(people["p1"].page.locator(".guests .empty")).to_have_count(4 - number)
            expect(people["p1"].page.locator(".guests")).to_contain_text("The game starts in")
    expect(people["p2"].hand).to_have_count(2)
    expect(people["p2"].button("Hint")).to_have_count(0)
    hand = people["p2"].cards()
    people["p2"] = bob = carried_to_a_new_device(visit, people["p2"], own_server.url, "Bob")
    bob.click("My games")
    bob.button(re.compile("^Blitz")).click()
    bob.settle()
    assert bob.cards() == hand

    winner = people[play_out(api, people)["result"]["standings"][0]["player_id"]]

    for person in people.values():
        expect(person.results.locator(".rating")).to_contain_text("You are in place")
    [best, *_] = entries = ok(api.get("/v1/queues/blitz/leaderboard"))["entries"]
    expect(winner.results).to_contain_text(f"You are in place 1, rated {best['rating']}.")
    assert winner.misfits("a rated result") == []
    names = [entry["name"] for entry in entries]
    shorten_pages(winner, "/leaderboard", 3)
    winner.click("Leaderboard")
    expect(winner.sheet.locator("bdi")).to_have_text(names[:3])
    expect(winner.sheet.locator(".you bdi")).to_have_text(best["name"])
    assert winner.misfits("a leaderboard") == []
    winner.click("More")
    expect(winner.sheet.locator("bdi")).to_have_text(names)
    expect(winner.button("More")).to_have_count(0)
    winner.click("Close")

    first_table = winner.table_id()
    for person in people.values():
        person.click("Play again")
        person.page.wait_for_url(re.compile(f"#table=(?!{first_table})\\w+$"))
    play_out(api, people)
    after = {e["name"]: e["rating"] for e in eventually(lambda: rated_twice(api))}
    change = after[best["name"]] - best["rating"]
    expect(winner.results.locator(".rating b")).to_have_text([f"{change:+}"] if change else [])


def rated_twice(api):
    entries = ok(api.get("/v1/queues/blitz/leaderboard"))["entries"]
    return all(entry["games"] == 2 for entry in entries) and entries


def test_a_game_against_bots_says_why_it_is_not_rated_and_a_user_can_be_erased(
    own_server, queue_up
):
    ann = queue_up("Ann", "Solo")
    play_out(Api(own_server.url), {"p1": ann})
    expect(ann.results).to_contain_text("Only games against people")
    ann.page.goto(own_server.url)
    ann.click("My games")
    expect(ann.sheet).to_contain_text(re.compile(r"Solo.*Place \d"))
    ann.click("Close", "My user", "Erase my user", "Erase my user")
    expect(ann.answer).to_have_text("Your user is erased.")
    expect(ann.button("My games")).to_have_count(0)


def test_a_forgotten_guest_signs_in_anew_and_can_stop_looking(visit, api):
    ann = visit()
    ann.excuse_failed_requests("401")
    ann.page.evaluate("""localStorage["lastcall.preferences"] = '{"userToken": "lcu_gone"}'""")
    ann.click("Tycoon 4 players", "Stop looking")
    expect(ann.button("Tycoon 4 players")).to_be_visible()
    ann.start("Douchebag", "Ann")
    ann.page.goto(api.url)
    ann.click("My games")
    expect(ann.sheet.locator(".my-game")).to_contain_text("Douchebag")


def test_my_games_come_a_page_at_a_time_and_outlast_a_refused_page(visit, api):
    ann = guest(api, "Ann")
    for friend in ("Bob", "Cat", "Dan"):
        ann.seated("/tables", {"game": "douchebag", "players": ["Ann", friend]})
    friends = [table["players"][1]["name"] for table in ann.tables()]
    phone = visit(f"/#user={ann.token}")
    phone.excuse_failed_requests("500")
    shorten_pages(phone, "/me/tables", 2)
    phone.click("Play here as Ann", "My games")
    listed = phone.sheet.locator(".my-game small")
    expect(listed).to_have_text(friends[:2])
    problem = {"code": "internal_error", "detail": "Not now."}
    phone.page.route("**/me/tables?*", lambda r: r.fulfill(status=500, json=problem), times=1)
    phone.click("More")
    expect(phone.answer).to_have_text("Not now.")
    phone.click("More")
    expect(listed).to_have_text(friends)
    expect(phone.answer).to_be_empty()
    expect(phone.button("More")).to_have_count(0)


def test_a_users_link_asks_before_it_replaces_one_and_says_if_it_is_dead(visit, api):
    phone = visit(f"/#user={guest(api, 'Ann').token}")
    phone.excuse_failed_requests("401")
    phone.click("Play here as Ann")
    phone.page.goto(f"{api.url}/#user={guest(api, 'Bob').token}")
    expect(phone.sheet).to_contain_text("This browser will forget Ann")
    phone.page.goto(f"{api.url}/#user=lcu_gone")
    expect(phone.sheet).to_contain_text("That link is incomplete, or no longer works.")
    phone.click("Close", "My user")
    expect(phone.sheet).to_contain_text("To play as Ann")


def test_a_seat_shows_when_its_player_is_not_connected(visit, api, redis_server):
    seats = first_lead(api)
    ann = visit(seats=seats[:1])
    lose_connection(redis_server, seats[1])
    expect(ann.seat(seats[1])).to_contain_text("Offline")
    visit(seats=seats[1:2])
    expect(ann.seat(seats[1])).not_to_contain_text("Offline")


def test_a_shared_phone_keeps_all_of_its_seats_connected(visit, api, redis_server):
    ann, bob, cat, *_ = first_lead(api)
    lose_connection(redis_server, cat)
    phone = visit(seats=[bob, cat])
    phone.page.clock.install()
    phone.page.reload()
    phone.settle()

    def is_connected():
        return next(each for each in ann.table()["players"] if each["id"] == cat.id)["connected"]

    eventually(is_connected)
    lose_connection(redis_server, cat)
    phone.page.clock.fast_forward(10_000)
    eventually(is_connected)


def test_a_player_reports_another_but_no_bot(visit, own_server):
    api = Api(own_server.url)
    _, seat, cat = api.create(players=["Ann", "Bob", "Cat"], bots=1)
    cat.does("leave")
    bob = visit(seats=[seat], origin=own_server.url)
    bob.click("Menu", "Report a player")
    expect(bob.sheet.locator(".choices button")).to_have_text(["Ann", "Cat"])
    bob.click("Cat")
    expect(bob.answer).to_have_text("Your report is sent.")
    [report] = ok(Backend(api).request("GET", "/reports"))["reports"]
    assert report["player_id"] == cat.id
