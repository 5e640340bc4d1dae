// The star of five piles round the centre cards.

import { card, cardBack, spoken } from "../cards.js";
import { h } from "../dom.js";
import { fitsIn, matches, pick, picks } from "../picking.js";
import { counted } from "../words.js";

const ROLE_TONES = { target: "low", dealer: "high", previous_dealer: "plain" };

export const hasSecrets = false;

export function emblem() {
  const points = [0, 1, 2, 3, 4].map((place) => cardBack({ vars: { place } }));
  return h("span.star-emblem", points);
}

export function draw(session) {
  const { table, words } = session;
  const { state } = table;
  const latecomer = table.you && !state.seats.includes(table.you);
  const canPull = session.legal("pull").length > 0;
  const phase = table.status === "playing" && words.label(`phase.${state.phase}`);
  return {
    seats: state.seats.map((id) => ({ id, ...roleOf(id, state, words) })),
    centre: h(
      "div.star-frame",
      h(
        "div.star",
        state.pile_sizes.map((size, number) => pile(session, number, size)),
        centreCards(state),
        owed(table),
      ),
    ),
    handled: ["pull"],
    hint: latecomer ? "You are in from the next game." : [phase, canPull && ": tap the piles"],
  };
}

function roleOf(id, state, words) {
  const role = Object.keys(ROLE_TONES).find((name) => state[name] === id);
  if (!role) return {};
  const label = (state.finale && words.label(`finale.${role}`)) || words.label(role);
  return { role: label, tone: ROLE_TONES[role] };
}

function pile(session, number, size) {
  const { state, turn } = session.table;
  const [pulls, picked] = [session.legal("pull"), picks(session, turn)];
  const chosen = picked.includes(number);
  const next = chosen ? picked.filter((other) => other !== number) : [...picked, number];
  const usable = pulls.some(({ piles }) => fitsIn(next, piles));
  const onclick = () => {
    const pull = pulls.find(({ piles }) => matches(next, piles));
    pick(session, pull ? [] : next);
    if (pull) session.act(pull);
  };
  const stillCounts = !state.centre && state.phase !== "initial_pull";
  const turned = stillCounts && state.pulled[state.pulled_from.indexOf(number)];
  const label = `Pile ${number + 1}, ${counted(size, "card")}`;
  return h(
    "button.pile",
    {
      vars: { place: number, size },
      disabled: !usable,
      "aria-pressed": chosen,
      "aria-label": turned ? `${label}, turned: ${spoken(turned)}` : label,
      onclick,
    },
    size ? cardBack() : h("span.card.gap"),
    turned && card(turned, { key: turned, class: "turned" }),
    size > 0 && h("span.count", size),
  );
}

function centreCards({ centre }) {
  if (centre)
    return h(
      "div.heart.shown",
      centre.map((code) => card(code, { class: "turned" })),
    );
  return h(
    "div.heart",
    { role: "img", "aria-label": "Two cards, face down" },
    cardBack(),
    cardBack(),
  );
}

function owed({ state }) {
  return (
    state.owed > 0 && h("b.owed", { key: state.pulled.join(), "aria-hidden": true }, state.owed)
  );
}
