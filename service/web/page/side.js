// The tallies and the event feed.

import { h } from "./dom.js";
import { avatar } from "./seats.js";

export function tallies({ table, words }) {
  const labelled = Object.keys(table.players[0]?.tally ?? {}).filter((field) =>
    words.label(`tally.${field}`),
  );
  // Columns that nobody has scored in would only crowd a phone.
  const used = labelled.filter((field) => table.players.some(({ tally }) => tally[field]));
  const fields = used.length ? used : labelled.slice(0, 1);
  const row = (player) =>
    h(
      "tr",
      { key: player.id, class: player.id === table.you && "you" },
      h("th", { scope: "row" }, h("div.who", avatar(player), nameWithOptOuts(player, words))),
      fields.map((field) => h("td", h("span", { key: player.tally[field] }, player.tally[field]))),
    );
  return h(
    "section.panel.tallies",
    { "aria-label": "Tallies", tabindex: 0 },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          h("th", { scope: "col" }, h("h2", "Tallies")),
          fields.map((field) => h("th", { scope: "col" }, words.label(`tally.${field}`))),
        ),
      ),
      h("tbody", table.players.map(row)),
    ),
  );
}

export function nameWithOptOuts(player, words, ...notes) {
  const optOuts = player.opted_out.map((kind) => words.label(`opt_out.${kind}`));
  const note = [...notes, ...optOuts].filter(Boolean).join(" · ");
  return h("span.caption", h("bdi", player.name), note && h("small", note));
}

/** Names are isolated, or one written right to left would reorder the words round it. */
export function sentence(text, { players }) {
  const names = players.map(({ name }) => name).filter((name) => /[^ -~]/.test(name));
  if (!names.length) return text;
  const escaped = names
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const parts = text.split(new RegExp(`(${escaped.join("|")})`));
  return parts.map((part, index) => (index % 2 ? h("bdi", part) : part));
}

export function feed({ events, table }) {
  const concernsViewer = (event) =>
    table.you && [event.player_id, event.target_id].includes(table.you);
  return h(
    "section.panel.feed",
    h("h2", "What happened"),
    h(
      "ol",
      { tabindex: 0, reversed: true, "aria-label": "Events, the latest first" },
      [...events]
        .reverse()
        .map((event) =>
          h(
            "li",
            { key: event.seq, class: concernsViewer(event) && "you" },
            sentence(event.text, table),
          ),
        ),
    ),
  );
}
