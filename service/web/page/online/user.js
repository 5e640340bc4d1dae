// This browser's user. It is a guest, made on the first game online.

import { api } from "../api.js";
import { prefer, preferences } from "../saved.js";

/** Null until someone has signed in here. */
export function currentUser() {
  const { userToken } = preferences();
  return userToken ? api.user(userToken) : null;
}

export function keepUser(user, name) {
  prefer({ userToken: user?.token, userName: name, ...(name && { name }) });
}

/** Gives what `call` does with the user, or null if there is none, or the server has forgotten them. */
export async function asUser(call) {
  const user = currentUser();
  try {
    return user && (await call(user));
  } catch (problem) {
    if (problem.code !== "invalid_user_token") throw problem;
    keepUser(null);
    return null;
  }
}

/** A seat in the queue, under this name. */
export async function play(queue, name = preferences().userName) {
  const seat = await asUser(async (user) => {
    if (name !== preferences().userName) await user.rename(name);
    keepUser(user, name);
    return user.play(queue);
  });
  if (seat) return seat;
  const user = await api.signIn({ name });
  keepUser(user, name);
  return user.play(queue);
}

export function addressOf({ tableId, token }) {
  return `/#table=${tableId}&token=${token}`;
}

/** The user's games, wins, rating and place in a queue, or undefined. */
export async function recordIn(queue) {
  const profile = await asUser((user) => user.profile());
  return profile?.records.find((record) => record.queue === queue);
}
