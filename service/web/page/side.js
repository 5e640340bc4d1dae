// The tallies and the event feed.

import { avatar } from "./avatar.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { snug } from "./snug.js";

const SHOWN_EVENTS = 60;

/** Scores, and the forfeits that anyone has taken. Empty columns would only crowd a phone. */
export function tallies(session) {
  const { table, words } = session;
  const scores = new Map(table.board.seats.map(({ player_id, score }) => [player_id, score]));
  const forfeits = Object.keys(table.players[0]?.tally ?? {})
    .map((field) => [words.label(`tally.${field}`), ({ tally }) => tally[field]])
    .filter(([label, amountOf]) => label && table.players.some(amountOf));
  const scored = [...scores.values()].some((score) => score !== null);
  const columns = scored ? [...forfeits, [t("score"), ({ id }) => scores.get(id)]] : forfeits;
  const row = (player) =>
    h(
      "tr",
      { key: player.id, class: player.id === table.you && "you" },
      h(
        "th",
        { scope: "row" },
        h("div.who", avatar(player, session.nameOf(player.id)), nameWithNotes(session, player)),
      ),
      columns.map(([, amountOf]) =>
        h("td", h("span", { key: amountOf(player) }, amountOf(player))),
      ),
    );
  return h(
    "section.panel.tallies",
    { "aria-label": t("tallies"), tabindex: 0 },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          h("th", { scope: "col" }, h("h2", snug(t("tallies")))),
          columns.map(([label]) => h("th", { scope: "col" }, label)),
        ),
      ),
      h("tbody", table.players.map(row)),
    ),
  );
}

export function nameWithNotes(session, player, ...notes) {
  const presence = session.absenceOf(player.id);
  const all = [...notes, presence, player.muted && t("muted"), ...session.optOutsOf(player.id)];
  const note = all.filter(Boolean).join(" · ");
  return h("span.caption", h("bdi", session.nameOf(player.id)), note && h("small", note));
}

export function feed({ events, table }) {
  const concernsViewer = (event) =>
    table.you && [event.player_id, event.target_id].includes(table.you);
  return h(
    "section.panel.feed",
    h("h2", t("whatHappened")),
    h(
      "ol",
      { tabindex: 0, reversed: true, "aria-label": t("latestFirst") },
      events
        .slice(-SHOWN_EVENTS)
        .reverse()
        .map((event) =>
          h("li", { key: event.seq, class: concernsViewer(event) && "you" }, event.text),
        ),
    ),
  );
}
