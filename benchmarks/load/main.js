// Plays five-seat tables, and prints a JSON line at each stage, for the caller to measure between.
// Usage: node main.js lastcall|peer PORT TABLES SECONDS [MOVES_A_SECOND]
// With no rate, each table moves as fast as it can, for as many milliseconds as each line of input
// says. With no seconds, the tables are only created.
const { createInterface } = require("node:readline");
const { setTimeout: sleep } = require("node:timers/promises");

const SEATS = 5;
const WARM_UP_MS = 3000;
const FROM_ROUND = Number(process.env.FROM_ROUND ?? 0);
const [system, ...numbers] = process.argv.slice(2);
const [port, tableCount, seconds, rate] = numbers.map(Number);
const { createTable } = require(`./${system}.js`);

const report = (stage, figures) => console.log(JSON.stringify({ stage, ...figures }));
const ready = []; // Moves that wait for the start, or for their place in the rate.
let flatOut = false;
let waits = [];
let pushes = 0;
let pushedBytes = 0;
let latestRound = 0;

function watcher() {
  const unseen = new Map(); // Moves under way, by the version that each will make.
  const versions = Array(SEATS).fill(-1);
  return ({ seat, version, bytes, move, round = 0 }) => {
    latestRound = Math.max(latestRound, round);
    pushes++;
    pushedBytes += bytes;
    if (version === versions[seat]) return; // Only who is connected has changed.
    versions[seat] = version;
    for (const [made, sent] of unseen) {
      if (made > Math.min(...versions)) break;
      // The peer deals within a round's last play, so a deal costs time but isn't a move.
      if (sent.type !== "deal") waits.push(performance.now() - sent.at);
      unseen.delete(made);
    }
    if (!move) return;
    const send = () => {
      unseen.set(version + 1, { at: performance.now(), type: move.type });
      move.send();
    };
    if (flatOut) send();
    else ready.push(send);
  };
}

async function eightAtATime(items, work) {
  const queue = items.entries();
  const results = [];
  const lane = async () => {
    for (const [index, item] of queue) results[index] = await work(item);
  };
  await Promise.all(Array.from({ length: 8 }, lane));
  return results;
}

async function playFlatOut(until) {
  flatOut = true;
  ready.splice(0).forEach((send) => send());
  await until;
  flatOut = false;
  while (ready.length < tableCount) await sleep(1);
}

async function warmedUp() {
  await sleep(WARM_UP_MS);
  while (latestRound < FROM_ROUND) await sleep(50);
}

function startCounting() {
  [waits, pushes, pushedBytes] = [[], 0, 0];
  report("started");
}

async function playInTurns() {
  await playFlatOut(warmedUp());
  startCounting();
  for await (const milliseconds of createInterface(process.stdin)) {
    await playFlatOut(sleep(Number(milliseconds)));
    report("paused");
  }
}

async function playAtTheRate() {
  const began = performance.now();
  let sent = 0;
  setInterval(() => {
    for (; sent < ((performance.now() - began) * rate) / 1000 && ready.length; sent++) {
      ready.shift()();
    }
  }, 1);
  await warmedUp();
  startCounting();
  await sleep(seconds * 1000);
}

async function main() {
  const tables = await eightAtATime(Array(tableCount).fill(port), createTable);
  report("created");
  if (!seconds) return;
  await sleep(500);
  await eightAtATime(tables, (connect) => connect(watcher()));
  await sleep(1000);
  await (rate ? playAtTheRate() : playInTurns());
  waits.sort((a, b) => a - b);
  const [p50, p99] = [0.5, 0.99].map((share) => waits[Math.floor(waits.length * share)]);
  report("finished", { moves: waits.length, p50, p99, bytes: pushedBytes / pushes });
}

main().then(() => process.exit());
