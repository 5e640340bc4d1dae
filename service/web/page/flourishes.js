// What makes a moment noticed: a forfeit rising from a seat, and confetti.

import { h } from "./dom.js";

const CONFETTI_PIECES = 28;

/** The forfeits that the latest update gave a player. The feed has them in words. */
export function forfeitBubbles({ news, words }, playerId) {
  return news
    .filter(
      (event) => playerId === { drank: event.player_id, punched: event.target_id }[event.type],
    )
    .slice(-1)
    .map(({ seq, shots, sips, punches, points }) => {
      const amounts = Object.entries({ shots, sips, punches_taken: punches, points });
      const lines = amounts
        .filter(([field, amount]) => amount && words.label(`tally.${field}`))
        .map(([field, amount]) => h("span", `${words.label(`tally.${field}`)} +${amount}`));
      return h("span.bubble", { key: seq, "aria-hidden": true }, lines);
    });
}

export function confetti() {
  const piece = (_, index) =>
    h("span", { vars: { across: (index * 37) % 100, hue: index * 67, lag: (index * 13) % 10 } });
  return h("div.confetti", Array.from({ length: CONFETTI_PIECES }, piece));
}
