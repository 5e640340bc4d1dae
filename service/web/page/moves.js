// The buttons for a turn. Each has its own column, whichever of the others are on offer.

import { actionFor } from "/client.js";
import { actionButton, offered } from "./actions.js";
import { handZones, picked } from "./board/picking.js";
import { h } from "./dom.js";
import { t } from "./language.js";
import { hintButton } from "./learning.js";

export function moves(session) {
  const { table } = session;
  const byPicking = new Set(pickedMoves(table).map(({ type }) => type));
  const plain = offered(session, (info) => info.scope === "game" && info.takes_turn).filter(
    (type) => !byPicking.has(type) || session.legal(type).length > pickedMoves(table, type).length,
  );
  const holdsCards = handZones(table).length > 0;
  const confirm = (holdsCards || actionFor(table, picked(session))) && confirmButton(session);
  const look = !confirm && "primary";
  return h(
    "div.moves",
    confirm,
    plain.map((type) => actionButton(session, type, { look })),
    hintButton(session),
  );
}

/** What to tap for the moves that are made by picking. */
export function howToPick(session) {
  const { moves, zones, seats } = session.table.board;
  if (!moves.length) return null;
  const things = picked(session);
  if (things.length && !actionFor(session.table, things)) return t("pickMore");
  if (handZones(session.table).some(({ cards }) => cards.some(({ pick }) => pick)))
    return t("tapCards");
  if (zones.some(({ pick }) => pick)) return t("tapPiles", { count: moves[0].picks.length });
  return seats.some(({ pick }) => pick) ? t("tapPlayer") : t("tapCards");
}

function pickedMoves({ board, legal_actions }, type) {
  const actions = board.moves.map(({ index }) => legal_actions[index]);
  return actions.filter((action) => !type || action.type === type);
}

function confirmButton(session) {
  const { table } = session;
  const things = picked(session);
  const ready = actionFor(table, things);
  const action = ready ?? attempt(table, things);
  const type = (action ?? pickedMoves(table)[0])?.type;
  return h(
    "button.confirm",
    {
      class: [(ready || !action) && "primary", session.sending(type) && "sending"],
      "data-action": type,
      disabled: !action,
      onclick: () => session.act(action),
    },
    type ? session.labelOf(type) : t("play"),
  );
}

/** Cards that make no move can still be posted: the refusal says why they don't go. */
function attempt({ board, legal_actions }, things) {
  const move = board.moves.find(({ card_field }) => card_field);
  const listed = legal_actions[move?.index];
  if (!things.length || !Array.isArray(listed?.[move.card_field])) return null;
  return { ...listed, [move.card_field]: things.map(({ card }) => card).filter(Boolean) };
}
