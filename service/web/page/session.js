// One table as this device sees it: its stream, its feed, and the seats held here.

import { api, calls } from "./api.js";
import { boardFor } from "./games/index.js";
import { nextHolder } from "./handover.js";
import { forgetSeat, prefer } from "./saved.js";
import { closeSheet, complain, redraw, say } from "./screen.js";
import { Words } from "./words.js";

const KEPT_EVENTS = 60;

export class Session {
  table = null;
  words = null;
  events = [];
  /** The sentences of the latest update, for a screen reader. */
  news = [];
  status = "connecting";
  /** The credential whose view is on show. Null for a spectator, or a covered shared phone. */
  holder = null;
  /** Whether the holder has changed, and their view has yet to arrive. */
  switching = false;
  /** What the holder has picked and not yet posted. */
  picked = { from: "", items: [] };
  invite = null;

  #onGone;
  #stopWatching = () => {};
  #closed = false;
  #wording = "";
  #announcedSeq = 0;
  #pending = new Set();
  #queue = Promise.resolve();

  constructor({ id, code, credentials }, onGone) {
    Object.assign(this, { id, code, credentials });
    this.#onGone = onGone;
  }

  get shared() {
    return this.credentials.length > 1;
  }

  get busy() {
    return this.#pending.size > 0;
  }

  get board() {
    return boardFor(this.table.game);
  }

  player(id) {
    return this.table.players.find((player) => player.id === id);
  }

  nameOf(id) {
    return this.player(id)?.name ?? "A former player";
  }

  legal(type) {
    return this.table.legal_actions.filter((action) => action.type === type);
  }

  async open() {
    try {
      const table = await api.seat(this.id).table();
      await this.#loadWords(table);
      [this.table, this.#announcedSeq] = [table, table.seq];
      this.viewAs(nextHolder(this, null));
      if (this.code) this.invite = await api.invite(this.code).catch(() => null);
      redraw();
    } catch (problem) {
      this.#lose(problem);
    }
  }

  close() {
    this.#closed = true;
    this.#stopWatching();
  }

  /** However many seats share the phone there is one stream, since a browser allows only six. */
  viewAs(holder) {
    if (this.#closed) return;
    if (this.holder && this.holder !== holder) {
      closeSheet();
      // The feed and the calls can name the last holder's cards.
      if (this.board.hasSecrets) [this.events, this.news, calls.length] = [[], [], 0];
    }
    [this.holder, this.switching] = [holder, true];
    this.table = { ...this.table, you: null, legal_actions: [] };
    this.#watch();
    redraw();
  }

  /** Actions go one at a time and in order. A double tap is sent once. */
  act(action, credential = this.holder) {
    const request = JSON.stringify([action, credential.player_id]);
    if (this.#pending.has(request)) return;
    this.#pending.add(request);
    say(null);
    this.#queue = this.#queue.then(async () => {
      await this.#post(action, credential).catch(reportError);
      this.#pending.delete(request);
      redraw();
    });
  }

  async #post(action, credential) {
    let update;
    try {
      update = await api.seat(this.id, credential.token).act(action);
    } catch (problem) {
      if (problem.status === 401) return this.#lose(problem, credential);
      return complain({ message: this.words.reword(problem) });
    }
    if (action.type === "leave") this.#drop(credential, "You have left the table.");
    else if (credential === this.holder) this.#accept(update);
  }

  #watch() {
    this.#stopWatching();
    if (this.#closed) return;
    const holder = this.holder;
    let opening = false;
    this.#stopWatching = api.seat(this.id, holder?.token).watch(
      (update) => {
        this.#accept(update, opening);
        opening = false;
      },
      {
        after: Math.max(0, this.table.seq - KEPT_EVENTS),
        onStatus: (status) => {
          [this.status, opening] = [status, status === "live"];
          redraw();
        },
        onEnd: (problem) => this.#lose(problem, holder),
      },
    );
  }

  /** A reply can overtake the stream. Only a stream's opening or a reset may go backwards. */
  #accept({ table, events, reset }, opening = false) {
    if (this.#closed) return;
    if (reset) [this.events, this.#announcedSeq] = [[], table.seq];
    this.#addEvents(events);
    redraw();
    if (table.version < this.table.version && !opening && !reset) return;
    const before = this.table;
    [this.table, this.switching] = [table, false];
    if (wordingOf(table) !== this.#wording) this.#changeWording(table);
    const gone = this.credentials.find(({ player_id }) => this.player(player_id)?.left ?? true);
    if (gone) return this.#drop(gone, `${gone.name} no longer has a seat at that table.`);
    const holder = nextHolder(this, before);
    if (holder !== this.holder) this.viewAs(holder);
  }

  #addEvents(events) {
    const bySeq = new Map([...this.events, ...events].map((event) => [event.seq, event]));
    this.events = [...bySeq.values()].sort((a, b) => a.seq - b.seq).slice(-KEPT_EVENTS);
    const fresh = events.filter(({ seq }) => seq > this.#announcedSeq);
    if (fresh.length) [this.news, this.#announcedSeq] = [fresh, fresh.at(-1).seq];
    // An order comes out of turn, when its player isn't looking at the feed.
    const order = fresh.find(({ by, player_id }) => by && player_id === this.holder?.player_id);
    if (order) say(order.text);
  }

  async #loadWords(table) {
    const wording = (this.#wording = wordingOf(table));
    const catalogue = await api.games(table.settings);
    if (wording !== this.#wording) return;
    this.words = new Words(catalogue, table.game);
    prefer({ wording: table.settings.wording, forfeits: table.settings.forfeits });
    redraw();
  }

  /** The feed is read again, because its sentences are in the old wording. */
  #changeWording(table) {
    [this.events, this.news] = [[], []];
    this.#watch();
    this.#loadWords(table).catch(() => (this.#wording = ""));
  }

  #lose(problem, credential) {
    if (this.#closed) return;
    if (problem.status === 401 && credential) {
      return this.#drop(credential, `${credential.name} no longer has a seat on this device.`);
    }
    if (problem.status === 404) this.credentials.forEach(({ token }) => forgetSeat(token));
    this.#onGone(problem.message);
  }

  #drop(credential, why) {
    if (this.#closed) return;
    forgetSeat(credential.token);
    const wasHolder = credential === this.holder;
    this.credentials = this.credentials.filter((other) => other !== credential);
    if (!this.credentials.length) return this.#onGone(why);
    say(why);
    if (wasHolder || !this.shared) this.viewAs(nextHolder(this, null));
  }
}

function wordingOf({ settings }) {
  return `${settings.wording} ${settings.forfeits}`;
}
