// What happens at the table. Announcements and typed words stay long enough to be read, whatever
// follows them. Under them run the latest moves, as far as there is room.

import { millisecondsSince } from "../clock.js";
import { h } from "../dom.js";

// Any longer, and "The trick is locked" would stand over the next trick.
const ANNOUNCED_MS = 4000;
const TYPED_MS = 20_000;
const MOST_ANNOUNCED = 3;
const MOST_TOLD = 6;

export function ticker(session) {
  const { events, table } = session;
  const recent = events.slice(-40).filter(({ prominence }) => prominence !== "personal");
  // The events of one move happen at one moment.
  const isLatest = ({ at }) => at === recent.at(-1).at;
  const announced = recent
    .filter(({ prominence }) => prominence === "announce")
    .filter((event) => isLatest(event) || millisecondsSince(event.at) < ANNOUNCED_MS)
    .slice(-MOST_ANNOUNCED);
  const typed = recent
    .filter(({ note, at }) => note && millisecondsSince(at) < TYPED_MS)
    .filter((event) => event.player_id !== table.you && !announced.includes(event))
    .slice(-1);
  const held = [...announced, ...typed];
  const told = recent.filter((event) => !held.includes(event)).slice(-MOST_TOLD);
  const sentence = (event) =>
    h(
      "span",
      { class: announced.includes(event) && "announce" },
      session.decoration.reasonFor?.(event, recent[recent.indexOf(event) - 1]),
      `${session.briefly(event.text)} `,
    );
  const move = (moment) =>
    h("p", { key: moment }, told.filter(({ at }) => at === moment).map(sentence));
  const moments = [...new Set(told.map(({ at }) => at))].reverse();
  return h(
    "div.ticker",
    { "aria-hidden": true },
    held.length > 0 && h("p.held", held.map(sentence)),
    h("div.told", h("div", moments.map(move))),
  );
}
