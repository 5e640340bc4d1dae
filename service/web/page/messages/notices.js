// What stays for as long as it holds: a bot in your seat, a seat on the move, a claim to host, a
// player who holds up play, and that you only watch.

import { actionButton } from "../actions.js";
import { secondsUntil } from "../clock.js";
import { h } from "../dom.js";
import { t } from "../language.js";

const SILENCE_MS = 20_000;

/** One that must be answered in time, as `{ lines, button }`, or null. */
export function alarmingNotice(session) {
  return veto(session) ?? claim(session);
}

/** The most pressing of the others. */
export function otherNotice(session) {
  return [away, silentPlayer, onlyWatching].map((find) => find(session)).find(Boolean);
}

/** Notices with nothing to answer. */
export function standingLines(session) {
  const { host, host_claim } = session.table;
  const claimed = host_claim && {
    name: session.nameOf(host_claim.player_id),
    count: secondsUntil(host_claim.takes_effect_at),
  };
  return [
    claimed && !session.held(host) && ticking(t("claimRunning", claimed)),
    ...openOffers(session).map((offer) => offer.recovery_code && recoveryCode(session, offer)),
  ].filter(Boolean);
}

function veto(session) {
  const offer = openOffers(session).find(({ player_id }) => session.held(player_id));
  if (!offer) return null;
  const text = t("seatMoving", { name: session.nameOf(offer.player_id) });
  return alarm(text, offer.opens_at, answer(session, "veto_recovery", offer.player_id));
}

function claim(session) {
  const { host, host_claim } = session.table;
  if (!host_claim || !session.held(host)) return null;
  const text = t("claimAlarm", { name: session.nameOf(host_claim.player_id) });
  return alarm(text, host_claim.takes_effect_at, answer(session, "keep_host", host));
}

function away(session) {
  const { id } = session.table.players.find(({ id, away }) => away && session.held(id)) ?? {};
  if (!id) return null;
  const lines = [h("p", t("botHasSeat", { name: session.nameOf(id) }))];
  return { key: id, lines, tone: "alarm", button: answer(session, "come_back", id) };
}

/** Where no clock will end the wait, the host can let a bot play, or a guest can take over. */
function silentPlayer(session) {
  const { status, deadline, waiting_on, host } = session.table;
  if (status !== "playing" || deadline || session.yourTurn) return null;
  if (Date.now() - session.turnBeganAt < SILENCE_MS) return null;
  const action = session.legal("mark_away").find(({ player_id }) => !session.held(player_id));
  const button = action
    ? h("button", { onclick: () => session.act(action) }, session.labelOf(action.type))
    : waiting_on.includes(host) && takeOverButton(session);
  const name = session.shortNameOf(action?.player_id ?? host);
  return button && { key: name, lines: [h("p", t("isSilent", { name }))], button };
}

export function takeOverButton(session) {
  return !session.held(session.table.host) && actionButton(session, "claim_host");
}

function onlyWatching({ credentials, code, table }) {
  if (credentials.length || code) return null;
  if (table.managed) return { lines: [h("p", t("onlyWatching"))] };
  return {
    lines: [h("p", `${t("onlyWatching")} ${t("howToJoin")}`)],
    button: h("a.button", { href: "/?join" }, t("join")),
  };
}

function openOffers({ table }) {
  return table.recoveries.filter(({ closes_at }) => secondsUntil(closes_at));
}

/** On a shared phone it is posted for the seat concerned, whoever holds the phone. */
function answer(session, type, playerId) {
  const onclick = () => session.act({ type }, session.held(playerId));
  const props = { key: type, onclick, class: session.sending(type) && "sending" };
  return h("button.primary", props, session.words.action(type).label);
}

function alarm(text, moment, button) {
  const count = secondsUntil(moment);
  const lines = [h("p", text), ticking(count ? t("secondsToRefuse", { count }) : t("anyMoment"))];
  return { key: text, lines, button, tone: "alarm", mounted: interrupt };
}

/** A screen reader would otherwise repeat it every second. */
function ticking(...words) {
  return h("p", { "aria-live": "off" }, words);
}

function interrupt() {
  scrollTo(0, 0);
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
}

function recoveryCode(session, { player_id, recovery_code, opens_at }) {
  const count = secondsUntil(opens_at);
  return ticking(
    t("recoveryCodeFor", { name: session.nameOf(player_id) }),
    " ",
    h("b.code", recovery_code),
    " ",
    count ? t("worksIn", { count }) : t("enterUnderRecover"),
  );
}
