// Hooks for what has no stream. Each asks when it mounts, and again while the page is in view.

import { useEffect, useState } from "react";
import { onlyProblem } from "./problem.js";

/** @import { LastCall, Problem, User } from "./index.js" */

/**
 * @template Data
 * @typedef {object} Reply
 * @property {Data | null} data The latest reply. It is null until the first.
 * @property {Problem | null} problem Why the latest request failed.
 * @property {() => void} refresh Asks again now.
 */

const ASK_EVERY_MS = 10_000;
const NO_REPLY = { data: null, problem: null };

/** @param {LastCall} api */
export function useQueues(api) {
  return useReply(api, [], (api) => api.queues());
}

/** @param {User | null} me */
export function useProfile(me) {
  return useReply(me, [], (me) => me.profile());
}

/** @param {User | null} me @param {Parameters<User["tables"]>[0]} [filter] */
export function useMyTables(me, filter) {
  return useReply(me, [filter], (me) => me.tables(filter));
}

/**
 * @param {User | LastCall | null} asker With a user, their own entry has `you`.
 * @param {string} queue
 * @param {Parameters<User["leaderboard"]>[1]} [page]
 */
export function useLeaderboard(asker, queue, page) {
  return useReply(asker, [queue, page], (asker) => asker.leaderboard(queue, page));
}

/**
 * @template {User | LastCall} Asker
 * @template Data
 * @param {Asker | null} asker With null, nothing is asked.
 * @param {unknown[]} values What else `ask` depends on.
 * @param {(asker: Asker) => Promise<Data>} ask
 * @returns {Reply<Data>}
 */
function useReply(asker, values, ask) {
  // By value, since a component may make these afresh at every render.
  const question = JSON.stringify([asker && describeAsker(asker), values]);
  const [last, setLast] = useState(
    /** @type {Omit<Reply<Data>, "refresh"> & { question?: string }} */ (NO_REPLY),
  );
  const [refreshes, setRefreshes] = useState(0);

  // biome-ignore lint/correctness/useExhaustiveDependencies: `question` stands for the arguments.
  useEffect(() => {
    if (!asker) return;
    let isCurrent = true;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    const askNow = async () => {
      const news = await ask(asker).then(
        (data) => ({ data, problem: null }),
        (error) => ({ problem: onlyProblem(error) }),
      );
      if (!isCurrent) return;
      setLast((last) => ({ ...(last.question === question ? last : NO_REPLY), ...news, question }));
      askLater();
    };
    const askLater = () => {
      timer = setTimeout(() => (globalThis.document?.hidden ? askLater() : askNow()), ASK_EVERY_MS);
    };
    askNow();
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [question, refreshes]);

  const { data, problem } = last.question === question ? last : NO_REPLY;
  return { data, problem, refresh: () => setRefreshes((count) => count + 1) };
}

/** @param {User | LastCall} asker */
function describeAsker(asker) {
  const [api, token] = "token" in asker ? [asker.api, asker.token] : [asker, null];
  return [api.baseUrl, api.locale, token];
}
