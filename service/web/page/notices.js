// Banners that must not be missed: a lost connection, and seats on the move.

import { api } from "./api.js";
import { h } from "./dom.js";
import { closeSheet } from "./screen.js";

export function secondsUntil(moment) {
  return Math.max(0, Math.ceil((Date.parse(moment) - api.now()) / 1000));
}

export function notices(session) {
  const open = session.table.recoveries.filter(({ closes_at }) => secondsUntil(closes_at));
  return h(
    "div.notices",
    session.status === "reconnecting" && h("p.notice.offline", { role: "status" }, "Reconnecting…"),
    open.map((offer) => {
      const credential = session.credentials.find((held) => held.player_id === offer.player_id);
      return [credential && veto(session, offer, credential), recoveryCode(session, offer)];
    }),
  );
}

function veto(session, offer, credential) {
  const seconds = secondsUntil(offer.opens_at);
  const onclick = () => session.act({ type: "veto_recovery" }, credential);
  return h(
    "div.notice.alarm",
    { key: offer.player_id, mounted: interrupt },
    h(
      "p",
      { role: "alert" },
      `${credential.name}, the host is moving your seat to another device.`,
    ),
    h("b", { role: "timer" }, seconds ? `${seconds} s to say no` : "It can go at any moment"),
    h("button.primary", { onclick }, session.words.action("veto_recovery").label),
  );
}

/** An open sheet would hide the banner. */
function interrupt() {
  closeSheet();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
}

function recoveryCode(session, { player_id, recovery_code, opens_at }) {
  if (!recovery_code) return null;
  const seconds = secondsUntil(opens_at);
  return h(
    "p.notice",
    { key: player_id },
    `Recovery code for ${session.nameOf(player_id)}: `,
    h("b.code", recovery_code),
    seconds ? `. It works in ${seconds} s.` : ". They enter it under “Recover a seat”.",
  );
}
