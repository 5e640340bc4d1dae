// Each @ts-expect-error fails the check if its line compiles, as it would with a loose type.

import type { components, operations } from "./api.js";
import { EventLog, LastCall, Problem, type Seat, actionFor, movesWith } from "./client.js";

type Schemas = components["schemas"];

export function cardsLeft(table: Schemas["Table"]): number {
  if (table.state === null) return 0;
  switch (table.game) {
    case "president":
      // @ts-expect-error: only the other game has piles.
      table.state.pile_sizes;
      return table.state.hand.length + (table.options.hand_size ?? 0);
    case "douchebag":
      // @ts-expect-error: only the other game has hands.
      table.state.hand;
      return table.state.pile_sizes.reduce((sum, size) => sum + size);
    default:
      return table.players.length;
  }
}

export function cardsIn(event: Schemas["Event"]): string[] {
  switch (event.type) {
    case "played":
    case "pulled":
      return event.cards;
    case "gave":
      // @ts-expect-error: other players aren't sent these.
      event.cards.length;
      return event.cards ?? [];
    case "passed":
      // @ts-expect-error: a pass has no cards.
      event.cards;
      return [];
    default:
      return [event.text];
  }
}

export function firstPlay(table: Schemas["PresidentTable"]) {
  for (const action of table.legal_actions) {
    // @ts-expect-error: this game has no such action.
    if (action.type === "pull") continue;
    if (action.type !== "play") continue;
    const body: operations["play"]["requestBody"]["content"]["application/json"] = action;
    return body;
  }
}

export async function useTheClient(api: LastCall, problem: Problem) {
  const { seats } = await api.create({ game: "president", players: ["Ann"] });
  const { table } = await seats[0].act({ type: "play", cards: ["7C"] });
  await seats[0].act(table.legal_actions[0]);
  await seats[0].act({ type: "order_drink", player_id: "p2", text: "Cheers" });
  await seats[0].act({ type: "set_options", settings: { turn_seconds: 30 } });
  seats[0].watch((update) => update.events.map(cardsIn));
  // @ts-expect-error: a play needs cards.
  await seats[0].act({ type: "play" });
  // @ts-expect-error: this option belongs to the other game.
  await api.create({ game: "douchebag", players: ["Ann"], options: { jokers: true } });
  return problem.code === "a_later_code";
}

export async function typeSomething(seat: Seat, table: Schemas["Table"]) {
  await seat.act({ type: "say", text: "hi" });
  await seat.act({ type: "make_rule", text: "No names" });
  // @ts-expect-error: there is nothing to say.
  await seat.act({ type: "say" });
  // @ts-expect-error: a message has no such field.
  await seat.act({ type: "say", text: "hi", loudly: true });
  for (const action of table.legal_actions) {
    await seat.act(action.needs ? { ...action, text: "hi" } : action);
    if (action.type !== "say") continue;
    await seat.act({ ...action, text: "hi" });
    // @ts-expect-error: the listed one has no text yet.
    await seat.act(action);
  }
}

export async function callEverything(url: string) {
  const api = new LastCall(url, { locale: "es", guide: true, board: true, patienceMs: 1 });
  new LastCall(url, { fetch, onCall: ({ status }) => status, getRandomValues: () => {} });
  api.locale = "de";
  (await api.games({ wording: "clean", forfeits: "points" })).games.length;
  (await api.recover("K7MXQ4", "R3C0V3")).credentials[0].token;
  (await api.invite("K7MXQ4")).qr;
  const [joined] = (await api.join("K7MXQ4", "Bob")).seats;
  const seat = api.seat(joined.tableId, joined.token);
  const table = await seat.table();
  Date.parse(table.deadline ?? "") - api.now();
  await seat.act((await seat.hint("hard")).action);
  (await seat.rules()).sections[0].title;
  (await seat.replay(1)).hands;
  const log = new EventLog(seat, { keptEvents: 50, onChange: () => log.events.length });
  log.add(await seat.events({ after: 0, limit: 10 }));
  seat.watch((update) => log.add(update), { after: 0, onStatus() {}, onEnd: ({ code }) => code })();
  if (!table.board) return;
  const picked = [table.board.seats[0], table.board.zones[0], ...table.board.zones[0].cards];
  movesWith(table, picked)[0].picks.length;
  const action = actionFor(table, picked);
  if (action) await seat.act(action);
  // @ts-expect-error: the board's own objects are picked, not their picks.
  actionFor(table, ["card:7"]);
}

export async function playOnline(api: LastCall) {
  const me = api.user((await api.signIn({ name: "Ann", idToken: "a.b.c" })).token);
  const [{ name, waiting }] = (await api.queues()).queues;
  const tv = await (await me.play(name)).addScreen();
  const { tables, cursor } = await me.tables({ status: "playing", limit: waiting });
  (await me.seat(tables[0].id)).watch((update) => tv.events({ after: update.cursor }));
  (await me.leaderboard(name, { cursor: cursor ?? undefined })).entries[0].you;
  (await me.erase()).tables.toFixed();
  // @ts-expect-error: there is no rating until a game has been rated.
  (await me.rename("Annie")).records[0].rating.toFixed();
  // @ts-expect-error: other users' ids are never shown.
  (await api.leaderboard(name)).entries[0].id;
  // @ts-expect-error: there is no such status.
  me.tables({ status: "asleep" });
}

export function leads(seat: Schemas["Seat"]) {
  // @ts-expect-error: a seat has no rank in the first round.
  seat.rank.length;
  return seat.rank === "a_later_rank";
}
