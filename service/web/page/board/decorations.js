// Flavour for the games that the page knows by name. Any game is playable without it.
//
// `emblem` is its picture on the first screen, `cloth` a class for its felt, `tones` the colours of
// its roles by label key, and `scoring` a line under its results. `redrawZones` may dress the zones.
// In a game of `pureChance` the bots' levels play alike, so none is offered. With
// `onlyHandsAreSecret`, a covered shared phone shows every other zone. `reasonFor` gives words to
// put before an event's sentence.

import { card, cardBack } from "../cards.js";
import { h } from "../dom.js";
import { t } from "../language.js";

const douchebag = {
  emblem: () =>
    h(
      "span.star-emblem",
      [0, 1, 2, 3, 4].map((place) => cardBack({ vars: { place } })),
    ),
  cloth: "star",
  pureChance: true,
  tones: { dealer: "high", "finale.dealer": "high", target: "low", "finale.target": "low" },
  scoring: () => t("lowestWins"),
};

const president = {
  emblem: () =>
    h(
      "span.fan",
      ["KC", "KH", "KS"].map((code, place) => card(code, { vars: { place: place + 1 } })),
    ),
  tones: {
    president: "high",
    vice_president: "middle",
    normal: "plain",
    vice_last: "middle",
    last: "low",
  },
  onlyHandsAreSecret: true,
  // A house rule that ends a trick has a sentence of its own.
  reasonFor: ({ type }, before) =>
    type === "trick_ended" && ["passed", "drank"].includes(before?.type) && `${t("unbeaten")} `,
  scoring: () => t("highestWins"),
  redrawZones: (zones) => zones.map((zone) => ({ ...zone, faded: zone.id === "last_play" })),
};

const DECORATIONS = new Map(Object.entries({ douchebag, president }));

export function decorationFor(game) {
  return DECORATIONS.get(game) ?? { emblem: cardBack };
}
