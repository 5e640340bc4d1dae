// What a queue's table adds: the wait for others, the rating that it earns, and the next game.

import { api } from "../api.js";
import { secondsUntil } from "../clock.js";
import { h } from "../dom.js";
import { t } from "../language.js";
import { complain } from "../problems.js";
import { prefer, preferences } from "../saved.js";
import { redraw } from "../screen.js";
import { clearOfFinger } from "../taps.js";
import { openLeaderboard } from "./leaderboard.js";
import { addressOf, currentUser, play, recordIn } from "./user.js";

// A record follows the end of its game by a moment.
const RATING_TRIES = 15;
const RATING_PAUSE_MS = 1000;

export class Match {
  /** As `GET /v1/queues` lists it, once that is known. */
  queue = null;
  #status = null;
  #rating = null;
  #joining = false;

  /** Is told of each update of the table. A failed reading only leaves a line out. */
  follow(table) {
    if (table.status === this.#status) return;
    this.#status = table.status;
    this.#read(table).then(redraw, () => {});
  }

  async #read({ id, queue, result }) {
    this.queue ??= (await api.queues()).queues.find(({ name }) => name === queue);
    redraw();
    if (!this.queue?.rated || !currentUser()) return;
    let record = await recordIn(queue);
    if (!result) return prefer({ recordBefore: { id, games: 0, ...record } });
    const { recordBefore } = preferences();
    const before = recordBefore?.id === id ? recordBefore : null;
    const isPending = () => before && result.counts && (record?.games ?? 0) === before.games;
    for (let tries = 0; tries < RATING_TRIES && isPending(); tries++) {
      await new Promise((resolve) => setTimeout(resolve, RATING_PAUSE_MS));
      record = await recordIn(queue);
    }
    this.#rating = { record, before: record?.games === before?.games + 1 ? before : null };
  }

  /** The lobby's seats that nobody has taken yet, and when bots will. */
  emptySeats({ players, auto_deal_at }) {
    const empty = () => h("li.who.empty", h("span.avatar"), t("lookingForPlayer"));
    return {
      seats: Array.from({ length: (this.queue?.seats ?? 0) - players.length }, empty),
      countdown: auto_deal_at && h("p", t("startsIn", { count: secondsUntil(auto_deal_at) })),
    };
  }

  ratingLine() {
    if (!this.#rating) return null;
    const { record, before } = this.#rating;
    const unrated = !record?.rating || record.rating === before?.rating;
    const change = before?.rating && !unrated && record.rating - before.rating;
    return h(
      "p.rating",
      { role: "status" },
      record?.rating && t("yourRating", record),
      change && [" ", h("b", change.toLocaleString("en", { signDisplay: "always" }))],
      unrated && [" ", t("notRated")],
    );
  }

  buttons({ queue }) {
    const again = async () => {
      if (this.#joining) return;
      this.#joining = true;
      const seat = await play(queue).catch(complain);
      this.#joining = false;
      if (seat) location.assign(addressOf(seat));
    };
    const props = { onclick: again, class: this.#joining && "sending", mounted: clearOfFinger };
    return [
      this.queue?.rated &&
        h("button", { onclick: () => openLeaderboard([this.queue]) }, t("leaderboard")),
      currentUser() && h("button.primary", props, t("playAgain")),
    ];
  }
}
