// The best of each rated queue, and the user's own record there.

import { api } from "../api.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { paged } from "../paged.js";
import { openSheet, redraw } from "../screen.js";
import { asUser, recordIn } from "./user.js";

export function openLeaderboard(queues) {
  let chosen;
  let list;
  const choose = ({ name }) => {
    chosen = name;
    list = paged((cursor) => pageOf(name, cursor), listView);
    redraw();
  };
  const tab = (queue) => {
    const props = { "aria-pressed": queue.name === chosen, onclick: () => choose(queue) };
    return h("button.chip", props, queue.label);
  };
  choose(queues[0]);
  openSheet(t("leaderboard"), () => [
    queues.length > 1 && h("div.row", queues.map(tab)),
    h("div.leaderboard", list()),
  ]);
}

async function pageOf(queue, cursor) {
  const [own, record] = await Promise.all([
    asUser((user) => user.leaderboard(queue, { cursor })),
    recordIn(queue),
  ]);
  return { ...(own ?? (await api.leaderboard(queue, { cursor }))), record };
}

function listView(pages) {
  const entries = pages.flatMap((page) => page.entries);
  const { record } = pages.at(-1);
  const heading = (words) => h("th", { scope: "col" }, words);
  const row = ({ place, name, rating, games, wins, you }) =>
    h(
      "tr",
      { class: [you && "you", place === 1 && "first"] },
      h("td", place),
      h(
        "th",
        { scope: "row" },
        h("span.caption", h("bdi", name), h("small", t("winsOf", { wins, games }))),
      ),
      h("td", rating),
    );
  const headings = [t("place"), t("player"), t("rating")].map(heading);
  return [
    record?.place && h("p", t("yourRating", record)),
    entries.length
      ? h("table.ranking", h("thead", h("tr", headings)), h("tbody", entries.map(row)))
      : h("p.hint", t("nobodyRated")),
  ];
}
