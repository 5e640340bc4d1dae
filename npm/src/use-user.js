import { useEffect, useMemo, useSyncExternalStore } from "react";
import { onlyProblem } from "./problem.js";

/** @import { LastCall, User } from "./index.js" */

/**
 * @typedef {object} UserState
 * @property {User | null} me Null until someone signs in, and while rendering on a server.
 * @property {(who: { name: string, idToken?: string } | { token: string }) => Promise<User>} signIn
 *   A `token` is a user token that you have already, as from your own backend.
 * @property {() => void} signOut Forgets the token. A guest has no other way back.
 */

// A browser tells only its other tabs of a change to localStorage.
const CHANGED_HERE = "lastcall-user";

/**
 * The user who is signed in on this browser. Their token is kept in `localStorage` until they sign
 * out, or the server no longer knows it.
 * @param {LastCall} api
 * @returns {UserState}
 */
export function useUser(api) {
  const key = `lastcall-user ${api.baseUrl}`;
  const token = useSyncExternalStore(
    subscribe,
    () => localStorage.getItem(key),
    () => null,
  );
  const me = useMemo(() => (token ? api.user(token) : null), [api, token]);

  useEffect(() => {
    me?.profile().catch((error) => {
      const isUnknown = onlyProblem(error).code === "invalid_user_token";
      if (isUnknown && localStorage.getItem(key) === me.token) save(key, null);
    });
  }, [me, key]);

  return {
    me,
    async signIn(who) {
      const user = "token" in who ? api.user(sendable(who.token)) : await api.signIn(who);
      // A mistyped token must not replace a good one.
      if ("token" in who) await user.profile();
      save(key, user.token);
      return user;
    },
    signOut: () => save(key, null),
  };
}

/**
 * A real token is unchanged. Other pasted text, such as one cut short with "…", can then be put in
 * a header, so the server refuses it like any wrong token.
 * @param {string} pasted
 */
function sendable(pasted) {
  return encodeURIComponent(pasted.trim());
}

/** @param {string} key @param {string | null} token */
function save(key, token) {
  if (token) localStorage.setItem(key, token);
  else localStorage.removeItem(key);
  dispatchEvent(new Event(CHANGED_HERE));
}

/** @param {() => void} onChange */
function subscribe(onChange) {
  const types = ["storage", CHANGED_HERE];
  for (const type of types) addEventListener(type, onChange);
  return () => {
    for (const type of types) removeEventListener(type, onChange);
  };
}
