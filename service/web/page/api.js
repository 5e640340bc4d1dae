// The page's one client, and the log of its calls.

import { LastCall } from "/client.js";
import { redraw } from "./screen.js";

const KEPT_CALLS = 50;
let callCount = 0;

/** The latest first. */
export const calls = [];

export const api = new LastCall(location.origin, {
  onCall(call) {
    calls.unshift({ ...call, number: ++callCount });
    calls.splice(KEPT_CALLS);
    redraw();
  },
});
