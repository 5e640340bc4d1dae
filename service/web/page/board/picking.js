// What a player has tapped so far on the board, and the move that it makes.
//
// The page can lift things too: the other half of a pair, or a hint's cards. A tap on one of those
// agrees with it. Only a second tap on the same thing puts it down.

import { actionFor, movesWith } from "/client.js";
import { redraw } from "../screen.js";

/** Every update brings new objects, so a selection holds keys. `lifted` includes `tapped`. */
export const NO_SELECTION = { tapped: [], lifted: [] };

export function handZones({ board }) {
  return board.zones.filter(({ layout }) => layout === "hand");
}

function cardsOn({ board }) {
  return board.zones.flatMap((zone) => zone.cards);
}

function thingsOn(table) {
  return [...cardsOn(table), ...table.board.zones, ...table.board.seats];
}

function keyOf(thing) {
  if ("card" in thing) return `card ${thing.id}`;
  return "layout" in thing ? `zone ${thing.id}` : `seat ${thing.player_id}`;
}

/** The selected cards, zones and seats. A card lifted while waiting drops if it turns out not to go. */
export function picked({ table, selection, yourTurn }) {
  const things = thingsOn(table);
  const all = selection.lifted.map((key) => things.find((thing) => keyOf(thing) === key));
  return all.every((thing) => thing && (thing.pick || !yourTurn)) ? all : [];
}

function select(session, tapped, lifted) {
  session.selection = { tapped: tapped.map(keyOf), lifted: lifted.map(keyOf) };
  redraw();
}

/** A move from the hand waits for its button. Any other is made by the tap that completes it. */
export function tap(session, thing) {
  const { table, selection } = session;
  const lifted = picked(session);
  const own = lifted.filter((each) => selection.tapped.includes(keyOf(each)));
  if (own.includes(thing)) {
    const rest = own.filter((other) => other !== thing);
    const kept = withTheirMates(table, rest).includes(thing) ? [] : rest;
    return select(session, kept, kept);
  }
  const agrees = lifted.includes(thing);
  const leadsOn = (things) => !thing.pick || movesWith(table, [...things, thing]).length > 0;
  const tapped = [...(agrees ? own : ([lifted, own].find(leadsOn) ?? [])), thing];
  select(session, tapped, agrees ? lifted : withTheirMates(table, tapped));
  const fromHand = handZones(table).some(({ cards }) => cards.some((c) => tapped.includes(c)));
  const action = !fromHand && movesWith(table, tapped).length === 1 && actionFor(table, tapped);
  if (action) session.act(action);
}

/** Adds the cards that every move with these needs, such as the other half of a pair. */
function withTheirMates(table, things) {
  const moves = things.length && movesWith(table, things).length;
  const isNeeded = (mates, card) =>
    !mates.includes(card) && movesWith(table, [...mates, card]).length === moves;
  if (!moves) return things;
  return cardsOn(table).reduce(
    (mates, card) => (isNeeded(mates, card) ? [...mates, card] : mates),
    things,
  );
}

/** Lifts what makes this listed action, or nothing if it isn't made by picking. */
export function suggest(session, action) {
  const { table } = session;
  const isIt = ({ index }) => JSON.stringify(table.legal_actions[index]) === JSON.stringify(action);
  const move = table.board.moves.find(isIt);
  // Of cards that can take each other's place, those that the action names come first.
  const named = cardsOn(table).filter(({ card }) =>
    [action[move?.card_field]].flat().includes(card),
  );
  const candidates = [...named, ...thingsOn(table)];
  const things = [];
  for (const pick of move?.picks ?? []) {
    things.push(candidates.find((thing) => thing.pick === pick && !things.includes(thing)));
  }
  select(session, [], things);
}
