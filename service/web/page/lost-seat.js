import { api } from "./api.js";
import { t } from "./language.js";
import { RECENT_EVENTS } from "./story.js";

/** A token that has stopped doesn't say why. The public log does, where there is one. */
export async function whySeatIsLost(tableId, { player_id: id, name }) {
  if (!id) return t("deadLink");
  const events = await publicEvents(api.seat(tableId)).catch(() => []);
  const leaving = events.find(({ type, player_id }) => type === "left" && player_id === id);
  if (!leaving) return t("seatGone", { name });
  return leaving.kicked ? t("removed", { name }) : t("youLeft");
}

async function publicEvents(spectator) {
  const { seq } = await spectator.table();
  const after = Math.max(0, seq - RECENT_EVENTS);
  return (await spectator.events({ after })).events;
}
