import { Connection } from "./connection.js";
import { withQuery } from "./query.js";
import { admit, Seat } from "./seat.js";

/** @import { Schemas } from "./types.js" */

/** The calls that need no token. */
export class LastCall extends Connection {
  /**
   * @param {Pick<Schemas["TableSettingsInput"], "wording" | "forfeits">} [settings]
   * @returns {Promise<Schemas["Catalogue"]>}
   */
  games({ wording, forfeits } = {}) {
    return this.request(withQuery("/v1/games", { wording, forfeits }));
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
