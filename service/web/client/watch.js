import { onlyProblem, overNetwork, Problem } from "./problem.js";
import { withIncluded, withQuery } from "./query.js";
import { backoff, isPassing, pause, TRY_TIMEOUT_MS } from "./retries.js";

/** @import { Connection } from "./connection.js" */
/** @import { Query } from "./query.js" */
/** @import { Schemas } from "./types.js" */

/** @typedef {Schemas["Update"] & { cursor?: string }} Watched `cursor` is an `after` to go on from. */
/**
 * @typedef {object} WatchOptions
 * @property {string | number} [after] A cursor or a `seq`. Without one, events start from now.
 * @property {(status: "live" | "reconnecting") => void} [onStatus]
 * @property {(problem: Problem) => void} [onEnd] The seat or the table is gone for good.
 * @property {number} [silenceMs] How long a stream may say nothing before it is reopened.
 */

// Keep-alives come every 15 seconds, so two have been missed.
const SILENCE_MS = 35_000;
// A message that is due and this late is being held back by a proxy, or by fetch itself.
const HELD_BACK_MS = 3000;
// Heroku ends a request that has had no reply for 30 seconds.
const POLL_SECONDS = 25;
const RETRY_STREAMS_MS = 600_000;

/** Follows a table by its stream or, where a stream doesn't get through, by long polls. */
export class Watch {
  #api;
  #path;
  #token;
  #onUpdate;
  #options;
  #cursor;
  #connected = "";
  #attempt = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #stopped = false;
  #refreshing = false;
  #live = false;
  #failures = 0;
  #earlyEnds = 0;

  /**
   * @param {Connection} api @param {string} path @param {string | undefined} token
   * @param {(update: Watched) => void} onUpdate @param {WatchOptions} options
   */
  constructor(api, path, token, onUpdate, options) {
    this.#api = api;
    this.#path = path;
    this.#token = token;
    this.#onUpdate = onUpdate;
    this.#options = options;
    this.#cursor = options.after;
  }

  async run() {
    this.#api.watches.open.add(this);
    globalThis.document?.addEventListener?.("visibilitychange", this.#wake);
    globalThis.addEventListener?.("online", this.#wake);
    try {
      const problem = await this.#followUntilRefused();
      if (!problem) return;
      if (!this.#options.onEnd) throw problem;
      this.#options.onEnd(problem);
    } finally {
      this.stop();
    }
  }

  stop() {
    this.#stopped = true;
    this.#api.watches.open.delete(this);
    globalThis.document?.removeEventListener?.("visibilitychange", this.#wake);
    globalThis.removeEventListener?.("online", this.#wake);
    clearTimeout(this.#timer);
    this.#attempt.abort();
  }

  /** Asks again at once, and doesn't report that as an outage. */
  refresh() {
    this.#refreshing = true;
    this.#attempt.abort();
  }

  // A phone drops the stream of a sleeping tab without an error.
  #wake = () => globalThis.document?.hidden || this.#attempt.abort();

  /** Gives the refusal, or nothing if the watch was stopped. */
  async #followUntilRefused() {
    while (!this.#stopped) {
      this.#live = false;
      this.#refreshing = false;
      const problem = await this.#follow().then(() => new Problem(0, {}), onlyProblem);
      this.#beginAttempt();
      if (this.#stopped || this.#refreshing) continue;
      if (problem.status < 500 && !isPassing(problem)) return problem;
      this.#notify(() => this.#options.onStatus?.("reconnecting"));
      await pause(backoff(this.#failures++, problem), this.#attempt.signal);
    }
  }

  async #follow() {
    if (Date.now() < this.#api.watches.pollUntil) return this.#poll();
    const openedAt = Date.now();
    if (await this.#stream()) {
      this.#failures = Math.max(this.#failures, this.#countEarlyEnd(openedAt));
    } else if (!this.#stopped) {
      await this.#poll();
    }
  }

  /** True once the server has ended the stream, and false if its messages don't get through. */
  async #stream() {
    const silenceMs = this.#options.silenceMs ?? SILENCE_MS;
    let heldBack = false;
    const expect = (/** @type {boolean} */ due) => {
      const mayBeHeldBack = due && HELD_BACK_MS < silenceMs;
      this.#abortAfter(mayBeHeldBack ? HELD_BACK_MS : silenceMs, () => {
        heldBack = mayBeHeldBack;
      });
    };
    this.#beginAttempt();
    expect(true);
    try {
      // Read by fetch, because EventSource hides statuses and keep-alives.
      const reader = (await this.#send("/stream", { after: this.#cursor })).body?.getReader?.();
      if (!reader) return false;
      // The first message is sent at once, and so is the rest of one that has begun.
      await overNetwork(this.#readMessages(reader, (begun) => expect(begun || !this.#live)));
    } catch (error) {
      if (!heldBack) throw error;
    }
    return !heldBack;
  }

  /**
   * @param {ReadableStreamDefaultReader<Uint8Array>} reader
   * @param {(begun: boolean) => void} onChunk Is told whether a chunk ended inside a message.
   */
  async #readMessages(reader, onChunk) {
    const decoder = new TextDecoder();
    let unread = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const blocks = (unread + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      unread = blocks.pop() ?? "";
      for (const block of blocks) {
        const data = fieldOf(block, "data");
        if (data) this.#deliver(JSON.parse(data), fieldOf(block, "id"));
      }
      onChunk(unread !== "");
    }
  }

  /** Goes on until a request fails. */
  async #poll() {
    // With no cursor the log would be read from its start.
    if (this.#cursor == null) {
      /** @type {Schemas["Table"]} */
      const table = await this.#read("", {});
      this.#deliver({ table, events: [] }, table.history);
    } else {
      await this.#readPage(0);
    }
    // Only now is it known that the stream was at fault, and not the whole network.
    if (this.#api.watches.pollUntil < Date.now())
      this.#api.watches.pollUntil = Date.now() + RETRY_STREAMS_MS;
    while (!this.#stopped && !this.#refreshing) {
      const askedAt = Date.now();
      if (await this.#readPage(POLL_SECONDS)) continue;
      const earlyEnds = this.#countEarlyEnd(askedAt);
      if (earlyEnds) await pause(backoff(earlyEnds), this.#attempt.signal);
    }
  }

  /** Whether there was anything to deliver. @param {number} wait */
  async #readPage(wait) {
    /** @type {Schemas["EventPage"]} */
    const page = await this.#read("/events", { after: this.#cursor, wait });
    const { table, events, more, reset, cursor } = page;
    const isSame = cursor === this.#cursor && whoIsConnected(table) === this.#connected;
    if (wait && !reset && isSame) return false;
    this.#deliver({ table, events, ...(more && { more }), ...(reset && { reset }) }, cursor);
    return true;
  }

  /**
   * A seat's newest watch ends its oldest at the limit, and they would chase each other out.
   * @param {number} openedAt
   */
  #countEarlyEnd(openedAt) {
    const early = Date.now() - openedAt < 1000 * (POLL_SECONDS - 1);
    this.#earlyEnds = early ? this.#earlyEnds + 1 : 0;
    return this.#earlyEnds;
  }

  /** @param {string} route @param {{ after?: string | number, wait?: number }} values */
  async #read(route, values) {
    this.#beginAttempt();
    this.#abortAfter(1000 * (values.wait ?? 0) + TRY_TIMEOUT_MS);
    const response = await this.#send(route, values);
    return overNetwork(response.json());
  }

  /** @param {string} route @param {Query} values */
  #send(route, values) {
    const path = withQuery(this.#path + route, { ...values, locale: this.#api.locale });
    const signal = this.#attempt.signal;
    return this.#api.send(withIncluded(path, this.#api), { token: this.#token, signal });
  }

  /** Lets go of the last request, and of its timer. */
  #beginAttempt() {
    clearTimeout(this.#timer);
    this.#attempt.abort();
    this.#attempt = new AbortController();
  }

  /** @param {number} milliseconds @param {() => void} [onTimeout] */
  #abortAfter(milliseconds, onTimeout) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      onTimeout?.();
      this.#attempt.abort();
    }, milliseconds);
  }

  /** @param {Schemas["Update"]} update @param {string} [cursor] */
  #deliver(update, cursor) {
    if (!this.#live) this.#notify(() => this.#options.onStatus?.("live"));
    this.#cursor = cursor;
    this.#connected = whoIsConnected(update.table);
    this.#failures = 0;
    this.#live = true;
    this.#notify(() => this.#onUpdate({ ...update, cursor }));
  }

  /**
   * Called apart from the loop, so that a callback's bug is reported and not taken for an outage.
   * @param {() => void} call
   */
  #notify(call) {
    queueMicrotask(() => this.#stopped || call());
  }
}

/** The one thing that changes with no event. @param {Schemas["Table"]} table */
function whoIsConnected(table) {
  return table.players.map(({ connected }) => connected).join();
}

/** One field of a Server-Sent Event. @param {string} block @param {string} name */
function fieldOf(block, name) {
  const line = block.split("\n").find((line) => line.startsWith(`${name}: `));
  return line?.slice(name.length + 2);
}
