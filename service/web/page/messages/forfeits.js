// All that the phone's holder has to drink since their last OK, as one sum, with the reasons.

import { h } from "../dom.js";
import { listed, t } from "../language.js";

// A player's own move confirms these forfeits, unless the clock made it.
const CONFIRMED = ["pass", "pull", "finale"];

/** `unseen` are the events since that OK. Null if nothing is owed. */
export function owed(session, unseen) {
  const byClock = ({ at, player_id }) =>
    unseen.some((e) => e.type === "timed_out" && e.at === at && e.player_id === player_id);
  const taken = unseen
    .filter(({ type, player_id }) => type === "drank" && player_id === session.table.you)
    .filter((event) => !CONFIRMED.includes(event.reason) || byClock(event));
  const sum = (field) => taken.reduce((total, event) => total + event[field], 0);
  const amounts = [
    sum("shots") && t("shots", { count: sum("shots") }),
    sum("sips") && t("sips", { count: sum("sips") }),
    sum("points") && t("points", { count: sum("points") }),
  ].filter(Boolean);
  if (!amounts.length) return null;
  const why = reasons(taken, session).join("; ");
  const note = taken.findLast(({ note }) => note)?.note;
  return [
    h("b", t("youTake", { amount: listed(amounts) })),
    why ? ` (${why}).` : ".",
    note && [" ", h("q", { dir: "auto" }, note)],
  ];
}

/** Each reason once, with everyone who gave it: "by order of Ann and Bob". */
function reasons(forfeits, session) {
  return [...new Set(forfeits.map(({ reason }) => reason))].flatMap((reason) => {
    const givers = forfeits.filter((event) => event.reason === reason && event.by);
    const names = new Set(givers.map(({ by }) => session.shortNameOf(by)));
    const label = session.words.label(`reason.${reason}`);
    return label ? `${label} ${listed(names)}`.trim() : [];
  });
}
