import { Connection } from "./connection.js";
import { withQuery } from "./query.js";
import { admit, Seat } from "./seat.js";
import { readLeaderboard, User } from "./user.js";

/** @import { ReplyOf, Schemas } from "./types.js" */
/** @import { LeaderboardPage } from "./user.js" */

/** The calls that need no token. */
export class LastCall extends Connection {
  /**
   * @param {Pick<Schemas["TableSettingsInput"], "wording" | "forfeits">} [settings]
   * @returns {Promise<Schemas["Catalogue"]>}
   */
  games({ wording, forfeits } = {}) {
    return this.request(withQuery("/v1/games", { wording, forfeits }));
  }

  /**
   * A new guest or, with your identity provider's `idToken`, that person on any device.
   * @param {{ name: string, idToken?: string }} who
   */
  async signIn({ name, idToken }) {
    /** @type {Schemas["SignedIn"]} */
    const reply = await this.request("/v1/users", { body: { name, id_token: idToken } });
    return this.user(reply.user_token);
  }

  /** A user from a saved token. @param {string} token */
  user(token) {
    return new User(this, token);
  }

  /** @returns {Promise<ReplyOf<"/v1/queues">>} */
  queues() {
    return this.request("/v1/queues");
  }

  /**
   * One page of a queue's rated users, the best first.
   * @param {string} queue @param {LeaderboardPage} [page]
   */
  leaderboard(queue, page) {
    return readLeaderboard(this, queue, page);
  }

  /** @param {Schemas["NewTable"]} body */
  create(body) {
    return admit(this, "/v1/tables", body);
  }

  /** @param {string} code @param {string} name */
  join(code, name) {
    return admit(this, "/v1/join", { code, name });
  }

  /** @param {string} code @param {string} recoveryCode */
  recover(code, recoveryCode) {
    return admit(this, "/v1/recover", { code, recovery_code: recoveryCode });
  }

  /** @param {string} code @returns {Promise<Schemas["Invite"]>} */
  invite(code) {
    return this.request(`/v1/invites/${encodeURIComponent(code)}`);
  }

  /**
   * A seat from a saved token. With no token, a spectator.
   * @param {string} tableId @param {string} [token]
   */
  seat(tableId, token) {
    return new Seat(this, tableId, token);
  }
}
