// What the page reads out of a table's log.

/** How far back a page reads when it opens a table. */
export const RECENT_EVENTS = 120;

/** Who takes a forfeit, if the event is one. */
export function takerOf(event) {
  return { drank: event.player_id, punched: event.target_id }[event.type];
}

export function sinceRematch(events) {
  return events.slice(events.findLastIndex(({ type }) => type === "rematch_called") + 1);
}

/** The latest round that ended, as `{ seq, round, ranks, nextBegan }`, or null. */
export function lastRoundOf(events) {
  const ended = sinceRematch(events).findLast(({ type }) => type === "round_ended");
  if (!ended) return null;
  const since = events.filter(({ seq }) => seq >= ended.seq);
  const next = since.find(({ round }) => round > ended.round);
  // Ranks are worked out again when someone comes or goes before the next deal.
  const latest = since.findLast(({ seq, ranks }) => ranks && seq < (next?.seq ?? Infinity));
  return { seq: ended.seq, round: ended.round, ranks: latest?.ranks, nextBegan: !!next };
}

/** A bot plays on for someone who has left, but nobody is there to take its forfeits. */
export function withoutLeaversForfeits(events, table) {
  const leftAt = new Map(table.players.filter(({ left }) => left).map(({ id }) => [id, 0]));
  for (const { type, player_id, seq } of events) {
    if (type === "left") leftAt.set(player_id, seq);
    if (type === "joined") leftAt.delete(player_id);
  }
  return events.filter((event) => event.seq < (leftAt.get(takerOf(event)) ?? Infinity));
}
