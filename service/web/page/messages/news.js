// What the server marks as `personal` to the phone's holder. It stays until they tap OK.
// All but a forfeit also goes with their next move, if they had the time to read it.

import { millisecondsSince } from "../clock.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { markSeen, seenUpTo } from "../saved.js";
import { redraw } from "../screen.js";
import { sinceRematch } from "../story.js";
import { owed } from "./forfeits.js";

const READING_MS = 3000;
// Forfeits are summed, and a notice stands for as long as a bot has the seat.
const TOLD_ELSEWHERE = ["drank", "stepped_away"];

/** As `{ lines, button }`. */
export function personalNews(session) {
  const { id, table, events } = session;
  if (!table.you) return {};
  const personal = unseen(session, "news").filter(
    (event) => event.prominence === "personal" && !TOLD_ELSEWHERE.includes(event.type),
  );
  // Of each kind, the latest counts. What I gave and what I was given are two kinds.
  const kindOf = ({ type, player_id }) => `${type} ${player_id === table.you}`;
  const told = personal
    .filter((event) => event === personal.findLast((other) => kindOf(other) === kindOf(event)))
    .filter(({ type }) => type !== "host_changed" || table.host === table.you)
    .reverse();
  const forfeits = owed(session, unseen(session, "forfeits"));
  if (!forfeits && !told.length) return {};
  const lines = [
    forfeits && h("p.owing", forfeits),
    ...told.map((event) => h("p", session.briefly(textOf(event, events)))),
  ];
  const { seq } = events.at(-1);
  const onclick = () => {
    markSeen(id, { [`news ${table.you}`]: seq, [`forfeits ${table.you}`]: seq });
    redraw();
  };
  return { lines, tone: "personal", button: h("button", { key: "ok", onclick }, t("gotIt")) };
}

/** For when a player makes a move. */
export function markRead({ id, events }, playerId) {
  const read = events.findLast(({ at }) => millisecondsSince(at) > READING_MS);
  if (read) markSeen(id, { [`news ${playerId}`]: read.seq });
}

function unseen({ id, table, events }, kind) {
  const seen = seenUpTo(id, `${kind} ${table.you}`);
  return sinceRematch(events).filter(({ seq }) => seq > seen);
}

/** A time-out is told with the move that was made for the player. */
function textOf(event, events) {
  const made = event.type === "timed_out" && events.find(({ seq }) => seq === event.seq + 1);
  return made?.prominence === "feed" ? `${event.text} ${made.text}` : event.text;
}
