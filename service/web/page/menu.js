// Table business: opt-outs, stepping away, leaving, and the host's tools.

import { actionButton, offered } from "./actions.js";
import { h } from "./dom.js";
import { describeChanges, toggle } from "./fields.js";
import { openInvitation } from "./invitation.js";
import { openSheet } from "./screen.js";

const DRAWN_ELSEWHERE = ["opt_out", "opt_in", "set_options", "veto_recovery"];

export function openMenu(session) {
  openSheet("Menu", () => {
    const types = offered(
      session,
      (info) => info.scope === "table" && !DRAWN_ELSEWHERE.includes(info.type),
    );
    return [
      session.shared && !session.holder && h("p.hint", "Tap your name under the table for more."),
      optOuts(session),
      h(
        "div.choices",
        session.code && h("button", { onclick: () => openInvitation(session) }, "Invite"),
        types.map((type) => actionButton(session, type)),
        h("a.button", { href: "/" }, "Home"),
      ),
      houseRules(session),
    ];
  });
}

export function optOuts(session) {
  const actions = [...session.legal("opt_out"), ...session.legal("opt_in")];
  return actions
    .sort((a, b) => a.of.localeCompare(b.of))
    .map((action) => {
      const label = session.words.label(`opt_out.${action.of}`);
      const change = () => session.act(action);
      return label && toggle(label, "You take points instead.", action.type === "opt_in", change);
    });
}

export function houseRules({ table, words }) {
  const changes = [
    ...describeChanges(words.game.options, table.options),
    ...describeChanges(words.catalogue.settings, table.settings),
  ];
  const pills = changes.map((change) => h("li.pill", change));
  return pills.length > 0 && h("ul.row", { "aria-label": "Options in force" }, pills);
}
