export { EventLog, LastCall, Problem, Seat, User, actionFor, movesWith } from "./client.js";

/** @typedef {import("./api.js").paths} paths */
/** @typedef {import("./api.js").operations} operations */
/** @typedef {import("./api.js").components["schemas"]} Schemas */
/** @typedef {Schemas["Table"]} Table */
/** @typedef {Schemas["Event"]} TableEvent */
/** @typedef {Schemas["Update"]} Update */
/** @typedef {import("./types.js").LegalAction} LegalAction */
/** @typedef {import("./types.js").Pickable} Pickable */
/** @typedef {import("./types.js").Action} Action */
/** @typedef {import("./connection.js").ClientOptions} ClientOptions */
/** @typedef {import("./watch.js").WatchOptions} WatchOptions */
