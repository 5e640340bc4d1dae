// A queue's leaderboard, which leads to its users.

import { h } from "../page/dom.js";
import { operator } from "./access.js";
import { listing, nextPage, person } from "./parts.js";

const COLUMNS = {
  Place: ({ place }) => place,
  User: person,
  Rating: ({ rating }) => rating,
  Games: ({ games }) => games,
  Wins: ({ wins }) => wins,
};

export function leaderboardScreen({ queue, cursor }) {
  let page;
  return {
    load: async () => {
      page = await operator.leaderboard(queue, { cursor });
    },
    view: () => [
      h("h1", `Leaderboard of ${queue}`),
      h("div.panel", listing(page.entries, COLUMNS, "Nobody has a rating yet.")),
      nextPage("leaderboard", { queue }, page.cursor),
    ],
  };
}
