// President: the hand, the pile, the ranks, the exchange and the table manners.

import { actionButton } from "../actions.js";
import { card, cardBack, flyFrom } from "../cards.js";
import { h } from "../dom.js";
import { confetti } from "../flourishes.js";
import { avatar } from "../seats.js";
import { counted, listed } from "../words.js";
import { handOf } from "./hand.js";

const RANK_TONES = { president: "high", vice_president: "second", last: "low" };
const CHORES = { dealing: "deal", sweeping: "sweep" };
const SHOWN_UNDER_TOP = 8;

export const hasSecrets = true;

export function emblem() {
  const cards = ["KC", "KH", "KS"].map((code, place) => card(code, { vars: { place: place + 1 } }));
  return h("span.fan", cards);
}

export function draw(session) {
  const { table } = session;
  const { state } = table;
  const inPlay = ["playing", "exchange"].includes(state.phase);
  const withCards = table.legal_actions.filter((action) => action.cards);
  const showsHand = table.you && state.hand.length > 0 && table.status === "playing";
  const { hand, button } = showsHand
    ? handOf(session, state.hand, withCards, { number: state.round, inPlay })
    : {};
  return {
    seats: state.seats.map((seat) => seatOf(session, seat)),
    centre: [
      h("p.round", `Round ${state.round}`, state.reversed && h("b.pill", "Ranks reversed")),
      (CENTRES[state.phase] ?? trick)(session),
      state.phase === "dealing" && confetti(),
    ],
    notes: notes(session),
    hand,
    buttons: button,
    handled: ["play", "give", "stop_drinking"],
    hint: hint(session, withCards),
  };
}

function seatOf({ table: { state }, words }, { player_id: id, rank, card_count }) {
  const inRound = !["dealing", "finished"].includes(state.phase);
  const place = inRound ? state.finished.indexOf(id) + 1 : 0;
  const passed = state.passed.includes(id);
  return {
    id,
    role: rank && words.label(rank),
    tone: RANK_TONES[rank] ?? "plain",
    count: inRound ? card_count : undefined,
    note: place ? `Out #${place}` : passed ? "Passed" : state.caught.includes(id) && "Caught",
    dimmed: passed || place > 0,
  };
}

function hint(session, withCards) {
  const { state, you, waiting_on, status } = session.table;
  if (status !== "playing") return null;
  if (you && !state.seats.some(({ player_id }) => player_id === you)) {
    return "You are in from the next deal.";
  }
  const awaited = waiting_on.includes(you);
  const swap = state.exchange.find(({ player_id }) => player_id === you);
  if (awaited && swap)
    return `Pick ${counted(swap.count, "card")} for ${session.nameOf(swap.target_id)}.`;
  const chore = waiting_on.length > 0 && CHORES[state.phase];
  if (chore) return `to ${session.words.action(chore).label.toLowerCase()}`;
  if (state.phase !== "playing") return session.words.label(`phase.${state.phase}`);
  if (!awaited) return null;
  if (!withCards.length) return "Nothing in your hand goes.";
  return state.top.length ? "Pick cards to follow." : "You lead. Pick your cards.";
}

/** A trick can clear in the move that wins it, so the winning play lingers until the next lead. */
function trick(session) {
  const { state } = session.table;
  const latest = session.events.filter(({ type }) => ["played", "dealt"].includes(type)).at(-1);
  const cleared = !state.top.length;
  const [cards, player] = cleared
    ? [latest?.cards, latest?.player_id]
    : [state.top, state.top_player];
  if (!cards) return h("div.trick", h("span.card.gap"), h("p.caption-line", "No cards played yet"));
  const under = [...state.pile.slice(0, -cards.length).entries()].slice(-SHOWN_UNDER_TOP);
  return h(
    "div.trick",
    { class: cleared && "cleared" },
    h(
      "div.under",
      { "aria-hidden": true },
      under.map(([index, code]) => card(code, { key: index, vars: scatter(index) })),
    ),
    h(
      "div.top",
      { key: `${player} ${cards}`, vars: { count: cards.length }, mounted: flyFrom(player) },
      cards.map((code, place) => card(code, { vars: { place } })),
    ),
    h("p.caption-line", h("bdi", session.nameOf(player)), cleared ? " took the trick" : " played"),
  );
}

/** Looks tossed, but is the same on every redraw. */
function scatter(index) {
  return { tilt: ((index * 47) % 70) - 35, shift: ((index * 29) % 90) - 45 };
}

function exchange(session) {
  const swaps = session.table.state.exchange.map(({ player_id, target_id, count, picked }) =>
    h(
      "li",
      { class: picked && "done" },
      h("bdi", session.nameOf(player_id)),
      h(
        "span.parcel",
        {
          role: "img",
          "aria-label": `${picked ? "picked" : "is picking"} ${counted(count, "card")} for`,
        },
        Array.from({ length: count }, () => (picked ? cardBack() : h("span.card.gap"))),
        "→",
      ),
      h("bdi", session.nameOf(target_id)),
    ),
  );
  return h("ul.swaps", { "aria-label": session.words.label("phase.exchange") }, swaps);
}

function podium(session) {
  const { table, words } = session;
  const steps = ["vice_president", "president", "last"].map((title) => {
    const seat = table.state.seats.find(({ rank }) => rank === title);
    const player = seat && session.player(seat.player_id);
    return (
      player &&
      h(
        "li",
        { key: player.id, class: RANK_TONES[title] },
        avatar(player),
        h("bdi", player.name),
        h("b", words.label(title)),
      )
    );
  });
  return h("ul.podium", { "aria-label": "Ranks" }, steps);
}

const CENTRES = { exchange, dealing: podium, finished: podium };

function notes(session) {
  const { table, words } = session;
  const { meeting, refill_requests, rules } = table.state;
  const names = (ids) => ids.map((id) => session.nameOf(id));
  return h(
    "div.notes",
    { tabindex: rules.length ? 0 : null },
    meeting.length > 0 &&
      h(
        "div.note.meeting",
        h(
          "p",
          h("b", words.action("call_meeting").label),
          h("span.queue", `Stop in this order: ${names(meeting).join(", ")}`),
        ),
        actionButton(session, "stop_drinking", "primary"),
      ),
    refill_requests.length > 0 &&
      h("p.note", `Waiting for ${words.label("a_refill")}: ${listed(names(refill_requests))}`),
    rules.map(({ player_id, text }) =>
      h("p.note.rule", h("b", `${session.nameOf(player_id)}'s rule:`), " ", h("bdi", text)),
    ),
  );
}
