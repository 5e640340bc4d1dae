"""A person with a browser, who knows the page only by what it shows."""

import json
import os
import re
from pathlib import Path

PHONE = {"width": 360, "height": 660}
SMALL_PHONE = {"width": 320, "height": 568}
SMALL_LANDSCAPE = {"width": 568, "height": 320}
LAPTOP = {"width": 1366, "height": 650}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 30_000
# Resolved to loopback. Unlike 127.0.0.1, browsers treat it as they do a laptop on the Wi-Fi.
INSECURE_HOST = "party.test"

MISFITS = Path(__file__).with_name("misfits.js").read_text()
# What a player who knows no rules would use next: a ready button, else something that glows.
NEXT_CONTROL = """() => [
  ":is(.moves, .buttons, .results) .primary:enabled",
  ".your-turn ~ .hand .card:not(.idle)[aria-pressed=false]",
  ".moves [data-action=pass]",
  ".felt button[aria-pressed=false]",
].map(selector => document.querySelector(selector)).find(Boolean)"""
FINISH_ANIMATIONS = """() => document.getAnimations()
  .filter(animation => animation.effect.getComputedTiming().endTime < Infinity)
  .forEach(animation => animation.finish())"""
# It is done once the catalogue has come, and no request has ended for a while.
SPEAK = """async locale => {
  const module = name => import(`/web/page/${name}.js`);
  const { api } = await module("api");
  if (api.locale === locale) return;
  const before = performance.now();
  (await module("saved")).prefer({ locale });
  (await module("language-choice")).chooseLanguage();
  const ended = () => performance.getEntriesByType("resource").filter(e => e.startTime > before);
  performance.clearResourceTimings();
  for (let count = -1; count < ended().length || !ended().some(e => e.name.includes("/games")); ) {
    count = ended().length;
    await new Promise(resolve => setTimeout(resolve, 100));
  }
}"""
# A script taps faster than any person, and a busy machine slower. So each tap is stamped as coming
# `tapGapMs` after the one before. With that unset, taps keep their real times.
PACED_TAPS = """{
  window.tapGapMs = 1000;
  let now = 1000;
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => (now += window.tapGapMs ?? 0), true);
  const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() { return window.tapGapMs ? now : real.call(this); },
  });
}"""


class Visitor:
    def __init__(self, context, seats=()):
        self.errors, self.requested, self._excused = [], [], []
        if seats:
            _save_seats(context, seats)
        context.add_init_script(PACED_TAPS)
        context.set_default_timeout(PATIENCE_MS)
        self.page = context.new_page()
        self.page.on("console", self._logged)
        self.page.on("request", lambda request: self.requested.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        self.page.on("dialog", lambda dialog: (self.errors.append("A dialog"), dialog.dismiss()))
        self.room = self.page.locator(".room")
        self.hand = self.page.get_by_role("group", name="Your hand").get_by_role("button")
        self.prompt = self.page.locator(".prompt")
        self.feed = self.page.locator(".feed")
        self.answer = self.page.locator(".answer").last
        self.news = self.page.locator(".news")
        self.ticker = self.page.locator(".ticker")
        self.lifted = self.page.locator(".stage [aria-pressed=true]")
        self.results = self.page.locator(".results")
        self.sheet = self.page.get_by_role("dialog")

    def _logged(self, message):
        excused = any(re.search(pattern, message.text) for pattern in self._excused)
        if message.type == "error" and not excused:
            self.errors.append(message.text)

    def excuse_failed_requests(self, reason):
        """Chromium itself logs every refused or broken request, and no page can stop it."""
        self._excused.append(f"^Failed to load resource: .*({reason})")

    def button(self, name):
        scope = self.sheet if self.sheet.count() else self.page
        return scope.get_by_role("button", name=name, exact=True)

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def switch(self, name):
        return self.page.get_by_role("switch", name=name)

    def seat(self, seat):
        return self.page.locator(f"[data-seat={seat.id}]")

    def settle(self, version=0):
        """Waits until nothing is in flight, and the page shows this version or a later one."""
        self.page.evaluate(
            """([version, patience]) => new Promise((resolve, reject) => {
              const giveUpAt = performance.now() + patience;
              (function look() {
                const room = document.querySelector(".room[aria-busy=false]");
                if (room && Number(room.dataset.version) >= version) resolve();
                else if (performance.now() > giveUpAt) reject(new Error("The page never settled"));
                else setTimeout(look, 5);
              })();
            })""",
            [version, PATIENCE_MS],
        )

    def finish_animations(self):
        """Also ends the wait of a control that has come up under the last tap."""
        self.page.evaluate(FINISH_ANIMATIONS)

    def let_time_pass(self, seconds):
        """For the page's clock and, since no reply corrects it, for its idea of the server's."""
        self.page.evaluate(
            "s => { const now = Date.now; Date.now = () => now() + 1000 * s; }", seconds
        )

    def cards(self):
        return self.hand.evaluate_all("cards => cards.map(card => card.dataset.card)")

    def text(self):
        """All that can be seen or heard, folded parts and labels included."""
        return self.page.evaluate(
            """() => [document.title, document.body.textContent,
              ...[...document.querySelectorAll("*")].flatMap(element =>
                ["aria-label", "title", "alt", "placeholder"].map(n => element.getAttribute(n)))
            ].filter(Boolean).join(" ")"""
        )

    def join(self, name):
        form = self.page.get_by_role("form", name="Join a table")
        form.get_by_label("Your name").fill(name)
        form.get_by_role("button", name="Join").click()
        self.settle()

    def start(self, game, name, button="Invite friends"):
        form = self.page.get_by_role("form", name="Start a table")
        form.get_by_role("radio", name=re.compile(f"^{game}")).check()
        form.get_by_label("Your name").fill(name)
        self.click(button)
        self.settle()

    def table_id(self):
        return self.page.url.partition("#table=")[2]

    def take_turn(self):
        """Makes a move by clicking what the page offers, with no knowledge of the rules."""
        version = self.room.get_attribute("data-version")
        for _ in range(20):
            self.finish_animations()
            self.page.evaluate_handle(NEXT_CONTROL).click()
            self.settle()
            if self.room.get_attribute("data-version") != version:
                return
        raise AssertionError(f"No move was made: {self.prompt.inner_text()}")

    def manner(self, name):
        """Taps a move that takes no turn, which on a phone may be among the further ones."""
        if not self.button(name).count():
            self.click("More actions")
        self.click(name)

    def take_as(self, seat):
        """Takes a covered shared phone, out of turn."""
        self.click(
            "See my cards", next(p["name"] for p in seat.table()["players"] if p["id"] == seat.id)
        )
        self.settle()

    def misfits(self, name, sizes=(LAPTOP, SMALL_LANDSCAPE, PHONE, SMALL_PHONE)):
        """What can't be seen, read or tapped on this screen. It ends at the last size."""
        faults = []
        for size in sizes:
            self.page.set_viewport_size(size)
            screen = "{} at {width}x{height}".format(name, **size)
            faults += [f"{screen}: {fault}" for fault in self.page.evaluate(MISFITS)]
            if folder := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(path=Path(folder, f"{screen}.png"))
        return faults

    def speak(self, language):
        """As the page's own switch does, which not every screen has."""
        self.page.evaluate(SPEAK, language)

    def serious_axe_findings(self, axe):
        if not self.page.evaluate("!!window.axe"):
            self.page.evaluate(axe)
        violations = self.page.evaluate(
            "axe.run({ resultTypes: ['violations'] }).then(result => result.violations)"
        )
        return [
            (violation["id"], node["html"], node["failureSummary"])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]


def _save_seats(context, seats):
    """As if these seats had been taken in this browser earlier."""
    names = {player["id"]: player["name"] for player in seats[0].table()["players"]}
    credentials = [{"player_id": s.id, "name": names[s.id], "token": s.token} for s in seats]
    table = {"id": seats[0].table_id, "code": seats[0].code, "credentials": credentials}
    tables = json.dumps([table | {"shared": len(seats) > 1}])
    context.add_init_script(f"localStorage['lastcall.tables'] ??= {json.dumps(tables)}")
