// Run by test_client.py. Each test talks to the real server through a proxy that it can break.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { LastCall, Problem } from "./client.js";

const direct = new LastCall(process.env.SERVER_URL);
const NEW_TABLE = { game: "douchebag", players: ["Ann", "Bob"] };

function forward(request, onReply) {
  const { method, headers, url } = request;
  const upstream = http.request(direct.baseUrl + url, { method, headers, agent: false }, onReply);
  request.pipe(upstream.on("error", () => {}));
  request.socket.on("close", () => upstream.destroy());
}

const pass = (request, response) =>
  forward(request, (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)));
const loseReply = (request) => forward(request, () => request.socket.destroy());
const answer = (status, body, headers) => (_, response) =>
  response.writeHead(status, headers).end(body);
const buffer = (request, response) =>
  forward(request, async (reply) => {
    const chunks = await reply.toArray().catch(() => []);
    response.writeHead(reply.statusCode, reply.headers).end(Buffer.concat(chunks));
  });
const badGateway = answer(502, "<h1>Bad Gateway</h1>");

/** The next requests get `faults`, one each, and later ones pass. */
async function behindProxy(t, options) {
  const [faults, calls] = [[], []];
  const proxy = http.createServer((...exchange) => (faults.shift() ?? pass)(...exchange));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  const onCall = (call) => calls.push(call);
  const api = new LastCall(`http://127.0.0.1:${proxy.address().port}/`, { onCall, ...options });
  const { seats } = await direct.create(NEW_TABLE);
  const [ann, bob] = seats;
  const proxied = api.seat(bob.tableId, bob.token);
  return { api, faults, calls, ann, bob: proxied, cut: () => proxy.closeAllConnections() };
}

function watching(t, seat, options) {
  const seen = { updates: [], statuses: [], ended: null };
  const stop = seat.watch((update) => seen.updates.push(update), {
    onStatus: (status) => seen.statuses.push(status),
    onEnd: (problem) => (seen.ended = problem),
    ...options,
  });
  t.after(stop);
  const seqs = () => seen.updates.flatMap(({ events }) => events.map(({ seq }) => seq));
  return Object.assign(seen, { stop, seqs });
}

async function until(condition) {
  const deadline = Date.now() + 30_000;
  while (!condition()) {
    assert.ok(Date.now() < deadline, `Never true: ${condition}`);
    await sleep(10);
  }
}

test("an action whose reply is lost applies once", async (t) => {
  const { faults, calls, bob } = await behindProxy(t);
  faults.push(loseReply, badGateway);
  const { table, events } = await bob.act({ type: "step_away" });
  assert.deepEqual(
    calls.map(({ status }) => status),
    [0, 502, 200],
  );
  assert.equal(events[0].type, "stepped_away");
  assert.equal(table.version, 2);
});

test("a join whose reply is lost takes one seat, and gets its token", async (t) => {
  const { api, faults, ann } = await behindProxy(t);
  faults.push(loseReply);
  const { seats } = await api.join((await ann.table()).code, "Cat");
  const table = await seats[0].table();
  assert.deepEqual([table.you, table.players.length], ["p3", 3]);
});

test("a refusal is a typed problem, and isn't retried", async (t) => {
  const { calls, bob } = await behindProxy(t);
  const problem = await bob.act({ type: "pull", piles: [9] }).catch((error) => error);
  assert.ok(problem instanceof Problem);
  assert.deepEqual([problem.status, problem.code, calls.length], [422, "invalid_field", 1]);
  assert.match(problem.field, /^piles/);
});

test("Retry-After is waited for", async (t) => {
  const { faults, bob } = await behindProxy(t);
  faults.push(answer(429, '{"code":"rate_limited"}', { "Retry-After": 1 }));
  const started = Date.now();
  await bob.table();
  assert.ok(Date.now() - started >= 1000);
});

test("patience runs out", async (t) => {
  const { faults, bob } = await behindProxy(t, { patienceMs: 500 });
  faults.push(...Array(20).fill(badGateway));
  await assert.rejects(bob.table(), { code: "unreachable", status: 502 });
});

test("an outage keeps its cause", async () => {
  const cause = new Error("No route to the host");
  const api = new LastCall("", { fetch: () => Promise.reject(cause), patienceMs: 0 });
  await assert.rejects(api.games(), { code: "unreachable", cause });
});

test("a bug is thrown at once, and never taken for an outage", async (t) => {
  const { api, calls, bob } = await behindProxy(t);
  await assert.rejects(new LastCall("no address").games(), TypeError);
  await assert.rejects(api.seat(bob.tableId, "two\nlines").table(), TypeError);
  await assert.rejects(bob.act({ type: "say", text: 1n }), TypeError);
  assert.deepEqual(calls, []);
  api.onCall = () => assert.fail("My own bug");
  await assert.rejects(bob.table(), /My own bug/);
});

test("a watch that can't make its request stops, and reports why", () => {
  const script = `import { LastCall } from "./client.js";
    new LastCall("no address").seat("T").watch(() => {}, { onEnd() {} });`;
  const words = ["--input-type=module", "--eval", script];
  const { status, stderr } = spawnSync(process.execPath, words, { timeout: 30_000 });
  assert.equal(status, 1);
  assert.match(String(stderr), /TypeError: Failed to parse URL/);
});

test("a replay is whole, however many pages it takes", async () => {
  const { seats } = await direct.create({
    game: "president",
    players: ["Ann"],
    bots: 15,
    options: { max_rounds: 1 },
    settings: { bot_delay_ms: 0, reveal: true },
    practice: { seed: 1 },
  });
  let table = await seats[0].table();
  while (table.status !== "finished") ({ table } = await seats[0].act(table.legal_actions[0]));
  const { events, more } = await seats[0].replay();
  assert.ok(events.length > 500, `${events.length} events fit on one page`);
  assert.ok(events.every(({ seq }, place) => seq === events[0].seq + place));
  assert.deepEqual([events.at(-1).type, more], ["round_ended", false]);
});

test("already_applied counts as success", async (t) => {
  const { faults, bob } = await behindProxy(t);
  faults.push(answer(409, '{"code":"already_applied"}'));
  const { table, events } = await bob.act({ type: "step_away" });
  assert.deepEqual([table.you, events], ["p2", []]);
});

test("a stream misses and repeats nothing across a cut and a 502", async (t) => {
  const { faults, ann, bob, cut } = await behindProxy(t);
  const seen = watching(t, bob, { after: 0 });
  await until(() => seen.updates.length);
  faults.push(badGateway);
  cut();
  await ann.act({ type: "lock" });
  await until(() => seen.seqs().includes(3));
  await ann.act({ type: "unlock" });
  await until(() => seen.seqs().includes(4));
  assert.deepEqual(seen.seqs(), [1, 2, 3, 4]);
  assert.deepEqual(seen.statuses, ["live", "reconnecting", "reconnecting", "live"]);
});

test("a stream that goes silent is reopened", async (t) => {
  const { faults, bob } = await behindProxy(t);
  faults.push((_, response) => response.writeHead(200).write(": keep-alive\n\n"));
  const seen = watching(t, bob, { silenceMs: 1000 });
  await until(() => seen.updates.length);
  assert.equal(seen.statuses[0], "reconnecting");
});

test("a message split inside a character arrives whole", async (t) => {
  const { faults, bob } = await behindProxy(t);
  faults.push(async (_, response) => {
    for (const byte of Buffer.from('id: 1\ndata: {"table":{"players":[]},"events":["李"]}\n\n')) {
      response.write(Buffer.of(byte));
      await sleep(2);
    }
  });
  const seen = watching(t, bob);
  await until(() => seen.updates.length);
  assert.deepEqual(seen.updates, [{ table: { players: [] }, events: ["李"], cursor: "1" }]);
});

test("a cursor from another past gives a reset", async (t) => {
  const { bob } = await behindProxy(t);
  const seen = watching(t, bob, { after: "99-elsewhere" });
  await until(() => seen.updates.length);
  assert.equal(seen.updates[0].reset, true);
});

test("a kicked seat's watch ends", async (t) => {
  const { ann, bob } = await behindProxy(t);
  const seen = watching(t, bob);
  await until(() => seen.updates.length);
  await ann.act({ type: "kick", player_id: "p2" });
  await until(() => seen.ended);
  assert.equal(seen.ended.code, "invalid_token");
});

test("a TV sees what is typed and the code, and can't act", async (t) => {
  const { seats } = await direct.create({ ...NEW_TABLE, settings: { chat: true } });
  const { tableId, token } = await seats[0].addScreen();
  const tv = direct.seat(tableId, token);
  const seen = watching(t, tv, { after: 0 });
  const { table } = await seats[1].act({ type: "say", text: "Hello" });
  await until(() => seen.seqs().includes(table.seq));
  const last = seen.updates.at(-1);
  assert.deepEqual([last.events.at(-1).note, last.table.code], ["Hello", table.code]);
  await assert.rejects(tv.act({ type: "deal" }), { code: "read_only_token" });
});

test("a sign-in and a queue's seat whose replies are lost happen once", async (t) => {
  const { api, faults } = await behindProxy(t);
  faults.push(loseReply);
  const me = await api.signIn({ name: "Ann" });
  faults.push(loseReply);
  const seat = await me.play("daifugo");
  const { tables } = await direct.user(me.token).tables();
  assert.deepEqual(
    tables.map(({ id, queue }) => [id, queue]),
    [[seat.tableId, "daifugo"]],
  );
  await seat.act({ type: "leave" });
  assert.deepEqual((await me.tables()).tables, []);
});

test("an identity token is sent, and a queue's name is one part of a path", async () => {
  await assert.rejects(direct.signIn({ name: "Ann", idToken: "a.b.c" }), { code: "id_tokens_off" });
  await assert.rejects(direct.leaderboard("tycoon?"), { code: "queue_not_found" });
});

test("a stopped watch hears nothing more", async (t) => {
  const { ann, bob } = await behindProxy(t);
  const [stopped, running] = [watching(t, bob), watching(t, bob)];
  await until(() => stopped.updates.length && running.updates.length);
  stopped.stop();
  await ann.act({ type: "lock" });
  await until(() => running.seqs().length);
  assert.deepEqual(stopped.seqs(), []);
});

const routes = (calls) => calls.map(({ url }) => new URL(url).pathname.split("/")[4] ?? "table");

/** As if fetch had no streaming bodies. */
async function bodiless(url, init) {
  const response = await fetch(url, init);
  return Object.defineProperty(response, "body", { value: undefined });
}

describe("slow cases, side by side", { concurrency: true }, () => {
  test("behind a buffering proxy a watch polls, and the next one doesn't wait", async (t) => {
    const { faults, calls, ann, bob } = await behindProxy(t);
    faults.push(...Array(20).fill(buffer));
    const started = Date.now();
    const seen = watching(t, bob, { after: 0 });
    await until(() => seen.updates.length);
    assert.ok(Date.now() - started < 8000);
    await ann.act({ type: "lock" });
    await until(() => seen.seqs().includes(3));
    assert.deepEqual([seen.seqs(), seen.statuses], [[1, 2, 3], ["live"]]);
    const waits = calls.map(({ url }) => Number(new URL(url).searchParams.get("wait")));
    assert.ok(Math.max(...waits) > 0 && Math.max(...waits) < 30);
    const next = watching(t, bob);
    await until(() => next.updates.length);
    assert.equal(routes(calls).lastIndexOf("stream"), 0);
  });

  test("a proxy that holds back the end of a message is polled too", async (t) => {
    const { faults, ann, bob } = await behindProxy(t);
    const table = await ann.table();
    await ann.act({ type: "lock" });
    faults.push((_, response) =>
      response.write(
        `id: ${table.history}\ndata: ${JSON.stringify({ table, events: [] })}\n\nid: 3`,
      ),
    );
    const seen = watching(t, bob);
    await until(() => seen.seqs().length);
    assert.deepEqual([seen.seqs(), seen.statuses], [[3], ["live"]]);
  });

  test("an outage that looks like buffering doesn't end streaming", async (t) => {
    const { faults, calls, bob } = await behindProxy(t);
    faults.push(() => {}, badGateway);
    const seen = watching(t, bob);
    await until(() => seen.updates.length);
    assert.deepEqual(routes(calls), ["stream", "table", "stream"]);
  });

  for (const [way, options] of Object.entries({ streams: {}, polls: { fetch: bodiless } })) {
    test(`${way} that replace each other at a seat's limit slow down`, async (t) => {
      const calls = [];
      const onCall = (call) => calls.push(call);
      const api = new LastCall(process.env.ONE_STREAM_URL, { ...options, onCall });
      const [ann] = (await api.create(NEW_TABLE)).seats;
      const watches = [watching(t, ann), watching(t, ann)];
      await until(() => watches.every(({ updates }) => updates.length));
      await sleep(500);
      const before = calls.length;
      await sleep(4000);
      const made = calls.length - before;
      assert.ok(made > 0 && made < 10, `${made} requests`);
    });

    test(`${way} tell of a player who has gone, though no event does`, async (t) => {
      const { bob } = await behindProxy(t, options);
      const seen = watching(t, bob);
      const connected = () => seen.updates.at(-1)?.table.players.map((p) => p.connected);
      await until(() => String(connected()) === "false,true");
      assert.deepEqual([seen.updates[0].table.players[0].connected, seen.seqs()], [true, []]);
    });

    test(`${way} take a new locale at once, and repeat nothing`, async (t) => {
      const { api, calls, ann, bob } = await behindProxy(t, { ...options, guide: true });
      const seen = watching(t, bob, { after: 0 });
      await until(() => seen.updates.length);
      api.locale = "es";
      await until(() => seen.updates.length === 2);
      await ann.act({ type: "lock" });
      await until(() => seen.seqs().includes(3));
      assert.match(calls.at(-1).url, /locale=es&include=guide$/);
      assert.deepEqual(seen.seqs(), [1, 2, 3]);
      assert.ok(!seen.statuses.includes("reconnecting"));
    });
  }
});

test("polls start from now, outlive a 502, and end with the seat", async (t) => {
  const { faults, ann, bob, cut } = await behindProxy(t, { fetch: bodiless });
  const seen = watching(t, bob);
  await until(() => seen.updates.length);
  faults.push(badGateway);
  cut();
  await ann.act({ type: "lock" });
  await until(() => seen.seqs().length);
  assert.deepEqual(seen.seqs(), [3]);
  await ann.act({ type: "kick", player_id: "p2" });
  await until(() => seen.ended);
  assert.equal(seen.ended.code, "invalid_token");
});

test("a poll from another past gives one reset", async (t) => {
  const { ann, bob } = await behindProxy(t, { fetch: bodiless });
  const seen = watching(t, bob, { after: "99-elsewhere" });
  await until(() => seen.updates.length);
  await ann.act({ type: "lock" });
  await until(() => seen.seqs().includes(3));
  assert.deepEqual(
    seen.updates.map(({ reset }) => reset),
    [true, undefined],
  );
});

test("every route gets the locale, and those that return a table the guide", async () => {
  const asked = [];
  const fetch = async (url) => (asked.push(url), Response.json({ credentials: [] }));
  const api = new LastCall("", { fetch, locale: "es", guide: true });
  const seat = api.seat("T", "token");
  await Promise.all([api.games({ wording: "clean" }), api.invite("C")]);
  await Promise.all([api.create({}), api.join("C", "Ann"), api.recover("C", "R")]);
  await Promise.all([seat.table(), seat.act({ type: "deal" })]);
  await Promise.all([seat.hint(), seat.rules(), seat.replay(2)]);
  assert.deepEqual(asked, [
    "/v1/games?wording=clean&locale=es",
    "/v1/invites/C?locale=es",
    "/v1/tables?include=guide&locale=es",
    "/v1/join?include=guide&locale=es",
    "/v1/recover?include=guide&locale=es",
    "/v1/tables/T?include=guide&locale=es",
    "/v1/tables/T/actions/deal?include=guide&locale=es",
    "/v1/tables/T/hint?locale=es",
    "/v1/tables/T/rules?locale=es",
    "/v1/tables/T/replay?round=2&locale=es",
  ]);
});
