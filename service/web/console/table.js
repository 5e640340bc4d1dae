// One table, live: its board, its people and its log.

import { EventLog } from "../client/event-log.js";
import { LastCall } from "../client/last-call.js";
import { felt } from "../page/board/felt.js";
import { h } from "../page/dom.js";
import { Viewpoint } from "../page/viewpoint.js";
import { Words } from "../page/words.js";
import { operator } from "./access.js";
import { button, joined, listing, panel, person, pill, timeSince } from "./parts.js";
import { draw, reload } from "./shell.js";
import { deleteButton, messageButton, playerButtons, tableButtons } from "./table-actions.js";

const EVENTS_AT_ONCE = 200;

class WatchedTable extends Viewpoint {
  waitingSince = null;
  #id;
  #log;
  #cursor;
  #keptEvents = 0;

  constructor(id) {
    super();
    this.#id = id;
    this.showEarlier();
  }

  get log() {
    return this.#log.events;
  }

  get mayHaveEarlier() {
    return this.log.length === this.#keptEvents && this.log[0].seq > 1;
  }

  showEarlier() {
    this.#keptEvents += EVENTS_AT_ONCE;
    const source = { events: (query) => operator.events(this.#id, query) };
    this.#log = new EventLog(source, { keptEvents: this.#keptEvents, onChange: draw });
    this.#cursor = null;
  }

  async catchUp() {
    const log = this.#log;
    let after =
      this.#cursor ?? Math.max(0, (await operator.table(this.#id)).seq - this.#keptEvents);
    let page;
    do {
      page = await operator.events(this.#id, { after });
      log.add(page);
      after = page.reset ? undefined : page.cursor;
    } while (page.more || page.reset);
    await this.#take(page.table);
    if (log === this.#log) this.#cursor = after;
  }

  async #take(table) {
    const differs = (read) => !this.table || read(this.table) !== read(table);
    if (differs(({ settings }) => `${settings.wording} ${settings.forfeits}`)) {
      this.words = new Words(await new LastCall(location.origin).games(table.settings), table.game);
    }
    if (differs(({ turn, status }) => `${turn} ${status}`)) {
      this.waitingSince = (await operator.tables({ short_id: table.id })).tables[0]?.waiting_since;
    }
    this.table = table;
  }
}

export function tableScreen({ id = "" }) {
  const watched = new WatchedTable(id);
  return {
    everyMs: 1000,
    load: () => watched.catchUp(),
    rescue: ({ code }) => ["table_damaged", "table_too_new"].includes(code) && deleteButton(id),
    view: () => [
      heading(watched),
      holdUp(watched),
      watched.table.recoveries.map((offer) => recovery(watched, offer)),
      panel("People", people(watched)),
      panel("Actions", h("div.row", tableButtons(watched))),
      h(
        "div.board-and-log",
        watched.table.status === "playing" && h("div.board", felt(watched)),
        log(watched),
      ),
    ],
  };
}

function heading({ table, words }) {
  const kind = table.queue ? `queue ${table.queue}` : table.managed ? "managed" : "open";
  const metadata = JSON.stringify(table.metadata ?? {});
  return h(
    "div.stack",
    h("h1", words.game.label, table.code && [" ", h("code", table.code)]),
    h(
      "p.row",
      pill(table.status),
      pill(kind),
      table.locked && pill("locked"),
      h("code.hint", table.id),
    ),
    metadata !== "{}" && h("pre.hint", metadata),
  );
}

function holdUp(watched) {
  const { status, waiting_on, host, deadline, auto_deal_at } = watched.table;
  if (status === "finished") return h("p.hold-up", "The game is over.");
  const awaited = waiting_on.length ? waiting_on : auto_deal_at || !host ? [] : [host];
  const names = awaited.map((id) => [
    h("b", h("bdi", watched.nameOf(id))),
    !watched.player(id).connected && " (not connected)",
  ]);
  const due = deadline ?? auto_deal_at;
  return h(
    "p.hold-up",
    "Waiting",
    names.length ? [" on ", joined(names)] : " on nobody",
    watched.waitingSince && ` for ${timeSince(watched.waitingSince)}`,
    due ? `. It moves on by itself at ${timeOf(due)}.` : ". No clock is running.",
  );
}

function recovery(watched, { player_id, recovery_code, opens_at, closes_at }) {
  return h(
    "p.recovery",
    ["The recovery code for ", h("bdi", watched.nameOf(player_id)), " is "],
    h("code", recovery_code),
    `. It works with the table's code from ${timeOf(opens_at)} until ${timeOf(closes_at)}.`,
  );
}

function people(watched) {
  const { players, former_players, host, result } = watched.table;
  const marks = (player) => {
    const { id, bot, left, away, muted, connected } = player;
    const place = result?.standings.find(({ player_id }) => player_id === id)?.place;
    return [
      bot && pill("bot"),
      left && pill("left"),
      !bot && !left && (connected ? pill("connected", "good") : pill("not connected", "bad")),
      id === host && pill("host"),
      away && !left && pill("away"),
      muted && pill("muted"),
      place && pill(`place ${place}`),
    ];
  };
  const columns = {
    Name: (player) => [person(player), " ", h("code.hint", player.id)],
    State: (player) => h("div.row", marks(player)),
    Actions: (player) => h("div.row", playerButtons(watched, player)),
  };
  const gone = former_players.map((player) => ({ ...player, left: true }));
  return listing([...players, ...gone.reverse()], columns, "Nobody is here.");
}

function log(watched) {
  const line = (event) =>
    h(
      "li",
      { key: event.seq },
      h("time.hint", { title: event.at }, timeOf(event.at)),
      h("span", event.text),
      event.note && messageButton(watched, event.seq, event.note),
    );
  const earlier = () => {
    watched.showEarlier();
    reload();
  };
  const told = watched.log.filter(({ text }) => text).reverse();
  return panel(
    "Log",
    h("ol.log", { tabindex: 0, "aria-label": "Events, newest first" }, told.map(line)),
    watched.mayHaveEarlier && button("Show earlier events", earlier),
  );
}

function timeOf(moment) {
  const date = new Date(moment);
  const isToday = date.toDateString() === new Date().toDateString();
  return isToday ? date.toLocaleTimeString("en-GB") : date.toLocaleString("en-GB");
}
