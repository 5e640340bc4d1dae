/** @import { Problem } from "./problem.js" */

export const TRY_TIMEOUT_MS = 10_000;
const PASSING_STATUSES = [0, 408, 429, 502, 503, 504];

/** Whether another try may succeed. @param {Problem} problem */
export function isPassing(problem) {
  return PASSING_STATUSES.includes(problem.status);
}

/**
 * Jittered, so that a restart doesn't bring every phone back in the same instant.
 * @param {number} failures @param {Problem} [problem]
 */
export function backoff(failures, problem) {
  const longest = Math.min(250 * 2 ** failures, 4000);
  return (problem?.retryAfterMs ?? 0) + longest * (0.5 + Math.random() / 2);
}

/** @param {number} milliseconds @param {AbortSignal} [cutShort] */
export function pause(milliseconds, cutShort) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds);
    cutShort?.addEventListener("abort", () => resolve(clearTimeout(timer)));
  });
}
