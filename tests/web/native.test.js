// Run by test_client.py. The client is loaded among only those globals that React Native has.

import assert from "node:assert/strict";
import { randomFillSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import vm from "node:vm";

/** React Native's fetch: it answers once the body has ended, and changes an uncached GET's URL. */
async function wholeFetch(url, init) {
  if (init.cache === "no-store") url += `${url.includes("?") ? "&" : "?"}_=${Date.now()}`;
  const response = await fetch(url, init);
  const { ok, status, headers } = response;
  const text = await response.text();
  return { ok, status, headers, json: async () => JSON.parse(text) };
}

function loadClient(more) {
  const source = readFileSync("client.js", "utf8").replaceAll(/^export .*/gm, "");
  const globals = { setTimeout, clearTimeout, queueMicrotask, AbortController, Request, ...more };
  return vm.runInNewContext(`${source}; LastCall`, { fetch: wholeFetch, ...globals });
}

const NEW_TABLE = { game: "douchebag", players: ["Ann"], bots: 1, settings: { bot_delay_ms: 0 } };

for (const [name, more] of Object.entries({ without: {}, with: { TextDecoder } })) {
  test(`a whole game is played by watch, ${name} TextDecoder`, { timeout: 60_000 }, async (t) => {
    const urls = [];
    const api = new (loadClient(more))(process.env.SERVER_URL, {
      getRandomValues: randomFillSync,
      onCall: ({ url }) => urls.push(url),
    });
    const [seat] = (await api.create(NEW_TABLE)).seats;
    const seqs = [];
    const last = await new Promise((resolve, reject) => {
      const onUpdate = ({ table, events }) => {
        seqs.push(...events.map(({ seq }) => seq));
        if (table.status === "finished") resolve(table);
        else seat.act(table.legal_actions[0]).catch(reject);
      };
      t.after(seat.watch(onUpdate, { after: 0, onEnd: reject }));
    });
    assert.deepEqual(
      seqs,
      Array.from({ length: last.seq }, (_, index) => index + 1),
    );
    assert.ok(!urls.some((url) => url.includes("/stream")));
  });
}

test("with no crypto, reading works and a POST names the option that it needs", async () => {
  const api = new (loadClient())(process.env.SERVER_URL);
  assert.ok((await api.games()).games.length);
  await assert.rejects(api.seat("T", "token").act({ type: "deal" }), {
    name: "TypeError",
    message: /new LastCall\(url, \{ getRandomValues \}\)/,
  });
});
