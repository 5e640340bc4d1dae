// @vitest-environment happy-dom
// Run by test_package.py, against a real server.

import { act, cleanup, configure, renderHook, waitFor } from "@testing-library/react";
import { LastCall, type User } from "lastcall-client";
import { useMyTables, useProfile, useUser } from "lastcall-client/react";
import { renderToString } from "react-dom/server";
import { afterEach, expect, test } from "vitest";

const api = new LastCall(import.meta.env.VITE_LASTCALL_URL);

configure({ asyncUtilTimeout: 20_000 });
afterEach(() => {
  cleanup();
  localStorage.clear();
});

async function signedIn(name: string) {
  const { result, unmount } = renderHook(() => useUser(api));
  const me = await act(() => result.current.signIn({ name }));
  unmount();
  return me;
}

test("a user outlasts a reload, and signs out in every component", async () => {
  const ann = await signedIn("Ann");
  const [one, other] = [renderHook(() => useUser(api)), renderHook(() => useUser(api))];
  expect(other.result.current.me?.token).toBe(ann.token);
  act(() => one.result.current.signOut());
  expect(other.result.current.me).toBeNull();
});

test("a pasted token signs in, and a wrong one replaces nobody", async () => {
  const [bob, ann] = [await api.signIn({ name: "Bob" }), await signedIn("Ann")];
  const { result } = renderHook(() => useUser(api));
  for (const token of ["lcu_wrong", "lcu_cut…", "lcu_two\nlines"]) {
    const refused = result.current.signIn({ token });
    await expect(refused).rejects.toMatchObject({ code: "invalid_user_token" });
  }
  expect(result.current.me?.token).toBe(ann.token);
  await act(() => result.current.signIn({ token: ` ${bob.token}\n` }));
  expect(result.current.me?.token).toBe(bob.token);
});

test("a token that the server no longer knows is forgotten", async () => {
  await (await signedIn("Ann")).erase();
  const { result } = renderHook(() => useUser(api));
  await waitFor(() => expect(result.current.me).toBeNull());
  expect(localStorage).toHaveLength(0);
});

test("on a server nobody is signed in", async () => {
  await signedIn("Ann");
  const Who = () => (useUser(api).me ? "Someone" : "Nobody");
  expect(renderToString(<Who />)).toBe("Nobody");
});

test("a reply is refreshed, outlasts a refusal, and is never shown for another user", async () => {
  const [ann, bob] = [await api.signIn({ name: "Ann" }), await api.signIn({ name: "Bob" })];
  const { result, rerender } = renderHook((me: User) => useProfile(me), { initialProps: ann });
  await waitFor(() => expect(result.current.data?.user.name).toBe("Ann"));
  await ann.rename("Annie");
  act(result.current.refresh);
  await waitFor(() => expect(result.current.data?.user.name).toBe("Annie"));
  await ann.erase();
  act(result.current.refresh);
  await waitFor(() => expect(result.current.problem?.code).toBe("invalid_user_token"));
  expect(result.current.data?.user.name).toBe("Annie");
  rerender(bob);
  expect(result.current).toMatchObject({ data: null, problem: null });
  await waitFor(() => expect(result.current.data?.user.name).toBe("Bob"));
});

test("a user's own tables are listed by a filter that is made at every render", async () => {
  const [ann, bob] = [await api.signIn({ name: "Ann" }), await api.signIn({ name: "Bob" })];
  const { table } = await ann.create({ game: "douchebag", players: ["Ann"] });
  await bob.join(table.code ?? "", "Bob");
  const { result } = renderHook(() => useMyTables(api.user(bob.token), { status: "lobby" }));
  await waitFor(() => expect(result.current.data?.tables).toMatchObject([{ id: table.id }]));
  expect((await (await bob.seat(table.id)).table()).you).toBe("p2");
  expect((await ann.tables({ status: "playing" })).tables).toEqual([]);
});
