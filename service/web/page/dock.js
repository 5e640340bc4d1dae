// Under the table: what just happened, whose turn it is, the clock, and the viewer's controls.

import { actionButton, offered } from "./actions.js";
import { h } from "./dom.js";
import { revealButtons, seatSwitcher } from "./handover.js";
import { secondsUntil } from "./notices.js";
import { sentence } from "./side.js";
import { listed } from "./words.js";

const HURRY_SECONDS = 5;
const TICKER_EVENTS = 2;

/** A board draws the action types in `handled` itself. The rest get plain buttons. */
export function dock(session, { hand, buttons, handled = [], hint }) {
  const { table } = session;
  const moves = (takesTurn) =>
    offered(
      session,
      (info) =>
        info.scope === "game" && !!info.takes_turn === takesTurn && !handled.includes(info.type),
    );
  const asides = moves(false).map((type) => actionButton(session, type, "chip"));
  return h(
    "section.dock",
    { "aria-label": "Your controls", class: table.waiting_on.includes(table.you) && "your-turn" },
    h(
      "div.ticker",
      { "aria-hidden": true },
      session.events
        .slice(-TICKER_EVENTS)
        .map(({ seq, text }) => h("p", { key: seq }, sentence(text, table))),
    ),
    h(
      "div.prompt",
      h(
        "p",
        { role: "status", tabindex: -1, "data-focus-home": true },
        h("strong", headline(session)),
        " ",
        h("span", table.forfeit ? sentence(table.forfeit.text, table) : hint),
      ),
      countdown(table),
    ),
    hand,
    session.credentials.length > 0 &&
      h(
        "div.moves",
        revealButtons(session),
        buttons,
        moves(true).map((type) => actionButton(session, type, !buttons && "primary")),
        ["come_back", "rematch"].map((type) => actionButton(session, type, "primary")),
        table.status === "playing" && !table.waiting_on.length && actionButton(session, "add_bot"),
      ),
    asides.length > 0 && h("div.chips", { role: "group", "aria-label": "At any time" }, asides),
    seatSwitcher(session),
  );
}

function headline(session) {
  const { status, waiting_on, you } = session.table;
  if (status === "finished") return session.words.label("phase.finished") ?? "Game over";
  if (session.player(you)?.away) return "A bot is holding your seat";
  if (waiting_on.includes(you)) {
    return session.shared ? `Your turn, ${session.nameOf(you)}` : "Your turn";
  }
  const names = waiting_on.map((id) => session.nameOf(id));
  return names.length ? `Waiting for ${listed(names)}` : "Waiting for more players";
}

function countdown({ deadline, settings }) {
  if (!deadline) return null;
  const seconds = Math.min(secondsUntil(deadline), settings.turn_seconds);
  return h(
    "span.countdown",
    {
      role: "timer",
      "aria-label": `Seconds left: ${seconds}`,
      class: seconds <= HURRY_SECONDS && "hurry",
      vars: { left: seconds / settings.turn_seconds },
    },
    seconds,
  );
}
