// What happens at the table. Announcements and typed words stay long enough to be read, whatever
// follows them. Under them run the latest moves, as far as there is room.

import { millisecondsSince } from "../clock.js";
import { h } from "../dom.js";

const ANNOUNCED_MS = 8000;
const TYPED_MS = 20_000;
const MOST_ANNOUNCED = 3;
const MOST_TOLD = 6;

export function ticker({ events, table }) {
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
  const held = [...announced.reverse(), ...typed];
  const told = recent.filter((event) => !held.includes(event)).slice(-MOST_TOLD);
  const sentence = (event) =>
    h(
      "p",
      {
        key: event.seq,
        class: [announced.includes(event) && "announce", isLatest(event) && "latest"],
      },
      event.text,
    );
  return h(
    "div.ticker",
    { "aria-hidden": true },
    held.length > 0 && h("div.held", held.map(sentence)),
    h("div.told", h("div", told.reverse().map(sentence))),
  );
}
