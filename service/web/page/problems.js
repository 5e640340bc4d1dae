// What the server refused, or failed to answer, in words that a player knows.

import { t } from "./language.js";
import { say } from "./screen.js";

export function isOutage({ status }) {
  return status === 0 || status === 408 || status === 429 || status >= 500;
}

/** With `words`, an option is called by its label. */
export function complain(problem, words) {
  say(explain(problem, words), "refusal");
}

export function explain({ code, field, message }, words) {
  if (code === "unreachable") return t("unreachable");
  if (!field || !message.startsWith(field)) return message;
  // A refusal of a field begins with the API's name for it.
  const why = message.slice(field.length).replace(/^\s*[:：]\s*/, "");
  const label = words?.fieldLabel(field);
  return label ? `${label}: ${why}` : why;
}
