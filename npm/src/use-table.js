import { useEffect, useMemo, useReducer, useRef } from "react";
import { EventLog } from "./event-log.js";

/** @import { Problem, Seat, Table, TableEvent, Update } from "./index.js" */

/**
 * @typedef {object} TableState
 * @property {Table | null} table Null until the first reply.
 * @property {TableEvent[]} events The latest, oldest first.
 * @property {"connecting" | "live" | "reconnecting" | "ended"} status
 * @property {Problem | null} problem Why it ended.
 */
/**
 * @typedef {object} TableOptions
 * @property {string | number} [after] As for `watch`. It is read when the seat changes.
 * @property {number} [keptEvents] It is read when the seat changes.
 * @property {(update: Update) => void} [onUpdate] Is given each table with the events that led to
 *   it, even when React draws several updates at once.
 */
/**
 * What is kept of one seat from one watch to the next.
 * @typedef {{ state: TableState, log?: EventLog, cursor?: string, client?: string }} Kept
 */

/** @type {TableState} */
const CONNECTING = { table: null, events: [], status: "connecting", problem: null };

/**
 * Watches a table while the component is mounted. With no seat, it watches nothing.
 * @param {Seat | null | undefined} seat
 * @param {TableOptions} [options]
 * @returns {TableState}
 */
export function useTable(seat, { after, keptEvents, onUpdate } = {}) {
  // By value, since a component may make a new seat, or a new client, at every render.
  const viewer = seat && `${seat.tableId} ${seat.token}`;
  const client = seat ? describe(seat.api) : "";
  // On a shared phone, the last player's hand must not show for even one render.
  const kept = useMemo(() => /** @type {Kept} */ ({ viewer, state: CONNECTING }), [viewer]);
  const [, redraw] = useReducer((count) => count + 1, 0);

  const latest = useRef(onUpdate);
  useEffect(() => {
    latest.current = onUpdate;
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: `kept` and `client` stand for the seat.
  useEffect(() => {
    if (!seat) return;
    const change = (/** @type {Partial<TableState>} */ fields) => {
      kept.state = { ...kept.state, ...fields };
      redraw();
    };
    kept.log ??= new EventLog(seat, { keptEvents, onChange: () => change({ events: log.events }) });
    const { log } = kept;
    if (kept.client !== client) log.refresh(seat);
    kept.client = client;
    return seat.watch(
      (update) => {
        kept.cursor = update.cursor;
        log.add(update);
        change({ table: update.table, events: log.events });
        latest.current?.(update);
      },
      {
        after: kept.cursor ?? after,
        onStatus: (status) => change({ status, problem: null }),
        onEnd: (problem) => change({ status: "ended", problem }),
      },
    );
  }, [kept, client]);

  return kept.state;
}

/** All of a client that changes what it is told. @param {Seat["api"]} api */
function describe({ baseUrl, locale, guide, board }) {
  return JSON.stringify([baseUrl, locale, guide, board]);
}
