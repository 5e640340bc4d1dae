// Finding a table, and those that have waited longest.

import { h } from "../page/dom.js";
import { holdsTheKey, operator } from "./access.js";
import {
  addressOf,
  joined,
  listing,
  nextPage,
  panel,
  person,
  tableLink,
  timeSince,
  unless,
} from "./parts.js";
import { reload, say } from "./shell.js";

const PAGE_SIZE = 25;
const LISTS = {
  playing: { title: "Games that have waited longest", status: "playing", idle_seconds: 0 },
  lobby: { title: "Lobbies that have waited longest", status: "lobby", idle_seconds: 0 },
  newest: { title: "Newest tables" },
};

export const TABLE_COLUMNS = {
  Table: ({ id, code }) => [tableLink(id), code && [" ", h("code", code)]],
  Game: ({ game, queue, status }) => `${queue ?? game}, ${status}`,
  People: ({ players }) => joined(people(players).map(person)),
  Connected: ({ players }) =>
    `${people(players).filter((each) => each.connected).length} of ${people(players).length}`,
  Waiting: ({ players, waiting_on, waiting_since }) => {
    const awaited = players.filter(({ id }) => waiting_on.includes(id));
    const names = awaited.length > 0 && [" on ", joined(awaited.map(({ name }) => h("bdi", name)))];
    return waiting_since ? [timeSince(waiting_since), names] : "–";
  },
};

function people(players) {
  return players.filter(({ bot, left }) => !bot && !left);
}

export function tablesScreen({ find, list, cursor }) {
  const chosen = Object.hasOwn(LISTS, list) ? list : "playing";
  const { title, ...filter } = LISTS[chosen];
  let page;
  return {
    load: async () => {
      page = await (find ? search(find) : operator.tables({ ...filter, cursor, limit: PAGE_SIZE }));
    },
    view: () => [
      h("h1", "Tables"),
      searchForm(find),
      find ? results(page, find) : [choices(chosen), panel(title, rows(page, "There are none."))],
      !find && nextPage("tables", { list: chosen }, page.cursor),
    ],
  };
}

function rows({ tables }, whenEmpty) {
  return listing(tables, TABLE_COLUMNS, whenEmpty);
}

function results(page, text) {
  const { user } = page.details ?? {};
  return panel(
    "Found",
    user && h("p", "The user ", person({ name: user.name, user_id: user.id }), " has that id."),
    rows(page, user ? "They have no tables." : "No table or user has that code or id."),
    !user &&
      !page.tables.length &&
      /^[\da-f]{24}$/.test(text) &&
      h("p", "A damaged table is in no list. ", tableLink(text, "Open it anyway")),
  );
}

/** The same text can be a code, the start of a table's id or a user's id. */
async function search(text) {
  const nothing = unless("invalid_field", "user_not_found");
  const pages = await Promise.all([
    /^([\s-]*[a-z\d]){6}$/i.test(text) && operator.tables({ code: text }),
    /^[\da-f]{8,24}$/i.test(text) && operator.tables({ short_id: text.toLowerCase() }),
    operator.tables({ user_id: text, former: true, limit: PAGE_SIZE }).catch(nothing),
  ]);
  const tables = pages.flatMap((page) => page?.tables ?? []);
  const ofUser = pages.at(-1);
  const mayBeUser = ofUser && (ofUser.tables.length > 0 || tables.length === 0);
  return { tables, details: mayBeUser ? await operator.user(text).catch(nothing) : null };
}

function searchForm(find) {
  const onsubmit = (event) => {
    event.preventDefault();
    const text = new FormData(event.target).get("find").trim();
    if (holdsTheKey(text)) return say("That is your key, which must stay out of addresses.", true);
    if (text === find) return reload();
    // A player's link has the table's id.
    const [, id] = text.match(/^https?:.*\b([\da-f]{24})\b/) ?? [];
    location.hash = id ? addressOf("table", { id }) : addressOf("tables", { find: text || null });
  };
  const field = { name: "find", value: find ?? "", autocomplete: "off", spellcheck: "false" };
  return h(
    "form.search",
    { role: "search", onsubmit },
    h("label.field", h("span", "A table's code, id or link, or a user's id"), h("input", field)),
    h("button.primary", "Find"),
  );
}

function choices(chosen) {
  const labels = { playing: "Games", lobby: "Lobbies", newest: "Newest" };
  const link = ([list, label]) =>
    h(
      "a",
      { href: addressOf("tables", { list }), "aria-current": list === chosen ? "page" : null },
      label,
    );
  return h("nav", { "aria-label": "Lists" }, Object.entries(labels).map(link));
}
