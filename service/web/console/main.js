// The console's door, its menu, and which address shows which screen.

import { h } from "../page/dom.js";
import { operator, unlock } from "./access.js";
import { leaderboardScreen } from "./leaderboard.js";
import { overviewScreen } from "./overview.js";
import { reportsScreen } from "./reports.js";
import { leave, reload, say, setFrame, show } from "./shell.js";
import { tableScreen } from "./table.js";
import { tablesScreen } from "./tables.js";
import { userScreen } from "./user.js";

const SCREENS = new Map([
  ["overview", overviewScreen],
  ["tables", tablesScreen],
  ["table", tableScreen],
  ["reports", reportsScreen],
  ["user", userScreen],
  ["leaderboard", leaderboardScreen],
]);
const MENU = { overview: "Overview", tables: "Tables", reports: "Reports" };

function place() {
  const [name, query] = location.hash.slice(1).split("?");
  const values = Object.fromEntries(new URLSearchParams(query));
  return { name: SCREENS.has(name) ? name : "overview", values };
}

function follow() {
  const { name, values } = place();
  show(operator && SCREENS.get(name)(values));
}

async function enter(event) {
  event.preventDefault();
  try {
    await unlock(event.target.querySelector("input").value.trim());
    say(null);
    follow();
  } catch (problem) {
    say(problem.message, true);
  }
}

/** The field has no name, so that no form could ever send it. */
function door() {
  const field = { type: "password", required: true, mounted: (input) => input.focus() };
  return h(
    "main.door.panel",
    h("h1", "Last Call console"),
    h(
      "form.stack",
      { onsubmit: enter },
      h("label.field", h("span", "Operator key"), h("input", field)),
      h("button.primary", "Open"),
    ),
    h("p.hint", "The key stays in this tab, until you close it or reload."),
  );
}

function menu() {
  const item = ([name, label]) =>
    h(
      "a",
      {
        href: `#${name}`,
        "aria-current": name === place().name ? "page" : null,
        // Reloading the page would lose the key.
        onclick: () => location.hash === `#${name}` && reload(),
      },
      label,
    );
  return h(
    "header.top",
    h("span.logo", "Last Call"),
    h("nav", Object.entries(MENU).map(item)),
    h("button.quiet", { onclick: () => leave() }, "Sign out"),
  );
}

setFrame((content) =>
  operator ? [menu(), h("main.work", { key: location.hash }, content)] : door(),
);
addEventListener("hashchange", follow);
// A browser keeps a page that it leaves in memory, for its Back button.
addEventListener("pagehide", () => leave());
follow();
