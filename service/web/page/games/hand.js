// A hand of cards to pick from. The server lists each set once, so picks are matched by rank.

import { card, rankOf } from "../cards.js";
import { h } from "../dom.js";
import { fitsIn, matches, pick, picks } from "../picking.js";

/** Gives the hand, and the button that posts the picked cards if any of `actions` takes cards. */
export function handOf(session, cards, actions, deal) {
  const picked = picks(session, cards);
  const sets = actions.map((action) => action.cards.map(rankOf));
  const ranksAt = (places) => places.map((place) => rankOf(cards[place]));
  const canGrow = (places) => sets.some((set) => fitsIn(ranksAt(places), set));

  const afterTap = (place) => {
    if (picked.includes(place)) return picked.filter((other) => other !== place);
    if (picked.length && (!sets.length || canGrow([...picked, place]))) return [...picked, place];
    // One tap takes as many of the rank as the smallest listed set of it has.
    const rank = rankOf(cards[place]);
    const sizes = sets.filter((set) => set.every((r) => r === rank)).map((set) => set.length);
    const mixes = sets.some((set) => set.includes(rank) && set.some((r) => r !== rank));
    const mates = [...cards.keys()].filter((at) => at !== place && rankOf(cards[at]) === rank);
    return [place, ...mates].slice(0, sizes.length && !mixes ? Math.min(...sizes) : 1);
  };

  const choosing = session.table.waiting_on.includes(session.table.you) && deal.inPlay;
  const faces = cards.map((code, place) =>
    card(code, {
      key: `${deal.number} ${code}`,
      class: choosing && !canGrow([place]) && "idle",
      vars: { place },
      "aria-pressed": picked.includes(place),
      onclick: () => pick(session, afterTap(place)),
    }),
  );
  const hand = h("div.hand", { role: "group", "aria-label": "Your hand" }, faces);
  if (!actions.length) return { hand };

  // A pick that matches nothing can still be posted: the refusal says why it doesn't go.
  const ready = sets.some((set) => matches(ranksAt(picked), set));
  const action = { ...actions[0], cards: picked.map((place) => cards[place]) };
  const button = h(
    "button",
    {
      key: action.type,
      class: (ready || !picked.length) && "primary",
      "data-action": action.type,
      disabled: !picked.length,
      onclick: () => session.act(action),
    },
    session.words.action(action.type).label,
  );
  return { hand, button };
}
