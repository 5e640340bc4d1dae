"""The guide's pages, served from another origin, so that everything goes through CORS."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.plug_ins.serving import registered
from tests.web.buffering_proxy import BufferingProxy
from tests.web.guide import ADDRESS, example, pick_a_move, served
from tests.web.situations import first_lead


@pytest.fixture
def open_elsewhere(visit, tmp_path, cleanup):
    site = cleanup.enter_context(served(tmp_path))

    def open_page(html='<link rel="icon" href="data:,">'):
        (tmp_path / "index.html").write_text(html)
        return visit(origin=site)

    return open_page


@pytest.mark.parametrize("game", ["president", "douchebag", "high_card"])
def test_the_guides_whole_frontend_plays_to_an_end(open_elsewhere, start_server, tmp_path, game):
    variables = registered(tmp_path, high_card="examples.high_card.lastcall_high_card:GAME")
    server = start_server("--bot-delay-ms", 0, "--redis-timeout", 10, env=variables)
    html = example("A whole frontend", server.url)
    assert "settings" not in html
    if game != "president":
        html = re.sub("const rules = .*", f'const rules = {{ game: "{game}" }};', html)
    page = open_elsewhere(html).page
    feed = page.locator("#feed")
    expect(page.locator("#prompt")).to_have_text("Deal when everyone is here.")
    taps = 0
    while "The game is over" not in feed.inner_text():
        told = feed.locator("p").count()
        assert page.locator("#prompt").inner_text().endswith(".")
        taps += pick_a_move(page, "#moves button")
        page.locator("#moves button").first.click()
        expect(feed.locator("p")).not_to_have_count(told)
    assert taps
    expect(page.get_by_role("alert")).to_be_empty()


def test_the_guides_whole_frontend_is_formatted(project):
    (project.folder / "game.html").write_text(example("A whole frontend", ADDRESS))
    project.run("prettier", "--print-width", "100", "--check", "game.html")


def test_the_guides_whole_frontend_shows_a_refusal(open_elsewhere, server):
    visitor = open_elsewhere(example("A whole frontend", server.url))
    visitor.excuse_failed_requests("409")
    visitor.button("Deal").evaluate("button => { button.click(); button.click(); }")
    expect(visitor.page.get_by_role("alert")).to_have_text("That turn is over.")


def test_error_bodies_and_headers_can_be_read(open_elsewhere, api):
    visitor = open_elsewhere()
    visitor.excuse_failed_requests("401|404|422")
    seat = first_lead(api)[0]
    replies = visitor.page.evaluate(
        """([server, path]) => Promise.all([
          fetch(server + path, { headers: { Authorization: "Bearer wrong" } }),
          fetch(server + "/v1/nowhere"),
          fetch(server + "/v1/join", { method: "POST", body: "{}" }),
          fetch(server + path),
        ].map(async (pending) => {
          const reply = await pending;
          return [reply.status, (await reply.json()).code, reply.headers.has("ETag")];
        }))""",
        [api.url, seat.path],
    )
    assert replies == [
        [401, "invalid_token", False],
        [404, "not_found", False],
        [422, "invalid_field", False],
        [200, None, True],
    ]


def test_the_guides_event_source_streams_and_outlives_a_502(open_elsewhere, api):
    visitor = open_elsewhere()
    visitor.excuse_failed_requests("502")
    page, bob = visitor.page, first_lead(api)[1]
    cors = {"Access-Control-Allow-Origin": "*"}
    page.route("**/stream?*", lambda route: route.fulfill(status=502, headers=cors), times=1)
    page.add_script_tag(content=example("Following a table", api.url))
    page.evaluate(
        """(where) => follow(...where, ({ table, events }) => document.body.append(
          `Hand: ${table.state.hand}. `, ...events.map((event) => event.text)))""",
        [api.url, bob.table_id, bob.stream_token],
    )
    expect(page.locator("body")).to_contain_text("Hand: 7C,7D,7H,9S. Ann joins the table.")
    bob.does("play", cards=["9S"])
    expect(page.locator("body")).to_contain_text("Hand: 7C,7D,7H. Bob plays 9♠.")


def test_moves_share_their_preflights(open_elsewhere, server, cleanup):
    # Playwright doesn't show preflights, so they are counted on their way to the server.
    proxy = cleanup.enter_context(BufferingProxy(server))
    open_elsewhere().page.evaluate(
        """async (server) => {
          const { LastCall } = await import(server + "/client.js");
          const api = new LastCall(server);
          const { seats } = await api.create({ game: "president", players: ["Ann"] });
          for (let pair = 0; pair < 10; pair++) {
            await seats[0].act({ type: "lock" });
            await seats[0].act({ type: "unlock" });
          }
        }""",
        proxy.url,
    )
    assert Counter(method for method, _ in proxy.requests) == {"GET": 1, "POST": 21, "OPTIONS": 3}
