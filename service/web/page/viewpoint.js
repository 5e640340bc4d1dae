// What the page asks about a table. A session keeps the answers up to date.

import { decorationFor } from "./board/decorations.js";
import { NO_SELECTION } from "./board/picking.js";
import { t } from "./language.js";
import { shortName } from "./names.js";

export class Viewpoint {
  table = null;
  words = null;
  /** The log as the viewer may see it, the oldest event first. */
  events = [];
  /** The events of the latest update, for a screen reader and for flourishes. */
  news = [];
  /** What the viewer has picked and not yet posted. */
  selection = NO_SELECTION;
  /** Of the seats that this device holds. */
  credentials = [];

  get decoration() {
    return decorationFor(this.table.game);
  }

  get yourTurn() {
    return this.awaits(this.table.you);
  }

  /** Whether the table waits for this person, and not for a bot in their seat. */
  awaits(id) {
    return this.table.waiting_on.includes(id) && !this.player(id).away;
  }

  player(id) {
    return this.table.players.find((player) => player.id === id);
  }

  /** The credential of a seat, if this device holds it. */
  held(id) {
    return this.credentials.find(({ player_id }) => player_id === id);
  }

  nameOf(id) {
    const player = this.player(id) ?? this.table.former_players.find((gone) => gone.id === id);
    return player?.label ?? player?.name ?? t("formerPlayer");
  }

  shortNameOf(id) {
    return shortName(
      this.nameOf(id),
      this.table.players.map((player) => this.nameOf(player.id)),
    );
  }

  /** A sentence from the server, with each player called as on their seat. */
  briefly(text) {
    const names = this.table.players.map(({ id }) => this.nameOf(id));
    return names
      .filter((name) => text.includes(name))
      .sort((a, b) => b.length - a.length)
      .reduce((brief, name) => brief.replaceAll(name, () => shortName(name, names)), text);
  }

  /** A word for why a player isn't here, or null. */
  absenceOf(id) {
    const { left, away, connected } = this.player(id);
    if (left) return t("left");
    if (away) return t("away");
    return connected === false && !this.held(id) ? t("offline") : null;
  }

  /** The labels of what a player takes points instead of. */
  optOutsOf(id) {
    const kinds = (this.table.has_forfeits && this.player(id)?.opted_out) || [];
    return kinds.map((kind) => this.words.label(`opt_out.${kind}`)).filter(Boolean);
  }

  legal(type) {
    return this.table.legal_actions.filter((action) => action.type === type);
  }

  /** A button's words now, which take in caps and opt-outs. */
  labelOf(type) {
    return this.table.guide.labels[type] ?? this.words.action(type).label;
  }
}
