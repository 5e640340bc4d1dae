// Run by test_client.py, against a server with an operator key.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { test } from "node:test";
import { EventLog, LastCall } from "./client.js";

const api = new LastCall(process.env.SERVER_URL);
const operator = (path, options) =>
  api.request(`/v1/operator${path}`, { ...options, token: process.env.OPERATOR_KEY });

/** Ann's log, after Zelda and she have each said something. */
async function afterAChat(viewersApi = api) {
  const players = ["Ann", "Zelda"].map((name) => ({ name, user_id: randomUUID() }));
  const body = { game: "douchebag", players, settings: { chat: true } };
  const { table, credentials } = await operator("/tables", { body });
  const [ann, zelda] = credentials.map(({ token }) => api.seat(table.id, token));
  await zelda.act({ type: "say", text: "her own words" });
  await ann.act({ type: "say", text: "hello" });
  const { promise: changed, resolve: onChange } = withResolvers();
  const log = new EventLog(viewersApi.seat(table.id, ann.token), { onChange });
  log.add(await ann.events());
  return {
    ann,
    log,
    changed,
    catchUp: async () => log.add(await ann.events({ after: log.events.at(-1).seq })),
    erase: () => operator(`/users/${players[1].user_id}`, { method: "DELETE" }),
  };
}

function withResolvers() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}

const told = (log) => JSON.stringify(log.events);

test("an erased player's events go at once, and come back as a reload would give them", async () => {
  const { ann, log, changed, catchUp, erase } = await afterAChat();
  assert.match(told(log), /Zelda says: “her own words”/);
  await erase();
  await catchUp();
  assert.doesNotMatch(told(log), /Zelda|her own words/);
  assert.match(told(log), /hello/);
  await changed;
  assert.deepEqual(log.events, (await ann.events()).events);
});

test("a removed message loses its words, and no other event changes", async () => {
  const { ann, log, changed, catchUp } = await afterAChat();
  const before = log.events;
  const { seq } = before.find(({ note }) => note === "her own words");
  await operator(`/tables/${ann.tableId}/actions/remove_message`, { body: { seq } });
  await catchUp();
  assert.deepEqual(
    log.events.slice(0, -1),
    before.filter((event) => event.seq !== seq),
  );
  await changed;
  assert.doesNotMatch(told(log), /her own words/);
  assert.deepEqual(log.events, (await ann.events()).events);
});

test("a removed name goes from every event", async () => {
  const { ann, log, changed, catchUp } = await afterAChat();
  await operator(`/tables/${ann.tableId}/actions/remove_name`, { body: { player_id: "p2" } });
  await catchUp();
  assert.doesNotMatch(told(log), /Zelda/);
  await changed;
  assert.deepEqual(log.events, (await ann.events()).events);
});

test("events stay dropped if they can't be read again", async () => {
  const { promise: tried, resolve: onCall } = withResolvers();
  const fetch = () => Promise.reject(new Error("offline"));
  const { log, catchUp, erase } = await afterAChat(
    new LastCall(api.baseUrl, { fetch, onCall, patienceMs: 0 }),
  );
  await erase();
  await catchUp();
  await tried;
  assert.doesNotMatch(told(log), /Zelda|her own words/);
});

test("it keeps the latest events once each and in order, until a reset", () => {
  const log = new EventLog(api.seat("none"), { keptEvents: 3 });
  const update = (...seqs) => ({ events: seqs.map((seq) => ({ seq, type: "passed" })) });
  for (const each of [update(1, 2), update(4), update(3, 4)]) log.add(each);
  assert.deepEqual(log.events, update(2, 3, 4).events);
  log.add({ ...update(1), reset: true });
  assert.deepEqual(log.events, update(1).events);
});
