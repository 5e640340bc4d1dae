// A client for Last Call, with no dependencies, for browsers, React Native, Node 20 or later and
// Cloudflare Workers.
// Its types come from `openapi-typescript openapi.yaml -o api.d.ts`, kept beside this file.

export { EventLog } from "./event-log.js";
export { LastCall } from "./last-call.js";
export { actionFor, movesWith } from "./picks.js";
export { Problem } from "./problem.js";
export { Seat } from "./seat.js";
export { User } from "./user.js";
