// What survives a reload. A tab's own copy wins, so that two tabs can hold two seats.

const STORES = ["sessionStorage", "localStorage"];
const KEPT_TABLES = 8;

function read(store, name) {
  try {
    return JSON.parse(window[store].getItem(`lastcall.${name}`));
  } catch {
    return null; // Storage is blocked, or holds something else.
  }
}

function write(store, name, value) {
  try {
    window[store].setItem(`lastcall.${name}`, JSON.stringify(value));
  } catch {
    // Play goes on without storage; only a reload loses the seat.
  }
}

const tablesIn = (store) => read(store, "tables") ?? [];
const admittedHere = new Map();

/** Each is `{ id, code, credentials, shared }`, the latest first. */
export function savedTables() {
  const all = [...admittedHere.values(), ...STORES.flatMap(tablesIn)];
  return all.filter((table, index) => all.findIndex(({ id }) => id === table.id) === index);
}

/** Seats that this browser already holds at the table are kept. */
export function saveTable({ id, code, credentials }) {
  const copies = [...admittedHere.values(), ...STORES.flatMap(tablesIn)].filter((t) => t.id === id);
  const all = [...copies.flatMap((copy) => copy.credentials), ...credentials];
  const seats = [...new Map(all.map((seat) => [seat.player_id, seat])).values()];
  // A phone stays shared when all but one have left it, since any of them may be holding it.
  const shared = seats.length > 1 || copies.some((copy) => copy.shared);
  keep({ id, code, credentials: seats, shared }, STORES);
}

/**
 * A link opens its own seat alone in this tab. The browser keeps it too, unless that would push
 * out another seat.
 */
export function saveLinkedSeat(id, credential, code) {
  const held = tablesIn("localStorage").find((table) => table.id === id)?.credentials ?? [];
  const lasting = held.every((c) => c.player_id === credential.player_id);
  keep({ id, code, credentials: [credential] }, lasting ? STORES : ["sessionStorage"]);
}

export function saveCode(id, code) {
  changeAll((table) => (table.id === id ? { ...table, code } : table));
}

function keep(table, stores) {
  admittedHere.set(table.id, table);
  for (const store of stores) {
    const others = tablesIn(store).filter(({ id }) => id !== table.id);
    write(store, "tables", [table, ...others].slice(0, KEPT_TABLES));
  }
}

export function forgetSeat(token) {
  changeAll((table) => ({
    ...table,
    credentials: table.credentials.filter((c) => c.token !== token),
  }));
}

/** In every copy. A table with no seat left is forgotten. */
function changeAll(change) {
  const changed = (tables) => tables.map(change).filter((table) => table.credentials.length);
  const kept = changed([...admittedHere.values()]);
  admittedHere.clear();
  for (const table of kept) admittedHere.set(table.id, table);
  for (const store of STORES) write(store, "tables", changed(tablesIn(store)));
}

let seen = read("localStorage", "seen") ?? [];

/** The `seq` up to which something has been seen, such as "round" for the results. */
export function seenUpTo(tableId, what) {
  return seen.find(({ id }) => id === tableId)?.marks[what] ?? 0;
}

export function markSeen(tableId, marks) {
  if (Object.entries(marks).every(([what, seq]) => seq <= seenUpTo(tableId, what))) return;
  const before = seen.find(({ id }) => id === tableId);
  const others = seen.filter((table) => table !== before).slice(0, KEPT_TABLES - 1);
  seen = [{ id: tableId, marks: { ...before?.marks, ...marks } }, ...others];
  write("localStorage", "seen", seen);
}

/** They outlast a browser that blocks storage, until a reload. */
let preferredHere = {};

export function preferences() {
  return read("localStorage", "preferences") ?? preferredHere;
}

export function prefer(changes) {
  preferredHere = { ...preferences(), ...changes };
  write("localStorage", "preferences", preferredHere);
}
