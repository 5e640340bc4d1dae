// Passing one phone round the table: whose view is on show, and the controls that change it.
// Where there are secrets, only a player's own tap ever uncovers their view.

import { h } from "./dom.js";
import { listed, t } from "./language.js";
import { closeSheet, openSheet } from "./screen.js";
import { clearOfFinger } from "./taps.js";

const NO_GUIDE = { labels: {}, buttons: [], unplayable: [], unavailable: [] };

/** The credential to view as, after the table changed from `before` (null to choose afresh). */
export function nextHolder({ table, credentials, holder, shared }, before, roundChanged) {
  if (!shared) return credentials[0] ?? null;
  const among = (ids) => credentials.find(({ player_id }) => ids.includes(player_id));
  const sameStage = before?.status === table.status;
  const sameWait = sameStage && String(before.waiting_on) === String(table.waiting_on);
  if (table.status !== "playing")
    return sameWait ? holder : (among([table.host]) ?? credentials[0]);
  if (!table.board.secrets) {
    return sameWait ? holder : (among(table.waiting_on) ?? (before && holder) ?? credentials[0]);
  }
  // Everyone looks at a round's result, so the phone may be in any hand when the next is dealt.
  if (!sameStage || !holder || roundChanged) return null;
  if (sameWait || table.waiting_on.includes(holder.player_id)) return holder;
  const phoneMovesOn = before.waiting_on.includes(holder.player_id) || among(table.waiting_on);
  return phoneMovesOn ? null : holder;
}

/** The session's table without the words and cards that only its viewer may see. */
export function covered(session) {
  const { table, decoration } = session;
  const board = { ...table.board, moves: [] };
  if (board.secrets) {
    // In a game that the page doesn't know, any card or fact may be this seat's own.
    const open = decoration.onlyHandsAreSecret;
    board.facts = open ? board.facts : [];
    board.seats = board.seats.map((seat) => ({ ...seat, pick: null }));
    board.zones = board.zones
      .filter(({ layout }) => layout !== "hand")
      .map((zone) => ({ ...zone, pick: null, cards: open ? zone.cards : [] }));
  }
  const names = listed(table.waiting_on.map((id) => session.nameOf(id)));
  const guide = { ...NO_GUIDE, prompt: names && t("waitingFor", { names }) };
  return { ...table, you: null, legal_actions: [], guide, board };
}

export function seatSwitcher(session, afterwards) {
  if (!session.shared) return null;
  const choice = (credential) => {
    const onclick = () => {
      session.viewAs(credential);
      afterwards?.();
    };
    const props = {
      key: credential.player_id,
      "aria-pressed": credential === session.holder,
      onclick,
      mounted: session.table.board.secrets && session.table.status === "playing" && clearOfFinger,
    };
    return h("button.chip", props, session.nameOf(credential.player_id));
  };
  return h(
    "div.row",
    { role: "group", "aria-label": t("whoHasPhone") },
    session.credentials.map(choice),
  );
}

export function coverButton(session) {
  if (!session.shared || !session.table.board.secrets) return null;
  if (session.holder)
    return h("button", { key: "cover", onclick: () => session.viewAs(null) }, t("hideCards"));
  const onclick = () => openSheet(t("whoHasPhone"), () => seatSwitcher(session, closeSheet));
  return h("button", { key: "cover", onclick }, t("seeMyCards"));
}

/** For the next player on this phone whom the game waits for. */
export function takePhoneButton(session) {
  const { waiting_on } = session.table;
  if (!session.shared || waiting_on.includes(session.holder?.player_id)) return null;
  const id = waiting_on.find((id) => session.held(id) && !session.player(id).away);
  if (!id) return null;
  const onclick = () => session.viewAs(session.held(id));
  return h(
    "button.primary",
    { key: id, onclick, mounted: clearOfFinger },
    t("takePhone", { name: session.shortNameOf(id) }),
  );
}
