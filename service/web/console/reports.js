// What players have reported. The list never refreshes by itself, so no button moves under a click.

import { h } from "../page/dom.js";
import { operator } from "./access.js";
import { button, isolated, nextPage, person, tableLink, timeSince, unless } from "./parts.js";
import { ask } from "./shell.js";
import { BAN_MEANS } from "./user.js";

const PLAIN_NAME = "Player";
const ifStillThere = unless("table_not_found", "user_not_found", "unknown_player", "no_change");

export function reportsScreen({ cursor }) {
  let page;
  return {
    load: async () => {
      page = await operator.reports({ cursor, limit: 25 });
    },
    view: () => [
      h("h1", "Reports"),
      page.reports.length ? page.reports.map(reportView) : h("p.all-well", "There are no reports."),
      nextPage("reports", {}, page.cursor),
    ],
  };
}

function reportView(report) {
  const { id, created_at, table_id, reporter, words, user_id } = report;
  return h(
    "article.panel",
    { key: id },
    h("h2", person(report)),
    h(
      "p.hint",
      ["Reported by ", person(reporter), ` ${timeSince(created_at)} ago, at the table `],
      tableLink(table_id),
    ),
    words.map(({ text }) => h("blockquote", h("bdi", text))),
    !words.length && h("p.hint", "The report holds no typed words."),
    h(
      "div.row",
      button("Dismiss", () => askToDismiss(report)),
      remedy(
        report,
        "Remove the name",
        "It goes from this table and the leaderboards.",
        removeName,
      ),
      user_id
        ? remedy(report, "Ban", BAN_MEANS, ban)
        : remedy(report, "Kick", "They have no account to ban.", kick),
    ),
  );
}

function dismiss({ id }) {
  return operator.dismissReport(id).catch(unless("report_not_found"));
}

function askToDismiss(report) {
  ask({
    title: `Dismiss the report of ${isolated(report.name)}`,
    content: () => h("p", "The report and its copy of their words are deleted."),
    verb: "Dismiss",
    work: async () => {
      await dismiss(report);
      return "The report is dismissed.";
    },
  });
}

function remedy(report, verb, meaning, apply) {
  const tick = {
    type: "checkbox",
    role: "switch",
    name: "dismisses",
    mounted: (box) => box.click(),
  };
  const question = {
    title: `${verb}: ${isolated(report.name)}`,
    content: () => [h("p", meaning), h("label.option", h("input", tick), "Dismiss the report too")],
    verb,
    danger: true,
    work: async ({ dismisses }) => {
      const done = await apply(report);
      if (dismisses) await dismiss(report);
      return done;
    },
  };
  return button(verb, () => ask(question));
}

async function removeName({ table_id, player_id, user_id, name }) {
  await operator.act(table_id, { type: "remove_name", player_id }).catch(ifStillThere);
  const details = user_id && (await operator.user(user_id).catch(ifStillThere));
  if (details?.has_account && details.user.name === name) {
    await operator.changeUser(user_id, { name: PLAIN_NAME });
  }
  return "The name is removed.";
}

async function ban({ user_id }) {
  await operator.changeUser(user_id, { banned: true });
  return "The user is banned.";
}

async function kick({ table_id, player_id }) {
  await operator.act(table_id, { type: "kick", player_id }).catch(ifStillThere);
  return "They are no longer at that table.";
}
