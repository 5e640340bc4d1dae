// A round's result and the final standings, which take the table's place while they are on show.
// What leads on from them stands in their panel, away from where the last move was tapped.

import { actionButton, offered } from "./actions.js";
import { avatar } from "./avatar.js";
import { card } from "./cards.js";
import { h } from "./dom.js";
import { takePhoneButton } from "./handover.js";
import { t } from "./language.js";
import { replayButton } from "./learning.js";
import { takeOverButton } from "./messages/notices.js";
import { markSeen, seenUpTo } from "./saved.js";
import { openSheet, redraw } from "./screen.js";
import { clearOfFinger } from "./taps.js";

const CONFETTI_PIECES = 28;

/** Whether the next round has begun, and nobody here has dismissed the last one's result. */
export function resultAwaitsReader({ id, table, lastRound, credentials }) {
  // A TV has nobody to dismiss it.
  if (table.status !== "playing" || !lastRound?.nextBegan || !credentials.length) return false;
  return !!lastRound.ranks && lastRound.seq > seenUpTo(id, "round");
}

export function dismissResult({ id, lastRound }) {
  markSeen(id, { round: lastRound.seq });
  redraw();
}

/** Null while the table itself should be on show. */
export function results(session) {
  const { table, lastRound } = session;
  if (table.result) return standings(session);
  const awaitsReader = resultAwaitsReader(session);
  if (!lastRound?.ranks || (lastRound.nextBegan && !awaitsReader)) return null;
  const onwards = { onclick: () => dismissResult(session), mounted: clearOfFinger };
  return panel(session, roundTitle(lastRound), roundRows(session), [
    replayButton(session, lastRound.round),
    awaitsReader ? h("button.primary", onwards, t("nextRound")) : beforeTheNextRound(session),
  ]);
}

function beforeTheNextRound(session) {
  const turns = offered(session, (info) => info.scope === "game" && info.takes_turn);
  return [
    actionButton(session, "end"),
    takePhoneButton(session),
    turns.map((type) => actionButton(session, type, { look: "primary", mounted: clearOfFinger })),
    !session.table.waiting_on.length && actionButton(session, "add_bot"),
  ];
}

/** For a result that gave way to the next round before it was read. */
export function lastRoundButton(session) {
  const { table, lastRound } = session;
  if (table.status === "lobby" || !lastRound?.ranks) return null;
  const content = () =>
    session.lastRound && [
      ranking(session, roundRows(session), t("thisRound")),
      replayButton(session, lastRound.round),
    ];
  return h("button", { onclick: () => openSheet(roundTitle(lastRound), content) }, t("lastResult"));
}

function roundTitle({ round }) {
  return t("roundOver", { round });
}

function roundRows(session) {
  const { table, lastRound, words } = session;
  const stayed = lastRound.ranks.filter(
    ({ player_id }) => session.player(player_id)?.left === false,
  );
  return stayed.map(({ player_id, rank }, index) => ({
    player_id,
    place: index + 1,
    wins: player_id === lastRound.ranks[0].player_id,
    note: words.title(rank, table),
    score: table.board.seats.find((seat) => seat.player_id === player_id)?.score,
  }));
}

function standings(session) {
  const { table, lastRound, words } = session;
  const { rounds, reason } = table.result;
  const lastTitle = (id) => {
    const { rank } = lastRound?.ranks?.find(({ player_id }) => player_id === id) ?? {};
    return rank && t("inLastRound", { title: words.title(rank, table) });
  };
  // Friends who end an open-ended game want to see who is ahead, though no leaderboard counts it.
  const isAhead = ({ place, left, absent }) => place === 1 && !left && !absent;
  const rows = table.result.standings.map((row) => ({
    ...row,
    place: rounds ? row.place : "–",
    wins: row.won || (rounds > 0 && reason === "ended" && isAhead(row)),
    note: row.left ? t("left") : row.absent ? t("absent") : lastTitle(row.player_id),
  }));
  return panel(
    session,
    rounds ? t("standings") : t("undecided"),
    rows,
    [
      rounds > 0 && replayButton(session, lastRound?.round),
      session.match?.buttons(table) ?? rematchButton(session),
    ],
    [rounds > 0 && lastCards(session), session.match?.ratingLine()],
  );
}

/** Against bots alone there is nobody to wait for, so the deal follows at once. */
function rematchButton(session) {
  const alone = () => session.table.players.every(({ id, bot }) => bot || id === session.table.you);
  const deal = () => alone() && session.legal("deal").forEach((action) => session.act(action));
  const how = { look: "primary", afterwards: deal, mounted: clearOfFinger };
  return actionButton(session, "rematch", how) ?? takeOverButton(session);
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
      ranking(session, rows, session.table.result ? t("place") : t("thisRound")),
      h("p.hint", session.decoration.scoring?.()),
    ),
    h("div.row.wide", buttons),
  );
}

function showOwnRow(scroller) {
  const row = scroller.querySelector(".you");
  if (row) scroller.scrollTop = row.offsetTop + row.offsetHeight + 2 - scroller.clientHeight;
}

function ranking(session, rows, placeHeading) {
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
  const headings = [placeHeading, t("player"), t("totalScore")];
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
