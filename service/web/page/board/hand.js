// The viewer's own cards.

import { boardCard } from "../cards.js";
import { h } from "../dom.js";
import { say } from "../screen.js";
import { handZones, picked, tap } from "./picking.js";

export function hands(session) {
  const { table } = session;
  const lifted = picked(session);
  const face = (held, place) => {
    const idle = session.yourTurn && !held.pick;
    const whyNot = table.guide.unplayable.find(({ card }) => card === held.card)?.text;
    return boardCard(held, {
      class: idle && "idle",
      vars: { place },
      "aria-pressed": lifted.includes(held),
      "aria-description": whyNot,
      onclick: () => {
        say(whyNot, "advice");
        if (!idle) tap(session, held);
      },
    });
  };
  return handZones(table).map(({ id, label, cards }) =>
    h("div.hand", { key: id, role: "group", "aria-label": label }, cards.map(face)),
  );
}
