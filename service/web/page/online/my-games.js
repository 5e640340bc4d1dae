// The tables where the user has a seat, whichever device took it.

import { h } from "../dom.js";
import { listed, t } from "../language.js";
import { paged } from "../paged.js";
import { openSheet } from "../screen.js";
import { asUser, currentUser } from "./user.js";

export function openMyGames(page) {
  const read = async (cursor) =>
    (await asUser((user) => user.tables({ cursor }))) ?? { tables: [] };
  const list = (replies) => {
    const entries = replies.flatMap(({ tables }) => tables).map((table) => entry(page, table));
    // A page can be empty and still not be the last.
    return entries.length || replies.at(-1).cursor ? entries : h("p.hint", t("noGames"));
  };
  openSheet(t("myGames"), paged(read, list));
}

function entry(page, table) {
  const { label } =
    page.queues.find(({ name }) => name === table.queue) ??
    page.catalogue.games.find(({ name }) => name === table.game) ??
    {};
  const others = table.players.filter(({ id }) => id !== table.seat).map(({ name }) => name);
  return h(
    "button.my-game",
    { key: table.id, onclick: () => page.sit(() => currentUser().seat(table.id)) },
    h("span.caption", label, h("small", listed(others))),
    h("span", { class: table.waits_on_user && "turn-flag" }, stateOf(table)),
  );
}

function stateOf({ status, waits_on_user, result, seat }) {
  if (waits_on_user) return t("yourTurn");
  const { place } = result?.standings.find(({ player_id }) => player_id === seat) ?? {};
  if (result) return place && result.rounds ? t("placeNumber", { place }) : t("over");
  return status === "lobby" ? t("notBegun") : t("underWay");
}
