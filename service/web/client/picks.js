/** @import { LegalAction, Pickable, Schemas } from "./types.js" */

/**
 * The action to post for what a player has selected, or null if that makes no move.
 * @param {Schemas["Table"]} table One that came with its `board`.
 * @param {readonly Pickable[]} picked Cards, zones and seats of that board, in any order.
 * @returns {LegalAction | null}
 */
export function actionFor(table, picked) {
  const move = movesWith(table, picked).find(({ picks }) => picks.length === picked.length);
  if (!move) return null;
  /** @type {Record<string, unknown>} */
  const action = { ...table.legal_actions[move.index] };
  if (move.card_field) {
    // The listed action may name other cards than those picked, such as another two 7s.
    const left = [...picked];
    const cards = move.picks.flatMap((pick) => {
      const [thing] = left.splice(
        left.findIndex((other) => other.pick === pick),
        1,
      );
      return "card" in thing ? [thing.card] : [];
    });
    action[move.card_field] = Array.isArray(action[move.card_field]) ? cards : cards[0];
  }
  return /** @type {LegalAction} */ (action);
}

/**
 * The board's moves that this selection is all or part of. With none, it leads nowhere.
 * @param {Schemas["Table"]} table
 * @param {readonly Pickable[]} picked
 */
export function movesWith(table, picked) {
  const given = picked.map(({ pick }) => pick);
  /** @param {(string | null)[]} picks @param {string | null} pick */
  const count = (picks, pick) => picks.filter((other) => other === pick).length;
  const moves = table.board?.moves ?? [];
  return moves.filter(({ picks }) =>
    given.every((pick) => count(given, pick) <= count(picks, pick)),
  );
}
