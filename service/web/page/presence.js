// A shared phone streams as one seat. Its other seats stay connected by reading the table.

import { LastCall } from "/client.js";

// The server counts a seat as connected for ten seconds after a request.
const READ_EVERY_MS = 7000;

// Not the page's own client, whose panel of calls would show these seats' hands.
const unlogged = new LastCall(location.origin, { patienceMs: 0 });

/** `seatsNow` gives the credentials to read as. Gives a function that stops. */
export function keepConnected(tableId, seatsNow) {
  // The stream tells of an outage or a lost seat.
  const read = ({ token }) =>
    unlogged
      .seat(tableId, token)
      .table()
      .catch(() => {});
  const readAll = () => seatsNow().forEach(read);
  const timer = setInterval(readAll, READ_EVERY_MS);
  readAll();
  return () => clearInterval(timer);
}
