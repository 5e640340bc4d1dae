// The moves that take no turn, such as a toast. They come and go with the play, so each keeps the
// place that it was first given, and is only greyed while it isn't on offer.

import { actionButton, offered } from "./actions.js";
import { h } from "./dom.js";
import { coverButton } from "./handover.js";
import { t } from "./language.js";
import { closeSheet, openSheet } from "./screen.js";
import { snug } from "./snug.js";

// After this long, no finger is still on its way to a greyed button.
const FORGOTTEN_MS = 2000;
const PLACE_PIXELS = 88;
const MOST_PLACES = 6;

export class Manners {
  /** Each is `{ type, goneAt }`. */
  #places = [];
  /** Every type that this viewer has been offered, in the order that they came. */
  #known = new Set();
  #layout = "";
  #inUse = false;

  /** Null until the game has had a use for the row. */
  row(session) {
    const legal = offered(session, (info) => info.scope === "game" && !info.takes_turn);
    const cover = coverButton(session);
    this.#inUse ||= legal.length > 0 || !!cover;
    if (!this.#inUse) return null;
    const count = placesThatFit() - (cover ? 1 : 0);
    const layout = `${session.holder?.player_id} ${count}`;
    if (layout !== this.#layout)
      [this.#layout, this.#places, this.#known] = [layout, [], new Set()];
    legal.forEach((type) => this.#known.add(type));
    // With few places, what is hard to undo is left to the full list.
    const wanted = legal.filter((type) => count > 4 || !session.words.action(type).drastic);
    this.#giveOutPlaces(wanted, count);
    const others = legal.filter((type) => !this.#places.some((place) => place.type === type));
    const openAll = () => openSheet(t("anyTime"), () => this.#all(session));
    return h(
      "div.manners",
      { role: "group", "aria-label": t("anyTime"), vars: { places: placesThatFit() } },
      cover,
      this.#places.map(({ type }) => buttonFor(session, type)),
      others.length > 0 &&
        h("button.more", { onclick: openAll, "aria-label": t("more") }, `+${others.length}`),
    );
  }

  #giveOutPlaces(wanted, count) {
    const now = Date.now();
    for (const place of this.#places) {
      place.goneAt = wanted.includes(place.type) ? Infinity : Math.min(place.goneAt, now);
    }
    for (const type of wanted) {
      if (this.#places.some((place) => place.type === type)) continue;
      const forgotten = this.#places.findIndex(({ goneAt }) => now - goneAt > FORGOTTEN_MS);
      const free = this.#places.length < count ? this.#places.length : forgotten;
      if (free >= 0) this.#places[free] = { type, goneAt: Infinity };
    }
  }

  #all(session) {
    return h(
      "div.choices",
      [...this.#known].map((type) => buttonFor(session, type, { afterwards: closeSheet })),
    );
  }
}

function buttonFor(session, type, how) {
  const greyed = h("button", { key: type, disabled: true }, snug(session.labelOf(type)));
  return actionButton(session, type, how) ?? greyed;
}

/** A phone on its side gives the controls about half of its width. */
function placesThatFit() {
  const width =
    innerWidth * (matchMedia("(min-width: 34rem) and (max-height: 31.99rem)").matches ? 0.56 : 1);
  return Math.max(2, Math.min(MOST_PLACES, Math.floor((width - 56) / PLACE_PIXELS)));
}
