import { onlyProblem } from "./problem.js";

/** @import { Seat } from "./seat.js" */
/** @import { Schemas } from "./types.js" */

/** A seat's latest events, which never keep a name or words that the table has taken back. */
export class EventLog {
  /** Oldest first. Each change makes a new array. @type {Schemas["Event"][]} */
  events = [];
  #seat;
  #keptEvents;
  #onChange;
  /** The `seq` of each event that is to be read again. @type {number[]} */
  #wanted = [];

  /**
   * @param {Seat} seat
   * @param {{ keptEvents?: number, onChange?: () => void }} [options]
   *   `onChange` is called when events have been read again, in their new words.
   */
  constructor(seat, { keptEvents = 200, onChange } = {}) {
    this.#seat = seat;
    this.#keptEvents = keptEvents;
    this.#onChange = onChange;
  }

  /** @param {Pick<Schemas["Update"], "events" | "reset">} update From `watch` or from `act`. */
  add({ events, reset }) {
    if (reset) {
      this.events = [];
      this.#wanted = [];
    }
    const outdated = this.events.filter((held) => events.some((news) => outdates(news, held)));
    this.#keep([...events, ...this.events.filter((held) => !outdated.includes(held))]);
    if (events.some(takesBack)) this.#want(outdated);
  }

  /**
   * Reads every event again, as after a change of language, and then calls `onChange`.
   * @param {Seat} [seat] The same seat from another client, to read through from now on.
   */
  refresh(seat = this.#seat) {
    this.#seat = seat;
    this.#want(this.events);
  }

  /** @param {Schemas["Event"][]} events */
  #want(events) {
    this.#wanted = [...this.#wanted, ...events.map(({ seq }) => seq)];
    // If the server can't be reached, the log just stays as it is.
    if (this.#wanted.length) this.#readAgain(this.#wanted).catch(onlyProblem);
  }

  /** @param {number[]} wanted */
  async #readAgain(wanted) {
    const found = [];
    const last = Math.max(...wanted);
    let after = Math.min(...wanted) - 1;
    while (after < last) {
      const { events, more } = await this.#seat.events({ after });
      found.push(...events.filter(({ seq }) => wanted.includes(seq)));
      after = more ? (events.at(-1)?.seq ?? last) : last;
    }
    // More was taken back meanwhile, and a later reading is on its way.
    if (wanted !== this.#wanted) return;
    this.#wanted = [];
    this.#keep([...this.events, ...found]);
    this.#onChange?.();
  }

  /** Of two with one `seq`, the later stays. @param {Schemas["Event"][]} events */
  #keep(events) {
    const once = [...new Map(events.map((event) => [event.seq, event])).values()];
    const all = once.sort((a, b) => a.seq - b.seq);
    this.events = all.slice(Math.max(0, all.length - this.#keptEvents));
  }
}

/** @param {Schemas["Event"]} event */
function takesBack({ type }) {
  return ["player_erased", "name_removed", "message_removed"].includes(type);
}

/** @param {Schemas["Event"]} news @param {Schemas["Event"]} held */
function outdates(news, held) {
  if ("removed_seq" in news) return news.removed_seq === held.seq;
  // A sentence names only players whose ids are somewhere among its event's fields.
  return (
    takesBack(news) && "player_id" in news && JSON.stringify(held).includes(`"${news.player_id}"`)
  );
}
