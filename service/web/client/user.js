import { withQuery } from "./query.js";
import { admit } from "./seat.js";

/** @import { LastCall } from "./last-call.js" */
/** @import { ReplyOf, Schemas } from "./types.js" */

/** Someone who has signed in. Save `token`, and give it to `api.user` after a reload. */
export class User {
  #api;

  /** @param {LastCall} api @param {string} token */
  constructor(api, token) {
    this.#api = api;
    this.token = token;
  }

  /** The client that this user came from. */
  get api() {
    return this.#api;
  }

  /**
   * A seat in the queue's lobby, or the one that the user has there already. Watch it at once,
   * because a lobby drops whoever isn't connected.
   * @param {string} queue
   */
  play(queue) {
    return this.#sit(`/v1/queues/${encodeURIComponent(queue)}/join`);
  }

  /** The user's seat at one of their tables, for this device. @param {string} tableId */
  seat(tableId) {
    return this.#sit(`/v1/me/tables/${encodeURIComponent(tableId)}/seat`);
  }

  /** As `api.create`, and the first seat is the user's. @param {Schemas["NewTable"]} body */
  create(body) {
    return admit(this.#api, "/v1/tables", body, this.token);
  }

  /** As `api.join`, and the seat is the user's. @param {string} code @param {string} name */
  join(code, name) {
    return admit(this.#api, "/v1/join", { code, name }, this.token);
  }

  /**
   * One page of the user's tables, newest first.
   * @param {import("./api.js").operations["listMyTables"]["parameters"]["query"]} [filter]
   * @returns {Promise<ReplyOf<"/v1/me/tables">>}
   */
  tables(filter = {}) {
    return this.#request(withQuery("/v1/me/tables", filter));
  }

  /**
   * As `api.leaderboard`, and the user's own entry has `you`.
   * @param {string} queue @param {LeaderboardPage} [page]
   */
  leaderboard(queue, page) {
    return readLeaderboard(this.#api, queue, page, this.token);
  }

  /**
   * The user's id and name, and their record in each queue.
   * @returns {Promise<ReplyOf<"/v1/me">>}
   */
  profile() {
    return this.#request("/v1/me");
  }

  /** @param {string} name @returns {Promise<ReplyOf<"/v1/me">>} */
  rename(name) {
    return this.#request("/v1/me", { method: "PATCH", body: { name } });
  }

  /**
   * Erases the user everywhere, for good.
   * @returns {Promise<Schemas["ErasedUser"]>}
   */
  erase() {
    return this.#request("/v1/me", { method: "DELETE" });
  }

  /** @param {string} path */
  async #sit(path) {
    const { seats } = await admit(this.#api, path, {}, this.token);
    return seats[0];
  }

  /**
   * @template Reply
   * @param {string} path @param {{ body?: object, method?: string }} [options]
   * @returns {Promise<Reply>}
   */
  #request(path, options) {
    return this.#api.request(path, { ...options, token: this.token });
  }
}

/** @typedef {{ cursor?: string, limit?: number }} LeaderboardPage */

/**
 * @param {LastCall} api @param {string} queue @param {LeaderboardPage} [page]
 * @param {string} [token]
 * @returns {Promise<ReplyOf<"/v1/queues/{name}/leaderboard">>}
 */
export function readLeaderboard(api, queue, page, token) {
  const path = `/v1/queues/${encodeURIComponent(queue)}/leaderboard`;
  return api.request(withQuery(path, page ?? {}), { token });
}
