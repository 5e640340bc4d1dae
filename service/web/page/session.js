// One table as this device sees it: its stream, and the seats held here.

import { api, calls } from "./api.js";
import { NO_SELECTION } from "./board/picking.js";
import { covered, nextHolder } from "./handover.js";
import { chooseLanguage } from "./language-choice.js";
import { t } from "./language.js";
import { whySeatIsLost } from "./lost-seat.js";
import { Manners } from "./manners.js";
import { markRead } from "./messages/news.js";
import { Match } from "./online/match.js";
import { Outbox } from "./outbox.js";
import { keepConnected } from "./presence.js";
import { complain, explain, isOutage } from "./problems.js";
import { dismissResult, resultAwaitsReader } from "./results.js";
import { forgetSeat, prefer, saveCode, saveLinkedSeat } from "./saved.js";
import { closeSheet, redraw, say } from "./screen.js";
import { RECENT_EVENTS } from "./story.js";
import { TableLog } from "./table-log.js";
import { Viewpoint } from "./viewpoint.js";
import { Words } from "./words.js";

const REOPEN_MS = 2000;

export class Session extends Viewpoint {
  lastRound = null;
  outbox = new Outbox((action, credential) => this.#post(action, credential));
  manners = new Manners();
  status = "connecting";
  /** The credential whose view is on show. Null for a spectator, or a covered shared phone. */
  holder = null;
  /** Whether the holder has changed, and their view has yet to arrive. */
  switching = false;
  turnBeganAt = Date.now();
  /** What the holder has typed in the chat, and not yet sent. */
  draft = { text: "" };
  /** The token that this device last made for a TV. */
  tvToken = null;
  code = null;
  /** At a queue's table where this device has a seat. */
  match = null;
  invite = null;

  #onGone;
  #screenToken;
  #log = null;
  #stopWatching = () => {};
  #stopReading = () => {};
  #closed = false;
  #wording = "";

  /** With `screenToken` and no credentials, this device is a TV. */
  constructor({ id, credentials, shared = credentials.length > 1, screenToken }, onGone) {
    super();
    Object.assign(this, { id, credentials, shared });
    this.#screenToken = screenToken;
    this.#onGone = onGone;
  }

  get busy() {
    return this.outbox.actions.length > 0;
  }

  /** The holder's seat, for calls to the API. */
  get seat() {
    return api.seat(this.id, this.#reader?.token ?? this.#screenToken);
  }

  /** A spectator gets no typed words and no code, so a covered phone reads as one of its seats. */
  get #reader() {
    return this.holder ?? this.credentials[0] ?? null;
  }

  get #isCovered() {
    return this.#reader !== this.holder;
  }

  sending(type) {
    return this.outbox.actions.some((action) => action.type === type);
  }

  /** Waits out an outage, however long. */
  async open() {
    if (this.#closed) return;
    const [own] = this.credentials;
    try {
      const table = await this.seat.table();
      if (own && !own.player_id) this.#adopt(own, table);
      await this.#loadWords(table);
      this.table = table;
      this.#log = new TableLog(table.seq, () => this.#forgetOldWords());
      if (table.queue && own) this.match = new Match();
    } catch (problem) {
      if (!isOutage(problem)) return this.#lose(problem, own);
      return void setTimeout(() => this.open(), REOPEN_MS);
    }
    this.viewAs(nextHolder(this, null));
    this.#useCode(this.table.code);
    const unwatched = () => this.credentials.filter((each) => each !== this.#reader);
    if (this.shared && !this.#closed) this.#stopReading = keepConnected(this.id, unwatched);
  }

  close() {
    this.#closed = true;
    this.#stopWatching();
    this.#stopReading();
  }

  /** However many seats share the phone there is one stream, since a browser allows only six. */
  viewAs(holder) {
    if (this.#closed) return;
    this.holder = holder;
    this.switching = true;
    this.selection = NO_SELECTION;
    this.draft = { text: "" };
    this.table = covered(this);
    this.#log.readAs(this.seat);
    // The last holder's events and calls can name their cards too.
    if (this.shared && this.table.board.secrets) {
      calls.length = 0;
      this.#readLog();
    }
    this.#watch();
    say(null);
  }

  /** Resolves to whether the action was applied. */
  act(action, credential = this.holder) {
    say(null);
    if ("turn" in action) {
      markRead(this, credential.player_id);
      if (this.lastRound) dismissResult(this);
    }
    return this.outbox.send(action, credential);
  }

  /** Adds the events from before this page was opened. */
  readWholeLog() {
    return this.#log.readFromStart(() => this.#readLog());
  }

  /** A link brings only a token. The table says whose it is. */
  #adopt(credential, { you, players, code }) {
    Object.assign(credential, { player_id: you, name: players.find(({ id }) => id === you).name });
    saveLinkedSeat(this.id, credential, code);
    if (!this.#closed) history.replaceState(null, "", `/#table=${this.id}`);
  }

  async #useCode(code) {
    if (code === this.code) return;
    [this.code, this.invite] = [code, null];
    if (this.credentials.length) saveCode(this.id, code);
    if (!code) return;
    const invite = await api.invite(code).catch(() => null);
    if (code === this.code) this.invite = invite;
    redraw();
  }

  async #post(action, credential) {
    let update;
    try {
      update = await api.seat(this.id, credential.token).act(action);
    } catch (problem) {
      this.#refused(action, problem, credential);
      return false;
    }
    if (action.type === "leave") this.#drop(credential, t("youLeft"));
    else if (credential === this.holder) this.#accept(update);
    else if (this.table.board.secrets) calls.length = 0;
    return true;
  }

  #refused(action, problem, credential) {
    if (problem.status === 401) this.#lose(problem, credential);
    else if (!isOutage(problem) || problem.status === 429) complain(problem, this.words);
    else say(t("notSent", { action: this.labelOf(action.type) }), "lost");
  }

  #watch() {
    this.#stopWatching();
    if (this.#closed) return;
    const reader = this.#reader;
    let opening = false;
    this.#stopWatching = this.seat.watch(
      (update) => {
        this.#accept(update, opening);
        opening = false;
      },
      {
        after: Math.max(0, this.table.seq - RECENT_EVENTS),
        onStatus: (status) => {
          [this.status, opening] = [status, status === "live"];
          redraw();
        },
        onEnd: (problem) => this.#lose(problem, reader),
      },
    );
  }

  /** A reply can overtake the stream. Only a stream's opening or a reset may go backwards. */
  #accept(update, opening = false) {
    if (this.#closed) return;
    const { table, reset } = update;
    const fresh = this.#log.add(update);
    if (table.version < this.table.version && !opening && !reset) return this.#readLog();
    const before = this.table;
    const wasYourTurn = this.yourTurn;
    this.table = table;
    this.switching = false;
    if (this.#isCovered) this.table = covered(this);
    this.#readLog();
    if (table.turn !== before.turn) this.turnBeganAt = Date.now();
    if (wasYourTurn && (table.turn !== before.turn || !this.yourTurn)) {
      this.selection = NO_SELECTION;
      say(null);
    }
    this.#useCode(table.code);
    this.match?.follow(table);
    if (wordingOf(table) !== this.#wording) this.#changeWording(table);
    const gone = this.credentials.find(({ player_id }) => this.player(player_id)?.left ?? true);
    if (gone) return this.#explainLoss(gone);
    const awaited = this.credentials.some(({ player_id }) => this.awaits(player_id));
    if (awaited && resultAwaitsReader(this)) dismissResult(this);
    this.#passThePhone(before, fresh);
  }

  #readLog() {
    if (this.#isCovered) calls.length = 0;
    Object.assign(this, this.#log.shown(this.table, this.#isCovered));
    redraw();
  }

  #passThePhone(before, fresh) {
    const roundChanged =
      this.table.version !== before.version && fresh.some((event) => "round" in event);
    const holder = nextHolder(this, before, roundChanged);
    if (holder === this.holder) return;
    if (this.holder) closeSheet();
    this.viewAs(holder);
  }

  async #loadWords(table) {
    const wording = (this.#wording = wordingOf(table));
    const catalogue = await api.games(table.settings);
    if (wording !== this.#wording) return;
    this.words = new Words(catalogue, table.game);
    const { wording: tone, forfeits } = table.settings;
    // A queue's wording wasn't anybody's choice.
    if (!table.queue) prefer({ wording: tone, forfeits });
    chooseLanguage(catalogue.locales);
  }

  #changeWording(table) {
    this.#log.refresh();
    this.#loadWords(table).catch(() => (this.#wording = ""));
  }

  /** The log has been read again, because names or words were taken back, or reworded. */
  #forgetOldWords() {
    calls.length = 0;
    say(null);
    this.#readLog();
  }

  #lose(problem, credential) {
    if (this.#closed) return;
    if (problem.status === 401 && credential) return this.#explainLoss(credential);
    if (problem.status === 404) this.credentials.forEach(({ token }) => forgetSeat(token));
    this.#onGone(problem.status === 401 ? t("deadLink") : explain(problem));
  }

  async #explainLoss(credential) {
    this.#drop(credential, await whySeatIsLost(this.id, credential));
  }

  #drop(credential, why) {
    if (this.#closed || !this.credentials.includes(credential)) return;
    forgetSeat(credential.token);
    this.credentials = this.credentials.filter((other) => other !== credential);
    if (!this.credentials.length) return this.#onGone(why);
    if (!this.table) return this.open();
    if (!this.holder || credential === this.holder) {
      closeSheet();
      this.viewAs(nextHolder(this, null));
    }
    say(why, "lost");
  }
}

function wordingOf({ settings }) {
  return `${settings.wording} ${settings.forfeits} ${api.locale}`;
}
