// The addresses: `/`, `/?code=CODE` to join, `/#table=ID` to play, `/#watch=ID&code=CODE` for a TV.

import { home } from "./home.js";
import { room } from "./room.js";
import { savedTables } from "./saved.js";
import { redraw, say, show } from "./screen.js";
import { Session } from "./session.js";

const TICK_MS = 250;
let session = null;

function route() {
  session?.close();
  session = null;
  document.title = "Last Call";
  const fragment = new URLSearchParams(location.hash.slice(1));
  const id = fragment.get("table") ?? fragment.get("watch");
  if (!id) return show(home(new URLSearchParams(location.search).get("code"), go));
  const saved = fragment.has("table") && savedTables().find((table) => table.id === id);
  const opened = new Session(saved || { id, code: fragment.get("code"), credentials: [] }, leave);
  session = opened;
  show(() => room(opened));
  opened.open();
}

function go(address) {
  history.pushState(null, "", address);
  route();
}

function leave(why) {
  history.replaceState(null, "", "/");
  route();
  say(why);
}

addEventListener("popstate", route);
setInterval(
  () => (session?.table?.deadline || session?.table?.recoveries.length) && redraw(),
  TICK_MS,
);
route();
