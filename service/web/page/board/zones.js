// The cards on the table, wherever the board says that they lie.

import { boardCard, cardBack, spoken } from "../cards.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { snug } from "../snug.js";
import { picked, tap } from "./picking.js";

const MOST_SCATTERED = 8;
const MOST_BACKS_IN_A_ROW = 6;

export function zones(session) {
  const { table, decoration } = session;
  const lying = table.board.zones.filter(({ layout }) => layout !== "hand");
  const spots = new Map();
  for (const zone of decoration.redrawZones?.(lying, session) ?? lying) {
    const spot = `${zone.x} ${zone.y}`;
    spots.set(spot, [...(spots.get(spot) ?? []), zone]);
  }
  const inReadingOrder = [...spots.values()].sort(([a], [b]) => a.y - b.y || a.x - b.x);
  // Stacks keep their size, so they can lie exactly where suggested. Rows grow, so they flow.
  const placed = spots.size > 1 && lying.some(({ layout }) => layout === "stack");
  const look = placed ? "placed" : spots.size > 1 ? "flowing" : "single";
  return h(
    "div.zones",
    { class: look, tabindex: look === "flowing" ? 0 : null },
    (placed ? [...spots.values()] : inReadingOrder).map((here) => spot(session, here)),
  );
}

/** Zones in one place lie on top of each other, and the top one names them. */
function spot(session, here) {
  const { id, x, y, label } = here.at(-1);
  return h(
    "div.spot",
    { key: id, vars: { x, y } },
    h(
      "div.layers",
      here.map((zone) => zoneView(session, zone)),
    ),
    h("p.zone-label", { "aria-hidden": true }, snug(session.briefly(label))),
  );
}

function zoneView(session, zone) {
  const { id, label, layout, count, cards, pick, faded } = zone;
  const chosen = picked(session);
  const tappable = (thing) =>
    thing.pick && { "aria-pressed": chosen.includes(thing), onclick: () => tap(session, thing) };
  const face = (shown, props) => boardCard(shown, { ...props, ...(!pick && tappable(shown)) });
  const faceDown = count - cards.length;
  // A button's contents aren't read aloud.
  const words = [label, faceDown && t("cards", { count: faceDown })];
  if (pick) words.push(...cards.map((shown) => spoken(shown.card)));
  return h(
    pick ? "button.zone" : "div.zone",
    {
      key: id,
      class: [`${layout}-zone`, faded && "faded"],
      role: pick ? null : "group",
      "aria-label": words.filter(Boolean).join(", "),
      "data-zone": id,
      vars: { size: faceDown },
      ...tappable(zone),
    },
    (LAYOUTS[layout] ?? LAYOUTS.row)(zone, faceDown, face),
  );
}

const LAYOUTS = {
  stack: ({ cards }, faceDown, face) => [
    faceDown ? cardBack() : h("span.card.gap"),
    cards.slice(-1).map((shown) => face(shown, { class: "turned" })),
    faceDown > 0 && h("span.count", faceDown),
  ],

  row: ({ cards, count, player_id }, faceDown, face) => {
    if (!count) return h("span.card.gap");
    const backs = Math.min(faceDown, MOST_BACKS_IN_A_ROW);
    const at = (place) => ({ vars: { place } });
    return h(
      "span.side-by-side",
      { vars: { count: backs + cards.length } },
      Array.from({ length: backs }, (_, place) => cardBack(at(place))),
      cards.map((shown, place) =>
        face(shown, {
          class: !player_id && "turned",
          "data-from": player_id,
          ...at(backs + place),
        }),
      ),
      faceDown > backs && h("span.count", faceDown),
    );
  },

  scatter: ({ cards }, faceDown, face) => [
    faceDown > 0 && cardBack({ vars: tossed(-1) }),
    [...cards.entries()]
      .filter(([place, { pick }]) => pick || place >= cards.length - MOST_SCATTERED)
      .map(([place, shown]) => face(shown, { vars: tossed(place) })),
  ],
};

/** Looks tossed, but is the same on every redraw. */
function tossed(place) {
  return { tilt: ((place * 47) % 70) - 35, shift: ((place * 29) % 90) - 45 };
}
