// Playing cards, drawn by cards.css.

import { h } from "./dom.js";
import { t } from "./language.js";

const JOKER = "JK";
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const COURTS = ["J", "Q", "K"];

function rankOf(code) {
  return code === JOKER ? code : code.slice(0, -1);
}

export function spoken(code) {
  if (code === JOKER) return t("joker");
  const rank = rankOf(code);
  const named = { J: t("jack"), Q: t("queen"), K: t("king"), A: t("ace") };
  const values = { rank: named[rank] ?? rank };
  return {
    C: t("ofClubs", values),
    D: t("ofDiamonds", values),
    H: t("ofHearts", values),
    S: t("ofSpades", values),
  }[code.at(-1)];
}

/** A button if it has `onclick`, otherwise a picture. */
export function card(code, props = {}) {
  const rank = rankOf(code);
  const suit = code === JOKER ? "joker" : SUITS[code.at(-1)];
  return h(
    props.onclick ? "button.card" : "span.card",
    {
      role: props.onclick ? null : "img",
      "aria-label": spoken(code),
      "data-card": code,
      ...props,
      class: [suit, COURTS.includes(rank) && "court", props.class],
    },
    h("span.rank", { "data-text": rank }),
    h("span.pip"),
    h("span.face"),
  );
}

/** A card of the board, which keeps its `id` from zone to zone. */
export function boardCard({ card: code, id }, props) {
  return card(code, { key: id, "data-id": id, ...props });
}

export function cardBack(props = {}) {
  return h("span.card.back", props);
}
