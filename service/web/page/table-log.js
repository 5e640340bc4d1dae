// A table's log as one seat after another reads it, and which of its events are news.

import { EventLog } from "/client.js";
import { lastRoundOf, sinceRematch, withoutLeaversForfeits } from "./story.js";

const KEPT_EVENTS = 5000;

export class TableLog {
  #seat = null;
  #log = null;
  /** The `seq` after which events are news. */
  #newsAfter;
  #toldUpTo;
  #onChange;

  /** Nothing up to `seq` is news. `onChange` is called when events have been read in new words. */
  constructor(seq, onChange) {
    this.#newsAfter = this.#toldUpTo = seq;
    this.#onChange = onChange;
  }

  /** Starts afresh, since the last seat's events can name its cards. */
  readAs(seat) {
    // Which round it is was no secret, and a result that is on show mustn't flicker.
    const rounds = sinceRematch(this.#log?.events ?? []).filter((event) => "round" in event);
    this.#seat = seat;
    this.#log = new EventLog(seat, { keptEvents: KEPT_EVENTS, onChange: this.#onChange });
    this.#log.add({ events: rounds.filter(isForEveryone) });
  }

  /** Gives the events that no earlier update had. */
  add(update) {
    if (update.reset) this.#newsAfter = this.#toldUpTo = update.table.seq;
    const fresh = update.events.filter(({ seq }) => seq > this.#toldUpTo);
    if (fresh.length) [this.#newsAfter, this.#toldUpTo] = [this.#toldUpTo, fresh.at(-1).seq];
    this.#log.add(update);
    return fresh;
  }

  /** Adds the events from before this page was opened. It stops if the seat changes. */
  async readFromStart(onPage) {
    const [log, seat] = [this.#log, this.#seat];
    let page = { cursor: 0, more: log.events[0]?.seq !== 1 };
    while (page.more && log === this.#log) {
      page = await seat.events({ after: page.cursor });
      log.add({ events: page.events });
      onPage();
    }
  }

  refresh() {
    this.#log.refresh();
  }

  /** As `{ events, news, lastRound }`. A covered phone shows nothing that is personal to its seat. */
  shown(table, isCovered) {
    const visible = isCovered ? this.#log.events.filter(isForEveryone) : this.#log.events;
    const events = withoutLeaversForfeits(visible, table);
    const news = events.filter(({ seq }) => seq > this.#newsAfter);
    return { events, news, lastRound: lastRoundOf(events) };
  }
}

function isForEveryone({ prominence }) {
  return prominence !== "personal";
}
