// The turn clock, by the server's time.

import { api } from "./api.js";
import { h } from "./dom.js";
import { t } from "./language.js";

const HURRY_SECONDS = 5;
const LONG_UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60 });

export function secondsUntil(moment) {
  return Math.max(0, Math.ceil((Date.parse(moment) - api.now()) / 1000));
}

export function millisecondsSince(moment) {
  return api.now() - Date.parse(moment);
}

export function countdown({ deadline, settings }) {
  if (!deadline) return null;
  const seconds = Math.min(secondsUntil(deadline), settings.turn_seconds);
  return h(
    "span.countdown",
    {
      role: "timer",
      "aria-label": t("secondsLeft", { count: seconds }),
      class: seconds <= HURRY_SECONDS && "hurry",
      vars: { left: seconds / settings.turn_seconds },
    },
    briefly(seconds),
  );
}

/** A clock can run for days, and its dial holds three digits. */
function briefly(seconds) {
  if (seconds < 1000) return seconds;
  const [unit, size] = LONG_UNITS.find(([, size]) => seconds >= 2 * size);
  const format = { style: "unit", unit, unitDisplay: "narrow" };
  return Math.floor(seconds / size).toLocaleString(document.documentElement.lang, format);
}

export function sheetClock(session) {
  return [
    h("b.turn-flag", { role: "status" }, session.yourTurn && t("yourTurn")),
    countdown(session.table),
  ];
}
