// Table business: opt-outs, stepping away, leaving, the host's tools, and the language.

import { actionButton, offered } from "./actions.js";
import { apiPanelButton, developerSwitch } from "./api-panel.js";
import { h } from "./dom.js";
import { toggle } from "./fields.js";
import { seatSwitcher } from "./handover.js";
import { openInvitation } from "./invitation.js";
import { languageSwitch } from "./language-choice.js";
import { t } from "./language.js";
import { reportButton } from "./report.js";
import { lastRoundButton } from "./results.js";
import { openSheet } from "./screen.js";
import { houseRules } from "./setup.js";

const DRAWN_ELSEWHERE = [
  ...["opt_out", "opt_in", "set_options", "veto_recovery", "keep_host"],
  ...["say", "set_chat", "remove_message"],
];

export function openMenu(session) {
  openSheet(
    () => t("menu"),
    () => menu(session),
  );
}

function menu(session) {
  const { table, words } = session;
  const forTable = (info) => info.scope === "table" && !DRAWN_ELSEWHERE.includes(info.type);
  const unavailable = table.guide.unavailable.filter(({ type }) => forTable(words.action(type)));
  return [
    session.shared && [h("p.hint", t("whoHasPhone")), seatSwitcher(session)],
    table.stands_in_for && h("p.hint", standIn(session)),
    optOuts(session),
    chatSwitch(session),
    h(
      "div.choices",
      session.code && h("button", { onclick: () => openInvitation(session) }, t("invite")),
      lastRoundButton(session),
      offered(session, forTable).map((type) => actionButton(session, type)),
      reportButton(session),
      h("a.button", { href: "/" }, t("home")),
      languageSwitch(),
    ),
    unavailable.map(({ type, text }) => h("p.hint", h("b", `${session.labelOf(type)}: `), text)),
    houseRules(session),
    developerSwitch(table.settings),
    apiPanelButton(table.settings),
  ];
}

function standIn(session) {
  const { host, stands_in_for } = session.table;
  return t("hostsUntil", { host: session.nameOf(host), name: session.nameOf(stands_in_for) });
}

function chatSwitch(session) {
  if (!session.legal("set_chat").length) return null;
  const { label, description } = session.words.catalogue.settings.find(
    ({ name }) => name === "chat",
  );
  const unsent = session.outbox.actions.findLast(({ type }) => type === "set_chat");
  const on = unsent?.on ?? session.table.settings.chat;
  return toggle(label, description, on, (on) => session.act({ type: "set_chat", on }));
}

export function optOuts(session) {
  if (!session.table.has_forfeits) return null;
  const actions = [...session.legal("opt_out"), ...session.legal("opt_in")];
  return actions
    .sort((a, b) => a.of.localeCompare(b.of))
    .map(({ type, of }) => {
      const label = session.words.label(`opt_out.${of}`);
      const unsent = session.outbox.actions.filter((action) => action.of === of).at(-1);
      const on = unsent ? unsent.type === "opt_out" : type === "opt_in";
      const change = (next) => session.act({ type: next ? "opt_out" : "opt_in", of });
      return label && toggle(label, t("pointsInstead"), on, change);
    });
}
