// The operator's key. It is held in memory alone: the players' page shares this origin, and so
// any storage, and a browser writes even a tab's own storage to disk.

import { Operator } from "../client/operator.js";

const PATIENCE_MS = 3000;

/** Null until a key has been accepted. */
export let operator = null;
let heldKey = null;

export async function unlock(key) {
  if (!/^[!-~]+$/.test(key)) throw new Error("That can't be an operator key.");
  const candidate = new Operator(location.origin, key, { board: true, patienceMs: PATIENCE_MS });
  // The overview needs Redis, and the console should open to say so when that is down.
  await candidate.overview().catch((problem) => {
    if (problem.code !== "unavailable") throw problem;
  });
  operator = candidate;
  heldKey = key;
}

export function lock() {
  operator = null;
  heldKey = null;
}

export function holdsTheKey(text) {
  return text.includes(heldKey);
}
