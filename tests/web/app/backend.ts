// Each @ts-expect-error fails the build if its line compiles, as it would with a loose type.

import { LastCall, Problem, type Schemas, type Table } from "lastcall-client";
import { Operator } from "lastcall-client/operator";

declare const process: { env: Record<string, string> };

const operator = new Operator(process.env.SERVER_URL, process.env.OPERATOR_KEY);
const { table } = await operator.create({
  game: "president",
  players: [{ name: "Ann", user_id: "ann" }],
  bots: 3,
});
const bob = { name: "Bob", user_id: "team/bob?#%" };
const [{ player_id, token }] = (await operator.seatUser(table.id, bob)).credentials;
await operator.act(table.id, { type: "deal" });
const own = await new LastCall(process.env.SERVER_URL).seat(table.id, token).table();
const inspected = await operator.table(table.id, { seat: player_id });
const { tables } = await operator.tables({ user_id: bob.user_id, status: "playing" });
const handOf = (table: Table) => (table.game === "president" && table.state?.hand.join()) || null;

export function misspelt(problem: Problem, seat: Schemas["Seat"], table: Table) {
  // @ts-expect-error: there is no such code.
  if (problem.code === "no_such_code") return;
  // @ts-expect-error: there is no such rank.
  if (seat.rank === null || seat.rank === "king") return;
  // @ts-expect-error: a seat has no rank in the first round.
  [seat].map(({ rank }) => rank.length);
  return table.game === "president" ? table.state?.top : table.state?.pulled;
}

const friends = await operator.create({
  game: "douchebag",
  players: [{ name: "Cat", user_id: "cat" }],
  settings: { chat: true, moderation: true },
  host_user_id: "cat",
  invite: true,
});
const dan = { name: "Dan", user_id: "dan" };
const [phone] = (await operator.joinUser({ code: friends.table.code ?? "", ...dan })).credentials;
await operator.seatUser(friends.table.id, { ...dan, keep_tokens: true });
const dansSeat = new LastCall(process.env.SERVER_URL).seat(friends.table.id, phone.token);
const [{ seq }] = (await dansSeat.act({ type: "say", text: "rude" })).events;
const [evidence] = (await operator.events(friends.table.id, { after: seq - 1, limit: 1 })).events;
await operator.act(friends.table.id, { type: "remove_message", seq });
await operator.act(friends.table.id, { type: "mute", player_id: phone.player_id });
const refusal = await dansSeat.act({ type: "say", text: "rude" }).catch((error) => error.code);
const receipt = await dansSeat.report(friends.credentials[0].player_id);
await operator.act(friends.table.id, { type: "kick", player_id: phone.player_id });
const former = await operator.tables({ user_id: dan.user_id, former: true });
const { user_token } = await operator.signIn(bob.user_id, bob);
const [report] = (await operator.reports({ limit: 1 })).reports;
const { open_reports } = await operator.overview();
await operator.dismissReport(receipt.id);
await operator.changeUser(dan.user_id, { banned: true });
const [byShortId] = (await operator.tables({ short_id: table.id.slice(0, 8) })).tables;

console.log(
  JSON.stringify({
    signedIn: (await new LastCall(process.env.SERVER_URL).user(user_token).profile()).user,
    moderated: [evidence.text, refusal, former.tables[0].departure],
    reported: [report.user_id, open_reports - (await operator.overview()).open_reports],
    overseen: [
      (await operator.user(dan.user_id)).banned,
      (await operator.exportUser(bob.user_id)).seats[0].name,
      (await operator.leaderboard("short")).entries.map((entry) => entry.user_id),
      byShortId.id === table.id,
    ],
    sameHand: handOf(own) !== null && handOf(own) === handOf(inspected),
    listed: tables.map(({ id, seat }) => id === table.id && seat === player_id),
    erased: (await operator.eraseUser(bob.user_id)).tables,
    deleted: (await operator.deleteTable(table.id)).id === table.id,
    then: await operator.table(table.id).catch((error) => error instanceof Problem && error.code),
  }),
);

export function neverCalled() {
  operator.act("T", { type: "unmute", player_id: "p2" });
  operator.act("T", { type: "set_chat", on: false });
  operator.act("T", { type: "new_code" });
  operator.tables({ game: "president", cursor: "next", limit: 5 });
  operator.seatUser("T", { name: "Cat", user_id: "cat", only_in_lobby: true });
  operator.act("T", { type: "kick", player_id: "p2" });
  // @ts-expect-error: a kick needs a player.
  operator.act("T", { type: "kick" });
  // @ts-expect-error: the operator makes no moves.
  operator.act("T", { type: "pass" });
  // @ts-expect-error: there is no such status.
  operator.tables({ status: "asleep" });
  // @ts-expect-error: a user needs an id.
  operator.create({ game: "president", players: [{ name: "Ann" }] });
  // @ts-expect-error: only one of the games has hands.
  own.state?.hand;
}
