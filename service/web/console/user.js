// One user: their records and tables, and what the operator can do about them.

import { h } from "../page/dom.js";
import { operator } from "./access.js";
import { addressOf, button, isolated, listing, nextPage, panel, pill } from "./parts.js";
import { ask, attempt, replaceWith } from "./shell.js";
import { TABLE_COLUMNS } from "./tables.js";

export const BAN_MEANS =
  "They lose their seats for good. Until you unban them, they are off the leaderboards and can't play.";
const ERASURE_MEANS =
  "Their id, name, words, records and tokens are deleted for good. So is any ban.";

const RECORD_COLUMNS = {
  Queue: ({ queue }) => h("a", { href: addressOf("leaderboard", { queue }) }, queue),
  Games: ({ games }) => games,
  Wins: ({ wins }) => wins,
  Rating: ({ rating }) => rating ?? "–",
  Place: ({ place }) => place ?? "–",
};

export function userScreen({ id = "", cursor }) {
  let details;
  let page;
  return {
    load: async () => {
      const tables = operator.tables({ user_id: id, former: true, cursor, limit: 25 });
      [details, page] = await Promise.all([operator.user(id), tables]);
    },
    view: () => [
      heading(details),
      h("div.row", buttons(details)),
      panel(
        "Records",
        listing(details.records, RECORD_COLUMNS, "They have finished no queue's game."),
      ),
      panel("Tables", listing(page.tables, COLUMNS, "They have no tables.")),
      nextPage("user", { id }, page.cursor),
    ],
  };
}

const COLUMNS = { ...TABLE_COLUMNS, Seat: ({ departure }) => departure ?? "seated" };

function heading({ user, has_account, guest, banned }) {
  const kind = guest ? "guest" : has_account ? "account" : "no account";
  return h(
    "div.stack",
    h("h1", h("bdi", user.name)),
    h("p.row", banned && pill("banned", "bad"), pill(kind), h("code.hint", user.id)),
  );
}

function buttons({ user, has_account, banned }) {
  const change = async (fields, done) => {
    await operator.changeUser(user.id, fields);
    return done;
  };
  const asking = (verb, content, work, danger = true) =>
    button(verb, () =>
      ask({ title: `${verb}: ${isolated(user.name)}`, content, verb, danger, work }),
    );
  const nameField = () => [
    h(
      "label.field",
      h("span", "New name"),
      h("input", { name: "name", required: true, autocomplete: "off" }),
    ),
    h("p.hint", "A seat that they already have keeps its name. Remove that at its table."),
  ];
  return [
    has_account &&
      asking("Rename", nameField, ({ name }) => change({ name }, "The user is renamed."), false),
    button("Download their data", () => attempt(() => download(user))),
    banned
      ? button("Unban", () => attempt(() => change({ banned: false }, "The ban is lifted.")))
      : asking(
          "Ban",
          () => h("p", BAN_MEANS),
          () => change({ banned: true }, "The user is banned."),
        ),
    asking(
      "Erase",
      () => h("p", ERASURE_MEANS),
      () => erase(user),
    ),
  ];
}

async function erase({ id }) {
  await operator.eraseUser(id);
  replaceWith("#overview");
  return "The user is erased.";
}

async function download({ id }) {
  const text = JSON.stringify(await operator.exportUser(id), null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${id}.json` }).click();
  URL.revokeObjectURL(href);
}
