"""docs/online.md, followed step by step in four browsers that have no backend."""

import re

from playwright.sync_api import expect

from tests.web.guide import example, served

NAMES = ("Ann", "Bob", "Cat", "Dan")
# Three rounds are too many to tap through, so each page posts its first legal move.
PLAY_BY_ITSELF = """
window.me = me;
window.playToTheEnd = () => seat.watch(({ table }) => {
  const move = table.legal_actions.find((action) => "turn" in action);
  if (move) seat.act(move).catch(() => {});
});
"""


def online_game(server_url):
    creating = r"  const \{ seats \} = await api\.create.*\n.*\n"
    html = example("A whole frontend", server_url)
    html, replaced = re.subn(creating, example("Match strangers", server_url), html)
    assert replaced == 1
    ending = example("Show a leaderboard", server_url) + PLAY_BY_ITSELF
    return html.replace("</script>", f"{ending}</script>")


def test_the_guide_leads_from_a_first_table_to_ratings(visit, start_server, tmp_path, cleanup):
    (folder := tmp_path / "site").mkdir()
    site = cleanup.enter_context(served(folder))
    launch = example("Launch", "").replace("https://cards.example.com", site)
    variables = dict(line.split("=") for line in launch.split())
    flags = ("--rate-limits", "off", "--bot-delay-ms", 0, "--redis-timeout", 10)
    server = start_server(*flags, env=variables)
    (folder / "game.html").write_text(online_game(server.url))
    (folder / "index.html").write_text('<link rel="icon" href="data:,">')

    # The browsers start first, so that all have joined before bots would take their seats.
    visitors = [visit(origin=site) for _ in NAMES]
    pages = [visitor.page for visitor in visitors]
    for name, visitor in zip(NAMES, visitors, strict=True):
        visitor.excuse_failed_requests("401|409")
        visitor.page.add_init_script(f"window.prompt = () => '{name}'")
        visitor.page.goto(f"{site}/game.html")
    for page in pages:
        for name in NAMES:
            expect(page.locator("#seats")).to_contain_text(name)

    hand = pages[0].locator("#hand button")
    cards = hand.all_inner_texts()
    assert cards
    pages[0].reload()
    expect(hand).to_have_text(cards)

    for page in pages:
        page.evaluate("void playToTheEnd()")
    for name, page in zip(NAMES, pages, strict=True):
        expect(page.locator("#feed")).to_contain_text("The game is over", timeout=120_000)
        expect(page.locator("aside > *")).to_have_count(4)
        [record] = page.evaluate("me.profile()")["records"]
        own_line = f"{record['place']}. {name}: {record['rating']}"
        expect(page.locator("aside strong")).to_have_text(own_line)

    pages[0].evaluate("me.erase()")
    pages[0].reload()
    expect(pages[0].locator("#seats")).to_have_text("Ann")
    assert pages[0].evaluate("me.profile()")["records"] == []
