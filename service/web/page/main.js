// The addresses: `/`, `/?join` and `/?code=CODE` to join, `/#table=ID` to play, with `&token=…`
// to bring a seat along, `/#watch=ID&screen=TOKEN` for a TV, and `/#user=TOKEN` to bring a user.

import { sheetClock } from "./clock.js";
import { home } from "./home.js";
import { chooseLanguage } from "./language-choice.js";
import { t } from "./language.js";
import { alarmView } from "./messages/box.js";
import { offerUser } from "./online/account.js";
import { room } from "./room.js";
import { savedTables } from "./saved.js";
import { redraw, show } from "./screen.js";
import { Session } from "./session.js";
import { guardAgainstDoubleTaps } from "./taps.js";

// Clocks run down, and messages lapse, with no word from the server.
const TICK_MS = 500;
// Any other text can't even be sent in a header.
const TOKEN = /^[\w-]+$/;
let session = null;

/** `farewell` says why the last table is no longer on show. */
function route(farewell) {
  session?.close();
  session = null;
  document.title = "Last Call";
  const fragment = new URLSearchParams(location.hash.slice(1));
  const tokens = ["token", "screen", "user"].flatMap((name) => fragment.getAll(name));
  if (!tokens.every((token) => TOKEN.test(token))) return leave(t("deadLink"));
  if (fragment.has("user")) {
    leave();
    return offerUser(fragment.get("user"), route);
  }
  const id = fragment.get("table") ?? fragment.get("watch");
  if (!id) {
    const query = new URLSearchParams(location.search);
    return show(home({ invitedTo: query.get("code") ?? query.get("join"), farewell, go }));
  }
  const opened = new Session(seatsAt(id, fragment), leave);
  session = opened;
  show(
    () => room(opened),
    () => (opened.table ? { clock: sheetClock(opened), alarm: alarmView(opened) } : {}),
  );
  opened.open();
}

/** A link's token is saved only once the server has taken it. */
function seatsAt(id, fragment) {
  if (fragment.has("watch")) return { id, credentials: [], screenToken: fragment.get("screen") };
  if (fragment.has("token")) return { id, credentials: [{ token: fragment.get("token") }] };
  return savedTables().find((table) => table.id === id) ?? { id, credentials: [] };
}

function go(address) {
  history.pushState(null, "", address);
  route();
}

function leave(why) {
  history.replaceState(null, "", "/");
  route(why);
}

addEventListener("popstate", () => route());
addEventListener("resize", redraw);
setInterval(() => session && redraw(), TICK_MS);
guardAgainstDoubleTaps();
chooseLanguage();
route();
