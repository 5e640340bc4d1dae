// What a player has tapped so far, held against the sets that the server lists.

import { redraw } from "./screen.js";

/** The picks made from `source`. They are dropped when the source, or the viewer, changes. */
export function picks(session, source) {
  const from = JSON.stringify([session.table.you, source]);
  if (session.picked.from !== from) session.picked = { from, items: [] };
  return session.picked.items;
}

export function pick(session, items) {
  session.picked.items = items;
  redraw();
}

/** Whether `whole` holds every item of `part`, as often. */
export function fitsIn(part, whole) {
  const count = (items, item) => items.filter((other) => other === item).length;
  return part.every((item) => count(part, item) <= count(whole, item));
}

export function matches(picked, listed) {
  return picked.length === listed.length && fitsIn(picked, listed);
}
