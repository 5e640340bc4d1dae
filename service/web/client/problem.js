/** @import { Schemas } from "./types.js" */

/** A refusal, or `unreachable` when nothing came from the service itself. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {Partial<Schemas["Problem"]>} body
   * @param {number} [retryAfterMs]
   */
  constructor(status, body, retryAfterMs = 0) {
    super(body.detail ?? "The server can't be reached.");
    this.name = "Problem";
    this.status = status;
    /** @type {Schemas["ErrorCode"] | "unreachable"} */
    this.code = body.code ?? "unreachable";
    this.field = body.field;
    this.retryAfterMs = retryAfterMs;
  }
}

/**
 * Waits for something that comes over the network. Only its failure counts as an outage, so that
 * a bug anywhere else is thrown as it is, and never retried.
 * @template Result @param {Promise<Result>} pending
 */
export async function overNetwork(pending) {
  try {
    return await pending;
  } catch (cause) {
    throw Object.assign(new Problem(0, {}), { cause });
  }
}

/** For a `catch` that expects a problem. Any other error is thrown on. @param {unknown} error */
export function onlyProblem(error) {
  if (error instanceof Problem) return error;
  throw error;
}
