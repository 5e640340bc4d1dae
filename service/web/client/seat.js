import { onlyProblem } from "./problem.js";
import { withIncluded, withQuery } from "./query.js";
import { Watch } from "./watch.js";

/** @import { Connection } from "./connection.js" */
/** @import { Action, Posted, ReplyOf, Schemas } from "./types.js" */
/** @import { Watched, WatchOptions } from "./watch.js" */

/** One viewer of one table. Save `tableId` and `token` to come back after a reload. */
export class Seat {
  #api;
  #path;

  /** @param {Connection} api @param {string} tableId @param {string} [token] */
  constructor(api, tableId, token) {
    this.#api = api;
    this.#path = `/v1/tables/${encodeURIComponent(tableId)}`;
    this.tableId = tableId;
    this.token = token;
  }

  /** The client that this seat came from. */
  get api() {
    return this.#api;
  }

  /** @returns {Promise<Schemas["Table"]>} */
  table() {
    return this.#get(withIncluded(this.#path, this.#api));
  }

  /**
   * A move to suggest, while the table waits on this seat.
   * @param {"easy" | "normal" | "hard"} [level] Which bot to ask.
   * @returns {Promise<ReplyOf<"/v1/tables/{table_id}/hint">>}
   */
  hint(level) {
    return this.#get(withQuery(`${this.#path}/hint`, { level }));
  }

  /**
   * The game as this table plays it.
   * @returns {Promise<ReplyOf<"/v1/tables/{table_id}/rules">>}
   */
  rules() {
    return this.#get(`${this.#path}/rules`);
  }

  /**
   * A finished round with nothing hidden, at a table whose settings allow that.
   * @param {number} [round]
   * @returns {Promise<ReplyOf<"/v1/tables/{table_id}/replay">>}
   */
  async replay(round) {
    const path = `${this.#path}/replay`;
    /** @type {ReplyOf<"/v1/tables/{table_id}/replay">} */
    let whole = await this.#get(withQuery(path, { round }));
    while (whole.more) {
      // By its number, since another round may end meanwhile.
      const rest = { round: whole.round, after: whole.events.at(-1)?.seq };
      /** @type {typeof whole} */
      const page = await this.#get(withQuery(path, rest));
      whole = { ...page, events: [...whole.events, ...page.events] };
    }
    return whole;
  }

  /**
   * One page of the log. Without `after`, it starts at the oldest event.
   * @param {{ after?: string | number, limit?: number }} [options]
   * @returns {Promise<Schemas["EventPage"]>}
   */
  events({ after, limit } = {}) {
    return this.#get(withIncluded(withQuery(`${this.#path}/events`, { after, limit }), this.#api));
  }

  /**
   * @template {Action["type"]} Type
   * @param {Posted<Type>} action
   * @returns {Promise<Schemas["Update"]>}
   */
  async act({ type, ...body }) {
    const path = withIncluded(`${this.#path}/actions/${type}`, this.#api);
    try {
      return await this.#api.request(path, { token: this.token, body });
    } catch (error) {
      // An earlier try worked, and only its reply is lost.
      if (onlyProblem(error).code !== "already_applied") throw error;
      return { table: await this.table(), events: [] };
    }
  }

  /**
   * Sends the operator this player's name and latest words. Nobody at the table is told.
   * @param {string} playerId @returns {Promise<Schemas["ReportReceipt"]>}
   */
  report(playerId) {
    const body = { player_id: playerId };
    return this.#api.request(`${this.#path}/reports`, { token: this.token, body });
  }

  /** A viewer for a TV, which sees typed words and the code, but no hand. Only the host may ask. */
  async addScreen() {
    /** @type {Schemas["ScreenCredential"]} */
    const reply = await this.#api.request(`${this.#path}/screen`, { token: this.token, body: {} });
    return new Seat(this.#api, this.tableId, reply.stream_token);
  }

  /**
   * Calls back with the table at once and on every change, and with each event once, in order.
   * @param {(update: Watched) => void} onUpdate
   * @param {WatchOptions} [options]
   * @returns {() => void} Stops watching.
   */
  watch(onUpdate, options = {}) {
    const watch = new Watch(this.#api, this.#path, this.token, onUpdate, options);
    watch.run();
    return () => watch.stop();
  }

  /** @template Reply @param {string} path @returns {Promise<Reply>} */
  #get(path) {
    return this.#api.request(path, { token: this.token });
  }
}

/**
 * Posts to a route that gives credentials, and makes a `Seat` of each.
 * @param {Connection} api @param {string} path @param {object} body @param {string} [token]
 */
export async function admit(api, path, body, token) {
  /** @type {Schemas["Admission"]} */
  const admission = await api.request(withIncluded(path, api), { body, token });
  const seats = admission.credentials.map((own) => new Seat(api, admission.table.id, own.token));
  return { ...admission, seats };
}
