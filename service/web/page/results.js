// A round's result and the final standings, which take the table's place while they are on show.

import { actionButton } from "./actions.js";
import { avatar } from "./avatar.js";
import { card } from "./cards.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { replayButton } from "./learning.js";
import { markSeen, seenUpTo } from "./saved.js";
import { openSheet, redraw } from "./screen.js";

const CONFETTI_PIECES = 28;

/** Whether the next round has begun, and nobody here has dismissed the last one's result. */
export function resultAwaitsReader({ id, table, log, credentials }) {
  // A TV has nobody to dismiss it.
  if (table.status !== "playing" || !log.nextRoundBegan || !credentials.length) return false;
  return !!log.lastRound?.ranks && log.lastRound.seq > seenUpTo(id, "round");
}

export function dismissResult({ id, log }) {
  markSeen(id, { round: log.lastRound.seq });
  redraw();
}

/** Null while the table itself should be on show. */
export function results(session) {
  const { table, log } = session;
  if (table.result) return standings(session);
  const awaitsReader = resultAwaitsReader(session);
  if (!log.lastRound?.ranks || (log.nextRoundBegan && !awaitsReader)) return null;
  const onwards = h("button.primary", { onclick: () => dismissResult(session) }, t("nextRound"));
  return panel(session, roundTitle(log), roundRows(session), [
    replayButton(session, log.lastRound.round),
    awaitsReader ? onwards : actionButton(session, "end"),
  ]);
}

/** For a result that gave way to the next round before it was read. */
export function lastRoundButton(session) {
  if (session.table.status !== "playing" || !session.log.lastRound?.ranks) return null;
  const [title, rows, { round }] = [
    roundTitle(session.log),
    roundRows(session),
    session.log.lastRound,
  ];
  const onclick = () =>
    openSheet(title, () => [ranking(session, rows), replayButton(session, round)]);
  return h("button", { onclick }, t("lastResult"));
}

function roundTitle({ lastRound }) {
  return t("roundOver", { round: lastRound.round });
}

function roundRows({ table, log, words }) {
  return log.lastRound.ranks.map(({ player_id, rank }, index) => ({
    player_id,
    place: index + 1,
    wins: index === 0,
    note: words.title(rank, table),
    score: table.board.seats.find((seat) => seat.player_id === player_id)?.score,
  }));
}

function standings(session) {
  const { table, log } = session;
  const decided = table.result.rounds > 0;
  const rows = table.result.standings.map((row) => ({
    ...row,
    place: decided ? row.place : "–",
    wins: decided && row.place === 1,
    note: row.left ? t("left") : row.absent && t("absent"),
  }));
  const replay = decided && replayButton(session, log.lastRound?.round);
  return panel(
    session,
    decided ? t("standings") : t("undecided"),
    rows,
    [replay],
    decided && lastCards(log),
  );
}

/** A game without rounds can end on the turn of a card, which nobody has had the time to see. */
function lastCards({ lastRound, events }) {
  const cardsOf = (event) => [event.cards ?? event.card ?? []].flat();
  const last = !lastRound && events.findLast((event) => cardsOf(event).length);
  return (
    last &&
    h(
      "div.last-cards",
      cardsOf(last).map((code) => card(code)),
      h("p", last.text),
    )
  );
}

function panel(session, title, rows, buttons, above) {
  const winners = rows.filter(({ wins }) => wins);
  // A TV cheers every winner, and a phone only its own.
  const cheers = winners.some(
    ({ player_id }) => !session.credentials.length || session.held(player_id),
  );
  return h(
    "section.results",
    { key: title, "aria-label": title },
    cheers && confetti(),
    h("h2", title),
    above,
    h(
      "div.scroller",
      { key: `${innerWidth} ${session.table.you}`, tabindex: 0, mounted: showOwnRow },
      ranking(session, rows),
      h("p.hint", session.decoration.scoring?.()),
    ),
    h("div.row.wide", buttons),
  );
}

function showOwnRow(scroller) {
  const row = scroller.querySelector(".you");
  if (row) scroller.scrollTop = row.offsetTop + row.offsetHeight + 2 - scroller.clientHeight;
}

function ranking(session, rows) {
  const row = ({ player_id: id, place, wins, note, score }) => {
    const name = session.nameOf(id);
    return h(
      "tr",
      { key: id, class: [id === session.table.you && "you", wins && "first"] },
      h("td", place),
      h(
        "th",
        { scope: "row" },
        h(
          "div.who",
          avatar(session.player(id) ?? { id }, name),
          h("span.caption", h("bdi", name), note && h("small", note)),
        ),
      ),
      h("td", score),
    );
  };
  const headings = [
    session.table.result ? t("place") : t("thisRound"),
    t("player"),
    t("totalScore"),
  ];
  return h(
    "table.ranking",
    h(
      "thead",
      h(
        "tr",
        headings.map((text) => h("th", { scope: "col" }, text)),
      ),
    ),
    h("tbody", rows.map(row)),
  );
}

function confetti() {
  const piece = (_, index) =>
    h("span", { vars: { across: (index * 37) % 100, hue: index * 67, lag: (index * 13) % 10 } });
  return h("div.confetti", Array.from({ length: CONFETTI_PIECES }, piece));
}
