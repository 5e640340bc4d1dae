// The operator's routes. An operator key opens every table, so this is for a server or the console.

import { Connection } from "./connection.js";
import { onlyProblem } from "./problem.js";
import { withIncluded, withQuery } from "./query.js";

/** @typedef {import("./index.js").Schemas} Schemas */
/** @typedef {import("./index.js").operations} Operations */
/**
 * The type of each action that has a route for the operator.
 * @template [Path=keyof import("./index.js").paths]
 * @typedef {Path extends `/v1/operator/tables/{table_id}/actions/${infer Type}`
 *   ? Type : never} HostActionType
 */
/** @typedef {Extract<import("./index.js").Action, { type: HostActionType }>} HostAction */

/** @typedef {{ cursor?: string | null, limit?: number }} Page */

const TABLES = "/v1/operator/tables";
const REPORTS = "/v1/operator/reports";

export class Operator {
  #api;
  #key;

  /**
   * @param {string} baseUrl
   * @param {string} key One of the server's `--operator-keys`.
   * @param {import("./index.js").ClientOptions} [options]
   */
  constructor(baseUrl, key, options) {
    this.#api = new Connection(baseUrl, options);
    this.#key = key;
  }

  /**
   * A user token for one of your own users, which their frontend gives to `api.user`.
   * @param {string} userId @param {{ name: string }} user
   * @returns {Promise<Schemas["SignedIn"]>}
   */
  signIn(userId, { name }) {
    return this.#request(`${pathOfUser(userId)}/tokens`, { body: { name } });
  }

  /** @param {Schemas["NewManagedTable"]} body @returns {Promise<Schemas["Admission"]>} */
  create(body) {
    return this.#request(TABLES, { body });
  }

  /**
   * One page. Go on until `cursor` is null, since a page can be short.
   * @param {Operations["listTables"]["parameters"]["query"]} [filter]
   * @returns {Promise<Schemas["TableList"]>}
   */
  tables(filter = {}) {
    return this.#request(withQuery(TABLES, filter));
  }

  /**
   * With user ids and metadata. With `seat`, as that player sees it.
   * @param {string} tableId @param {{ seat?: string }} [options]
   * @returns {Promise<Schemas["Table"]>}
   */
  table(tableId, { seat } = {}) {
    return this.#request(withIncluded(withQuery(pathOf(tableId), { seat }), this.#api));
  }

  /**
   * One page of the log, as a spectator sees it. The table that comes with it has user ids.
   * @param {string} tableId @param {{ after?: string | number, limit?: number }} [options]
   * @returns {Promise<Schemas["EventPage"]>}
   */
  events(tableId, { after, limit } = {}) {
    const path = withQuery(`${pathOf(tableId)}/events`, { after, limit });
    return this.#request(withIncluded(path, this.#api));
  }

  /**
   * Seats a user at the table that has this code for friends.
   * @param {Schemas["InvitedUserInput"]} user
   * @returns {Promise<Schemas["Admission"]>}
   */
  joinUser(user) {
    return this.#request("/v1/operator/join", { body: user });
  }

  /**
   * Seats a user, or gives one who is seated fresh tokens.
   * @param {string} tableId @param {Schemas["NewSeatInput"]} user
   * @returns {Promise<Schemas["Admission"]>}
   */
  seatUser(tableId, user) {
    return this.#request(`${pathOf(tableId)}/seats`, { body: user });
  }

  /** @param {string} tableId @param {HostAction} action @returns {Promise<Schemas["Update"]>} */
  async act(tableId, { type, ...body }) {
    try {
      return await this.#request(`${pathOf(tableId)}/actions/${type}`, { body });
    } catch (error) {
      // An earlier try worked, and only its reply is lost.
      if (onlyProblem(error).code !== "already_applied") throw error;
      return { table: await this.table(tableId), events: [] };
    }
  }

  /** @param {string} tableId @returns {Promise<Schemas["DeletedTable"]>} */
  deleteTable(tableId) {
    return this.#request(pathOf(tableId), { method: "DELETE" });
  }

  /** @returns {Promise<Schemas["Overview"]>} */
  overview() {
    return this.#request("/v1/operator/overview");
  }

  /** One page, newest first. @param {Page} [page] @returns {Promise<Schemas["ReportList"]>} */
  reports({ cursor, limit } = {}) {
    return this.#request(withQuery(REPORTS, { cursor, limit }));
  }

  /** @param {string} reportId @returns {Promise<Schemas["DismissedReport"]>} */
  dismissReport(reportId) {
    return this.#request(`${REPORTS}/${encodeURIComponent(reportId)}`, { method: "DELETE" });
  }

  /**
   * One page, with user ids.
   * @param {string} queue @param {Page} [page] @returns {Promise<Schemas["Leaderboard"]>}
   */
  leaderboard(queue, { cursor, limit } = {}) {
    const path = `/v1/operator/queues/${encodeURIComponent(queue)}/leaderboard`;
    return this.#request(withQuery(path, { cursor, limit }));
  }

  /** @param {string} userId @returns {Promise<Schemas["UserDetails"]>} */
  user(userId) {
    return this.#request(pathOfUser(userId));
  }

  /**
   * Renames, bans or unbans.
   * @param {string} userId @param {{ name?: string, banned?: boolean }} change
   * @returns {Promise<Schemas["UserDetails"]>}
   */
  changeUser(userId, change) {
    return this.#request(pathOfUser(userId), { method: "PATCH", body: change });
  }

  /** What is stored about them. @param {string} userId @returns {Promise<Schemas["UserExport"]>} */
  exportUser(userId) {
    return this.#request(`/v1/operator/exports/${encodeURIComponent(userId)}`);
  }

  /** @param {string} userId @returns {Promise<Schemas["ErasedUser"]>} */
  eraseUser(userId) {
    return this.#request(pathOfUser(userId), { method: "DELETE" });
  }

  /**
   * @template Reply
   * @param {string} path @param {{ body?: object, method?: string }} [options]
   * @returns {Promise<Reply>}
   */
  #request(path, options) {
    return this.#api.request(path, { ...options, token: this.#key });
  }
}

/** @param {string} userId */
function pathOfUser(userId) {
  return `/v1/operator/users/${encodeURIComponent(userId)}`;
}

/** @param {string} tableId */
function pathOf(tableId) {
  return `${TABLES}/${encodeURIComponent(tableId)}`;
}
